import { TumordokuError } from "../errors.js";
import type { EventFacts } from "../fields/events/event.js";
import type { OwnValue } from "../fields/own/definition.js";
import type { FieldKey, TumorValues } from "../fields/values.js";
import type { Span } from "../text/spans.js";
import type { Dismissal } from "./case.js";

/** What a person can do to a tumor, which is named by one of its mentions. */
export type TumorAction = { tumor: number } & (
  | { kind: "confirm"; restUnknown?: boolean; scope?: "tumor" }
  /** The changed fields hold for all letters of the tumor, unless the mention is thereby said to be `another` tumor. */
  | { kind: "correct"; values: TumorValues; scope?: "tumor" | "another" }
  /** Settles a conflict. */
  | { kind: "choose"; field: FieldKey; value: string | null }
  | { kind: "reject"; scope?: "tumor" }
  /** `other` is a mention of the other tumor. */
  | { kind: "same" | "different"; other: number }
  /** Takes the mention out of its tumor. */
  | { kind: "detach" }
  /** Whether it is the documented tumor with this id. */
  | { kind: "documented"; id: string; isSame: boolean }
  /** It stands, although this case rules it out. */
  | { kind: "uphold"; letter: number }
  /** Makes a left and a right tumor of one on both sides. */
  | { kind: "split" }
);

/** What a person can do to a patient's events. It is entered on any of the letters. `of` is a mention of the tumor. */
export type EventAction =
  | { kind: "confirm-events"; events: string[]; restUnknown?: boolean }
  | { kind: "reject-event"; event: string }
  | { kind: "correct-event"; event: string; facts: EventFacts; of: number | null }
  | { kind: "add-event"; facts: EventFacts; of: number | null; isFurther?: boolean };

/** It holds for the categories in all of the patient's letters. `code` is a terminal one. */
export type ComorbidityAction =
  | { kind: "confirm-comorbidities" | "reject-comorbidities"; codes: string[] }
  | { kind: "recode-comorbidity"; icd10: string; code: string }
  /** It is entered on the letter in which `words` name it. */
  | { kind: "add-comorbidity"; words: Span; code: string };

/**
 * Gives an own field's value: what the letter says, or with `isRuling` what holds across the letters. `of` is a mention
 * of the tumor, and null for a field of the patient.
 */
export type FieldAction = { kind: "field"; key: string; of: number | null; value: OwnValue | null; isRuling?: boolean };

/** With the scope `tumor`, the person sees the tumor with all its letters; else only the case's letter. */
export type Action =
  | TumorAction
  | EventAction
  | ComorbidityAction
  | FieldAction
  /** Confirms every undecided tumor, own field and new event, and that the letter has no other. */
  | { kind: "close"; restUnknown?: boolean; dismissal?: Dismissal }
  /** `isFurther`: it is meant as another tumor, though the letter has one like it. */
  | { kind: "add"; values: TumorValues; isFurther?: boolean }
  /** The suspicion at this place among those set aside has been ruled out. */
  | { kind: "exclude"; aside: number }
  /** Null: the letter belongs to nobody known, whatever a table or a pattern says. */
  | { kind: "patient"; patient: string | null }
  /** The letter is its patient's, whatever contradicts that. */
  | { kind: "vouch" }
  /** What seemed a new version of the letter is another letter. */
  | { kind: "part" }
  /** Takes back the case's last action that still stands. One of a colleague's needs `evenOthers`. */
  | { kind: "undo"; evenOthers?: boolean };

/** The action cannot be taken. The message is for the page, and so in German. */
export class ActionRefused extends TumordokuError {
  override name = "ActionRefused";
}

/** The action is taken only if the person insists. */
export class AskAgain extends ActionRefused {
  override name = "AskAgain";
}
