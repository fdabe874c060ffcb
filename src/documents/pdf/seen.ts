import type { PDFDocumentProxy, PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { mayNameTumor } from "../../text/headings.js";
import { withCellStarts } from "./cell-borders.js";
import { withoutCovered } from "./covered.js";
import type { Drawing, Seen } from "./drawing.js";
import { withDrawnBoxes } from "./drawn-boxes.js";
import { type Annotation, withdrawsUnseen, withFields } from "./form-fields.js";
import { type Matrix, overlaps, transformBox } from "./geometry.js";
import { withMergedCells } from "./merged-cells.js";
import { overtyped } from "./overtyped.js";
import { draw } from "./parse.js";
import type { Row } from "./rows.js";
import { withoutStruck } from "./struck.js";
import { withoutTiling } from "./tiles.js";

/** How Word begins the balloon in which it prints a tracked deletion beside the text. */
const BALLOON = /(?:Gelöscht|hat gelöscht|Deleted):/;

/** What a person sees on the page, of all that it draws. */
export async function see(
  pdf: PDFDocumentProxy,
  page: PDFPageProxy,
  annotations: Annotation[],
): Promise<{ drawing: Drawing; obscured: Seen["obscured"] }> {
  const view = page.getViewport({ scale: 1 }).transform as Matrix;
  const drawn = await draw(pdf, page, annotations);
  const trace = { ...drawn, glyphs: withoutTiling(drawn.glyphs) };
  const { paints, ...drawing } = trace;
  const filled = withFields(await withoutCovered(pdf, page, trace), trace.glyphs, annotations, view);
  const ticked = { ...filled, glyphs: withDrawnBoxes(filled.glyphs, paints, trace.height) };
  const { glyphs, obscured } = withoutStruck(ticked, paints, trace.height);
  const withdrawn = annotations
    .filter(withdrawsUnseen)
    .map(({ rect }) => ({ box: transformBox(view, rect), text: "" }));
  return {
    drawing: { ...drawing, glyphs: withCellStarts(withMergedCells(glyphs, paints), paints, trace.height) },
    obscured: [...obscured, ...withdrawn, ...overtyped(glyphs)],
  };
}

/** Whether something that may or may not show is a tumor's name, or stands in its line or in the line after. */
export function obscuresTumor(obscured: Seen["obscured"], rows: Row[]): boolean {
  if (obscured.some(({ text }) => mayNameTumor(text))) return true;
  return rows.some(
    (row, index) =>
      (BALLOON.test(row.text) && mayNameTumor(`${row.text} ${rows[index + 1]?.text ?? ""}`)) ||
      (obscured.some(({ box }) => overlaps(box, row.box)) &&
        mayNameTumor(`${rows[index - 1]?.text ?? ""} ${row.text}`)),
  );
}
