import { group } from "d3-array";
import type { Decided } from "../cases/decide.js";
import type { Decision, NewDecision, Signature } from "../cases/decision.js";
import { realSide, type TumorValues } from "../fields/values.js";
import { fold } from "../text/spelling.js";
import type { Store } from "./store.js";
import { saveTumor } from "./tumors.js";

type Row = Signature &
  Record<"mention" | "action" | "isCorrection" | "isInherited", number> &
  Record<"field" | "value", string> & { patient: string | null };

/** The decisions in force on a case's mentions, by mention and in their order. */
export function decisionsOn(
  store: Store,
  id: number,
  patient: string | null,
  ownOnly: boolean,
): Map<number, Decision[]> {
  const rows = store.all<Row>(
    `SELECT tumor_id AS mention, action_id AS action, field, value, is_correction AS isCorrection,
       is_inherited AS isInherited, acted_by AS by, acted_at AS at, patient
     FROM tumors JOIN decisions ON tumor_id = tumors.id JOIN actions ON actions.id = action_id
     WHERE tumors.document_id = ? AND undone_at IS NULL ORDER BY tumor_id, action_id`,
    id,
  );
  const holds = (row: Row): boolean =>
    !row.isInherited || (!ownOnly && (row.patient === patient || !staysBehind(store, row)));
  return new Map(
    Array.from(
      group(rows.filter(holds), ({ mention }) => mention),
      ([mention, own]) => [mention, own.map(toDecision)],
    ),
  );
}

/** A letter that goes to another patient leaves its tumor's decisions behind, unless the whole tumor goes. */
function staysBehind(store: Store, { action, patient }: Row): boolean {
  const sql = `SELECT 1 FROM decisions JOIN tumors ON tumors.id = tumor_id
    WHERE action_id = ? AND (SELECT patient FROM document_patients WHERE document_id = tumors.document_id) = ?`;
  return store.get(sql, action, patient) !== undefined;
}

function toDecision({ field, value, isCorrection, isInherited, action, by, at }: Row): Decision {
  const statement = { field, value: JSON.parse(value) } as NewDecision;
  return { ...statement, isCorrection: isCorrection === 1, isInherited: isInherited === 1, action, by, at };
}

export function saveDecisions(store: Store, caseId: number, action: number, decided: Decided[]): void {
  for (const [mention, ...decisions] of decided) {
    const id = mention ?? addMention(store, caseId, decisions);
    for (const { field, value, isCorrection = false, isInherited = false } of decisions) {
      store.run(
        "INSERT OR REPLACE INTO decisions VALUES (?, ?, ?, ?, ?, ?)",
        ...[id, action, field, JSON.stringify(value), Number(isCorrection), Number(isInherited)],
      );
    }
  }
}

function addMention(store: Store, caseId: number, decisions: NewDecision[]): number {
  const values: Partial<TumorValues> = Object.fromEntries(decisions.map(({ field, value }) => [field, value]));
  return saveTumor(store, caseId, {
    wording: fold(values.evidence?.diagnosis?.text ?? values.label ?? ""),
    icd10: values.code?.slice(0, 3) ?? null,
    side: realSide({ side: values.side ?? null }),
  });
}
