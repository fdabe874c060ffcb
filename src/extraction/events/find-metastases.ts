// A metastasis is a word of spread, with each site that belongs to it: `Leber- und Lungenmetastasen`.
import { isCancer, isSystemic } from "../../oncology/registry.js";
import { overlap, overlapsAny, type Span } from "../../text/spans.js";
import { has, isAdjective, isLowerCase, isMark, isSmallWord, type Token } from "../../text/tokens.js";
import { type Anchor, anchorAt } from "./anchor.js";
import { type Chronicle, termsIn, tokensIn } from "./chronicle.js";
import { around, between, gapBetween, within } from "./layout.js";
import type { Term } from "./vocabulary.js";

/** In characters: how far a site may stand from its word of spread. */
const REACH = 110;

export function findMetastases(chronicle: Chronicle): Anchor[] {
  const { termsOf, letter, tumors } = chronicle;
  const formulas = letter.details.tnm.filter(({ value }) => /M1/.test(value));
  const spreads: Term[] = [
    ...termsOf("spread").filter(
      (term) => !term.isWeak || termsIn(chronicle, around(chronicle.sentences, term), "benign").length === 0,
    ),
    ...formulas.map(
      ({ start, end }): Term => ({ start, end, role: "spread", value: "M1", isWeak: false, suits: null }),
    ),
  ].sort((a, b) => a.start - b.start);
  const cancers = tumors.flatMap(({ icd10 }) => icd10 ?? []).filter(isCancer);
  // The spread of a leukemia or a lymphoma is part of its stage.
  if (spreads.length === 0 || (cancers.length > 0 && cancers.every(isSystemic))) return [];
  const isOfPrimary = overlapsAny(
    letter.mentions.filter(({ kind }) => kind === "entity" || kind === "tumor").map(({ head }) => head),
  );
  const sites = [...termsOf("site"), ...termsOf("station").filter((station) => isDistant(chronicle, station))];
  const sited = sites.flatMap((site): Anchor[] => {
    const near = within(spreads, around(chronicle.sentences, site)).filter((one) => gapBetween(one, site) <= REACH);
    const [spread] = near
      .filter((one) => overlap(one, site) || (!isOfPrimary(site) && belongsTo(chronicle, site, one)))
      .sort((a, b) => Number(a.isWeak) - Number(b.isWeak) || gapBetween(a, site) - gapBetween(b, site));
    if (!spread || (site.role === "site" && site.value !== "LYM" && isOfNodes(chronicle, site, spread))) return [];
    return spread.isWeak && isPrimarysOrgan(chronicle, site) ? [] : [toAnchor(chronicle, site, spread)];
  });
  const hasSite = overlapsAny(sited.map(({ head }) => head));
  const isRegional = (spread: Term): boolean =>
    termsIn(chronicle, around(chronicle.clauses, spread), "tissue", "station").length > 0 ||
    chronicle.head.subject === "operation" ||
    (chronicle.head.subject === "pathology" && letter.details.tnm.some(({ value }) => /N[1-3]/.test(value)));
  const unsited = spreads.filter((one) => !one.isWeak && !hasSite(one) && (one.value === "M1" || !isRegional(one)));
  // `In der Leber zeigen sich Metastasen`: where nothing else gives a site, any in the clause does.
  const loosely = (spread: Term): Anchor[] =>
    termsIn(chronicle, around(chronicle.clauses, spread), "site")
      .filter((site) => !isOfPrimary(site) && !namesPrimary(chronicle, site) && !isPrimarysOrgan(chronicle, site))
      .filter((site) => spread.value === "noun" && !sited.some(({ stated }) => stated.site?.start === site.start))
      .map((site) => toAnchor(chronicle, site, spread, true));
  const rest = unsited.flatMap((spread) => {
    const loose = loosely(spread);
    return loose.length > 0 ? loose : anchorAt("metastasis", spread, `${spread.value} without a site`);
  });
  return [...sited, ...rest];
}

function toAnchor(chronicle: Chronicle, site: Term, spread: Term, isLoose = false): Anchor {
  const span = { start: Math.min(site.start, spread.start), end: Math.max(site.end, spread.end) };
  const isNodal = site.role === "station";
  const isInField = site.value === "OTH" && chronicle.head.subject === "operation";
  return {
    ...anchorAt("metastasis", span, isNodal ? "nodes" : spread.value),
    head: spread,
    isWeak: spread.isWeak || site.isWeak || isInField || isPrimarysOrgan(chronicle, site),
    stated: { site: { ...site, value: isNodal ? "LYM" : site.value, isDoubtful: isNodal || isLoose || site.isWeak } },
  };
}

