import { deflateSync } from "node:zlib";
import { PDFDocument, PDFName } from "pdf-lib";
import { expect, test } from "vitest";
import { extract } from "../../src/index.js";
import { scratch } from "../support/scratch.js";
import { collect } from "../support/scripted-model.js";
import { column, makePdf } from "./make-pdf.js";

const { newDb, write } = scratch();
const GOOD = write("good.pdf", await makePdf({ texts: column("Seminom links") }));

/** Small, but its one page unpacks to 400 MB. */
async function swellingPdf() {
  const pdf = await PDFDocument.create();
  const packed = deflateSync(Buffer.alloc(400 * 2 ** 20, " "), { level: 1 });
  pdf
    .addPage()
    .node.set(PDFName.of("Contents"), pdf.context.register(pdf.context.stream(packed, { Filter: "FlateDecode" })));
  return pdf.save();
}

test.each([
  ["--max-memory-mb", { maxMemoryMb: 300 }, async () => write("swelling.pdf", await swellingPdf())],
  ["--max-file-mb", { maxFileMb: 0.1 }, async () => write("large.txt", "Lipom ".repeat(20_000))],
  ["--max-characters", { maxCharacters: 100 }, async () => write("long.txt", "Lipom ".repeat(20))],
])("past %s one document fails, and the next is read", async (flag, limit, make) => {
  expect(await collect(extract([await make(), GOOD], { method: "rules", db: newDb(), ...limit }))).toMatchObject([
    { status: "failed", error: expect.stringContaining(`raise ${flag}`) },
    { status: "done", tumors: [{ icd10: "C62" }] },
  ]);
});
