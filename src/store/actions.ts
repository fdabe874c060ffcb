import { type Action, ActionRefused, AskAgain } from "../cases/actions.js";
import type { Case } from "../cases/case.js";
import { toCaseRow } from "../cases/case-row.js";
import { decisionsOf } from "../cases/decide.js";
import { comorbidityDecisionsOf } from "../cases/decide-comorbidities.js";
import { eventDecisionsOf } from "../cases/events/decide.js";
import { ownDecisionsOf } from "../cases/own/decide.js";
import type { Patient } from "../cases/patient.js";
import { loadCodeList } from "./catalog.js";
import { comorbiditySources, saveComorbidityDecisions } from "./comorbidity-decisions.js";
import { saveDecisions } from "./decisions.js";
import { saveEventDecisions } from "./event-decisions.js";
import { saveOwnDecisions } from "./own-fields.js";
import { loadInPatient, patientOfCase } from "./patient-list.js";
import { assemble } from "./patients.js";
import { partVersion } from "./placing.js";
import type { Store } from "./store.js";
import { refresh } from "./summaries.js";

/** Somebody else, another tab or a new run has changed the case since it was shown. */
export class CaseChanged extends ActionRefused {
  override name = "CaseChanged";

  constructor() {
    super("Der Fall wurde inzwischen geändert. Ihre Eingabe ist nicht gespeichert.");
  }
}

/** Commits an action on the case as it stood at `revision`. Gives the action's number. */
export function act(store: Store, seen: Pick<Case, "id" | "revision">, action: Action, by: string): number {
  return store.transaction(() => {
    const [found, patient] = loadInPatient(store, seen.id) ?? [];
    if (!found || !patient || found.revision !== seen.revision) throw new CaseChanged();
    if (action.kind !== "undo") return saveAction(store, found, patient, action, by);
    const last = found.lastAction;
    if (!last) throw new ActionRefused("In diesem Fall gibt es nichts rückgängig zu machen.");
    undo(store, [last.id], by, action.evenOthers);
    return last.id;
  });
}

/** Closes those of the cases that are routine and still as they were seen. Gives the actions' numbers. */
export function closeInBulk(
  store: Store,
  seen: Pick<Case, "id" | "revision">[],
  restUnknown: boolean,
  by: string,
): number[] {
  const { isTerminal } = loadCodeList(store);
  return store.transaction(() => {
    refresh(store);
    // All are checked first, since closing one letter changes the revisions of its patient's others.
    const due = seen.flatMap(({ id, revision }) => {
      const patient = patientOfCase(store, id);
      const found = patient.cases.find((one) => one.id === id);
      const isDue = found?.revision === revision && toCaseRow(found, patient, isTerminal).routine;
      return isDue ? [{ id, patient: patient.id, cases: patient.cases.map((one) => one.id) }] : [];
    });
    return due.flatMap(({ id, patient: number, cases }) => {
      const patient = assemble(store, number, cases);
      const found = patient.cases.find((one) => one.id === id);
      return found && !found.closed ? saveAction(store, found, patient, { kind: "close", restUnknown }, by) : [];
    });
  });
}

function saveAction(store: Store, found: Case, patient: Patient, action: Action, by: string): number {
  if (action.kind === "part") {
    if (!found.replaced?.canPart)
      throw new ActionRefused("Nehmen Sie zuerst zurück, was seit der neuen Fassung entschieden wurde.");
    partVersion(store, found.id);
  }
  const details: Partial<Record<Action["kind"], string | null>> = { close: found.outcome.status, vouch: found.patient };
  const id = store.insert("actions", {
    document_id: found.id,
    run_id: found.run,
    kind: action.kind,
    detail: action.kind === "patient" ? action.patient : (details[action.kind] ?? null),
    note: (action.kind === "close" && action.dismissal) || null,
    patient: found.patient,
    acted_by: by,
    acted_at: new Date().toISOString(),
  });
  saveDecisions(store, found.id, id, decisionsOf(action, found, patient));
  saveComorbidityDecisions(store, id, comorbidityDecisionsOf(action, found, patient, comorbiditySources(store, found)));
  saveEventDecisions(store, id, eventDecisionsOf(action, found, patient));
  saveOwnDecisions(store, id, ownDecisionsOf(action, found, patient));
  return id;
}

/** The actions stay on record, with who took them back. Gives how many were still in force. */
export function undo(store: Store, actions: number[], by: string, evenOthers = false): number {
  const chosen = "id IN (SELECT value FROM json_each(?)) AND undone_at IS NULL AND kind != 'part'";
  return store.transaction(() => {
    const other = store.value<string>(
      `SELECT acted_by FROM actions WHERE ${chosen} AND acted_by != ?`,
      JSON.stringify(actions),
      by,
    );
    if (other !== undefined && !evenOthers) throw new AskAgain(`Diesen Schritt hat ${other} getan.`);
    const sql = `UPDATE actions SET undone_by = ?, undone_at = ? WHERE ${chosen} RETURNING id`;
    return store.all(sql, by, new Date().toISOString(), JSON.stringify(actions)).length;
  });
}