/** Nodes are distant where they are not regional for any tumor of the document. */
export function isDistant(chronicle: Chronicle, station: Term): boolean {
  const { tumors, clauses } = chronicle;
  const namesNodes =
    station.value === "nodes" ||
    termsIn(chronicle, around(clauses, station), "tissue").some(({ value }) => value === "nodes");
  const isRegional = tumors.some(({ icd10, icd10Full }) => station.suits?.(icd10Full ?? icd10 ?? ""));
  return namesNodes && !isRegional && (tumors.length > 0 || !station.suits);
}

/** `pulmonale Lymphknotenmetastasen` are not in the lung. */
function isOfNodes(chronicle: Chronicle, site: Term, spread: Term): boolean {
  const nodes = termsIn(chronicle, spread, "tissue").some(({ value }) => value === "nodes");
  return nodes && !tokensIn(chronicle, between(site, spread)).some((token) => has(token, "and") || isMark(token, ","));
}

/** A second lesion in the primary's organ is seldom a distant metastasis. */
export function isPrimarysOrgan({ tumors }: Chronicle, site: Term): boolean {
  return tumors.some(({ icd10 }) => site.suits?.(icd10 ?? ""));
}

/** Only an enumeration of sites, with their small words, sides and dates, may stand between the two. */
function belongsTo(chronicle: Chronicle, site: Term, spread: Term): boolean {
  const gap = between(site, spread);
  const isListed = overlapsAny([
    ...termsIn(chronicle, gap, "site", "station", "tissue", "examination"),
    ...within(chronicle.times, gap),
  ]);
  const tokens = outsideBrackets(tokensIn(chronicle, gap));
  const mayStandBetween = (token: Token): boolean => {
    // `LK-Filiae` is one token, which begins before its word of spread.
    if (overlap(token, spread)) return true;
    if (token.kind === "mention" || has(token, "negation", "not", "suspicion", "verb")) return false;
    if (has(token, "turn") && site.start < spread.start && isNounAt(chronicle, site)) return false;
    if (has(token, "link")) return token.text === "mit" && site.start > spread.start;
    return (
      token.kind !== "word" ||
      isLowerCase(token) ||
      isSmallWord(token) ||
      isAdjective(token) ||
      isListed(token) ||
      token.text.length < 4
    );
  };
  if (!tokens.every(mayStandBetween) || namesPrimary(chronicle, site)) return false;
  if (site.start > spread.start) return !isOwnStatement(chronicle, site, tokens);
  // Before its word of spread, a site is an adjective, a word cut short, or a label.
  return !isNounAt(chronicle, site) || !tokens.some((token) => isMark(token, ","));
}

/** A whole noun: not `Leber-` in `Leber- und Lungenmetastasen`. */
function isNounAt({ text }: Chronicle, { start, end }: Span): boolean {
  const word = text.slice(start, end);
  return /^\p{Lu}\p{Ll}/u.test(word) && text[end] !== "-" && !isAdjective({ text: word });
}

function outsideBrackets(tokens: Token[]): Token[] {
  const closing = tokens.findLastIndex((token) => isMark(token, ")"));
  const opening = tokens.findIndex((token) => isMark(token, "("));
  return opening >= 0 && closing > opening ? tokens.toSpliced(opening, closing - opening + 1) : tokens;
}

/** `pulmonales Adenokarzinom`, `Karzinom der Lunge`. */
function namesPrimary(chronicle: Chronicle, site: Span): boolean {
  const isPrimary = ({ kind }: { kind: string }): boolean => kind === "entity" || kind === "tumor";
  const heads = within(chronicle.letter.mentions, { start: site.start - 40, end: site.end + 3 }).filter(isPrimary);
  return heads.some(({ head }) =>
    /^(?:\s+de[rs])?[\s-]*$/.test(chronicle.text.slice(between(head, site).start, between(head, site).end)),
  );
}

/** After a comma, `Leber unauffällig` and `pulmonale Hypertonie` are no further items. */
function isOwnStatement(chronicle: Chronicle, site: Term, gap: Token[]): boolean {
  if (!gap.some((token) => isMark(token, ",") || has(token, "and", "turn"))) return false;
  const [next] = tokensIn(chronicle, { start: site.end, end: around(chronicle.clauses, site).end }).filter(
    (token) => !has(token, "left", "right", "both"),
  );
  if (chronicle.text[site.end] === "-") return true;
  return (
    next?.kind === "word" &&
    (has(next, "healthy", "free", "disease", "negation") || (!isSmallWord(next) && !isLowerCase(next)))
  );
}
