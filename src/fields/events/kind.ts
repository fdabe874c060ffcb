import type { Choice } from "../field.js";

/** One kind of event. Validation, editor, sheets, scores and merging follow from it. */
export interface EventKindDeclaration {
  /** In German. */
  label: string;
  /** How far apart two letters may date one such event, as by a sampling and its report. */
  slackDays: number;
  hasEnd?: true;
  values: Record<string, EventField>;
}

export type Organ = "prostate" | "breast" | "bowel" | "melanoma";

export type EventField = (
  | Choice
  /** `pattern` is a regular expression for a value, or for each item of a list. `example` shows how to write it. */
  | { kind: "text"; pattern?: string; example?: string }
  | { kind: "list"; pattern?: string; example?: string; choices?: Record<string, string> }
  | { kind: "number"; unit?: string; isWhole?: true }
) & {
  label: string;
  /** Whether a report to the registry needs it: always, once it has ended, or where another value is (one of these). */
  isRequired?: true | "once-ended" | { with: string; among?: readonly string[] };
  /** It belongs to this organ's module of oBDS. */
  organ?: Organ;
  /** Two mentions with nothing in common here are two events, whatever their dates. */
  tellsApart?: true;
  /** Values that only say "not further specified". Any other outranks them, and none contradicts them. */
  vague?: readonly string[];
  /** Free words, which letters may choose differently without a conflict. */
  isWording?: true;
};
