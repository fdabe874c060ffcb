// What the page and the server exchange about patients. See api.ts.
import type { CaseRow } from "../cases/case-row.js";
import type { KnownTumor, Patient, PatientTumor } from "../cases/patient.js";
import type { FieldKey } from "../fields/values.js";

export interface PatientRow {
  id: string;
  letters: number;
  /** Letters that nobody has closed yet. */
  open: number;
  tumors: Pick<PatientTumor, "values" | "decided" | "flags" | "standing" | "tumorId">[];
}

/** `GET api/patients?search=&offset=&limit=`, by id. It searches as the work list does. `limit` is at most 200. */
export interface PatientList {
  rows: PatientRow[];
  total: number;
  /** All the tumors that have been imported as documented. */
  known: number;
}

/**
 * `GET api/patient?id=4711`, or 404. An id may hold any character, and so is no part of the path.
 * `GET api/cases/ID/patient` gives that case's patient, with a null `id` if it has none. The standing of a case's
 * tumor is that of the entry in `tumors` whose `sources` hold its id.
 */
export interface PatientView extends Pick<Patient, "id" | "tumors"> {
  cases: CaseRow[];
  /** All that the hospital has documented of this patient, whether a letter names it or not. */
  known: KnownTumor[];
  /** By `tumorId`. */
  gaps: Record<string, FieldKey[]>;
  /** The title of each code that is named. */
  titles: Record<string, string>;
}

/** `PUT api/known-tumors?name=tumoren.csv`, with the CSV or XLSX file as its body. */
export interface KnownUpload {
  added: number;
  updated: number;
  unchanged: number;
  /** In German: each row that was left out, and what else needs a look. They hold no patient data. */
  errors: string[];
  notes: string[];
}
