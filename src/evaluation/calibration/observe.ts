import type { GuidedStep } from "../../extraction/calibration.js";
import { findWording } from "../../extraction/evidence.js";
import type { Proposal } from "../../extraction/extractor.js";
import { modelExtractor, type Readers } from "../../extraction/guided/extractor.js";
import { analyse } from "../../extraction/letter.js";
import type { Ask } from "../../extraction/method.js";
import { collectProposals } from "../../extraction/pipeline.js";
import { rulesExtractor } from "../../extraction/rules/extractor.js";
import { byTumor, type Proposed, situationOf } from "../../extraction/settle.js";
import type { AnnotatedTumor, Annotation } from "../../fields/annotation.js";
import type { Reading } from "../../text/reading.js";
import { overlap } from "../../text/spans.js";
import type { Observation } from "./tally.js";

/** Who was right at each step about each tumor of a document. A code or date counts only for a real tumor of the rules. */
export async function observeDocument(
  readers: Readers,
  reading: Reading,
  ask: Ask,
  annotation: Annotation,
  patient: string,
): Promise<Observation[]> {
  const extractors = [rulesExtractor, modelExtractor(readers, [])];
  const letter = analyse(reading, readers.coding);
  const { values } = await collectProposals(letter, extractors, ask);
  const counted = byTumor(values).filter(
    ({ rules, model }) => !annotation.optional.includes((rules.icd10 ?? model.icd10)?.value ?? ""),
  );
  const truths = matchLabels(reading.text, counted, annotation.tumors);
  return counted.flatMap((one) => {
    const truth = truths.get(one);
    const { rules, model } = one;
    const observe = (
      step: GuidedStep,
      answer: Proposal | undefined,
      isRight: (value: string | null) => boolean,
    ): Observation[] => {
      const situation = situationOf(letter, one, step);
      if (!situation || !answer) return [];
      const [modelRight, rulesRight] = [isRight(answer.value), isRight(rules[answer.field]?.value ?? null)];
      return [{ ...situation, patient, probability: answer.chance, modelRight, rulesRight }];
    };
    const presence = observe("diagnosis", model.label, (label) => Boolean(label) === Boolean(truth));
    if (!truth || one.candidate.foundBy === "model") return presence;
    return [
      ...presence,
      ...observe("code", model.icd10, (code) => code === truth.icd10),
      ...observe("date", model.firstDiagnosis, (date) => date === truth.firstDiagnosis),
    ];
  });
}

/** Each label belongs to at most one tumor, by the surest sign first. */
function matchLabels(text: string, tumors: Proposed[], labels: AnnotatedTumor[]): Map<Proposed, AnnotatedTumor> {
  const isQuoted = ({ candidate: { mentions } }: Proposed, { quote }: AnnotatedTumor): boolean => {
    const span = quote === null ? null : findWording(text, { start: 0, end: text.length }, quote);
    return span !== null && mentions.some((mention) => overlap(mention, span));
  };
  const signs: ((one: Proposed, label: AnnotatedTumor) => boolean)[] = [
    (one, label) =>
      one.rules.icd10?.value === label.icd10 &&
      (isQuoted(one, label) || one.rules.firstDiagnosis?.value === label.firstDiagnosis),
    (one, label) => one.rules.icd10?.value === label.icd10,
    isQuoted,
    (one, label) => one.model.icd10?.value === label.icd10,
    (one, label) => one.candidate.foundBy === "rules" && label.quote === null,
  ];
  const truths = new Map<Proposed, AnnotatedTumor>();
  const free = new Set(labels);
  for (const sign of signs) {
    for (const one of tumors.filter((other) => !truths.has(other))) {
      const label = [...free].find((other) => sign(one, other));
      if (!label) continue;
      truths.set(one, label);
      free.delete(label);
    }
  }
  return truths;
}
