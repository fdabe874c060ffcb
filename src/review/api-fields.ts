// The routes of the own fields. A value is decided with the action `field`, like any other decision.
import type { FieldDefinition, OwnField } from "../fields/own/definition.js";
import type { OwnReading } from "../fields/own/reading.js";
import type { Refusal } from "./api.js";

/** A new field has no key yet. */
export type FieldDraft = Omit<FieldDefinition, "key"> & { key?: string };

export interface TrialRow {
  /** The case. */
  id: number;
  file: string;
  /** One, or one for each tumor. */
  readings: (OwnReading & { tumor: string | null })[];
}

export interface Trial {
  field: OwnField;
  isRunning: boolean;
  total: number;
  rows: TrialRow[];
  problem: Refusal | null;
}

/**
 * `GET api/fields`. `POST api/fields` with `{field}` saves a `FieldDraft`, and `DELETE api/fields?key=` removes a field.
 * `POST api/fields/trial` with `{field, model}` starts a trial, and `DELETE` stops it. `POST api/fields/reading` with
 * `{model}` reads the `unread` letters. Each answers with this.
 */
export interface FieldDesk {
  fields: OwnField[];
  /** The letters that have not been read for all the fields as they are defined now. */
  unread: number;
  trial: Trial | null;
}
