import { useEffect, useState } from "preact/hooks";
import type { ComorbidityAction, EventAction, FieldAction, TumorAction } from "../../../cases/actions.js";
import type { CaseRow } from "../../../cases/case-row.js";
import { tumorOf } from "../../../cases/patient.js";
import type { PatientRecord, Refusal } from "../../api.js";
import { post, takeBack } from "../insist.js";
import { notice } from "../route.js";
import { type Seen, useSeen } from "../seen.js";
import { ask, desk, refreshDesk, refusalOf, withQuery } from "../server.js";
import { useShared } from "../shared.js";
import { dropHeldKeys, holdingKeys } from "../type-ahead.js";

export interface OpenPatient {
  patient: PatientRecord | null;
  /** Why the patient cannot be shown as they stand now. */
  failure: Refusal | null;
  /** Why the last decision was not stored. */
  problem: Refusal | null;
  seen: Seen;
  reload(): Promise<void>;
  /** The id of the event that was last added. */
  added: string | null;
  forgetProblem(): void;
  /** Whether it was stored. What comes from the editor has been seen, and a conflict has its own question there. */
  act(
    action: TumorAction | EventAction | ComorbidityAction | FieldAction,
    done: string,
    isEdited?: boolean,
  ): Promise<boolean>;
  undo(): Promise<unknown>;
}

export function usePatient(id: string): OpenPatient {
  const [patient, setPatient] = useState<PatientRecord | null>(null);
  const [failure, setFailure] = useState<Refusal | null>(null);
  const [problem, setProblem] = useState<Refusal | null>(null);
  const [added, setAdded] = useState<string | null>(null);
  const [visit] = useState({ isSaving: false, loads: 0, shown: "" });
  const seen = useSeen(patient !== null);

  /** `onOther` is told if the answer differs from what is shown. Only the latest request counts. */
  const load = async (onOther?: () => void): Promise<void> => {
    const turn = ++visit.loads;
    const answer = await ask<PatientRecord>(withQuery("patient", { id })).catch(refusalOf);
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
  const act: OpenPatient["act"] = async (action, done, isEdited) => {
    const row = patient && letterFor(action, patient);
    if (!row || (!isEdited && !seen.admits())) return false;
    const isStored = await alone(async () => {
      const answer = await post(row, action).catch(refusalOf);
      if (!answer) return false;
      setProblem("error" in answer ? answer : null);
      if ("error" in answer) {
        dropHeldKeys();
        notice.set(null);
        return false;
      }
      const { lastAction, among } = answer;
      if (action.kind === "add-event")
        setAdded(among.events.find(({ decision }) => decision?.action === lastAction?.id)?.id ?? null);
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
  return {
    patient,
    failure,
    problem,
    seen,
    added,
    forgetProblem: () => setProblem(null),
    reload: () => load(),
    act,
    undo,
  };
}

/** The letter on which the action is entered: one that names the tumor or the event, or else the last. */
function letterFor(
  action: TumorAction | EventAction | ComorbidityAction | FieldAction,
  patient: PatientRecord,
): CaseRow | undefined {
  if ("codes" in action || "icd10" in action) {
    const category = "codes" in action ? action.codes[0] : action.icd10;
    const [source] = patient.comorbidities.find(({ icd10 }) => icd10 === category)?.sources ?? [];
    return patient.cases.find(({ id }) => id === source?.case.id);
  }
  const mention =
    "tumor" in action ? action.tumor : action.kind === "add-event" || action.kind === "field" ? action.of : null;
  const event = "event" in action ? action.event : "events" in action ? action.events[0] : null;
  const source =
    mention === null
      ? patient.events.find(({ id }) => id === event)?.sources[0]
      : tumorOf(patient, mention)?.sources.find(({ tumor }) => tumor.id === mention);
  return patient.cases.find(({ id }) => id === source?.case.id) ?? patient.cases.at(-1);
}
