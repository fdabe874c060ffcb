// Distant spread that is described and not named: `neue Raumforderung der Nebenniere`, a carcinoma in a `Leberstanze`.
import { isCancer, isSystemic } from "../../oncology/registry.js";
import { overlapsAny, type Span } from "../../text/spans.js";
import { has } from "../../text/tokens.js";
import { type Anchor, anchorAt } from "./anchor.js";
import { type Chronicle, termsIn, tokensIn } from "./chronicle.js";
import { isDistant, isPrimarysOrgan } from "./find-metastases.js";
import { around, gapBetween, within } from "./layout.js";
import type { Term } from "./vocabulary.js";

/** The form of these anchors. They are always weak, so their events are flagged. */
export const DESCRIBED = "described";

/** In characters: from a site to its lesion, to the word for its sample, and in a pathologist's report to the result. */
const [TO_LESION, TO_SAMPLE, TO_RESULT] = [90, 20, 400];

/** `named` are the anchors that have a word of spread. */
export function findLesions(chronicle: Chronicle, named: Anchor[]): Anchor[] {
  const { tumors, termsOf } = chronicle;
  const solid = tumors.flatMap(({ icd10 }) => icd10 ?? []).filter((code) => isCancer(code) && !isSystemic(code));
  const isNamed = overlapsAny(named.filter(({ isWeak }) => !isWeak).sort((a, b) => a.start - b.start));
  const nodes = termsOf("station").filter((station) => isDistant(chronicle, station));
  return [...termsOf("site"), ...nodes]
    .filter((site) => solid.some((code) => !site.suits?.(code)))
    .filter((site) => !site.isWeak && !isNamed(site))
    .flatMap((site) => {
      const head = misspeltAt(chronicle, site) ?? suspectLesionAt(chronicle, site) ?? cancerInSampleOf(chronicle, site);
      if (!head) return [];
      const span = { start: Math.min(site.start, head.start), end: Math.max(site.end, head.end), isWeak: true };
      const value = site.role === "station" ? "LYM" : site.value;
      return {
        ...anchorAt("metastasis", span, DESCRIBED),
        head,
        stated: { site: { ...site, value, isDoubtful: true } },
      };
    });
}

/** The tumors' lexicon also reads `Lebermetatasen`. */
function misspeltAt(chronicle: Chronicle, site: Term): Span | undefined {
  const mention = within(chronicle.letter.mentions, site).find(({ kind }) => kind === "metastasis");
  return mention && termsIn(chronicle, mention, "spread", "tissue").length === 0 ? mention.head : undefined;
}

function suspectLesionAt(chronicle: Chronicle, site: Term): Span | undefined {
  const { clauses, sentences, head } = chronicle;
  const [clause, sentence] = [around(clauses, site), around(sentences, site)];
  if (isPrimarysOrgan(chronicle, site)) return undefined;
  if (head.subject === "operation" || isCleared(chronicle, clause) || isHarmless(chronicle, sentence)) return undefined;
  const verdicts = termsIn(chronicle, { start: clause.end, end: sentence.end }, "malignant", "spread").filter(
    (term) => !term.isWeak && !isCleared(chronicle, around(clauses, term)),
  );
  const isSuspect = verdicts.length + termsIn(chronicle, clause, "malignant").length > 0;
  const lesions = termsIn(chronicle, clause, "lesion").filter(
    ({ value }) => (value === "nodes") === (site.role === "station"),
  );
  return lesions.find((lesion) => isSuspect && gapBetween(lesion, site) <= TO_LESION);
}

function cancerInSampleOf(chronicle: Chronicle, site: Term): Span | undefined {
  const { clauses, sentences, head, letter } = chronicle;
  const clause = around(clauses, site);
  const isSampled = termsIn(chronicle, { start: clause.start, end: clause.end + TO_SAMPLE }, "histology").some(
    (term) =>
      term.value !== "specimen" &&
      gapBetween(term, site) <= TO_SAMPLE &&
      (term.start < clause.end || termsIn(chronicle, clause, "lesion").length > 0),
  );
  if (!isSampled || head.subject === "operation") return undefined;
  const end = head.subject === "pathology" ? site.end + TO_RESULT : around(sentences, site).end;
  const reach = { start: site.end, end };
  const [result] = [
    ...within(letter.mentions, reach).filter(({ kind, status }) => kind !== "mass" && status === "affirmed"),
    ...termsIn(chronicle, reach, "malignant").filter(({ value }) => value === "cells"),
  ].sort((a, b) => a.start - b.start);
  if (!result) return undefined;
  const told = around(sentences, result);
  return isCleared(chronicle, told) || isHarmless(chronicle, told)
    ? undefined
    : { start: result.start, end: result.end };
}

function isCleared(chronicle: Chronicle, span: Span): boolean {
  return tokensIn(chronicle, span).some((token) => has(token, "negation", "not", "healthy", "free"));
}

export function isHarmless(chronicle: Chronicle, span: Span): boolean {
  return termsIn(chronicle, span, "benign").some(({ value }) => value !== "open");
}
