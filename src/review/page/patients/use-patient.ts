import { useEffect, useState } from "preact/hooks";
import type { TumorAction } from "../../../cases/actions.js";
import { tumorOf } from "../../../cases/patient.js";
import type { CaseView, PatientView, Refusal } from "../../api.js";
import { takeBack } from "../insist.js";
import { notice } from "../route.js";
import { useSeen } from "../seen.js";
import { ask, refreshDesk, refusalOf, useTask, withQuery } from "../server.js";

export interface OpenPatient {
  patient: PatientView | null;
  problem: Refusal | null;
  isReady: boolean;
  reload(): Promise<void>;
  /** Whether it was stored. */
  act(action: TumorAction, done: string): Promise<boolean>;
  undo(): Promise<unknown>;
}

export function usePatient(id: string): OpenPatient {
  const [patient, setPatient] = useState<PatientView | null>(null);
  const [failure, setFailure] = useState<Refusal | null>(null);
  const [task, seen] = [useTask(), useSeen(patient !== null)];
  const reload = (): Promise<void> =>
    ask<PatientView>(withQuery("patient", { id })).then(setPatient, (error: unknown) => setFailure(refusalOf(error)));
  useEffect(() => void reload(), []);

  const undoSteps = async (actions: number[]): Promise<void> => {
    if (await takeBack(actions)) notice.set({ text: "Der letzte Schritt ist zurückgenommen." });
    await reload();
  };
  const act: OpenPatient["act"] = async (action, done) => {
    const source = patient && tumorOf(patient, action.tumor)?.sources.find(({ tumor }) => tumor.id === action.tumor);
    const row = patient?.cases.find((one) => one.id === source?.case.id);
    if (!row || !seen.isSeen) return false;
    let isStored = false;
    await task.run(async () => {
      try {
        const { lastAction } = await ask<CaseView>(`cases/${row.id}/actions`, "POST", {
          revision: row.revision,
          action,
        });
        notice.set({ text: `Gespeichert: ${done}`, undo: () => undoSteps(lastAction ? [lastAction.id] : []) });
        isStored = true;
        void refreshDesk();
      } finally {
        await reload();
        // The next tumor takes the place of a rejected one, and a refused change must be read.
        if (!isStored || action.kind === "reject") seen.pause();
      }
    });
    return isStored;
  };
  const undo = async (): Promise<unknown> => {
    const last = patient?.history.find(({ undone, kind }) => !undone && kind !== "part");
    return (notice.get()?.undo ?? (last && (() => undoSteps([last.id]))))?.();
  };
  return { patient, problem: failure ?? task.problem, isReady: seen.isSeen, reload, act, undo };
}
