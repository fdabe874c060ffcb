import { UsageError } from "../errors.js";
import { isLegible, type Reading } from "../text/reading.js";

/** Regular expressions, one a line, whose first group is the patient's number. A table's patient column overrides them. */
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
  const compile = (lines = ""): RegExp[] => lines.split("\n").flatMap((line) => compilePatientPattern(line) ?? []);
  const [inPath, inText] = [compile(patientInPath), compile(patientInText)];
  if (inPath.length + inText.length === 0) return undefined;
  return (path, reading) => {
    // One misread digit would put the letter among another patient's.
    const isSure = ({ indices }: RegExpExecArray): boolean => {
      const [start = 0, end = 0] = indices?.[1] ?? [];
      return isLegible(reading ?? {}, { start, end });
    };
    const matches = [
      ...inPath.flatMap((pattern) => [...path.replaceAll("\\", "/").matchAll(pattern)]),
      ...inText.flatMap((pattern) => [...(reading?.text ?? "").matchAll(pattern)]).filter(isSure),
    ];
    return [...new Set(matches.flatMap((match) => match[1]?.trim() || []))];
  };
}
