import assert from "node:assert";
import { readFileSync } from "node:fs";
import { unzipSync, zipSync } from "fflate";
import { PDFDocument } from "pdf-lib";
import sharp, { type Sharp } from "sharp";
import writeExcelFile from "write-excel-file/node";
import { scanOf, typeset } from "../simulated/scan.js";
import { MORE_FORMATS } from "./format-seeds.js";
import { contentOf, damage, insideChunk, insideContent, insideObjects, insideZip, type Mutator } from "./mutators.js";

type Code = string;
type IsIntact = (code: Code) => boolean;

/** A sound file, and the way to damage it. */
export interface Seed {
  bytes: Buffer;
  /** Those of its tumors. */
  codes: Code[];
  mutate: Mutator;
  /** Tells which tumors' wordings a mutant still holds. It never asks the readers under test. */
  intactIn(mutant: Buffer): IsIntact | Promise<IsIntact>;
}

export interface Format {
  extension: string;
  /** Each row is a document of its own. */
  hasRows?: true;
  seeds(): Seed[] | Promise<Seed[]>;
}

const ROWS = [
  ["ID", "PatID", "Diagnosetext"],
  ["101", "4711", "Bekanntes Seminom links, ED 04/2016"],
  ["102", "4712", 'Diagnosen:\nOssär metastasiertes Prostatakarzinom mit "Superscan"; ED 2019'],
  ["103", "4713", "Invasives Mammakarzinom rechts, ED 11/2020"],
] as const;
/** Each with the words beside it, since a name that has run into its neighbour is another word. */
const WORDINGS: Record<Code, string> = {
  C62: "Bekanntes Seminom links",
  C61: "tes Prostatakarzinom mit",
  C50: "Invasives Mammakarzinom re",
};
const LETTER = `Diagnosen:\n- ${ROWS[1][2]}\n- Ossär metastasiertes Prostatakarzinom mit Schmerzen, ED 2019\n`;
const LETTER_CODES = ["C62", "C61"];
const ROW_CODES = Object.keys(WORDINGS);

function wordingOf(code: Code): string {
  const wording = WORDINGS[code];
  assert(wording, `${code} has no wording.`);
  return wording;
}

const layout = (name: string) => readFileSync(new URL(`../../fixtures/layouts/${name}`, import.meta.url));
const all = () => () => true;
/** Damage from outside to checksummed content can always be noticed, so none of it is excused. */
const checksummed = (bytes: Buffer, codes: Code[], mutate: Mutator = damage): Seed => ({
  bytes,
  codes,
  mutate,
  intactIn: all,
});

function textSeeds(text: string, codes: Code[]): Seed[] {
  const encodings: BufferEncoding[] = ["utf8", "latin1", "utf16le"];
  return encodings.map((encoding) => ({
    bytes: Buffer.from(encoding === "utf16le" ? `\uFEFF${text}` : text, encoding),
    codes,
    mutate: damage,
    intactIn: (mutant) => (code) => {
      const holds = (words: string) => mutant.includes(Buffer.from(words, encoding));
      // Without its id and its patient, a row's text is the end of the row before it.
      const row = ROWS[ROW_CODES.indexOf(code) + 1] ?? [];
      const numbers = row.slice(0, 2).filter((number) => text.includes(number));
      return holds(wordingOf(code)) && (numbers.length === 0 || numbers.some(holds));
    },
  }));
}

