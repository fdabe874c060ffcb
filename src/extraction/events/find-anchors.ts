// Finds the words that may name an event of each kind.
import type { EventKind } from "../../fields/events/event.js";
import { findStages } from "../../oncology/stage-systems.js";
import { overlap, overlapsAny } from "../../text/spans.js";
import { isNamedTumor } from "../rules/entries.js";
import { type Anchor, anchorAt } from "./anchor.js";
import type { Chronicle } from "./chronicle.js";
import { findMetastases } from "./find-metastases.js";
import { findSystemicTherapies } from "./find-systemic.js";
import { gapBetween, nearest } from "./layout.js";

/** In characters: a stage this near to a TNM formula is a value of that formula's event. */
const BESIDE_TNM = 200;

const FINDERS: Record<EventKind, (chronicle: Chronicle) => Anchor[]> = {
  operation: ({ termsOf }) =>
    termsOf("operation").flatMap((term) => (term.value === "other" ? [] : anchorAt("operation", term))),
  radiotherapy: ({ termsOf }) => termsOf("radiotherapy").map((term) => anchorAt("radiotherapy", term)),
  "systemic-therapy": findSystemicTherapies,
  histology: findHistologies,
  stage: findStageAnchors,
  metastasis: findMetastases,
  course: ({ termsOf }) => termsOf("status").map((term) => ({ ...anchorAt("course", term), stated: { status: term } })),
  board: ({ termsOf }) => termsOf("board").map((term) => anchorAt("board", term)),
  death: ({ termsOf }) => termsOf("death").map((term) => anchorAt("death", term)),
};

/** In text order. */
export function findAnchors(chronicle: Chronicle, kind: EventKind): Anchor[] {
  return FINDERS[kind](chronicle).sort((a, b) => a.start - b.start);
}

/** In a pathologist's report, the name of a tumor is enough. */
function findHistologies({ termsOf, head, letter }: Chronicle): Anchor[] {
  const named = termsOf("histology").map((term) => anchorAt("histology", term));
  if (head.subject !== "pathology") return named;
  const findings = letter.mentions.filter(isNamedTumor);
  const isFinding = overlapsAny(findings);
  return [
    ...named.filter((anchor) => !isFinding(anchor)),
    ...findings.map(({ start, end, head }) => ({ ...anchorAt("histology", { start, end }, "finding"), head })),
  ];
}

function findStageAnchors({ letter, text }: Chronicle): Anchor[] {
  const formulas = letter.details.tnm.map(({ start, end, value, isDoubtful }) => ({
    ...anchorAt("stage", { start, end }, /T/.test(value) ? "formula" : "part of a formula"),
    stated: { tnm: { start, end, value, isDoubtful } },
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
