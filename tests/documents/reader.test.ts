import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { PDFDocument, PDFName } from "pdf-lib";
import { afterAll, expect, test, vi } from "vitest";
import { DocumentReader } from "../../src/documents/reader.js";
import { TumordokuError } from "../../src/errors.js";
import { packagePath } from "../../src/files/package.js";
import type { Reading } from "../../src/text/reading.js";
import { column, makePdf, textsOf } from "./make-pdf.js";

const reader = new DocumentReader();
afterAll(() => reader.close());

const TEXT = "Diagnosen:\nSeminom links, ED 4/16";
const typed = { texts: column(TEXT) };
const letter = await makePdf(typed);
const read = (bytes: Uint8Array, using = reader): Promise<Reading> => using.read({ format: "pdf", bytes }, "brief.pdf");
const sample = (name: string): Promise<Buffer> => readFile(new URL(name, import.meta.url));

/** Forms that each draw the next ten times: small, and without end for a parser. */
async function endlessPdf(): Promise<Uint8Array> {
  const pdf = await PDFDocument.create();
  const form = { Subtype: "Form", BBox: [0, 0, 9, 9] };
  let X = pdf.context.register(pdf.context.stream("0 0 9 9 re f", form));
  for (let depth = 0; depth < 12; depth++) {
    X = pdf.context.register(pdf.context.stream("/X Do ".repeat(10), { ...form, Resources: { XObject: { X } } }));
  }
  const { node } = pdf.addPage();
  node.setXObject(PDFName.of("X"), X);
  node.set(PDFName.of("Contents"), pdf.context.register(pdf.context.stream("/X Do")));
  return pdf.save();
}

// Made from `letter` with `qpdf --encrypt USER owner 256 --extract=n --`, where USER is "" or "secret".
test("a copy-restricted PDF is read", async () => {
  expect((await read(await sample("copy-restricted.pdf"))).text).toBe(TEXT);
});

test.each([
  ["is password-protected. Save an unlocked copy, then run the same command again.", () => sample("locked.pdf")],
  ["is cut off", () => letter.subarray(0, letter.length - 200)],
  ["is empty", () => new Uint8Array()],
  ["is a PNG image, not a PDF", () => Buffer.from("\x89PNG\r\n", "latin1")],
  ["is not a PDF", () => Buffer.from(TEXT)],
  ["is a damaged PDF", () => Buffer.from("%PDF-1.4\nSeminom\n%%EOF")],
  ["has only blank pages", () => makePdf({})],
  ["holds no readable text", () => makePdf({ image: 1 })],
  ["holds no readable text", () => makePdf({ image: 1, texts: column("Eingegangen 12.03.2019") })],
])("a file is refused because it %s, and the next one is read", async (message, bytes) => {
  const error = await read(await bytes()).catch((caught) => caught);
  expect(error).toBeInstanceOf(TumordokuError);
  expect(error.message).toContain(`brief.pdf ${message}`);
  expect(error.message).not.toContain("Seminom");
  expect((await read(letter)).text).toBe(TEXT);
});

test("pictures without legible text are unread, also under a fax line; blank pages and pages with a logo are not", async () => {
  const fax = column("12.03.2019 09:14 FAX 0123 45 S. 3", { y: 20 });
  const pdf = await makePdf(typed, { image: 1 }, { image: 0.9, texts: fax }, {}, { ...typed, image: 0.1 });
  expect((await read(pdf)).unreadPages).toEqual([2, 3]);
});

test("a page whose content cannot be decoded is unread", async () => {
  const pdf = await PDFDocument.load(await makePdf(typed, {}));
  const broken = pdf.context.register(pdf.context.stream("not deflated", { Filter: "FlateDecode" }));
  pdf.getPage(1).node.set(PDFName.of("Contents"), broken);
  expect(await read(await pdf.save())).toMatchObject({ text: TEXT, unreadPages: [2] });
});

test.each(["text", "snippet"] as const)("a %s of white space is refused", async (format) => {
  await expect(reader.read({ format, bytes: Buffer.from(" \r\n") }, "x")).rejects.toThrow("x is empty");
});

test("a snippet's text is kept exactly, and its sections are found", async () => {
  const diagnoses = "Diagnosen:\r\nLeuka\u0308mie";
  const text = `\uFEFF${diagnoses}\r\n\r\nKo\u0308rperlicher Befund\r\nblass `;
  const reading = await reader.read({ format: "snippet", bytes: Buffer.from(text) }, "x");
  expect(reading.text).toBe(text);
  expect(textsOf(reading, "diagnosis")).toEqual([diagnoses]);
});