function separated(separator: string): Seed[] {
  const cell = (text: string) => (/["\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return textSeeds(ROWS.map((row) => `${row.map(cell).join(separator)}\r\n`).join(""), ROW_CODES);
}

/** `marks` has for each code the XML that holds its wording. */
function zipSeeds(bytes: Buffer, marks: Record<Code, string[]>): Seed[] {
  const intactIn = (mutant: Buffer): IsIntact => {
    const xml = Buffer.concat(Object.values(unzipSync(mutant)));
    return (code) => (marks[code] ?? []).every((mark) => xml.includes(mark));
  };
  const codes = Object.keys(marks);
  return [checksummed(bytes, codes), { bytes, codes, mutate: insideZip, intactIn }];
}

async function xlsx(): Promise<Seed[]> {
  const parts = unzipSync(await writeExcelFile(ROWS.map((row) => row.map((value) => ({ value })))).toBuffer());
  const bytes = Buffer.from(zipSync(parts, { mtime: "2020-01-01" }));
  const sheet = Buffer.from(parts["xl/worksheets/sheet1.xml"] ?? []).toString();
  const cell = (row: number) => new RegExp(`<c r="C${row}".*?</c>`).exec(sheet)?.[0] ?? assert.fail(`No cell C${row}.`);
  return zipSeeds(bytes, Object.fromEntries(ROW_CODES.map((code, at) => [code, [wordingOf(code), cell(at + 2)]])));
}

async function pdf(): Promise<Seed[]> {
  const file = await PDFDocument.load(await typeset(LETTER), { updateMetadata: false });
  file.setCreationDate(new Date(0));
  file.setModificationDate(new Date(0));
  const bytes = Buffer.from(await file.save({ useObjectStreams: false }));
  const intactIn = async (mutant: Buffer): Promise<IsIntact> => {
    const content = contentOf(await PDFDocument.load(mutant)).toString("latin1");
    const shown = [...content.matchAll(/<([\dA-F]+)> Tj/g)].map(([, hex = ""]) => Buffer.from(hex, "hex"));
    return (code) => shown.some((text) => text.includes(wordingOf(code)));
  };
  const real = ["libreoffice", "chromium"].map((producer) => layout(`event-table.${producer}.pdf`));
  return [
    { bytes, codes: LETTER_CODES, mutate: insideContent, intactIn },
    ...[damage, insideObjects].flatMap((mutate) => [
      checksummed(bytes, LETTER_CODES, mutate),
      ...real.map((file) => checksummed(file, ["C34", "C73"], mutate)),
    ]),
  ];
}

/** One line at 200 dpi, so that a case costs little. */
async function line(): Promise<Sharp> {
  const page = await scanOf(await typeset("Seminom links, ED 2016"), { dpi: 200 });
  return sharp(page).extract({ left: 130, top: 120, width: 400, height: 72 }).toColourspace("b-w").withDensity(200);
}

/** The wording is destroyed when a lenient decoder shows over 1% of its pixels changed from dark to light or back. */
async function pictureSeed(bytes: Buffer, mutate: Mutator = damage): Promise<Seed> {
  const word = (file: Buffer) =>
    sharp(file, { failOn: "none" }).extract({ left: 16, top: 18, width: 140, height: 36 }).greyscale().raw().toBuffer();
  const sound = await word(bytes);
  const intactIn = async (mutant: Buffer): Promise<IsIntact> => {
    const pixels = await word(mutant).catch(() => sound);
    const changed = sound.filter((value, at) => Math.abs(value - (pixels[at] ?? value)) > 127).length;
    return () => changed <= sound.length / 100;
  };
  return { bytes, codes: ["C62"], mutate, intactIn };
}

async function scannedPdf(): Promise<Seed[]> {
  const file = await PDFDocument.create({ updateMetadata: false });
  const image = await file.embedPng(await (await line()).png().toBuffer());
  file.addPage([144, 26]).drawImage(image, { width: 144, height: 26 });
  const bytes = Buffer.from(await file.save({ useObjectStreams: false }));
  return [damage, insideObjects, insideContent].map((mutate) => checksummed(bytes, ["C62"], mutate));
}

async function png(): Promise<Seed[]> {
  const bytes = await (await line()).png().toBuffer();
  return [checksummed(bytes, ["C62"]), await pictureSeed(bytes, insideChunk)];
}

const pictures =
  (...encoders: ((image: Sharp) => Sharp)[]) =>
  () =>
    Promise.all(encoders.map(async (encode) => pictureSeed(await encode(await line()).toBuffer())));
const TIFF = { xres: 200 / 25.4, yres: 200 / 25.4 };
const jsonLines = ROWS.slice(1).map(([id, patient, text]) => `${JSON.stringify({ id, patient, text })}\n`);

export const FORMATS: Record<string, Format> = {
  txt: { extension: "txt", seeds: () => textSeeds(LETTER, LETTER_CODES) },
  jsonl: { extension: "jsonl", hasRows: true, seeds: () => textSeeds(jsonLines.join(""), ROW_CODES) },
  csv: { extension: "csv", hasRows: true, seeds: () => separated(";") },
  tsv: { extension: "tsv", hasRows: true, seeds: () => separated("\t") },
  xlsx: { extension: "xlsx", hasRows: true, seeds: xlsx },
  docx: {
    extension: "docx",
    seeds: () =>
      zipSeeds(layout("event-table.libreoffice.docx"), {
        C34: [">Adenokarzinom der Lunge,"],
        C73: [">Papilläres Schilddrüsenkarzinom,"],
      }),
  },
  pdf: { extension: "pdf", seeds: pdf },
  "scanned-pdf": { extension: "pdf", seeds: scannedPdf },
  png: { extension: "png", seeds: png },
  jpeg: {
    extension: "jpg",
    seeds: pictures(
      (image) => image.jpeg(),
      (image) => image.jpeg({ progressive: true }),
    ),
  },
  tiff: {
    extension: "tif",
    seeds: pictures(
      (image) => image.tiff({ ...TIFF, compression: "lzw" }),
      (image) => image.tiff({ ...TIFF, compression: "ccittfax4", bitdepth: 1 }),
    ),
  },
  ...MORE_FORMATS,
};
