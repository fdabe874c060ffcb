import { UsageError } from "../errors.js";
import { isLegible, type Reading } from "../text/reading.js";

/** Regular expressions whose first group is the patient's number. A table's patient column overrides them. */
export interface PatientPatterns {
  /** Tried on the whole path, written with `/`. */
  patientInPath?: string;
  patientInText?: string;
}

/** Gives null where nothing matches, and also where the matches name different patients. */
export type PatientFinder = (path: string, reading: Reading | undefined) => string | null;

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
    const isSure = ({ indices }: RegExpExecArray): boolean => {
      const [start = 0, end = 0] = indices?.[1] ?? [];
      return isLegible(reading ?? {}, { start, end });
    };
    const matches = [
      ...(inPath ? path.replaceAll("\\", "/").matchAll(inPath) : []),
      ...[...(inText && reading ? reading.text.matchAll(inText) : [])].filter(isSure),
    ];
    const [only, ...others] = new Set(matches.map((match) => match[1]?.trim()).filter(Boolean));
    return only !== undefined && others.length === 0 ? only : null;
  };
}
