import { useEffect, useState } from "preact/hooks";
import type { TumorAction } from "../../../cases/actions.js";
import { tumorOf } from "../../../cases/patient.js";
import type { CaseView, PatientView, Refusal } from "../../api.js";
import { takeBack } from "../insist.js";
import { notice } from "../route.js";
import { type Seen, useSeen } from "../seen.js";
import { ask, desk, refreshDesk, refusalOf, withQuery } from "../server.js";
import { useShared } from "../shared.js";
import { dropHeldKeys, holdingKeys } from "../type-ahead.js";

export interface OpenPatient {
  patient: PatientView | null;
  /** Why the patient cannot be shown as they stand now. */
  failure: Refusal | null;
  /** Why the last decision was not stored. */
  problem: Refusal | null;
  seen: Seen;
  reload(): Promise<void>;
  /** Whether it was stored. */
  act(action: TumorAction, done: string): Promise<boolean>;
  undo(): Promise<unknown>;
}

export function usePatient(id: string): OpenPatient {
  const [patient, setPatient] = useState<PatientView | null>(null);
  const [failure, setFailure] = useState<Refusal | null>(null);
  const [problem, setProblem] = useState<Refusal | null>(null);
  const [visit] = useState({ isSaving: false, loads: 0, shown: "" });
  const seen = useSeen(patient !== null);

  /** `onOther` is told if the answer differs from what is shown. Only the latest request counts. */
  const load = async (onOther?: () => void): Promise<void> => {
    const turn = ++visit.loads;
    const answer = await ask<PatientView>(withQuery("patient", { id })).catch(refusalOf);
    if (turn !== visit.loads) return;
    setFailure("error" in answer ? answer : null);
    if ("error" in answer || JSON.stringify(answer) === visit.shown) return;
    visit.shown = JSON.stringify(answer);
    setPatient(answer);
    onOther?.();
  };
  // Follows other tabs, letters that are being read, and the answer about leading zeros.
  useEffect(() => void (visit.isSaving || load(seen.pause)), [useShared(desk)]);

  const alone = async (change: () => Promise<boolean>): Promise<boolean> => {
    if (visit.isSaving) return false;
    visit.isSaving = true;
    visit.loads++;
    return holdingKeys(async () => {
      const isStored = await change();
      await load();
      visit.isSaving = false;
      void refreshDesk();
      return isStored;
    });
  };
  const undoSteps = (actions: number[]): Promise<boolean> =>
    alone(async () => {
      const isUndone = await takeBack(actions);
      if (isUndone) notice.set({ text: "Der letzte Schritt ist zurückgenommen." });
      return isUndone;
    });
  const act: OpenPatient["act"] = async (action, done) => {
    const source = patient && tumorOf(patient, action.tumor)?.sources.find(({ tumor }) => tumor.id === action.tumor);
    const row = patient?.cases.find((one) => one.id === source?.case.id);
    // A correction comes from the editor, which has its own question about a conflict.
    if (!row || (action.kind !== "correct" && !seen.admits())) return false;
    const isStored = await alone(async () => {
      const answer = await ask<CaseView>(`cases/${row.id}/actions`, "POST", { revision: row.revision, action }).catch(
        refusalOf,
      );
      setProblem("error" in answer ? answer : null);
      if ("error" in answer) {
        dropHeldKeys();
        notice.set(null);
        return false;
      }
      const { lastAction } = answer;
      notice.set({ text: `Gespeichert: ${done}`, undo: () => undoSteps(lastAction ? [lastAction.id] : []) });
      return true;
    });
    // The next tumor takes the place of a rejected one, and a refused change must be read.
    if (!isStored || action.kind === "reject") seen.pause();
    return isStored;
  };
  const undo = async (): Promise<unknown> => {
    const last = patient?.history.find(({ undone, kind }) => !undone && kind !== "part");
    return (notice.get()?.undo ?? (last && (() => undoSteps([last.id]))))?.();
  };
  return { patient, failure, problem, seen, reload: () => load(), act, undo };
}
