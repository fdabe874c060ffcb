import type { FieldKey, TumorValues } from "../fields/values.js";
import type { VERDICTS_IN_GERMAN } from "../wording/decisions.js";

export interface Signature {
  by: string;
  /** ISO 8601, in UTC. */
  at: string;
}

export type Verdict = keyof typeof VERDICTS_IN_GERMAN;

/** What can be decided about a mention, beside the values of its fields. */
interface Relations {
  verdict: Verdict;
  evidence: TumorValues["evidence"];
  /** The mentions to which one action gives the same number are one tumor. */
  tie: number;
  /** The mentions to which one action gives different numbers are different tumors. */
  apart: number;
  /** It has been taken out of a tumor, and no longer shares what was decided for that. */
  detached: true;
  /** The hospital's id of the documented tumor that it is, or is not. */
  known: string;
  notKnown: string;
  /** The case that rules the tumor out, and that a person has overruled. */
  upheld: number;
}

type Statement =
  | { field: FieldKey; value: string | null }
  | { [Field in keyof Relations]: { field: Field; value: Relations[Field] } }[keyof Relations];

/** A person's word on one field of one mention. A field that nobody has decided follows the machine. */
export type NewDecision = Statement & {
  /** The person gave the value. That outranks every value that was only confirmed as it was read. */
  isCorrection?: boolean;
  /** It was decided for the whole tumor, so it stays behind when the mention leaves that tumor or its patient. */
  isInherited?: boolean;
};

/** A later action has a higher number. */
export type Decision = NewDecision & Signature & { action: number };

export type FieldDecision = Decision & { field: FieldKey };
