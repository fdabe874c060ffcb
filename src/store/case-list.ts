import { max, min, sum } from "d3-array";
import { LISTS, type ListName } from "../cases/case.js";
import type { CaseFilter, CaseRow } from "../cases/case-row.js";
import { fold } from "../text/spelling.js";
import type { Store } from "./store.js";
import { refresh } from "./summaries.js";

const ONLY: Record<NonNullable<CaseFilter["only"]>, string> = {
  flagged: "flagged",
  asks: "asks",
  routine: "routine",
  reportable: "reportable",
  "without-patient": "patient IS NULL",
};

const MOST_WORDS = 8;
const IN_TEXT = `EXISTS (SELECT 1 FROM documents JOIN readings USING (content_id)
  WHERE documents.case_id = cases.document_id AND text GLOB ?)`;

/** SQLite's own ways to ignore case know no umlauts. */
function inAnyCase(word: string): string {
  const cases = (letter: string): string[] =>
    [letter.toLowerCase(), letter.toUpperCase()].filter(({ length }) => length === 1);
  const escaped = word.normalize().replace(/[\p{L}*?[]/gu, (letter) => `[${letter}${cases(letter).join("")}]`);
  return `*${escaped}*`;
}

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
  const values = words.flatMap((word) => (inText ? [fold(word), inAnyCase(word)] : [fold(word)]));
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
export type CaseCounts = Record<
  ListName | "open" | "flagged" | "asks" | "routine" | "patients" | "withoutPatient" | "closed",
  number
>;

export function countCases(store: Store): CaseCounts {
  refresh(store);
  const sums = [...LISTS, "open", "flagged", "asks", "routine"].map((name) => `total(open AND ${name}) AS ${name}`);
  return store.get(`SELECT ${sums}, count(DISTINCT patient) FILTER (WHERE open) AS patients,
    total(open AND patient IS NULL) AS withoutPatient, total(NOT open) AS closed FROM cases WHERE listed`) as CaseCounts;
}
