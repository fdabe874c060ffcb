import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PDFDocument } from "pdf-lib";
import sharp from "sharp";
import { expect, test } from "vitest";
import { scanOf } from "../../scripts/simulated/scan.js";
import { extract } from "../../src/index.js";
import { ROOT, readLines, scratch } from "../support/scratch.js";

const { write, newDb } = scratch();
const layout = (name: string) => join(ROOT, "fixtures", "layouts", name);
const LETTERS = readLines(layout("letters.jsonl"));
const FORMS = ["txt", "libreoffice.docx", "libreoffice.pdf", "chromium.pdf", "pdf-lib.pdf"];

const labelOf = (id: string) =>
  LETTERS.find((letter) => letter.id === id)
    .label.map(({ diagnosis, date }) => `${diagnosis} ${date}`)
    .sort();

async function tumorsOf(paths: string[]) {
  const found = [];
  for await (const { status, tumors } of extract(paths, { method: "rules", db: newDb() }))
    found.push([status, ...tumors.map(({ icd10, firstDiagnosis }) => `${icd10} ${firstDiagnosis ?? 0}`).sort()]);
  return found;
}

test("a letter gives its tumors, codes and dates as text, as DOCX and as each producer's PDF", async () => {
  const files = LETTERS.flatMap(({ id }) => FORMS.map((form) => ({ id, name: `${id}.${form}` })));
  const found = await tumorsOf(files.map(({ name }) => layout(name)));
  expect(found.map((tumors, at) => [files[at].name, tumors])).toEqual(
    files.map(({ id, name }) => [name, ["done", ...labelOf(id)]]),
  );
});

test("a clean scan gives the same as PNG, JPEG, TIFF and PDF", async () => {
  const scan = (name: string, page = 1) => scanOf(readFileSync(layout(name)), { page });
  const pdf = await PDFDocument.create();
  for (const page of [1, 2]) {
    const image = await pdf.embedJpg(
      Uint8Array.from(
        await sharp(await scan("page-break.libreoffice.pdf", page))
          .jpeg()
          .toBuffer(),
      ),
    );
    pdf.addPage([595, 842]).drawImage(image, { width: 595, height: 842 });
  }
  const scans = {
    "two-columns.png": await scan("two-columns.chromium.pdf"),
    "sidebar.jpg": await sharp(await scan("sidebar.libreoffice.pdf"))
      .withDensity(300)
      .jpeg()
      .toBuffer(),
    "left-headings.tif": await sharp(await scan("left-headings.pdf-lib.pdf"))
      .tiff({ compression: "lzw" })
      .toBuffer(),
    "page-break.pdf": await pdf.save(),
  };
  const found = await tumorsOf(Object.entries(scans).map(([name, bytes]) => write(name, bytes)));
  expect(found).toEqual(Object.keys(scans).map((name) => ["done", ...labelOf(name.split(".")[0])]));
});
