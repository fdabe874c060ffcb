// Tells from a document's labels which options of a choice are right.

import type { AnnotatedDocument } from "../../dist/evaluation/annotations.js";
import { findWording } from "../../dist/extraction/evidence.js";
import type { Option, Question, Subject } from "../../dist/extraction/rules/scorer.js";
import type { AnnotatedTumor } from "../../dist/fields/annotation.js";
import type { Coding } from "../../dist/oncology/mention.js";
import { isBenign } from "../../dist/oncology/registry.js";
import { shareOrgan } from "../../dist/oncology/registry-organs.js";
import { overlap } from "../../dist/text/spans.js";

export interface Labelled extends AnnotatedDocument {
  /** The details that its source's labels give wherever the text states them. */
  labelledKeys: Set<string>;
}

const toCoding = (code: string): Coding => ({
  icd10: code.slice(0, 3),
  icd10Full: code.length > 3 ? code : null,
  alternatives: [],
  doubts: [],
});
const NO_ORGAN = /^(?:C80|C76|D09\.9|D48\.9)/;

/** Whether an option with this value is right. Null where the labels do not say. */
export function judgeOf(
  question: Question,
  options: Option[],
  subject: Subject,
  { text, annotation, labelledKeys }: Labelled,
): ((value: string | null) => boolean) | null {
  const { tumors, optional } = annotation;
  const { code, side, key = "", named = [] } = subject;
  const category = code?.slice(0, 3);
  const same = tumors.filter(({ icd10, details }) => icd10 === category && (!side || (details.side ?? side) === side));
  const detail = (tumor: AnnotatedTumor): string | undefined =>
    Object.entries(tumor.details).find(([name]) => name === key)?.[1];
  const isQuoted = ({ quote }: AnnotatedTumor): boolean => {
    const span = quote === null ? null : findWording(text, { start: 0, end: text.length }, quote);
    return span !== null && named.some((mention) => overlap(mention, span));
  };
  const isTumor = (): boolean => same.length > 0 || tumors.some(isQuoted);
  if (category && optional.includes(category) && question !== "site") return null;
  switch (question) {
    case "date":
      return same.length > 0 ? (value) => same.some(({ firstDiagnosis }) => firstDiagnosis === value) : null;
    case "side":
      return same.length === 1 && labelledKeys.has("side")
        ? (value) => (same[0]?.details.side ?? null) === value
        : null;
    case "tumor":
      return (value) => (value === "yes") === isTumor();
    case "code":
      return isTumor() ? (value) => (value === "yes") === same.length > 0 : null;
    case "site": {
      if (key === "subsite") {
        const isAt = (full = ""): boolean =>
          tumors.some(({ icd10, details }) => full.startsWith(icd10) && (details.icd10Full ?? full) === full);
        return (value) => isAt(value ?? code);
      }
      const isLabelled = (value: string | null): boolean => tumors.some(({ icd10 }) => value === icd10);
      const isUsual = same.length > 0;
      if (options.some(({ value }) => isLabelled(value)))
        return (value) => isLabelled(value) || (isUsual && value === null);
      return (value) => value === null || optional.includes(value);
    }
    case "detail": {
      const isOf = (value: string, tumor: AnnotatedTumor): boolean =>
        NO_ORGAN.test(value) || shareOrgan(toCoding(value), toCoding(tumor.details.icd10Full ?? tumor.icd10));
      const owners = tumors.filter(
        (tumor) => detail(tumor)?.replaceAll(" ", "") === subject.value?.replaceAll(" ", ""),
      );
      if (owners.length > 0) return (value) => value !== null && owners.some((tumor) => isOf(value, tumor));
      const isNobodys = labelledKeys.has(key) && tumors.every(({ icd10 }) => isBenign(icd10));
      return isNobodys ? () => true : null;
    }
  }
}
