// The study's scoring, answer by answer. Its oddities are part of the published figures.
import { groups } from "d3-array";
import {
  NO_DATE,
  parseCode,
  parseDate,
  parseDiagnoses,
  parseYesNo,
  settleVerified,
} from "../../extraction/paper/parsers.js";
import { isVerify } from "../../extraction/paper/variants.js";
import type { Annotation } from "../../fields/annotation.js";
import { isMetastasisCode } from "../../oncology/icd10.js";
import type { Row, Study, StudyRun } from "./study.js";

/** What the study scores once: a snippet in step 1, a label in steps 2 and 3, a snippet's code under verify. */
export interface Item {
  snippet: number;
  rows: Row[];
  /** From step 2 on, the answered code; C77 to C79 too. */
  code: string | null;
  /** Null is NA. */
  given: string | null;
  expected: string;
  right: boolean;
}

export const [TUMOR, NO_TUMOR] = ["tumor", "no tumor"];

export function annotatedCodes({ tumors }: Annotation): string[] {
  return [...new Set(tumors.map(({ icd10 }) => icd10))];
}

/** Undefined where the code is not annotated: step 3 neither asks nor scores such a label. */
export function annotatedDate({ tumors }: Annotation, code: string | null): string | undefined {
  const tumor = tumors.find(({ icd10 }) => icd10 === code);
  return tumor && (tumor.firstDiagnosis ?? NO_DATE);
}

export function toItems({ step, variant, rows }: StudyRun, { snippets }: Study): Item[] {
  const codeOf = (row: Row): string | null => parseCode(row.codeAnswer ?? row.answer);
  const grouped =
    step === 3 && isVerify(variant)
      ? groups(rows, (row) => `${row.snippet} ${codeOf(row)}`).map(([, group]) => group)
      : rows.map((row) => [row]);
  return grouped.flatMap((group): Item[] => {
    const [row] = group;
    const annotation = row && snippets[row.snippet]?.annotation;
    if (!annotation) return [];
    const item = (code: string | null, given: string | null, expected: string, right = given === expected): Item[] => [
      { snippet: row.snippet, rows: group, code, given, expected, right },
    ];
    if (step === 1) {
      const parsed = parseDiagnoses(row.answer);
      return item(
        null,
        parsed && (parsed.hasTumor ? TUMOR : NO_TUMOR),
        annotation.tumors.length > 0 ? TUMOR : NO_TUMOR,
      );
    }
    const code = codeOf(row);
    if (step === 2) {
      if (annotation.optional.includes(code ?? "")) return item(code, code, `${code} (optional)`, true);
      const codes = annotatedCodes(annotation);
      const given = code !== null && isMetastasisCode(code) ? null : code;
      return item(code, given, codes.join(", ") || NO_TUMOR, codes.includes(given ?? ""));
    }
    const expected = annotatedDate(annotation, code);
    return expected === undefined
      ? []
      : item(code, isVerify(variant) ? verified(group) : parseDate(row.answer), expected);
  });
}

function verified(rows: Row[]): string | null {
  return settleVerified(
    rows.flatMap(({ answer, queriedDate }) => (parseYesNo(answer) && parseDate(queriedDate ?? "")) || []),
  );
}
