import { gapsOf } from "../fields/gaps.js";
import { hasOpenSuspicion, type Outcome } from "../fields/result.js";
import type { Tumor } from "../fields/tumor.js";
import { isManual, type TumorValues } from "../fields/values.js";
import type { VERDICTS_IN_GERMAN } from "../wording/decisions.js";

export interface Signature {
  by: string;
  /** ISO 8601, in UTC. */
  at: string;
}

export type Verdict = keyof typeof VERDICTS_IN_GERMAN;

export interface CaseTumor {
  /** The same in every run. */
  id: number;
  /** Null where the run did not find it: a person added it, or decided on an earlier run's finding. */
  machine: Tumor | null;
  decision: (Signature & { verdict: Verdict }) | null;
  /** The person's where there is a decision, else the machine's. */
  values: TumorValues;
  /** The id that the registry knows it by, once it has one. */
  registryId: string | null;
}

/** A document with one run's result and all that people have decided about it. */
export interface Case {
  /** The document's number in the database. */
  id: number;
  /** The result's `id`. */
  name: string;
  source: string;
  patient: string | null;
  patientFrom: "reviewer" | "table" | "pattern" | null;
  /** When it was first stored. */
  addedAt: string;
  /** Null where the source could not be opened. */
  contentHash: string | null;
  run: number;
  /** The machine's. */
  outcome: Outcome;
  /** Rejected ones too. */
  tumors: CaseTumor[];
  /** Who has checked the whole letter. It opens again when a later run finds a further tumor. */
  closed: Signature | null;
  canUndo: boolean;
  /** Changes with every action and every new result, so that nobody decides on what they have not seen. */
  revision: string;
}

export function currentTumors({ tumors }: Pick<Case, "tumors">): CaseTumor[] {
  return tumors.filter(({ decision }) => decision?.verdict !== "rejected");
}

/** Fit for confirming in bulk: nothing is flagged, and no required value that the machine reads is missing. */
export function isRoutine(found: Case, isTerminal: (code: string) => boolean): boolean {
  const gaps = currentTumors(found).flatMap(({ values }) => gapsOf(values, isTerminal));
  return !found.closed && !found.outcome.needsReview && gaps.every(isManual);
}

export const LISTS = ["tumors", "suspicions", "none", "failed"] as const;
export type ListName = (typeof LISTS)[number];

/** A letter may be in several. One that was not read whole is never among those with no tumor. */
export function listsOf(found: Case): Record<ListName, boolean> {
  const tumors = currentTumors(found).length > 0;
  const suspicions = hasOpenSuspicion(found.outcome);
  const failed = found.outcome.status !== "done";
  return { tumors, suspicions, failed, none: !tumors && !suspicions && !failed };
}
