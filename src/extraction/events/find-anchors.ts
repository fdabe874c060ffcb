// Finds the words that may name an event of each kind.
import type { EventKind } from "../../fields/events/event.js";
import { reportability } from "../../oncology/registry.js";
import { fullestCode } from "../../oncology/registry-organs.js";
import { findStages } from "../../oncology/stage-systems.js";
import { partAt } from "../../text/report.js";
import { overlap, overlapsAny } from "../../text/spans.js";
import type { AssertedMention } from "../letter.js";
import { isNamedTumor } from "../rules/entries.js";
import { type Anchor, anchorAt } from "./anchor.js";
import { type Chronicle, termsIn } from "./chronicle.js";
import { findLesions } from "./find-lesions.js";
import { findMetastases } from "./find-metastases.js";
import { findSystemicTherapies } from "./find-systemic.js";
import { around, gapBetween, nearest, within } from "./layout.js";
import type { Term } from "./vocabulary.js";

/** In characters: a stage this near to a TNM formula is a value of that formula's event. */
const BESIDE_TNM = 200;
/** In characters: how far from the sentence on a histology its result may stand. */
const RESULT = 150;

const FINDERS: Record<EventKind, (chronicle: Chronicle) => Anchor[]> = {
  operation: findOperations,
  // In the head, `Strahlentherapie` is the department.
  radiotherapy: ({ termsOf, head }) =>
    termsOf("radiotherapy").flatMap((term) =>
      term.isWeak && term.start < head.end ? [] : anchorAt("radiotherapy", term),
    ),
  "systemic-therapy": findSystemicTherapies,
  histology: findHistologies,
  stage: findStageAnchors,
  metastasis: (chronicle) => {
    const named = findMetastases(chronicle);
    return [...named, ...findLesions(chronicle, named)];
  },
  course: findStatuses,
  board: ({ termsOf }) => termsOf("board").map((term) => anchorAt("board", term)),
  death: findDeaths,
};

/** In text order. */
export function findAnchors(chronicle: Chronicle, kind: EventKind): Anchor[] {
  return FINDERS[kind](chronicle).sort((a, b) => a.start - b.start);
}

/** A cross is a death only before a date. Elsewhere it marks a footnote. */
function findDeaths({ termsOf, times, text }: Chronicle): Anchor[] {
  const crosses = times.flatMap(({ start, end }) => {
    const cross = /[†✝✞](?: ?am|:)? ?$/.exec(text.slice(Math.max(0, start - 5), start));
    return cross ? { ...anchorAt("death", { start: start - cross[0].length, end }, "verb"), head: { start, end } } : [];
  });
  return [...termsOf("death").map((term) => anchorAt("death", term)), ...crosses];
}

/** Outside a pathologist's report, a `Gastrektomiepräparat` only points back to its operation. */
function findOperations({ termsOf, head }: Chronicle): Anchor[] {
  const isSpecimen = overlapsAny(
    head.subject === "pathology" ? [] : termsOf("histology").filter(({ value }) => value === "specimen"),
  );
  return termsOf("operation").flatMap((term) =>
    term.value === "other" ? [] : anchorAt("operation", { ...term, isWeak: term.isWeak || isSpecimen(term) }),
  );
}

/** Anything can be `stabil`, and a margin or a node `tumorfrei`. An abbreviation is left to the assertions. */
function findStatuses(chronicle: Chronicle): Anchor[] {
  const { termsOf, sentences, clauses, head, letter } = chronicle;
  const isOfTumor = (term: Term): boolean => {
    const sentence = around(sentences, term);
    const others = termsIn(chronicle, sentence, "tumor-word", "examination", "spread").filter(
      (one) => !overlap(one, term),
    );
    return (
      others.length + within(letter.mentions, sentence).length > 0 || term.end - term.start <= 3 || term.value === "V"
    );
  };
  const isOfTissue = (term: Term): boolean =>
    head.subject === "pathology" ||
    head.subject === "operation" ||
    termsIn(chronicle, around(clauses, term), "tissue").length > 0;
  return termsOf("status")
    .filter((term) => !term.isWeak || isOfTumor(term))
    .filter((term) => !((term.value === "tumor" || (term.value === "V" && term.isWeak)) && isOfTissue(term)))
    .map((term) => ({ ...anchorAt("course", term), stated: { status: term } }));
}

/** An examination counts with a tumor as its result. In a pathologist's report, the name of a tumor is enough. */
function findHistologies({ termsOf, head, letter, sentences }: Chronicle): Anchor[] {
  // A surgeon speaks of the tumor all the time, and sends its margins for frozen sections.
  const isSurgeon = head.subject === "operation";
  const hasResult = (term: Term): boolean => {
    const sentence = around(sentences, term);
    const reach = isSurgeon
      ? { ...sentence, start: term.start }
      : { start: sentence.start - RESULT, end: sentence.end + RESULT };
    const isResult = ({ kind, status }: AssertedMention): boolean =>
      status === "affirmed" && (isSurgeon ? kind === "entity" : kind !== "mass");
    return (
      within(letter.mentions, reach).some(isResult) ||
      [letter.details.gleason, letter.details.grading].some((all) => within(all, reach).length > 0)
    );
  };
  const named = termsOf("histology")
    .filter(hasResult)
    .map((term) => anchorAt("histology", term));
  if (head.subject !== "pathology") return named;
  const hasEntity = letter.mentions.some((mention) => isNamedTumor(mention) && mention.kind === "entity");
  const findings = letter.mentions.filter(
    (mention) =>
      isNamedTumor(mention) &&
      (mention.kind === "entity" || !hasEntity) &&
      reportability(fullestCode(mention.coding)) !== "no" &&
      partAt(letter.report, mention.start) !== "request" &&
      mention.assertion !== "history",
  );
  const isFinding = overlapsAny(findings);
  return [
    ...named.filter((anchor) => !isFinding(anchor)),
    ...findings.map(({ start, end, head }) => ({ ...anchorAt("histology", { start, end }, "finding"), head })),
  ];
}

/** `pN0 (0/2 sn)` is `pN0(sn)`. */
function withSentinel(formula: string, written: string): string {
  const isSentinel = !formula.includes("(sn)") && /N\w{1,4} ?\((?:\d\d?\/\d\d?,? ?sn|sn,? ?\d)/.test(written);
  return isSentinel ? formula.replace(/N\w+/, "$&(sn)") : formula;
}

function findStageAnchors({ letter, text }: Chronicle): Anchor[] {
  const formulas = letter.details.tnm.map(({ start, end, value, isDoubtful }) => ({
    ...anchorAt("stage", { start, end }, /T/.test(value) ? "formula" : "part of a formula"),
    stated: { tnm: { start, end, value: withSentinel(value, text.slice(start, end + 12)), isDoubtful } },
  }));
  const others = findStages(text)
    .filter(
      (stage) => !nearest(formulas, stage, 1).some((one) => overlap(one, stage) || gapBetween(one, stage) < BESIDE_TNM),
    )
    .map((stage) =>
      anchorAt("stage", { start: stage.start, end: stage.end }, stage.system ? "system" : "unnamed system"),
    );
  return [...formulas, ...others];
}
