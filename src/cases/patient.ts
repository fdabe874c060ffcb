import type { TumorValues } from "../fields/values.js";
import type { PATIENT_FLAG_WORDS, STANDING_WORDS } from "../wording/decisions.js";
import type { Case, CaseTumor } from "./case.js";

/** A tumor that the hospital has documented already. */
export interface KnownTumor extends Pick<TumorValues, "side" | "firstDiagnosis"> {
  /** The hospital's own id. */
  id: string;
  code: string;
}

export interface TumorSource {
  case: Pick<Case, "id" | "name" | "source" | "patient">;
  tumor: CaseTumor;
}

export type PatientFlag = keyof typeof PATIENT_FLAG_WORDS;

export type Standing = keyof typeof STANDING_WORDS;

/** One tumor, however many letters name it. */
export interface PatientTumor {
  /** Of a decided tumor, only what people have confirmed. The evidence is null: it belongs to each source. */
  values: TumorValues;
  /** In the order in which the letters were stored. Never a rejected one. */
  sources: TumorSource[];
  /** A person has confirmed at least one source. */
  decided: boolean;
  flags: PatientFlag[];
  standing: Standing;
  /** Null for a new tumor, and for a conflicting one that only resembles a documented one. */
  known: KnownTumor | null;
  /** Valid as an oBDS Tumor_ID, and unique within the patient. */
  tumorId: string;
  /** Other ids that it has been exported under, and that no other tumor has now. */
  formerIds: string[];
}

export interface Patient {
  /** Null for a case that names no patient. It is merged with no other. */
  id: string | null;
  cases: Case[];
  tumors: PatientTumor[];
}
