import { UsageError } from "../errors.js";
import type { Reading } from "../text/reading.js";
import { overlap } from "../text/spans.js";

/** Regular expressions whose first group is the patient's number. A table's patient column overrides them. */
export interface PatientPatterns {
  /** Tried on the whole path, written with `/`. */
  patientInPath?: string;
  patientInText?: string;
}

/** The numbers that the patterns find. More than one means that they disagree. */
export type PatientFinder = (path: string, reading: Reading | undefined) => string[];

export function compilePatientPattern(pattern: string | undefined): RegExp | undefined {
  if (!pattern) return undefined;
  try {
    const groups = new RegExp(`${pattern}|`).exec("")?.length ?? 0;
    if (groups > 1) return new RegExp(pattern, "dgm");
  } catch {
    // Reported below.
  }
  throw new UsageError(
    `${pattern} is no regular expression with a group. Put the patient's number in brackets, as in "Pat-Nr\\. (\\d+)".`,
  );
}

export function patientFinder({ patientInPath, patientInText }: PatientPatterns): PatientFinder | undefined {
  const [inPath, inText] = [compilePatientPattern(patientInPath), compilePatientPattern(patientInText)];
  if (!inPath && !inText) return undefined;
  return (path, reading) => {
    // One misread digit would put the letter among another patient's.
    const isLegible = ({ indices }: RegExpExecArray): boolean => {
      const [start = 0, end = 0] = indices?.[1] ?? [];
      return !reading?.ocr?.doubts.some((doubt) => overlap(doubt, { start, end }));
    };
    const matches = [
      ...(inPath ? path.replaceAll("\\", "/").matchAll(inPath) : []),
      ...[...(inText && reading ? reading.text.matchAll(inText) : [])].filter(isLegible),
    ];
    return [...new Set(matches.flatMap((match) => match[1]?.trim() || []))];
  };
}
