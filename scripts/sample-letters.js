import { readFileSync } from "node:fs";
import { PDFDocument, StandardFonts } from "pdf-lib";
import { packagePath } from "../dist/files/package.js";

const LETTERS = readFileSync(packagePath("fixtures/tuning.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line).text)
  .filter((text) => text.length > 1500);

/**
 * A whole letter for a benchmark. No two are the same, so that none is answered from the store.
 * @param {number} index
 */
export function sampleLetter(index) {
  return `Vorgang Nr. ${index}\n${LETTERS[index % LETTERS.length]}`;
}

/**
 * The same letter on one page.
 * @param {number} index
 */
export async function samplePdf(index) {
  const pdf = await PDFDocument.create();
  const font = pdf.embedStandardFont(StandardFonts.Helvetica);
  const printable = sampleLetter(index).replace(/[^\n -~¡-ÿ]/g, " ");
  pdf.addPage().drawText(printable, { font, x: 60, y: 800, size: 9, lineHeight: 11, maxWidth: 480 });
  return pdf.save();
}
