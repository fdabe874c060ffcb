import type { Person, Trait } from "../documents/person.js";
import type { Caution } from "../extraction/cautions.js";
import type { Warning } from "../fields/reasons.js";
import { hasOpenSuspicion, type Outcome, type SetAside } from "../fields/result.js";
import type { PartialDate } from "../text/partial-date.js";
import { overlap } from "../text/spans.js";
import type { DISMISSAL_WORDS } from "../wording/decisions.js";
import { type CaseTumor, isRejected } from "./case-tumor.js";
import type { ComorbidityDecision } from "./comorbidities.js";
import type { Signature } from "./decision.js";
import type { EventMention } from "./events/mention.js";
import type { CaseField } from "./own/case-field.js";
import type { Change } from "./versions.js";

/** What a letter tells beside its tumors. */
export interface About {
  person: Person | null;
  date: PartialDate | null;
  cautions: Caution[];
}

export type Dismissal = keyof typeof DISMISSAL_WORDS;

/** A letter with one run's result and all that people have decided about it. */
export interface Case extends About {
  /** The number of its first document in the database. */
  id: number;
  /** The result's `id`. */
  name: string;
  source: string;
  /** As staff know it: its folder and file, and the row of a table. */
  file: string;
  patient: string | null;
  patientFrom: "reviewer" | "table" | "pattern" | null;
  /** A person has said that it is this patient's, whatever contradicts that. */
  isVouched: boolean;
  /** Why it may be about somebody else. Only a merged patient's cases have any. */
  contradicts: (Trait | "several")[];
  /** When it was first stored. */
  addedAt: string;
  /** Of its first version. Null where the source could not be opened. */
  contentHash: string | null;
  /** The document that the result is of: the case's first, a copy or a later version. */
  document: number;
  run: number;
  /** The machine's. */
  outcome: Outcome;
  /** Rejected ones too. */
  tumors: CaseTumor[];
  events: EventMention[];
  comorbidityDecisions: ComorbidityDecision[];
  /** The own fields, once for the patient or once for each mention. */
  fields: CaseField[];
  /** Who has checked the whole letter. It opens again when a later run or version has more to check. */
  closed: Signature | null;
  /** Why it was closed without being read. */
  dismissal: Dismissal | null;
  /** A version of the letter that nobody has checked has replaced another. */
  replaced: { at: string; changes: Change[]; wasUnread: boolean; canPart: boolean } | null;
  /** The last action that still stands. */
  lastAction: (Signature & { id: number }) | null;
  /** Changes with every action and every new result, so that nobody decides on what they have not seen. */
  revision: string;
}

export function currentTumors({ tumors }: Pick<Case, "tumors">): CaseTumor[] {
  return tumors.filter((mention) => !isRejected(mention));
}

/** Whether a person has made a tumor of it, or has said that it is none. */
export function isSettled({ evidence }: SetAside, { tumors }: Pick<Case, "tumors">): boolean {
  return tumors.some(
    ({ machine, values }) => !machine && values.evidence.diagnosis && overlap(values.evidence.diagnosis, evidence),
  );
}

/** The machine's warnings, without a suspicion that a person has settled. */
export function openWarnings(found: Pick<Case, "outcome" | "tumors" | "closed">): Warning[] {
  const suspicions = found.outcome.setAside.filter(({ reason }) => reason === "suspected");
  const isOver = found.closed || (suspicions.length > 0 && suspicions.every((one) => isSettled(one, found)));
  return found.outcome.warnings.filter((warning) => !(isOver && warning === "suspicion-unresolved"));
}

/** Whether the machine now fears a missing cancer for a cause that the person who closed the letter did not see. */
export function raisesSuspicion(now: Outcome, seen: Outcome): boolean {
  const suspected = ({ setAside }: Outcome): number => setAside.filter(({ reason }) => reason === "suspected").length;
  return (
    hasOpenSuspicion({ warnings: now.warnings.filter((warning) => !seen.warnings.includes(warning)) }) ||
    (hasOpenSuspicion(now) && suspected(now) > suspected(seen))
  );
}

export const LISTS = ["tumors", "suspicions", "none", "failed"] as const;
export type ListName = (typeof LISTS)[number];

/** A letter may be in several. One that was not read whole is never among those with no tumor. */
export function listsOf(found: Case): Record<ListName, boolean> {
  const tumors = currentTumors(found).length > 0;
  const suspicions = !found.closed && hasOpenSuspicion({ warnings: openWarnings(found) });
  const failed = found.outcome.status !== "done";
  return { tumors, suspicions, failed, none: !tumors && !suspicions && !failed };
}
