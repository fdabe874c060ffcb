import { matchesOf } from "../text/matches.js";
import type { Span, Stated } from "../text/spans.js";
import { plainSpaces } from "../text/spelling.js";

interface Part extends Span {
  prefix: string;
  letter: string;
  /** `2a`, `is`, or a range such as `2-3`. */
  category: string;
  /** `(m)`, `(sn)`, `(i+)`. */
  suffix: string;
  /** It cannot be a thyroid hormone, an MRI weighting, a vertebra or a pack size. */
  unmistakable: boolean;
}

const PREFIX = String.raw`(?<prefix>(?:(?<!\p{L})[yr]{1,2} |[yr]{1,2})?[cpu]|y?mr|[yr]{1,2})?(?:(?<=[cp]) (?=[TNM][\d+]))?`;
/** Typists write the letter o for a zero. */
const ZERO = "0|(?<![ -])[oO]";
const upTo = (marks: string, letter: string): string =>
  String.raw`(?:[${marks}](?:(?:[cpu]?${letter})?[1-4][a-d]?|(?<=[a-c].)[b-d])(?![\d/.,]\d|\d))?`;
const T = `T[ -]?(?<T>is|a|[xX]|${ZERO}|[1-4](?:mic?|[a-e][1-3]?)?${upTo("-–/", "T")})`;
const N = `N[ -]?(?<N>[xX+]|(?:${ZERO}|[1-3](?:mic?|[a-d][1-4]?)?)${upTo("-–", "N")})`;
const M = `M[ -]?(?<M>[xX+]|${ZERO}|1(?:[a-d][12]?)?)`;
const SUFFIX = String.raw`(?<suffix>(?: ?\((?:m|sn|mi|is|f|(?:i|mol|cy) ?[-+])\)|(?<=[TM]\w{1,3})\(\d\)|(?<=T\w{1,3})m|(?<=N\w{1,3})sn){0,2})`;
const METASTASIS_SITES = "PUL|OSS|HEP|BRA|LYM|MAR|PLE|PER|ADR|SKI|OTH";
const END = String.raw`(?=$|[^\p{L}\d]|[yr]?[cp]?[NM][\dxXoO+]|[GLVR][\dxX]|Pn|(?:${METASTASIS_SITES}|${METASTASIS_SITES.toLowerCase()})\b)(?!\.\d)`;
const PART = new RegExp(`(?=[yrcpumTNM ])${PREFIX}(?:${T}|${N}|${M})${SUFFIX}${END}`, "gu");
/** What looks like a part, whether or not it can be read: `pN5`, `pTl`, `M?`. */
const PART_LIKE =
  /(?:(?<!\p{L})|(?<=\d[a-d]))(?:[yr]{0,2}[cp]([TNM])[\d?lI]|([NM])[\d?])[a-z\d]{0,2}(?![\p{Ll}\d]|\.\d)/gu;
/** In characters: how far from a formula such a part may stand. */
const NEAR = { unreadable: 20, strayN: 70 };
/** What may stand between two parts of one formula. Repeated within one pattern, these would backtrack. */
const BETWEEN =
  /[\s,;/+-]|\([^()]{0,40}\)|\[[^[\]]{0,40}\]|(?:[GLVRS]|Pn)[ -]?[\dxX][ab]?|\d{1,2}\/\d{1,2}|[a-d1-4m](?![a-z])|sn|(?:high|low)[- ]grade|und|(?:[yp]*T)?is|Cis|CIS/g;
const GLEASON = /(?:Gleason|GS)[a-zA-Z -]{0,7}[\d\s:+=]{1,14}[ab]?/;
/** What follows the T1 and T2 of an MRI. */
const WEIGHTING = /^[- ]?(?:hyp(?:er|o)int|isoint|[gG]ewicht|[wW]ichtung|[sS]ignal|Sequenz)/;
/** The score before `ct1` in the Banff classification of a transplanted kidney. */
const BANFF = /\bci ?[0-3],? $/;
const MAX_BETWEEN = 70;
const ORDER = "TNM";

/** The T, N and M of each formula with their prefixes, such as `pT2a pN0 cM0`, in text order. */
export function findTnm(written: string): Stated[] {
  const text = inStandardCase(plainSpaces(written));
  const formulas: Part[][] = [];
  for (const part of partsOf(text)) {
    const formula = formulas.at(-1);
    const last = formula?.at(-1);
    const follows = last && ORDER.indexOf(part.letter) > ORDER.indexOf(last.letter);
    if (
      follows &&
      part.start - last.end <= MAX_BETWEEN &&
      text.slice(last.end, part.start).replace(GLEASON, "").replace(BETWEEN, "") === ""
    )
      formula?.push(part);
    else formulas.push([part]);
  }
  return formulas
    .filter(
      (parts) =>
        parts.some(({ unmistakable }) => unmistakable) || parts.filter(hasDigitOrSign).length > 1 || parts.length > 2,
    )
    .map((parts) => {
      const span = { start: parts[0]?.start ?? 0, end: parts.at(-1)?.end ?? 0 };
      const isGuess = settleGluedC(parts);
      const value = parts
        .map(({ prefix, letter, category, suffix }) => prefix + letter + category.replace(/^o/i, "0") + suffix)
        .join(" ");
      return isGuess || leavesPartOut(text, span, parts) ? { ...span, value, isDoubtful: true } : { ...span, value };
    });
}

/** `No` and `Mo` are words too. */
function hasDigitOrSign({ category }: Part): boolean {
  return !/^o/i.test(category);
}

