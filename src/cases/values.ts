import type { Evidence, Side, Tumor } from "../fields/result.js";
import type { PartialDate } from "../text/partial-date.js";

// The codes are those of oBDS 3.0.4.
export const SIDES = ["L", "R", "B", "M", "U", "T"] as const;
export const BASES = ["1", "2", "4", "5", "7.1", "7.2", "7.3", "8", "9"] as const;
export const PERFORMANCES = ["0", "1", "2", "3", "4", "U"] as const;
export const REPORT_REASONS = ["I", "A", "D", "W", "V"] as const;
export const OWN_SERVICES = ["J", "N", "U"] as const;

/** What is on record for a tumor. Null means that nobody has said; "unknown" has a code of its own. */
export interface TumorValues {
  label: string;
  /** The fullest code that is known: `C34.1`, or else `C34`. */
  code: string | null;
  firstDiagnosis: PartialDate | null;
  /** `estimated`: not even the year is certain. `unknown`: a person has looked, and there is no date. */
  dateNote: "estimated" | "unknown" | null;
  side: (typeof SIDES)[number] | null;
  tnm: string | null;
  grading: string | null;
  gleason: string | null;
  /** Diagnosesicherung. */
  basis: (typeof BASES)[number] | null;
  /** Allgemeiner Leistungszustand, by ECOG. */
  performance: (typeof PERFORMANCES)[number] | null;
  /** Meldebegründung. */
  reportReason: (typeof REPORT_REASONS)[number] | null;
  /** Eigene Leistung. */
  ownService: (typeof OWN_SERVICES)[number] | null;
  evidence: Record<"diagnosis" | "date", Evidence | null>;
}

export function machineValues(tumor: Tumor): TumorValues {
  const { label, firstDiagnosis, side, evidence } = tumor;
  return {
    label,
    code: tumor.icd10Full ?? tumor.icd10,
    firstDiagnosis,
    dateNote: null,
    side,
    // Results of format versions 1 and 2 lack these three.
    tnm: tumor.tnm ?? null,
    grading: tumor.grading ?? null,
    gleason: tumor.gleason ?? null,
    basis: null,
    performance: null,
    reportReason: null,
    ownService: null,
    evidence: { diagnosis: evidence.diagnosis, date: evidence.date },
  };
}

/** "Unknown" and "not applicable" are no sides. */
export function realSide({ side }: Pick<TumorValues, "side">): Side | null {
  return side === "U" || side === "T" ? null : side;
}

/** Whether both say the same of what a machine reads. */
export function agree(a: TumorValues, b: TumorValues): boolean {
  const read = ["label", "code", "firstDiagnosis", "tnm", "grading", "gleason"] as const;
  return read.every((name) => a[name] === b[name]) && realSide(a) === realSide(b);
}
