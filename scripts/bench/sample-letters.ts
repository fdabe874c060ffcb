import { PDFDocument, StandardFonts } from "pdf-lib";
import { annotatedRows } from "../fixtures/rows.js";

const LETTERS = annotatedRows("tuning")
  .map(({ text }) => text)
  .filter((text) => text.length > 1500);

/** A whole letter for a benchmark. No two are the same, so that none is answered from the store. */
export function sampleLetter(index: number): string {
  return `Vorgang Nr. ${index}\n${LETTERS[index % LETTERS.length]}`;
}

/** The same letter on one page. */
export async function samplePdf(index: number): Promise<Uint8Array> {
  const pdf = await PDFDocument.create();
  const font = pdf.embedStandardFont(StandardFonts.Helvetica);
  const printable = sampleLetter(index).replace(/[^\n -~¡-ÿ]/g, " ");
  pdf.addPage().drawText(printable, { font, x: 60, y: 800, size: 9, lineHeight: 11, maxWidth: 480 });
  return pdf.save();
}
