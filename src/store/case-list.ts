// The table `cases` is a summary for the work list. Triggers delete a row when it is outdated, and it is made anew here.
import { max, min, sum } from "d3-array";
import { currentTumors, isRoutine, LISTS, type ListName, listsOf } from "../cases/case.js";
import { type CaseFilter, type CaseRow, toCaseRow } from "../cases/case-row.js";
import { mayBeReported } from "../fields/gaps.js";
import { fold } from "../text/spelling.js";
import { loadCase } from "./cases.js";
import { loadCodeList } from "./catalog.js";
import { MAY_REPAIR } from "./results.js";
import type { Store } from "./store.js";

export function refresh(store: Store): void {
  if (store.get("SELECT 1 WHERE (SELECT count(*) FROM documents) = (SELECT count(*) FROM cases)")) return;
  const stale = store.column<number>("SELECT id FROM documents WHERE id NOT IN (SELECT document_id FROM cases)");
  const { isTerminal } = loadCodeList(store);
  store.inBatches(stale, (id) => summarise(store, id, isTerminal));
  // A failed document leaves the list once a later run has a result for a repaired version of its file or row.
  store.run(`
    UPDATE cases SET listed = 0 WHERE listed AND failed AND NOT tumors AND summary ->> 'status' = 'failed' AND EXISTS (
      SELECT 1 FROM documents own JOIN sources source ON source.id = own.source_id
        JOIN sources near ON near.path = source.path AND (near.id = source.id OR own.content_id IS NULL)
        JOIN documents later ON later.source_id = near.id AND later.id > own.id AND later.content_id IS NOT NULL
        JOIN results ON results.document_id = later.id
      WHERE own.id = cases.document_id AND ${MAY_REPAIR}
        AND results.run_id > (SELECT max(run_id) FROM results WHERE document_id = own.id))`);
}

function summarise(store: Store, id: number, isTerminal: (code: string) => boolean): void {
  const found = loadCase(store, id);
  if (!found) {
    store.run("INSERT OR REPLACE INTO cases (document_id, listed) SELECT id, 0 FROM documents WHERE id = ?", id);
    return;
  }
  const row = toCaseRow(found, isRoutine(found, isTerminal));
  const lists = listsOf(found);
  const words = row.tumors.flatMap(({ label, code, firstDiagnosis }) => [label, code, firstDiagnosis]);
  const isReportable = currentTumors(found).some(({ values }) => mayBeReported(values));
  store.run(
    `INSERT OR REPLACE INTO cases (document_id, listed, patient, open, flagged, routine, reportable, ${LISTS}, words, summary)
     VALUES (?, 1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    id,
    row.patient,
    ...[!row.closed, row.flagged, row.routine, isReportable, ...LISTS.map((list) => lists[list])].map(Number),
    fold([row.name, row.source, row.patient, ...words].join("\n")),
    JSON.stringify(row),
  );
}

const ONLY: Record<NonNullable<CaseFilter["only"]>, string> = {
  flagged: "flagged",
  routine: "routine",
  reportable: "reportable",
  "without-patient": "patient IS NULL",
};

const MOST_WORDS = 8;
const IN_TEXT = `EXISTS (SELECT 1 FROM documents JOIN readings USING (content_id)
  WHERE documents.id = cases.document_id AND instr(lower(text), lower(?)))`;

/** The filter as SQL over `cases`, which it first brings up to date. */
export function toWhere(store: Store, filter: CaseFilter): { sql: string; values: string[] } {
  refresh(store);
  const { list, state, only, search = "", inText, patient } = filter;
  const words = search.split(/\s+/).filter(Boolean).slice(0, MOST_WORDS);
  const conditions = [
    "listed",
    LISTS.find((name) => name === list),
    state && `open = ${Number(state === "open")}`,
    only && ONLY[only],
    patient !== undefined && "patient = ?",
    ...words.map(() => (inText ? `(instr(words, ?) OR ${IN_TEXT})` : "instr(words, ?)")),
  ];
  const values = words.flatMap((word) => (inText ? [fold(word), word] : [fold(word)]));
  return {
    sql: conditions.filter(Boolean).join(" AND "),
    values: patient === undefined ? values : [patient, ...values],
  };
}

export interface CaseList {
  rows: CaseRow[];
  total: number;
}

/** Open cases first, and of those the flagged ones; otherwise in the order in which they were stored. */
export function listCases(store: Store, filter: CaseFilter, offset: number, limit: number): CaseList {
  const { sql, values } = toWhere(store, filter);
  const ids = store.column<number>(
    `SELECT document_id FROM cases WHERE ${sql} ORDER BY open DESC, flagged DESC, document_id`,
    ...values,
  );
  const summaries = ids
    .slice(offset, offset + limit)
    .flatMap((id) => store.column<string>("SELECT summary FROM cases WHERE document_id = ?", id));
  return { rows: summaries.map((summary) => JSON.parse(summary)), total: ids.length };
}

export interface Neighbours {
  previous: number | null;
  next: number | null;
  /** After the last, the first again, so that none is left behind. */
  nextOpen: number | null;
  /** How many others are open. */
  open: number;
}

/** The case itself need not match the filter, since a decision may just have taken it out. */
export function neighboursOf(store: Store, filter: CaseFilter, id: number): Neighbours {
  const { sql, values } = toWhere(store, filter);
  const isFlagged = store.value("SELECT flagged FROM cases WHERE document_id = ?", id) ?? 0;
  // Four groups at most, each in one pass over the index.
  const groups = store.all<
    Record<"open" | "flagged" | "count" | "first" | "last", number> & Record<"before" | "after", number | null>
  >(
    `SELECT open, flagged, count(*) AS count, min(document_id) AS first, max(document_id) AS last,
       max(document_id) FILTER (WHERE document_id < ?) AS before, min(document_id) FILTER (WHERE document_id > ?) AS after
     FROM cases WHERE document_id != ? AND ${sql} GROUP BY open, flagged`,
    ...[id, id, id, ...values],
  );
  const open = groups.filter((group) => group.open);
  const among = (some: typeof groups, flagged: number): typeof groups => some.filter((one) => one.flagged === flagged);
  const firstOf = (some: typeof groups, flagged: number): number | undefined =>
    min(among(some, flagged), ({ first }) => first);
  const nextOf = (some: typeof groups): number | undefined =>
    min(among(some, isFlagged), ({ after }) => after) ?? firstOf(some, isFlagged - 1);
  return {
    previous:
      max(among(groups, isFlagged), ({ before }) => before) ??
      max(among(groups, isFlagged + 1), ({ last }) => last) ??
      null,
    next: nextOf(groups) ?? null,
    nextOpen: nextOf(open) ?? firstOf(open, 1) ?? firstOf(open, 0) ?? null,
    open: sum(open, ({ count }) => count),
  };
}

/** In the order in which they were stored. */
export function caseIds(store: Store, filter: CaseFilter = {}): number[] {
  const { sql, values } = toWhere(store, filter);
  return store.column(`SELECT document_id FROM cases WHERE ${sql} ORDER BY document_id`, ...values);
}

/** All but `closed` count open cases only. */
export type CaseCounts = Record<ListName | "open" | "flagged" | "routine" | "closed", number>;

export function countCases(store: Store): CaseCounts {
  refresh(store);
  const sums = [...LISTS, "open", "flagged", "routine"].map((name) => `total(open AND ${name}) AS ${name}`);
  return store.get(`SELECT ${sums}, total(NOT open) AS closed FROM cases WHERE listed`) as CaseCounts;
}
