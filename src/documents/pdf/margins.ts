import { group as groupBy } from "d3-array";
import { BULLET, headingOf, mayNameTumor, wordsOf } from "../../text/headings.js";
import { type Box, chunk, type Piece } from "./geometry.js";
import { LETTERHEAD } from "./layout-words.js";
import type { Row } from "./rows.js";
import type { Run } from "./words.js";

/** A page's rows, and its edges in their direction of reading. */
export interface Sheet {
  rows: Row[];
  frame: Box;
}

interface EdgeBlock {
  rows: Row[];
  setOff: boolean;
}

type RowTest = (row: Row) => boolean;

/** The share of a page's height, at the top and the bottom, in which headers and footers stand. */
const EDGE = 0.15;
const PAGE_LABEL = /\b(?:seite|blatt|page)[ :-]{0,3}(\d{1,3})\b(?![.,]\d| ?[cm]m)( ?(?:\/|von|of) ?\d)?/i;
// "2/19" would be a date, so the total has one digit.
const BARE_PAGE_NUMBER = /^[-– ]{0,2}(\d{1,3})(?: ?(?:\/|von) ?\d|[-– ]{0,2})$/;
const BIRTH = /(?:\bgeb(?:\.|oren|urtsdatum)|\*)\D{0,8}\d{1,2}\.\d{1,2}\.\d{2}/i;
const ENTRY_OPENER = /^(?:Z\. ?n\.|Zust|V\. ?a\.|Verd|St\. ?p\.|Status post)/;
const DATE_OR_CODE = /\b\d{1,2}[./](?:\d{4}|\d\d)\b|^(?:19|20)\d\d$|\b[A-Z]\d\d\b/;

