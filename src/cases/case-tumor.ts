import { bareTumor, machineValues, type Tumor } from "../fields/tumor.js";
import { FIELD_KEYS, type FieldKey, type TumorValues } from "../fields/values.js";
import type { Decision, FieldDecision, Signature, Verdict } from "./decision.js";

/** A mention: a tumor as one letter names it. */
export interface CaseTumor {
  /** The same in every run and every version of the letter. */
  id: number;
  /** Null where the run did not find it: a person added it, or decided on an earlier run's finding. */
  machine: Tumor | null;
  decision: (Signature & { verdict: Verdict; action: number }) | null;
  /** The decided fields, and the machine's values for the others. */
  values: TumorValues;
  decided: Partial<Record<FieldKey, FieldDecision>>;
  /** Mentions with the same tie are one tumor. */
  tie: string | null;
  /** Its side in each action that said "these are different tumors". */
  apart: Record<number, number>;
  /** By the hospital's id: whether a person said that it is that documented tumor. */
  isKnownAs: Record<string, boolean>;
  /** The cases that rule its tumor out, and that a person has overruled. */
  upheld: number[];
  /** What a new version of the letter says otherwise than was decided. `all`: it no longer names the tumor. */
  outdated: FieldKey[] | "all";
}

function isOfField(decision: Decision): decision is FieldDecision {
  return (FIELD_KEYS as string[]).includes(decision.field);
}

/** `decisions` are those in force, in their order. */
export function toCaseTumor(id: number, machine: Tumor | null, decisions: Decision[]): CaseTumor {
  const values = machineValues(machine ?? bareTumor("", null));
  const mention: CaseTumor = {
    ...{ id, machine, values, decision: null, decided: {} },
    ...{ tie: null, apart: {}, isKnownAs: {}, upheld: [], outdated: [] },
  };
  const detached = decisions.findLast(({ field }) => field === "detached")?.action ?? 0;
  for (const one of decisions) {
    const { by, at, action } = one;
    if (one.isInherited && action < detached) continue;
    if (isOfField(one)) {
      mention.decided[one.field] = one;
      Object.assign(values, { [one.field]: one.value });
    } else if (one.field === "verdict") mention.decision = { verdict: one.value, by, at, action };
    else if (one.field === "evidence") values.evidence = one.value;
    else if (one.field === "tie") mention.tie = `${action}.${one.value}`;
    else if (one.field === "apart") mention.apart[action] = one.value;
    else if (one.field === "upheld") mention.upheld.push(one.value);
    else if (one.field !== "detached") mention.isKnownAs[one.value] = one.field === "known";
  }
  return mention;
}

export function isRejected({ decision }: Pick<CaseTumor, "decision">): boolean {
  return decision?.verdict === "rejected";
}

export function areSaidApart(a: CaseTumor, b: CaseTumor): boolean {
  return Object.entries(a.apart).some(([action, side]) => (b.apart[Number(action)] ?? side) !== side);
}

/** The mention as the corrections of its tumor leave it, wherever those were entered. */
export function withCorrections(mention: CaseTumor, corrections: FieldDecision[]): CaseTumor {
  const changes = corrections.filter(({ field, value }) => mention.values[field] !== value);
  const values = { ...mention.values, ...Object.fromEntries(changes.map(({ field, value }) => [field, value])) };
  const read = mention.machine && machineValues(mention.machine);
  const isFromElsewhere = (one: FieldDecision): boolean => one.isInherited || mention.decided[one.field] !== one;
  const foreign = corrections.filter((one) => isFromElsewhere(one) && read && one.value !== read[one.field]);
  if (foreign.some(({ field }) => field === "firstDiagnosis")) values.evidence = { ...values.evidence, date: null };
  const [latest] = foreign.filter(({ field }) => read?.[field] !== null).sort((a, b) => b.action - a.action);
  if (!latest || mention.decision?.verdict !== "confirmed") return { ...mention, values };
  const { by, at, action } = latest;
  return { ...mention, values, decision: { verdict: "corrected", by, at, action } };
}
