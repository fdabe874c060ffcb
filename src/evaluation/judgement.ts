import type { Annotation, ScoredKey } from "../fields/annotation.js";
import type { DocumentResult } from "../fields/result.js";
import type { TumorReading } from "../fields/tumor.js";

export interface Judged {
  result: DocumentResult;
  annotation: Annotation;
}

/** How one document's result compares with its annotation. */
export interface Judgement {
  fullyRight: boolean;
  /** Step 1: it has a tumor exactly if it is annotated with one. */
  presenceRight: boolean;
  /** Step 2: its set of codes is the annotated one. */
  codesRight: boolean;
  /** Step 3: for each annotated tumor whose code was found, whether its date is right. */
  datesRight: boolean[];
  found: string[];
  missed: string[];
  /** `?` is a tumor without a code. */
  wrong: string[];
}

function toPair({ icd10, firstDiagnosis }: TumorReading): string {
  return `${icd10 ?? "?"} ${firstDiagnosis ?? "undated"}`;
}

export function describeTumors(tumors: TumorReading[]): string {
  return [...new Set(tumors.map(toPair))].sort().join(", ") || "no tumor";
}

/** A model's readings and the study's chains are judged too, and have no more than this. */
export type Answered = Pick<DocumentResult, "status"> & { tumors: TumorReading[] };

export function describeResult({ status, tumors }: Answered): string {
  return status === "done" || tumors.length > 0 ? describeTumors(tumors) : status;
}

export function judge({ result, annotation }: { result: Answered; annotation: Annotation }): Judgement {
  const counts = ({ icd10 }: TumorReading): boolean => !annotation.optional.includes(icd10 ?? "");
  const [given, expected] = [result.tumors.filter(counts), annotation.tumors.filter(counts)];
  // "Could not read" and "could not answer" are never a right "no tumor".
  const answered = result.status === "done" || result.tumors.length > 0;
  const givenCodes = [...new Set(given.map(({ icd10 }) => icd10 ?? "?"))];
  const expectedCodes = [...new Set(expected.map(({ icd10 }) => icd10))];
  const [givenPairs, expectedPairs] = [new Set(given.map(toPair)), new Set(expected.map(toPair))];
  const found = expectedCodes.filter((code) => givenCodes.includes(code));
  const missed = expectedCodes.filter((code) => !givenCodes.includes(code));
  const wrong = givenCodes.filter((code) => !expectedCodes.includes(code));
  return {
    fullyRight:
      answered && givenPairs.size === expectedPairs.size && [...givenPairs].every((p) => expectedPairs.has(p)),
    presenceRight: answered && given.length > 0 === expected.length > 0,
    codesRight: answered && missed.length + wrong.length === 0,
    datesRight: expected.filter(({ icd10 }) => found.includes(icd10)).map((tumor) => givenPairs.has(toPair(tumor))),
    found,
    missed,
    wrong,
  };
}

/** This detail of each found tumor whose label states it. */
export function judgeDetail(
  { result, annotation }: Judged,
  name: ScoredKey,
): { right: boolean; expected: string; given: string | null }[] {
  const free = new Set(result.tumors);
  return annotation.tumors.flatMap(({ icd10, details }) => {
    const candidates = [...free].filter((tumor) => tumor.icd10 === icd10);
    // Both sides of a paired organ have one code.
    const tumor = candidates.find(({ side }) => side === details.side) ?? candidates[0];
    if (tumor) free.delete(tumor);
    const expected = details[name];
    if (!tumor || expected === undefined || (name === "icd10Full" && tumor.icd10Full === null)) return [];
    const given = tumor[name];
    return [{ right: given?.replace(/\s/g, "") === expected.replace(/\s/g, ""), expected, given }];
  });
}
