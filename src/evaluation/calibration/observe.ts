import { findWording } from "../../extraction/evidence.js";
import type { Case } from "../../extraction/guided/cases.js";
import { type Readers, readTwice } from "../../extraction/guided/read-twice.js";
import type { Ask } from "../../extraction/method.js";
import type { AnnotatedTumor, Annotation } from "../../fields/annotation.js";
import type { Reading } from "../../text/reading.js";
import { overlap } from "../../text/spans.js";
import type { Observation } from "./fit.js";

/** Who was right at each step of a document's cases. A code or date counts only for a tumor that is real. */
export async function observeDocument(
  readers: Readers,
  reading: Reading,
  ask: Ask,
  annotation: Annotation,
  fold: number,
): Promise<Observation[]> {
  const { cases } = await readTwice(readers, reading, ask);
  const counted = cases.filter((one) => !annotation.optional.includes(one.base.icd10 ?? ""));
  const truths = matchLabels(reading.text, counted, annotation.tumors);
  return counted.flatMap((one) => {
    const truth = truths.get(one);
    const { rules, presence, code, date } = one;
    const modelSaysTumor = presence.relation !== "dissents";
    const observations = [
      {
        ...presence,
        fold,
        modelRight: modelSaysTumor === Boolean(truth),
        rulesRight: Boolean(rules) === Boolean(truth),
      },
    ];
    if (truth) {
      const { value, ...opinion } = code;
      observations.push({
        ...opinion,
        fold,
        modelRight: value === truth.icd10,
        rulesRight: rules?.icd10 === truth.icd10,
      });
    }
    if (truth && date) {
      const { value, ...opinion } = date;
      const modelRight = (value?.value ?? null) === truth.firstDiagnosis;
      observations.push({ ...opinion, fold, modelRight, rulesRight: rules?.firstDiagnosis === truth.firstDiagnosis });
    }
    return observations;
  });
}

/** Each label belongs to at most one case, by the surest sign first. */
function matchLabels(text: string, cases: Case[], labels: AnnotatedTumor[]): Map<Case, AnnotatedTumor> {
  const isQuoted = ({ mentions }: Case, { quote }: AnnotatedTumor): boolean => {
    const span = quote === null ? null : findWording(text, { start: 0, end: text.length }, quote);
    return span !== null && mentions.some((mention) => overlap(mention, span));
  };
  const signs: ((one: Case, label: AnnotatedTumor) => boolean)[] = [
    (one, label) =>
      one.rules?.icd10 === label.icd10 && (isQuoted(one, label) || one.rules.firstDiagnosis === label.firstDiagnosis),
    (one, label) => one.rules?.icd10 === label.icd10,
    isQuoted,
    (one, label) => one.code.value === label.icd10,
    (one, label) => one.rules !== null && label.quote === null,
  ];
  const truths = new Map<Case, AnnotatedTumor>();
  const free = new Set(labels);
  for (const sign of signs) {
    for (const one of cases.filter((other) => !truths.has(other))) {
      const label = [...free].find((other) => sign(one, other));
      if (!label) continue;
      truths.set(one, label);
      free.delete(label);
    }
  }
  return truths;
}
