import { type Action, ActionRefused, decisionsOf } from "../cases/actions.js";
import type { Case } from "../cases/case.js";
import { realSide } from "../fields/values.js";
import { fold } from "../text/spelling.js";
import { loadCase } from "./cases.js";
import type { Store } from "./store.js";
import { saveTumor } from "./tumors.js";

/** Somebody else, another tab or a new run has changed the case since it was shown. */
export class CaseChanged extends ActionRefused {
  override name = "CaseChanged";
}

/** Commits an action on the case as it stood at `revision`, and gives the case as it stands now. */
export function act(store: Store, seen: Pick<Case, "id" | "revision">, action: Action, by: string): Case {
  return store.transaction(() => {
    const found = loadCase(store, seen.id);
    if (found?.revision !== seen.revision) {
      throw new CaseChanged("Der Fall wurde inzwischen geändert. Ihre Eingabe ist nicht gespeichert.");
    }
    const at = new Date().toISOString();
    if (action.kind === "undo") undo(store, found, by, at);
    else {
      const decisions = decisionsOf(action, found);
      const actionId = store.insert("actions", {
        document_id: found.id,
        run_id: found.run,
        kind: action.kind,
        detail: action.kind === "patient" ? action.patient : action.kind === "close" ? found.outcome.status : null,
        acted_by: by,
        acted_at: at,
      });
      for (const { tumor, verdict, values } of decisions) {
        const wording = fold(values.evidence.diagnosis?.text ?? values.label);
        const id =
          tumor ??
          saveTumor(store, found.id, { wording, icd10: values.code?.slice(0, 3) ?? null, side: realSide(values) });
        store.run("INSERT INTO decisions VALUES (?, ?, ?, ?)", id, actionId, verdict, JSON.stringify(values));
      }
    }
    return loadCase(store, found.id) ?? found;
  });
}

/** The action stays on record, with who took it back. */
function undo(store: Store, { id, canUndo }: Case, by: string, at: string): void {
  if (!canUndo) throw new ActionRefused("In diesem Fall gibt es nichts rückgängig zu machen.");
  store.run(
    `UPDATE actions SET undone_by = ?, undone_at = ?
     WHERE id = (SELECT max(id) FROM actions WHERE document_id = ? AND undone_at IS NULL)`,
    by,
    at,
    id,
  );
}
