// A row that is read with other columns than before has another content, but stays the same case.
import { basename } from "node:path";
import { group } from "d3-array";
import type { Beside } from "../documents/document.js";
import type { Store } from "./store.js";

export function saveRowCells(
  store: Store,
  contentId: number,
  textHash: string,
  beside: Beside,
  isPastLimit: boolean,
): void {
  const columns = [beside.texts.map(({ heading }) => heading), beside.date?.heading, beside.certainty?.heading];
  const sql = `INSERT INTO row_cells VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET cells = excluded.cells WHERE cells = 'null'`;
  store.run(sql, contentId, textHash, JSON.stringify(columns), JSON.stringify(isPastLimit ? null : beside));
}

interface RowContent {
  textHash: string;
  /** Null where only the text is read. */
  columns: string | null;
}

const ROW_CONTENT = "coalesce(text_sha256, sha256) AS textHash, columns";
const ROWS = "contents LEFT JOIN row_cells ON row_cells.content_id = contents.id";

function rowContent(store: Store, contentId: number | null): RowContent | undefined {
  return store.get(`SELECT ${ROW_CONTENT} FROM ${ROWS} WHERE id = ? AND format = 'snippet'`, contentId);
}

/** Whether both contents are the same text, read with different columns beside it. */
export function differInColumns(store: Store, a: number | null, b: number | null): boolean {
  if (a === b) return false;
  const [one, other] = [rowContent(store, a), rowContent(store, b)];
  return one !== undefined && one.textHash === other?.textHash && one.columns !== other.columns;
}

interface StoredRow {
  contentId: number | null;
  path: string;
  name: string;
  patient: string | null;
}

type Earlier = StoredRow & RowContent & { caseId: number };

/**
 * For one batch. Finds the case that a row had when a table of the same name was read with other columns. Each such case
 * goes to one row only: two rows of one text may differ in a column that is read now, and neither may hide the other.
 */
export function earlierRowFinder(store: Store): (row: StoredRow, isNumbered: boolean) => number | undefined {
  const tables = new Map<string, Map<string, Earlier[]>>();
  const taken = new Set<number>();
  return (row, isNumbered) => {
    const own = rowContent(store, row.contentId);
    if (!own) return undefined;
    const key = `${row.path}\0${own.columns}`;
    const byText = tables.get(key) ?? group(earlierRows(store, row.path, own.columns), ({ textHash }) => textHash);
    tables.set(key, byText);
    const free = (byText.get(own.textHash) ?? []).filter(
      ({ caseId, patient }) =>
        !taken.has(caseId) && (patient === row.patient || patient === null || row.patient === null),
    );
    const found =
      free.find(({ patient }) => patient !== null && patient === row.patient) ??
      free.find(({ name }) => name === row.name) ??
      (isNumbered ? free[0] : undefined);
    if (found) taken.add(found.caseId);
    return found?.caseId;
  };
}

/** The rows of the cases that have never been read with these columns. */
function earlierRows(store: Store, path: string, columns: string | null): Earlier[] {
  const name = basename(path);
  const rows = store.all<Earlier>(
    `SELECT case_id AS caseId, path, name, coalesce(patient, found_patient) AS patient, ${ROW_CONTENT}
     FROM sources CROSS JOIN documents own ON source_id = sources.id JOIN ${ROWS}
     WHERE substr(path, -length(?)) = ? AND contents.id = own.content_id AND format = 'snippet' AND case_id NOT NULL
       AND NOT EXISTS (SELECT 1 FROM documents other LEFT JOIN row_cells cells USING (content_id)
                       WHERE other.case_id = own.case_id AND cells.columns IS ?)
     ORDER BY own.id`,
    ...[name, name, columns],
  );
  return rows.filter((row) => basename(row.path) === name);
}
