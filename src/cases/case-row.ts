import type { Outcome } from "../fields/result.js";
import { pick } from "../fields/values.js";
import { type Case, currentTumors, type ListName, type Signature } from "./case.js";
import type { TumorTraits } from "./likeness.js";

/** A case as the work list shows it. */
export interface CaseRow extends Pick<Case, "id" | "name" | "source" | "patient" | "addedAt" | "revision"> {
  status: Outcome["status"];
  error: string | null;
  flagged: boolean;
  /** The reasons are those of the tumors that are still undecided. */
  flags: Pick<Outcome, "warnings"> & { reasons: Outcome["tumors"][number]["reasons"] };
  routine: boolean;
  closed: Signature | null;
  tumors: TumorTraits[];
}

export interface CaseFilter {
  /** Default: every list. */
  list?: ListName;
  /** Default: both. */
  state?: "open" | "closed";
  only?: "flagged" | "routine" | "reportable" | "without-patient";
  /** Words that must all stand in the id, path, patient, code, date or wording. */
  search?: string;
  /** Look for them in the letter's text too, which is slower. */
  inText?: boolean;
  patient?: string;
}

export function toCaseRow(found: Case, routine: boolean): CaseRow {
  const { id, name, source, patient, addedAt, revision, closed, outcome } = found;
  const reasons = found.tumors.flatMap(({ decision, machine }) => (decision ? [] : (machine?.reasons ?? [])));
  return {
    ...{ id, name, source, patient, addedAt, revision, closed, routine },
    status: outcome.status,
    error: outcome.error,
    flagged: outcome.needsReview,
    flags: { warnings: outcome.warnings, reasons: [...new Set(reasons)] },
    tumors: currentTumors(found).map(({ values }) => pick(values, ["label", "code", "firstDiagnosis", "side"])),
  };
}
