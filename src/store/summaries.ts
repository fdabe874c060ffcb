// The table `cases` is a summary for the lists. Triggers delete a patient's rows when one is outdated, and they are made
// anew here.
import { group } from "d3-array";
import { type Case, currentTumors, LISTS, listsOf } from "../cases/case.js";
import { isOpen, toCaseRow } from "../cases/case-row.js";
import { eventsIn, standingEvents } from "../cases/events/event.js";
import { eventKeyOf, hasEnded } from "../cases/events/keys.js";
import { type Patient, tumorsIn } from "../cases/patient.js";
import { mayBeReported } from "../fields/gaps.js";
import { fold } from "../text/spelling.js";
import { toTypedDate } from "../text/typed-date.js";
import { loadCodeList } from "./catalog.js";
import { identifyOldLetters } from "./letter-patients.js";
import { fixSpelling, zerosAre } from "./patient-numbers.js";
import { assemble } from "./patients.js";
import { MAY_REPAIR } from "./results.js";
import type { Store } from "./store.js";

const STALE = "SELECT id FROM documents WHERE id NOT IN (SELECT document_id FROM cases)";

/** The path of a file in an archive begins with the archive's. As ranges, since those use the index. */
const IS_WITHIN = `near.path BETWEEN source.path || '/' AND source.path || '/' || char(0x10FFFF)
  OR near.path BETWEEN source.path || '\\' AND source.path || '\\' || char(0x10FFFF)`;

/** A failed document leaves the list once a later run has a result for a repaired version of its file or row. */
const IS_REPAIRED = `
  NOT EXISTS (SELECT 1 FROM results WHERE case_id = own.id AND status != 'failed')
  AND NOT EXISTS (SELECT 1 FROM tumors JOIN decisions ON tumor_id = tumors.id JOIN actions ON actions.id = action_id
                  WHERE tumors.document_id = own.id AND undone_at IS NULL)
  AND EXISTS (
    SELECT 1 FROM sources source JOIN sources near ON (near.path = source.path OR ${IS_WITHIN})
        AND (near.id = source.id OR own.content_id IS NULL)
      JOIN documents later ON later.source_id = near.id AND later.id > own.id AND later.content_id IS NOT NULL
      JOIN results ON results.document_id = later.id
    WHERE source.id = own.source_id AND ${MAY_REPAIR}
      AND results.run_id > (SELECT max(run_id) FROM results WHERE case_id = own.id))`;

export function refresh(store: Store): void {
  if (store.get("SELECT 1 WHERE (SELECT count(*) FROM documents) = (SELECT count(*) FROM cases)")) return;
  identifyOldLetters(store);
  store.run(`DELETE FROM cases WHERE document_id IN (
    SELECT own.id FROM cases JOIN documents own ON own.id = document_id WHERE listed AND failed AND ${IS_REPAIRED})`);
  if (zerosAre(store) === "ignored") store.inBatches(store.column<number>(STALE), (id) => fixSpelling(store, id));
  const { isTerminal } = loadCodeList(store);
  const stale = store.all<{ id: number; patient: string | null }>(
    `SELECT document_id AS id, patient FROM document_patients WHERE document_id IN (${STALE})`,
  );
  store.inBatches([...group(stale, ({ id, patient }) => patient ?? id)], ([key, own]) => {
    const patient = typeof key === "string" ? key : null;
    const others = store.column<number>("SELECT document_id FROM cases WHERE patient = ? AND listed", patient);
    const fresh = own.flatMap(({ id }) => {
      // Another process may have changed it since; then it stays outdated.
      const sql = `SELECT own.case_id = own.id AND NOT (${IS_REPAIRED}) AS listed FROM documents own
        WHERE id = ? AND (SELECT patient FROM document_patients WHERE document_id = own.id) IS ?`;
      const row = store.get<{ listed: number | null }>(sql, id, patient);
      if (row) store.run("INSERT OR REPLACE INTO cases (document_id, listed, patient) VALUES (?, 0, ?)", id, patient);
      return row?.listed ? id : [];
    });
    const ids = [...new Set([...others, ...fresh])].sort((a, b) => a - b);
    if (fresh.length > 0) summarise(store, assemble(store, patient, ids), isTerminal);
  });
}

/** What a delivery may have named, by its tumor's id and its event's key, with whether a registry is to have it. */
function standingIn(patient: Patient, found: Case): Record<string, boolean> {
  const tumors = tumorsIn(patient, found).map(({ tumorId, values }) => [tumorId, mayBeReported(values)]);
  const events = standingEvents(eventsIn(patient.events, found)).flatMap((event) => {
    const { tumorId, confirmed } = event;
    const isDue =
      confirmed?.values.ownService !== "N" &&
      patient.tumors.some((tumor) => (tumorId ?? tumor.tumorId) === tumor.tumorId && mayBeReported(tumor.values));
    const keys = [eventKeyOf(event), ...(hasEnded(event) ? [eventKeyOf(event, "end")] : [])];
    return keys.map((key) => [tumorId === null ? key : `${tumorId} ${key}`, isDue]);
  });
  return Object.fromEntries([...tumors, ...events]);
}

function summarise(store: Store, patient: Patient, isTerminal: (code: string) => boolean): void {
  for (const found of patient.cases) {
    const [row, lists, tumors] = [toCaseRow(found, patient, isTerminal), listsOf(found), tumorsIn(patient, found)];
    const dates = [found.date, ...row.tumors.map(({ firstDiagnosis }) => firstDiagnosis)].flatMap((date) =>
      date ? [date, toTypedDate(date)] : [],
    );
    const words = [row.file, row.patient, found.person?.surname, found.person?.firstNames, ...dates];
    const isReportable = currentTumors(found).some(({ values }) => mayBeReported(values));
    store.run(
      `INSERT OR REPLACE INTO cases
         (document_id, listed, patient, open, flagged, asks, routine, reportable, ${LISTS}, standings, tumor_ids, words, summary)
       VALUES (?, 1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      found.id,
      row.patient,
      ...[
        isOpen(row),
        row.flagged,
        row.asks.length > 0,
        row.routine,
        isReportable,
        ...LISTS.map((list) => lists[list]),
      ].map(Number),
      tumors.map(({ standing }) => standing).join(),
      JSON.stringify(standingIn(patient, found)),
      fold([...words, ...row.tumors.flatMap(({ label, code }) => [label, code])].join("\n")),
      JSON.stringify(row),
    );
  }
}