/** The runs of a narrow column of names and telephone numbers at the left or right edge. */
export function findSidebar(runs: Run[], [left, , right]: Box, bodySize: number): Set<Run> {
  const width = right - left;
  const strips = [(run: Run) => run.right < left + 0.35 * width, (run: Run) => run.left > left + 0.6 * width];
  const isCentral = (run: Run): boolean => !strips.some((inStrip) => inStrip(run));
  const sidebar = new Set<Run>();
  for (const inStrip of strips) {
    // It was drawn in one go or is set in smaller type. Neither holds for a column of a table.
    const drawnTogether = chunk(runs, (run, last) => inStrip(run) && inStrip(last) && isBelow(run, last));
    const small = runs.filter((run) => inStrip(run) && isSmall(run, bodySize)).sort((a, b) => a.baseline - b.baseline);
    for (const group of [...drawnTogether, ...chunk(small, isBelow)]) {
      if (!isContactColumn(group, bodySize) || !standsBeside(group, runs, isCentral)) continue;
      const [first, last] = [group.findIndex(isLetterhead), group.findLastIndex(isLetterhead)];
      for (const [index, run] of group.entries()) {
        const amongContacts = index >= first && index <= last && !DATE_OR_CODE.test(run.text);
        const harmless = isLetterhead(run) || !(isClinical(run) || isEntry(run));
        if (isSmall(run, bodySize) || amongContacts || harmless) sidebar.add(run);
      }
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
  const headsBody = (run: Run): boolean => !isSmall(run, bodySize) && headingOf(run.text)?.topic === "major";
  return (
    contacts >= 2 && contacts >= share * group.length && !group.some((run) => headsDiagnoses(run) || headsBody(run))
  );
}

/** A column that other text runs through, or that has no body beside it, is part of the body. */
function standsBeside(group: Run[], runs: Run[], isCentral: (run: Run) => boolean): boolean {
  const members = new Set(group);
  const [top, bottom] = [(group[0] as Run).baseline, (group.at(-1) as Run).baseline];
  const level = runs.filter(
    (run) => !members.has(run) && run.baseline > top - run.size && run.baseline < bottom + run.size,
  );
  const crossing = level.filter((run) => group.some((member) => run.left < member.right && run.right > member.left));
  return level.some(isCentral) && level.length > 2 * crossing.length;
}

/** Each sheet's running header and footer. A row that could belong to the diagnoses is never among them. */
export function findRunningRows(sheets: Sheet[], bodySize: number): Set<Row> {
  const edges = sheets.map(edgeBlocks);
  const edgeRows = edges.flatMap(({ header, footer }) => [...header, ...footer].flatMap((block) => block.rows));
  const byText = groupBy(edgeRows, (row) => row.text);
  const repeats = (row: Row): boolean =>
    byText.get(row.text)?.some((other) => other !== row && Math.abs(other.baseline - row.baseline) < 3) ?? false;

  return new Set(
    edges.flatMap(({ header, footer }, index) => {
      const certain = (row: Row): boolean => isPageNumber(row.text, index + 1) || (repeats(row) && isLetterhead(row));
      const inHeader = (row: Row): boolean =>
        index > 0 && (BIRTH.test(row.text) || (isLetterhead(row) && !isClinical(row)));
      const inFooter = (row: Row): boolean => isLetterhead(row) && isSmall(row, bodySize);
      const recurs = (row: Row): boolean => repeats(row) && !isClinical(row);
      return [
        ...peel(header, certain, (row) => recurs(row) || inHeader(row), bodySize),
        ...peel(footer, certain, (row) => recurs(row) || inFooter(row), bodySize),
      ];
    }),
  );
}

/** Collects margin rows from the edge inwards. A `likely` row counts only in a block set off from the body. */
function peel(blocks: EdgeBlock[], certain: RowTest, likely: RowTest, bodySize: number): Row[] {
  const peeled: Row[] = [];
  for (const { rows, setOff } of blocks) {
    const isSign = (row: Row): boolean => certain(row) || (setOff && likely(row));
    if (!rows.some(isSign)) break;
    for (const row of rows) {
      if (isEntry(row) || !(isSign(row) || (setOff && isSmall(row, bodySize) && !isClinical(row)))) return peeled;
      peeled.push(row);
    }
  }
  return peeled;
}

/** Header and footer blocks are each ordered from the page's edge inwards. */
function edgeBlocks({ rows, frame: [, top, , bottom] }: Sheet): { header: EdgeBlock[]; footer: EdgeBlock[] } {
  const near = (edge: number, ordered: Row[]): EdgeBlock[] =>
    chunk(ordered, (row, last) => Math.abs(row.baseline - last.baseline) < 1.6 * Math.min(row.size, last.size))
      .map((block) => {
        const inside = block.filter((row) => Math.abs(row.baseline - edge) < EDGE * (bottom - top));
        return { rows: inside, setOff: inside.length === block.length && !block.some(isEntry) };
      })
      .filter((block) => block.rows.length > 0);
  const sorted = rows.toSorted((a, b) => a.baseline - b.baseline);
  return { header: near(top, sorted), footer: near(bottom, sorted.toReversed()) };
}

function isPageNumber(text: string, page: number): boolean {
  const label = PAGE_LABEL.exec(text);
  if (label) return Number(label[1]) === page || label[2] !== undefined;
  return Number(BARE_PAGE_NUMBER.exec(text)?.[1]) === page;
}

function isEntry(row: Piece): boolean {
  const listed = (BULLET.test(row.text) || /^\d{1,2}[.)] /.test(row.text)) && /\p{L}{3}/u.test(row.text);
  return (
    (listed && !PAGE_LABEL.test(row.text)) || ENTRY_OPENER.test(row.text) || headsDiagnoses(row) || namesTumor(row)
  );
}

function headsDiagnoses(piece: Piece): boolean {
  return headingOf(piece.text)?.topic === "diagnosis";
}

/** "Prostatakarzinomzentrum" and "Tumorsprechstunde" do not name a tumor. */
function namesTumor(piece: Piece): boolean {
  return piece.text.split(/\s/).some((text) => mayNameTumor(text) && !isLetterhead({ text }));
}

function isClinical(piece: Piece): boolean {
  return namesTumor(piece) || (DATE_OR_CODE.test(piece.text) && !/\d\.\d\d?\.\d/.test(piece.text));
}

function isLetterhead(piece: Pick<Piece, "text">): boolean {
  return piece.text.includes("@") || wordsOf(piece.text).some((word) => LETTERHEAD.test(word));
}

function isSmall(piece: Piece, bodySize: number): boolean {
  return piece.size < 0.92 * bodySize;
}
