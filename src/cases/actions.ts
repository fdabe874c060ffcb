import { TumordokuError } from "../errors.js";
import { withRestUnknown } from "../fields/gaps.js";
import { machineValues } from "../fields/tumor.js";
import { agree, type TumorValues } from "../fields/values.js";
import type { Case, CaseTumor, Verdict } from "./case.js";

/** What a person can do to a case. */
export type Action =
  /** Confirms every undecided tumor, and that the letter has no other. */
  | { kind: "close"; restUnknown?: boolean }
  | { kind: "confirm"; tumor: number; restUnknown?: boolean }
  | { kind: "correct"; tumor: number; values: TumorValues }
  | { kind: "reject"; tumor: number }
  | { kind: "add"; values: TumorValues }
  /** Null: the letter belongs to nobody known, whatever a table or a pattern says. */
  | { kind: "patient"; patient: string | null }
  /** Takes back the case's last action that still stands. */
  | { kind: "undo" };

export interface NewDecision {
  /** Null for a tumor that is yet to be stored. */
  tumor: number | null;
  verdict: Verdict;
  values: TumorValues;
}

/** The action cannot be taken. The message is for the page, and so in German. */
export class ActionRefused extends TumordokuError {
  override name = "ActionRefused";
}

export function decisionsOf(action: Action, found: Case): NewDecision[] {
  const tumorOf = (id: number): CaseTumor => {
    const tumor = found.tumors.find((other) => other.id === id);
    if (!tumor) throw new ActionRefused("Diesen Tumor gibt es in diesem Fall nicht. Bitte laden Sie die Seite neu.");
    return tumor;
  };
  const filled = ({ values }: CaseTumor, restUnknown = false): TumorValues =>
    restUnknown ? withRestUnknown(values) : values;
  switch (action.kind) {
    case "close":
      return found.tumors
        .filter(({ decision }) => !decision || (action.restUnknown && decision.verdict !== "rejected"))
        .map((tumor) => accept(tumor, filled(tumor, action.restUnknown)));
    case "confirm":
      return [accept(tumorOf(action.tumor), filled(tumorOf(action.tumor), action.restUnknown))];
    case "correct":
      return [accept(tumorOf(action.tumor), action.values)];
    case "reject":
      return [{ tumor: action.tumor, verdict: "rejected", values: tumorOf(action.tumor).values }];
    case "add":
      return [accept(null, action.values)];
    default:
      return [];
  }
}

function accept(tumor: CaseTumor | null, values: TumorValues): NewDecision {
  if (values.code === null) {
    throw new ActionRefused("Einem Tumor fehlt der ICD-10-Code. Bitte korrigieren oder verwerfen Sie ihn.");
  }
  const verdict = !tumor?.machine ? "added" : agree(values, machineValues(tumor.machine)) ? "confirmed" : "corrected";
  return { tumor: tumor?.id ?? null, verdict, values };
}
