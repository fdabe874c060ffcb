import { group } from "d3-array";
import { mayNameTumor } from "../../text/headings.js";
import type { Legibility } from "../ocr/scan.js";
import { readingOrder } from "./cells.js";
import { splitColumns } from "./columns.js";
import { compose, type PlacedRow } from "./compose.js";
import type { Drawing, Glyph } from "./drawing.js";
import { median, transformBox, upright } from "./geometry.js";
import { isGarbled, isPictured } from "./legibility.js";
import { findRunningRows, findSidebar, type Sheet } from "./margins.js";
import type { PdfOutcome, PdfProblem } from "./protocol.js";
import { type Row, rowsFrom } from "./rows.js";
import { runsFrom, wordsFrom } from "./words.js";

export interface PageLayout extends Sheet, Omit<Drawing, "glyphs"> {
  /** Sidebars, and notes or watermarks that run in another direction. */
  asides: Row[][];
  size: number;
  garbled: boolean;
  /** Set if the page's picture went through text recognition. */
  legibility?: Legibility;
}

/** Text in another direction counts as a note up to this many characters. */
const MAX_NOTE = 200;

export function layOut(pages: PageLayout[]): PdfOutcome {
  const bodySize = pages.reduce((fullest, page) => (page.rows.length > fullest.rows.length ? page : fullest)).size;
  const running = findRunningRows(pages, bodySize);

  const body: PlacedRow[] = [];
  const margins: PlacedRow[][] = [];
  const unreadPages: number[] = [];
  for (const [index, page] of pages.entries()) {
    const place = (rows: Row[]): PlacedRow[] => rows.map((row) => ({ ...row, page: index + 1 }));
    const own = page.rows.filter((row) => !running.has(row));
    body.push(...place(own));
    margins.push(place(page.rows.filter((row) => running.has(row))), ...page.asides.map(place));
    if (isUnread(page, own)) unreadPages.push(index + 1);
  }

  const read = body.some((row) => !unreadPages.includes(row.page) || mayNameTumor(row.text));
  if (!read && unreadPages.length > 0) return { problem: whyUnread(pages) };
  const { doubts, ...composed } = compose(body, margins, bodySize);
  if (composed.text.trim() === "") return { problem: "blank" };
  const numbersOf = (test: (page: PageLayout) => boolean): number[] =>
    pages.flatMap((page, index) => (test(page) ? [index + 1] : []));
  const ocr = {
    pages: numbersOf((page) => page.rows.some((row) => row.confidence !== undefined)),
    doubtfulPages: numbersOf((page) => page.legibility === "doubtful" || page.legibility === "illegible").filter(
      (page) => !unreadPages.includes(page),
    ),
    doubts,
  };
  return {
    ...composed,
    pages: pages.map(({ width, height, rotation }) => ({ width, height, ...(rotation ? { rotation } : {}) })),
    unreadPages,
    ...(ocr.pages.length + ocr.doubtfulPages.length > 0 ? { ocr } : {}),
  };
}

function isUnread(page: PageLayout, body: Row[]): boolean {
  if (page.damaged || page.garbled) return true;
  const isRead = page.legibility === "blank" || page.legibility === "doubtful" || page.legibility === "clear";
  return !isRead && isPictured(page, body);
}

function whyUnread(pages: PageLayout[]): PdfProblem {
  if (pages.some((page) => page.damaged)) return "damaged";
  return pages.some((page) => page.garbled) ? "garbled" : "scan";
}

export function layOutPage({ glyphs, ...page }: Drawing): PageLayout {
  const [main = [], ...turned] = [...group(glyphs, ({ angle }) => angle).values()].sort((a, b) => b.length - a.length);
  const frame = transformBox(upright(main[0]?.angle ?? 0), [0, 0, page.width, page.height]);
  const runs = runsFrom(wordsFrom(main));
  const size = bodySizeOf(main, frame[0], frame[2]);
  const sidebar = findSidebar(runs, frame, size);
  const rows = splitColumns(
    runs.filter((run) => !sidebar.has(run)),
    frame,
  ).flatMap(readingOrder);
  const asides = [rowsFrom([...sidebar])];
  for (const direction of turned) {
    const other = readingOrder(runsFrom(wordsFrom(direction)));
    if (direction.length > MAX_NOTE || other.some((row) => mayNameTumor(row.text))) rows.push(...other);
    else asides.push(other);
  }

  // Long rows are tested one by one, so that a readable letterhead cannot hide a garbled body.
  const broken = rows.filter((row) => row.text.length > 20 && isGarbled(row.text));
  const garbled = broken.length > 2 || isGarbled(rows.map((row) => row.text).join(" "));
  return { ...page, frame, rows: garbled ? rows.filter((row) => !isGarbled(row.text)) : rows, asides, size, garbled };
}

/** Measured in the middle of the page, since a sidebar may hold more text than a short letter. */
function bodySizeOf(glyphs: Glyph[], left: number, right: number): number {
  const central = glyphs.filter((glyph) => Math.abs(glyph.left - (left + right) / 2) < 0.15 * (right - left));
  return median((central.length > 20 ? central : glyphs).map((glyph) => glyph.size));
}