/**
 * In `cT3cN2bcM0` a `c` may end one category or begin the next part. A formula gives a prefix to all its parts, or to
 * the first alone, so the other parts tell which. Returns true if there is none that does.
 */
function settleGluedC(parts: Part[]): boolean {
  const [t, n, m] = [...ORDER].map((name) => parts.find(({ letter }) => letter === name));
  const isOpen = (left?: Part, right?: Part): boolean =>
    left !== undefined && left.end === right?.start && !right.prefix && !left.suffix && /\dc$/.test(left.category);
  const move = (left?: Part, right?: Part): void => {
    if (!left || !right || !isOpen(left, right)) return;
    left.category = left.category.slice(0, -1);
    right.prefix = "c";
  };
  const isGuess = isOpen(t, n) && !m && t?.prefix === "c";
  if (m?.prefix || isOpen(n, m) || (isGuess && t?.category !== "1c")) move(t, n);
  if (n?.prefix) move(n, m);
  return isGuess;
}

/** Whether a T, N or M that the formula lacks stands beside it on its line. */
function leavesPartOut(text: string, { start, end }: Span, parts: Part[]): boolean {
  const [first, last] = [parts[0]?.letter ?? "", parts.at(-1)?.letter ?? ""];
  const lettersIn = (near: string): string[] => matchesOf(PART_LIKE, near).map((match) => match[1] ?? match[2] ?? "");
  const reach = last === "T" ? NEAR.strayN : NEAR.unreadable;
  const [after = ""] = text.slice(end, end + reach).split(/[\r\n;]/);
  const before =
    text
      .slice(Math.max(0, start - NEAR.unreadable), start)
      .split(/[\r\n;]/)
      .at(-1) ?? "";
  // An M that can be read and stands apart is a later finding.
  const [next] = lettersIn(after.replace(/[cp]?M[01]/g, ""));
  return ORDER.indexOf(next ?? "T") > ORDER.indexOf(last) || (first !== "T" && lettersIn(before).at(-1) === "T");
}

/** A whole formula in which case tells nothing: `pt3pn0m0`, `PT3PN0M0`. */
const ONE_CASE =
  /(?=[yrcpt]{1,4}[0-4])(?<![\p{L}\d])y?r?[cp]?t[0-4][a-d]?,? ?y?[cp]?n[0-3x][a-c]?(?:,? ?[cp]?m[01x][a-c]?)?(?![\p{L}\d])/giu;
/** `PTA`, `CTX` and the like are left alone, since they are procedures, and so is `Pn0`. */
const ANY_CASE =
  /(?=[yrcptnm]{1,4}[0-4ia])(?<![\p{L}\d])(y?r?[cp])?([tnm])([0-4][a-d]?|is|a(?=,? (?:g[1-3]|low|high)))(?![\p{L}\d])/giu;

/** For texts in capitals or without any. The length stays the same. */
function inStandardCase(text: string): string {
  const formulas = text.replace(ONE_CASE, (formula) =>
    /\p{Ll}/u.test(formula) && /\p{Lu}/u.test(formula)
      ? formula
      : formula.replace(/[^xX]/g, (letter) => (/[tnm]/i.test(letter) ? letter.toUpperCase() : letter.toLowerCase())),
  );
  return formulas.replace(ANY_CASE, (part, prefix: string | undefined, letter: string, category: string) =>
    /\p{Lu}\p{Ll}\d/u.test(part) || (!prefix && (letter === letter.toLowerCase() || !/\d/.test(category)))
      ? part
      : (prefix ?? "").toLowerCase() + letter.toUpperCase() + category.toLowerCase(),
  );
}

function partsOf(text: string): Part[] {
  const parts: Part[] = [];
  for (const { 0: written, index: start, groups = {} } of matchesOf(PART, text)) {
    const end = start + written.length;
    const before = text.slice(Math.max(0, start - 12), start);
    const glued = parts.at(-1)?.end === start || /[GLVR]\d$/.test(before);
    if (!glued && /[\p{L}\d]$/u.test(before)) continue;
    if (WEIGHTING.test(text.slice(end, end + 12)) || BANFF.test(before)) continue;
    const letter = [...ORDER].find((name) => groups[name]) ?? "";
    const prefix = groups.prefix?.replace(" ", "") ?? "";
    const category = (groups[letter] ?? "").replace(/[–/-](?:[cpu]?[TN])?/, "-");
    // `Mo 12.03.` is a Monday.
    if (!prefix && /^o/i.test(category) && (letter === "T" || /^[.,]{0,2} ?\d/.test(text.slice(end, end + 4))))
      continue;
    const suffix = (groups.suffix ?? "").replaceAll(" ", "").replace(/(?<![(a-z])(m|sn)/, "($1)");
    const announced =
      /(?:[sS]tadium|TNM):? $/.test(before) ||
      (letter === "T" && /(?:\bCa|[cz]inom),? $/i.test(before)) ||
      /^,? ?G[1-4]/.test(text.slice(end, end + 4));
    const unmistakable = /^o/i.test(category)
      ? /[cp]$/.test(prefix)
      : prefix !== "" || announced || /^[1-4][a-d]$|^is$/.test(category);
    parts.push({ start, end, prefix, letter, category, suffix, unmistakable });
  }
  return parts;
}

/** Whether the formula's T is that of a tumor that has not invaded: Ta or Tis. */
export function isNonInvasive(tnm: string): boolean {
  return /T(?:a|is)\b/.test(tnm);
}

export function isInvasive(tnm: string): boolean {
  return /T[1-4]|N[1-3+]|M1/.test(tnm);
}
