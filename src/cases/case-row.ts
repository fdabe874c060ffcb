import type { Caution } from "../extraction/cautions.js";
import type { EventKind } from "../fields/events/event.js";
import { gapsOf, mayBeReported } from "../fields/gaps.js";
import { hasOpenSuspicion, type Outcome } from "../fields/result.js";
import { fieldOf, pick } from "../fields/values.js";
import { type Case, currentTumors, type ListName, openWarnings } from "./case.js";
import { newsIn } from "./events/event.js";
import type { TumorTraits } from "./likeness.js";
import { currentFields, needsLook } from "./own/case-field.js";
import { type Patient, type PatientFlag, tumorsIn } from "./patient.js";

/** A case as the work list shows it. */
export interface CaseRow
  extends Pick<
    Case,
    "id" | "name" | "file" | "source" | "patient" | "date" | "addedAt" | "revision" | "closed" | "dismissal"
  > {
  status: Outcome["status"];
  error: string | null;
  flagged: boolean;
  /** The reasons are those of the tumors that are still undecided. */
  flags: Pick<Outcome, "warnings"> & {
    reasons: Outcome["tumors"][number]["reasons"];
    cautions: Caution[];
    ownField?: true;
  };
  /** A new version has replaced the letter. */
  isChanged: boolean;
  /** What staff have to settle. That keeps a case in the work list, even if the letter itself is closed. */
  asks: PatientFlag[];
  /** The kinds of its events that nobody has seen yet. They keep it in the work list too. */
  newEvents: EventKind[];
  /** Fit for confirming in bulk. */
  routine: boolean;
  tumors: TumorTraits[];
}

export interface CaseFilter {
  /** Default: every list. */
  list?: ListName;
  /** Default: both. */
  state?: "open" | "closed";
  only?: "flagged" | "asks" | "routine" | "reportable" | "without-patient";
  /** Words that must all stand in the file's name, or in the patient, code, date or wording. */
  search?: string;
  /** Look for them in the letter's text too, which is slower. */
  inText?: boolean;
  patient?: string;
}

/** `found` is one of the patient's cases. `isTerminal`: the code has no subdivision. */
export function toCaseRow(found: Case, patient: Patient, isTerminal: (code: string) => boolean): CaseRow {
  const { outcome, closed, cautions, replaced } = found;
  const reasons = found.tumors.flatMap(({ decision, machine }) => (decision ? [] : (machine?.reasons ?? [])));
  const tumors = tumorsIn(patient, found);
  // A tumor's question is put once, with its latest letter.
  const asking = tumors.filter(({ values, sources }) => mayBeReported(values) && sources.at(-1)?.case.id === found.id);
  const asks = new Set(asking.flatMap(({ questions }) => questions.map(({ flag }) => flag)));
  if (found.contradicts.length > 0) asks.add("other-person");
  if (patient.fields.some(({ isConflict, sources }) => isConflict && sources.at(-1)?.case.id === found.id))
    asks.add("conflicting-fields");
  const hasDoubtfulField = currentFields(found).some(needsLook);
  if (closed && !found.dismissal && hasDoubtfulField) asks.add("unreviewed-fields");
  const news = newsIn(patient, found);
  // A letter keeps its flag once it is closed, and so its place in the list, from which the next is found.
  const hadDoubtfulEvent =
    closed !== null && found.events.some(({ decisions, machine }) => decisions.length > 0 && machine?.needsReview);
  const flagged =
    outcome.needsReview ||
    asks.size > 0 ||
    replaced !== null ||
    hadDoubtfulEvent ||
    found.fields.some(({ machine }) => machine?.needsReview) ||
    news.some((event) => event.reasons.length > 0);
  const isPlain = tumors.every(
    ({ values, decided, questions, flags }) =>
      questions.length === 0 &&
      !flags.includes("rejected-before") &&
      (decided || gapsOf(values, isTerminal).every((gap) => fieldOf(gap).merge !== "identifying")),
  );
  const warnings = openWarnings(found);
  const isClear =
    outcome.status === "done" && !hasOpenSuspicion({ warnings }) && reasons.length + cautions.length + asks.size === 0;
  return {
    ...pick(found, ["id", "name", "file", "source", "patient", "date", "addedAt", "revision", "closed", "dismissal"]),
    ...{ status: outcome.status, error: outcome.error, flagged, isChanged: replaced !== null, asks: [...asks] },
    flags: { warnings, reasons: [...new Set(reasons)], cautions, ...(hasDoubtfulField && { ownField: true }) },
    newEvents: [...new Set(news.map(({ kind }) => kind))],
    routine: !closed && !replaced && news.length === 0 && !hasDoubtfulField && isClear && isPlain,
    tumors: currentTumors(found).map(({ values }) => pick(values, ["label", "code", "firstDiagnosis", "side"])),
  };
}

export function isOpen({ closed, asks, newEvents }: Pick<CaseRow, "closed" | "asks" | "newEvents">): boolean {
  return !closed || asks.length + newEvents.length > 0;
}
