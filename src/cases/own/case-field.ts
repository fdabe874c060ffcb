// An own field in one letter: what the machine has read, and what people have decided.
import { areAlike, type OwnField, type OwnValue, toOwnValue } from "../../fields/own/definition.js";
import type { OwnReading } from "../../fields/own/reading.js";
import type { Case } from "../case.js";
import { isRejected } from "../case-tumor.js";
import type { Signature } from "../decision.js";

export interface NewOwnDecision extends Pick<OwnField, "key" | "unit"> {
  case: number;
  /** Null for a field of the patient. */
  mention: number | null;
  /** Null: it is not said. */
  value: OwnValue | null;
  /** It is about the patient or the tumor, and not about what this letter says. */
  isRuling: boolean;
  /** The letter whose words a ruling holds. It is forgotten with that letter. */
  quoted?: number | undefined;
}

export type OwnDecision = NewOwnDecision & Signature & { action: number };

export interface CaseField {
  field: OwnField;
  mention: number | null;
  /** Null where no run has read the field as it is defined now. */
  machine: OwnReading | null;
  /** On what this letter says. */
  decision: OwnDecision | null;
  /** On what holds across the letters, made while this one was among them. */
  ruling: OwnDecision | null;
  /** A new version of the letter says otherwise than was decided. */
  isOutdated: boolean;
}

/**
 * `decisions` are those in force, in their order. One that the field's definition no longer fits rests until it does
 * again. The actions up to `versionAfter` saw an earlier version of the letter.
 */
export function toCaseField(
  { field, mention, machine }: Pick<CaseField, "field" | "mention" | "machine">,
  decisions: OwnDecision[],
  versionAfter: number,
): CaseField {
  const own = decisions.flatMap((one) => {
    const value = one.value === null ? null : toOwnValue(field, one.value);
    const fits = one.key === field.key && one.mention === mention && one.unit === field.unit && value !== undefined;
    return fits ? { ...one, value } : [];
  });
  const decision = own.findLast(({ isRuling }) => !isRuling) ?? null;
  const read = machine?.value;
  const isOutdated =
    decision !== null && decision.action <= versionAfter && read !== undefined && !agree(field, read, decision.value);
  return { field, mention, machine, decision, ruling: own.findLast(({ isRuling }) => isRuling) ?? null, isOutdated };
}

function agree(field: OwnField, a: OwnValue | null, b: OwnValue | null): boolean {
  return a === null || b === null ? a === b : areAlike(field, a, b);
}

/** Null: the letter does not say. Undefined: nobody has been able to tell. */
export function valueIn({ machine, decision }: CaseField): OwnValue | null | undefined {
  return decision ? decision.value : machine?.value;
}

/** The machine's, as long as its value stands. */
export function evidenceIn(one: CaseField): OwnReading["evidence"] {
  const [value, { machine }] = [valueIn(one), one];
  return [machine, ...(machine?.others ?? [])].find((read) => read?.value === value)?.evidence ?? null;
}

export function verdictOn({ machine, decision }: CaseField): "confirmed" | "corrected" | "added" | null {
  if (!decision) return null;
  return machine?.value === undefined ? "added" : machine.value === decision.value ? "confirmed" : "corrected";
}

/** Without those of rejected tumors. */
export function currentFields({ fields, tumors }: Pick<Case, "fields" | "tumors">): CaseField[] {
  return fields.filter(({ mention }) => !tumors.some((tumor) => tumor.id === mention && isRejected(tumor)));
}

/** The readings that closing the letter confirms. */
export function unconfirmedFields(found: Pick<Case, "fields" | "tumors">): CaseField[] {
  return currentFields(found).filter(({ machine, decision }) => !decision && machine?.value !== undefined);
}

export function needsLook({ machine, decision, isOutdated }: CaseField): boolean {
  return decision ? isOutdated : machine?.needsReview === true;
}
