import type { ScoredKey } from "../fields/annotation.js";
import type { Judged } from "./judgement.js";

/** How many of a document's found tumors have this detail as their label states it, and of how many. */
export function tallyDetail({ result, annotation }: Judged, name: ScoredKey): [count: number, of: number] {
  const free = new Set(result.tumors);
  const outcomes = annotation.tumors.flatMap(({ icd10, details }) => {
    const candidates = [...free].filter((tumor) => tumor.icd10 === icd10);
    // Both sides of a paired organ have one code.
    const tumor = candidates.find(({ side }) => side === details.side) ?? candidates[0];
    if (tumor) free.delete(tumor);
    const expected = details[name];
    if (!tumor || expected === undefined || (name === "icd10Full" && tumor.icd10Full === null)) return [];
    return [tumor[name]?.replace(/\s/g, "") === expected.replace(/\s/g, "")];
  });
  return [outcomes.filter(Boolean).length, outcomes.length];
}
