// The own fields that the database's cases have, what runs have read of them, and what people have decided.
import type { CaseTumor } from "../cases/case-tumor.js";
import { type CaseField, type NewOwnDecision, type OwnDecision, toCaseField } from "../cases/own/case-field.js";
import { definitionHash } from "../extraction/own/definitions.js";
import type { OwnField } from "../fields/own/definition.js";
import type { OwnReading, OwnReadings } from "../fields/own/reading.js";
import { holdsForPatient } from "./left-behind.js";
import { loadSetting, saveSetting } from "./settings.js";
import type { Store } from "./store.js";

export function storedFields(store: Store): OwnField[] {
  return JSON.parse(loadSetting(store, "fields") ?? "[]");
}

/** Each takes the place of the stored field with its key, or else comes last. */
export function addFields(store: Store, fields: OwnField[]): void {
  if (fields.length === 0) return;
  changeFields(store, (stored) => [...new Map([...stored, ...fields].map((field) => [field.key, field])).values()]);
}

/** What was read and decided stays, and counts again once the field is defined again. */
export function removeField(store: Store, key: string): void {
  changeFields(store, (stored) => stored.filter((field) => field.key !== key));
}

function changeFields(store: Store, change: (stored: OwnField[]) => OwnField[]): void {
  store.transaction(() => {
    const stored = storedFields(store);
    const changed = JSON.stringify(change(stored));
    if (changed === JSON.stringify(stored)) return;
    saveSetting(store, "fields", changed);
    // Every summary of the work list depends on them.
    store.run("DELETE FROM cases");
  });
}

interface Letter {
  id: number;
  patient: string | null;
  /** Of the version that is shown. Null where nothing that was read counts. */
  contentId: number | null;
  tumors: CaseTumor[];
  /** Only this run's readings. */
  run: number | undefined;
  /** The last action that saw an earlier version. */
  versionAfter: number;
}

/** Each field has its latest reading, so that a run without `--fields` takes none away. */
export function caseFields(store: Store, letter: Letter): CaseField[] {
  const fields = storedFields(store);
  if (fields.length === 0) return [];
  const [read, decisions] = [readingsOf(store, letter), decisionsOn(store, letter)];
  return fields.flatMap((field) => {
    const hash = definitionHash(field);
    return (field.of === "patient" ? [null] : letter.tumors.map(({ id }) => id)).map((mention) => {
      const readings = read.flatMap((one) => (one.mention === mention && one.fields[field.key]) || []);
      const machine: OwnReading | null = readings.find(({ definition }) => definition === hash) ?? null;
      return toCaseField({ field, mention, machine }, decisions, letter.versionAfter);
    });
  });
}

/** The latest first. */
function readingsOf(store: Store, { id, contentId, run }: Letter): { mention: number | null; fields: OwnReadings }[] {
  const rows = store.all<{ mention: number | null; fields: string }>(
    `WITH own AS (
       SELECT results.id, run_id, fields FROM results JOIN runs ON runs.id = run_id JOIN documents ON documents.id = document_id
       WHERE results.case_id = ? AND content_id = ? AND coalesce(run_id = ?, command = 'extract'))
     SELECT * FROM (
       SELECT run_id, NULL AS mention, fields FROM own UNION ALL
       SELECT run_id, tumor_id, detail -> 'fields' FROM own JOIN findings ON result_id = own.id)
     WHERE fields NOT NULL ORDER BY run_id DESC`,
    ...[id, contentId, run ?? null],
  );
  return rows.map(({ mention, fields }) => ({ mention, fields: JSON.parse(fields) }));
}

function decisionsOn(store: Store, { id, patient }: Letter): OwnDecision[] {
  const rows = store.all<Pick<OwnDecision, "key" | "mention" | "action" | "by" | "at"> & Record<"detail", string>>(
    `SELECT key, tumor_id AS mention, own.detail, action_id AS action, acted_by AS by, acted_at AS at
     FROM own_decisions own JOIN actions ON actions.id = action_id
     WHERE own.document_id = ? AND undone_at IS NULL AND ${holdsForPatient("own_decisions")}
     ORDER BY action_id`,
    ...[id, patient],
  );
  return rows.map(({ detail, ...row }) => ({ ...row, ...JSON.parse(detail), case: id }));
}

export function saveOwnDecisions(store: Store, action: number, decisions: NewOwnDecision[]): void {
  for (const { case: id, mention, key, quoted = null, ...detail } of decisions) {
    const row = { document_id: id, action_id: action, tumor_id: mention, key, detail: JSON.stringify(detail) };
    store.insert("own_decisions", { ...row, quoted_id: quoted });
  }
}
