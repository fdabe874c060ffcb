import { matchesOf } from "../text/matches.js";
import type { Stated } from "../text/spans.js";
import { plainSpaces } from "../text/spelling.js";

interface Part extends Stated {
  letter: string;
  /** It cannot be a thyroid hormone, an MRI weighting, a vertebra or a pack size. */
  unmistakable: boolean;
}

const PART =
  /(?=[yrcpumTNM ])(?<prefix>(?:(?<!\p{L})[yr]{1,2} |[yr]{1,2})?[cpu]|y?mr|[yr]{1,2})?(?:(?<=[cp]) (?=[TNM][\d+]))?(?:T[ -]?(?<T>is|a|[xX0]|[1-4](?:mic?|[a-e][1-3]?)?)|N[ -]?(?<N>[xX0+]|[1-3](?:mic?|[a-d][1-4]?)?)|M[ -]?(?<M>[xX0+]|1[a-d]?))(?=$|[^\p{L}\d]|[yr]?[cp]?[NM][\dxX+]|[GLVR][\dxX]|Pn|m\b)(?!\.\d)/gu;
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
    .filter((parts) => parts.length > 1 || parts[0]?.unmistakable)
    .map((parts) => ({
      start: parts[0]?.start ?? 0,
      end: parts.at(-1)?.end ?? 0,
      value: parts.map(({ value }) => value).join(" "),
    }));
}

/** `PTA`, `CTX` and the like are left alone, since they are procedures, and so is `Pn0`. */
const ANY_CASE =
  /(?=[yrcptnm]{1,4}[0-4ia])(?<![\p{L}\d])(y?r?[cp])?([tnm])([0-4][a-d]?|is|a(?=,? (?:g[1-3]|low|high)))(?![\p{L}\d])/giu;

/** For texts in capitals or without any. The length stays the same. */
function inStandardCase(text: string): string {
  return text.replace(ANY_CASE, (part, prefix: string | undefined, letter: string, category: string) =>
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
    const category = groups[letter] ?? "";
    const announced =
      /(?:[sS]tadium|TNM):? $/.test(before) ||
      (letter === "T" && /(?:\bCa|[cz]inom),? $/i.test(before)) ||
      /^,? ?G[1-4]/.test(text.slice(end, end + 4));
    const unmistakable = prefix !== "" || announced || /^[1-4][a-d]$|^is$/.test(category);
    parts.push({ start, end, letter, value: prefix + letter + category, unmistakable });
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
