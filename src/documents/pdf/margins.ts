import { BULLET, headingOf, mayNameTumor, wordsOf } from "../headings.js";
import { type Box, chunk, type Piece } from "./geometry.js";
import { LETTERHEAD } from "./layout-words.js";
import type { Row } from "./rows.js";
import type { Run } from "./words.js";

/** A page's rows, and its edges in their direction of reading. */
export interface Sheet {
  rows: Row[];
  frame: Box;
}

/** The share of a page's height, at the top and the bottom, in which headers and footers stand. */
const EDGE = 0.15;
const PAGE_LABEL = /\b(?:seite|blatt|page)[ :]{0,2}\d{1,3}\b(?![.,]\d)/i;
const BIRTH = /(?:\bgeb(?:\.|oren|urtsdatum)|\*)\D{0,8}\d{1,2}\.\d{1,2}\.\d{2}/i;
const DATE_OR_CODE = /\b\d{1,2}[./](?:\d{4}|\d\d)\b|^(?:19|20)\d\d$|\b[A-Z]\d\d\b/;

/** The runs of a narrow column of names and telephone numbers at the left or right edge. */
export function findSidebar(runs: Run[], [left, , right]: Box, bodySize: number): Set<Run> {
  const width = right - left;
  const strips = [(run: Run) => run.right < left + 0.35 * width, (run: Run) => run.left > left + 0.6 * width];
  const sidebar = new Set<Run>();
  for (const inStrip of strips) {
    // It was drawn in one go or is set in smaller type. Neither holds for a column of a table.
    const drawnTogether = chunk(runs, (run, last) => inStrip(run) && inStrip(last) && isBelow(run, last));
    const small = runs.filter((run) => inStrip(run) && isSmall(run, bodySize)).sort((a, b) => a.baseline - b.baseline);
    for (const group of [...drawnTogether, ...chunk(small, isBelow)]) {
      if (!isContactColumn(group, bodySize) || !standsBeside(group, runs)) continue;
      for (const run of group) if (isSmall(run, bodySize) || isLetterhead(run) || !isClinical(run)) sidebar.add(run);
    }
  }
  return sidebar;
}

function isBelow(run: Run, last: Run): boolean {
  return run.baseline > last.baseline - 1 && run.baseline < last.baseline + 8 * last.size;
}

function isContactColumn(group: Run[], bodySize: number): boolean {
  const contacts = group.filter(isLetterhead).length;
  const share = group.every((run) => run.size <= bodySize) && group.some((run) => isSmall(run, bodySize)) ? 0.15 : 0.3;
  return contacts >= 2 && contacts >= share * group.length && !group.some(headsDiagnoses);
}

/** A column that other text runs through, or that has nothing beside it, is part of the body. */
function standsBeside(group: Run[], runs: Run[]): boolean {
  const members = new Set(group);
  const [top, bottom] = [(group[0] as Run).baseline, (group.at(-1) as Run).baseline];
  const level = runs.filter(
    (run) => !members.has(run) && run.baseline > top - run.size && run.baseline < bottom + run.size,
  );
  const crossing = level.filter((run) => group.some((member) => run.left < member.right && run.right > member.left));
  return level.length > 2 * crossing.length;
}

/** Each sheet's running header and footer. A row that could belong to the diagnoses is never among them. */
export function findRunningRows(sheets: Sheet[], bodySize: number): Set<Row> {
  const edges = sheets.map(edgeRows);
  const places = new Map<string, { page: number; baseline: number }[]>();
  for (const [page, { header, footer }] of edges.entries()) {
    for (const { text, baseline } of [...header, ...footer]) {
      const known = places.get(text) ?? places.set(text, []).get(text);
      known?.push({ page, baseline });
    }
  }

  const running = new Set<Row>();
  for (const [page, { header, footer }] of edges.entries()) {
    const repeats = (row: Row): boolean =>
      places.get(row.text)?.some((other) => other.page !== page && Math.abs(other.baseline - row.baseline) < 3) ??
      false;
    const certain = (row: Row): boolean => isPageNumber(row.text, page + 1) || (repeats(row) && !isClinical(row));
    const likely = (row: Row): boolean => isLetterhead(row) || BIRTH.test(row.text);
    const small = (row: Row): boolean => isSmall(row, bodySize);

    const peel = (rows: Row[], isSign: (row: Row) => boolean): void => {
      for (const block of chunk(rows, (row, last) => Math.abs(row.baseline - last.baseline) < 1.6 * row.size)) {
        if (!block.some(isSign)) return;
        for (const row of block) {
          if (isEntry(row) || !(isSign(row) || (small(row) && !isClinical(row)))) return;
          running.add(row);
        }
      }
    };
    peel(header, (row) => certain(row) || (page > 0 && likely(row) && (BIRTH.test(row.text) || !isClinical(row))));
    peel(footer, (row) => certain(row) || (likely(row) && small(row)));
  }
  return running;
}

/** Both from the edge inwards. */
function edgeRows({ rows, frame: [, top, , bottom] }: Sheet): { header: Row[]; footer: Row[] } {
  const zone = EDGE * (bottom - top);
  const sorted = rows.toSorted((a, b) => a.baseline - b.baseline);
  return {
    header: sorted.filter((row) => row.baseline < top + zone),
    footer: sorted.filter((row) => row.baseline > bottom - zone).reverse(),
  };
}

function isPageNumber(text: string, page: number): boolean {
  const bare = (cell: string): boolean =>
    Number(/^[-– ]{0,2}(\d{1,3})(?: ?(?:\/|von) ?\d|[-– ]{0,2})$/.exec(cell)?.[1]) === page;
  return PAGE_LABEL.test(text) || bare(text);
}

function isEntry(row: Row): boolean {
  const listed = (BULLET.test(row.text) || /^\d{1,2}[.)] /.test(row.text)) && /\p{L}{3}/u.test(row.text);
  return (listed && !PAGE_LABEL.test(row.text)) || headsDiagnoses(row) || namesTumor(row);
}

function headsDiagnoses(piece: Piece): boolean {
  return headingOf(piece.text)?.topic === "diagnosis";
}

/** "Prostatakarzinomzentrum" and "Tumorsprechstunde" name none. */
function namesTumor(piece: Piece): boolean {
  return wordsOf(piece.text).some((word) => mayNameTumor(word) && !LETTERHEAD.test(word));
}

function isClinical(piece: Piece): boolean {
  return namesTumor(piece) || (DATE_OR_CODE.test(piece.text) && !/\d\.\d\d?\.\d/.test(piece.text));
}

function isLetterhead(piece: Piece): boolean {
  return piece.text.includes("@") || wordsOf(piece.text).some((word) => LETTERHEAD.test(word));
}

function isSmall(piece: Piece, bodySize: number): boolean {
  return piece.size < 0.92 * bodySize;
}