test("PDFs that are asked for at once each get their own text", async () => {
  const pdfs = await Promise.all(["Gicht", "Seminom", "Lipom"].map((text) => makePdf({ texts: column(text) })));
  const readings = await Promise.all(pdfs.map((pdf) => read(pdf)));
  expect(readings.map(({ text }) => text)).toEqual(["Gicht", "Seminom", "Lipom"]);
});

test("a PDF that hangs the parser is given up", async () => {
  const impatient = new DocumentReader({ maxSeconds: 1 });
  await expect(read(await endlessPdf(), impatient)).rejects.toThrow("took longer than 1 s");
});

test("an image with an impossible depth is given up at the time limit, as perhaps damaged", async () => {
  const pdf = Buffer.from(await makePdf({ image: 1 })).toString("latin1");
  const damaged = Buffer.from(pdf.replaceAll("/BitsPerComponent 8", "/BitsPerComponent 4294967295"), "latin1");
  await expect(read(damaged, new DocumentReader({ maxSeconds: 5 }))).rejects.toThrow(
    "brief.pdf took longer than 5 s to read. It may be damaged: export it again",
  );
});

test("a parser that dies costs one document", async () => {
  const pending = read(await endlessPdf());
  await new Promise((resolve) => setImmediate(resolve));
  reader.close();
  await expect(pending).rejects.toThrow("stopped its parser");
  expect((await read(letter)).text).toBe(TEXT);
});

/** Runs a program that has read one PDF and never closes its reader. */
function runParent(then: string): Promise<{ stdout: string; stderr: string }> {
  const program = `
    import { subscribe } from "node:diagnostics_channel";
    import { DocumentReader } from "${pathToFileURL(packagePath("dist/documents/reader.js"))}";
    let child;
    subscribe("child_process", (message) => { child = message.process; });
    const reader = new DocumentReader();
    const read = (base64) => reader.read({ format: "pdf", bytes: Buffer.from(base64, "base64") }, "x");
    await read("${Buffer.from(letter).toString("base64")}");
    ${then}`;
  return promisify(execFile)(process.execPath, ["--input-type=module", "-e", program]).catch((killed) => killed);
}

test("the parser prints nothing and does not keep its parent alive", async () => {
  expect(await runParent('console.log("done")')).toEqual({ stdout: "done\n", stderr: "" });
});

test.runIf(process.platform === "linux")("a busy parser ends when its parent is killed", async () => {
  const { stdout } = await runParent(`
    read("${Buffer.from(await endlessPdf()).toString("base64")}");
    console.log(String(child.pid));
    setTimeout(() => process.kill(process.pid, "SIGKILL"), 300);`);
  expect(stdout).toMatch(/^\d+\n$/);
  const state = (): Promise<string> => readFile(`/proc/${stdout.trim()}/stat`, "utf8").catch(() => "gone");
  await vi.waitFor(async () => expect(await state()).toMatch(/^gone$|\) Z /), { timeout: 60_000 });
});

test("a PDF with changed bytes gives its whole text, an unread page or a refusal", async () => {
  // Every fifth byte, so that each object and each stream is hit.
  const outcomes = new Set<string>();
  for (let at = 0; at < letter.length; at += 5) {
    const outcome = await read(letter.with(at, (letter[at] as number) ^ 1)).then(
      ({ text, unreadPages }) => (unreadPages.length > 0 ? "unread" : text),
      (error) => (error instanceof TumordokuError && !/its parser/.test(error.message) ? "refused" : String(error)),
    );
    expect([TEXT, "unread", "refused"], `byte ${at}`).toContain(outcome);
    outcomes.add(outcome);
  }
  expect([...outcomes]).toEqual(expect.arrayContaining([TEXT, "refused"]));
});

test("a PDF whose text is set in the wrong one of its fonts is not taken for sound", async () => {
  const sound = await readFile("fixtures/layouts/event-table.libreoffice.pdf", "latin1");
  const swapped = sound.replace(/\/F1 \d+ 0 R\/F2 (\d+) 0 R/, "/F1 $1 0 R/F2 $1 0 R");
  const outcome = await read(Buffer.from(swapped, "latin1")).catch((error) => error);
  expect(outcome instanceof TumordokuError || outcome.unreadPages.length + outcome.ocr?.doubtfulPages.length > 0).toBe(
    true,
  );
});
