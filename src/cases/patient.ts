import type { PartialDate } from "../text/partial-date.js";
import type { Case, CaseTumor } from "./case.js";
import type { TumorValues } from "./values.js";

/** A tumor that the hospital has documented already. */
export interface KnownTumor {
  /** The hospital's own id. */
  id: string;
  code: string;
  side: TumorValues["side"];
  firstDiagnosis: PartialDate | null;
}

export interface TumorSource {
  case: Pick<Case, "id" | "name" | "source" | "patient">;
  tumor: CaseTumor;
}

export const PATIENT_FLAG_WORDS = {
  "conflicting-dates": "Die Briefe nennen verschiedene Diagnosedaten",
  "conflicting-sides": "Die Briefe nennen verschiedene Seiten",
  "conflicting-subsites": "Die Briefe nennen verschiedene Unterbezirke oder Typen",
  "conflicting-details": "Die Briefe nennen verschiedene weitere Angaben, etwa zu TNM oder Grading",
  "both-sides": "Beidseitig: für das Register sind das zwei Tumoren",
  "unclear-tumor": "Eine Nennung passt zu mehreren Tumoren und ist keinem zugeordnet",
  "possible-duplicate": "Möglicherweise derselbe Tumor wie ein anderer",
  "unreviewed-values": "Ein ungeprüfter Brief enthält weitere Angaben",
  "known-differs": "Weicht vom dokumentierten Tumor ab",
  "possibly-known": "Möglicherweise schon dokumentiert",
  "former-id": "Wurde schon unter einer anderen Tumor-ID exportiert",
} as const;
export type PatientFlag = keyof typeof PATIENT_FLAG_WORDS;

export const STANDING_WORDS = { new: "neu", known: "bekannt", conflicting: "widersprüchlich" } as const;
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
  /** Null for a case without a patient, which is a patient of its own. */
  id: string | null;
  cases: Case[];
  tumors: PatientTumor[];
}
