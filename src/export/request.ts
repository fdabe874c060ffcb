export const EXPORT_FORMATS = ["csv", "xlsx", "jsonl", "obds", "fhir", "annotations"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const GROUPINGS = ["letter", "patient"] as const;
export const PERIOD_DATES = ["diagnosis", "read", "decided"] as const;

export interface ExportRequest {
  format: ExportFormat;
  /** For `csv`, `xlsx` and `jsonl`. Default: `letter`. */
  by?: (typeof GROUPINGS)[number];
  /** The run whose values count where nobody has decided. Default: each document's latest. */
  run?: number;
  /** `2025`, `2025-03` or `2025-03-12`. Both ends belong to the period. */
  from?: string;
  to?: string;
  /** The date that must lie in the period. Default: `diagnosis`. */
  dateOf?: (typeof PERIOD_DATES)[number];
  /** Only what is new or changed since the last delivery of this format and grouping. `exportResults` then makes one. */
  changed?: boolean;
  /** For `obds`: the messages that have been imported from oBDS files, in place of what the letters say. */
  documented?: boolean;
}

/** Something that a person has to see to. It holds no text of a letter and no master data. */
export interface Notice {
  /** The numbers of the letters concerned, as in `api/cases/ID`. Empty if there are none any more. */
  cases: number[];
  /** Their names. */
  documents: string[];
  patient: string | null;
  code: string | null;
  /** German phrases. */
  problems: string[];
}

export interface ExportReport {
  /** Tumors; in `obds` messages, in `fhir` events too; letters in `jsonl` by letter and in `annotations`. A letter without a tumor counts as one. */
  written: number;
  /** What belongs into the file and is not there, with what it lacks. */
  lacking: Notice[];
  /** What was delivered and no longer stands. Only FHIR can say so: any other recipient has to be told. */
  withdrawn: (Notice & { key: string })[];
  /** How many were passed over as asked, or as the format demands. */
  leftOut: Record<
    "outsidePeriod" | "withoutDate" | "unchanged" | "unconfirmed" | "notReportable" | "notOwn" | "documented",
    number
  >;
}
