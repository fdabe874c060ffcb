import type { Coding } from "../../oncology/mention.js";
import { nonInvasiveCode } from "../../oncology/registry.js";
import { isInvasive, isNonInvasive } from "../../oncology/tnm.js";

export const lacksSite = ({ coding }: { coding: Coding }): boolean => coding.doubts.includes("site-unknown");
export const lacksBehaviour = ({ coding }: { coding: Coding }): boolean => coding.doubts.includes("behaviour-unknown");

const INVASIVE: Record<string, string> = {
  "D09.0": "C67",
  "D41.4": "C67",
  "D41.0": "C64",
  "D41.1": "C65",
  "D41.2": "C66",
  "D40.1": "C62",
  "D40.0": "C61",
};

/** A stage settles the behaviour: pTa is not invasive, and only a malignant tumor has a T1 to T4. */
export function byStage(coding: Coding, tnm: string | undefined): Coding {
  if (!tnm) return coding;
  const malignant =
    lacksBehaviour({ coding }) || coding.icd10Full === "D09.0"
      ? (INVASIVE[coding.icd10Full ?? ""] ?? coding.alternatives.find((code) => code.startsWith("C")))
      : coding.icd10;
  const doubts = coding.doubts.filter((doubt) => doubt !== "behaviour-unknown");
  const inSitu = malignant && isNonInvasive(tnm) && !isInvasive(tnm) ? nonInvasiveCode(malignant) : null;
  if (inSitu) return { icd10: "D09", icd10Full: inSitu, alternatives: [malignant ?? coding.icd10], doubts };
  if (!malignant || malignant === coding.icd10 || !isInvasive(tnm)) return coding;
  return { icd10: malignant, icd10Full: null, alternatives: [coding.icd10], doubts: [...doubts, "code-uncertain"] };
}
