import type { FieldKey, TumorValues } from "../fields/values.js";
import type { PATIENT_FLAG_WORDS, STANDING_WORDS } from "../wording/decisions.js";
import type { Case } from "./case.js";
import type { CaseTumor } from "./case-tumor.js";
import type { DocumentedEvent, PatientEvent } from "./events/event.js";
import type { PatientField } from "./own/merge.js";
import type { RegistryMessage } from "./registry-message.js";

/** A tumor that the hospital has documented already. */
export interface KnownTumor extends Pick<TumorValues, "side" | "firstDiagnosis"> {
  /** The hospital's own id. */
  id: string;
  code: string;
  /** From an oBDS file: the registry has its diagnosis, with these further values. */
  values?: Partial<TumorValues>;
  events?: DocumentedEvent[];
  /** What the oBDS files say of it, message by message. */
  messages?: RegistryMessage[];
}

export interface TumorSource {
  case: Pick<Case, "id" | "name" | "file" | "date">;
  /** With what its own letter says, where a correction of the tumor came before it. */
  tumor: CaseTumor;
}

export type PatientFlag = keyof typeof PATIENT_FLAG_WORDS;

export type Standing = keyof typeof STANDING_WORDS;

/** A value that stands to choose, with the mentions that state it. */
export interface Option {
  value: string | null;
  mentions: number[];
}

/** What only a person can settle. A tumor with an open question is not reported. */
export type Question = { flag: PatientFlag } & (
  | { kind: "value"; field: FieldKey; options: Option[] }
  /** `other` is the `tumorId`. */
  | { kind: "same-tumor"; other: string }
  | { kind: "documented"; known: KnownTumor }
  | { kind: "no-longer-named"; mention: number }
  | { kind: "ruled-out"; letter: number; quote: string }
  | { kind: "both-sides" }
);

/** One tumor, however many letters name it. */
export interface PatientTumor {
  /** The evidence is null: it belongs to each source. */
  values: TumorValues;
  /** Only the fields that a person has decided. These are what a registry is told. */
  confirmed: TumorValues;
  /** In the order in which the letters were stored. Never a rejected one. */
  sources: TumorSource[];
  /** By the mention's id: the date that the registries' rule puts in the place of its own. Confirming it keeps that. */
  sampledDates: Record<number, string>;
  /** A person has confirmed at least one source. */
  decided: boolean;
  questions: Question[];
  /** Those of the questions, and remarks that ask nothing. */
  flags: PatientFlag[];
  standing: Standing;
  /** Null for a new tumor, and for a conflicting one that only resembles a documented one. */
  known: KnownTumor | null;
  /** Valid as an oBDS Tumor_ID, and unique within the patient. */
  tumorId: string;
  /** Other ids that it has been delivered under, and that no other tumor has now. */
  formerIds: string[];
}

export interface Patient {
  /** Null for a case that names no patient. It is merged with no other. */
  id: string | null;
  /** Their mentions show the corrections of their tumors. */
  cases: Case[];
  tumors: PatientTumor[];
  /** Of all the tumors, and the death, in the order of time. Rejected ones too. */
  events: PatientEvent[];
  /** The own fields, of the patient and then of each tumor. */
  fields: PatientField[];
}

export function tumorOf<Tumor extends Pick<PatientTumor, "sources">>(
  { tumors }: { tumors: Tumor[] },
  mention: number,
): Tumor | undefined {
  return tumors.find(({ sources }) => sources.some(({ tumor }) => tumor.id === mention));
}

export function tumorsIn({ tumors }: Pick<Patient, "tumors">, { id }: Pick<Case, "id">): PatientTumor[] {
  return tumors.filter(({ sources }) => sources.some((source) => source.case.id === id));
}
