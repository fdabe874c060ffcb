import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { PDFDocument, PDFName, PDFOperator, StandardFonts } from "pdf-lib";
import sharp from "sharp";
import { afterAll, expect, test, vi } from "vitest";
import { faxOf, scanOf, typeset } from "../../scripts/simulated/scan.js";
import { DocumentReader } from "../../src/documents/reader.js";
import { cliIn } from "../support/cli.js";
import { parseLines, scratch } from "../support/scratch.js";
import { column, makePdf } from "./make-pdf.js";

vi.setConfig({ testTimeout: 120_000 });
const reader = new DocumentReader();
afterAll(() => reader.close());
const files = scratch();

const TEXT = "Diagnosen:\nUrothelkarzinom der Harnblase, ED 03/2019, pT1 pN0 R0\nArterielle Hypertonie";
const GREETING = "Sehr geehrte Frau Kollegin,";
const scan = await scanOf(await typeset(TEXT));
const { width, height } = await sharp(scan).metadata();
const white = await sharp(scan).linear(0, 250).png().toBuffer();
// Scans of TEXT, in the compressions that sharp cannot write.
const sample = (name: string) => readFileSync(new URL(name, import.meta.url));
const image = (bytes, using = reader) => using.read({ format: "image", bytes }, "scan.png");
const pdf = (bytes, using = reader) => using.read({ format: "pdf", bytes }, "scan.pdf");

/** A typed page, and a second one that `fill` draws. */
async function withSecondPage(fill) {
  const document = await PDFDocument.load(await makePdf({ texts: column(GREETING) }, {}));
  await fill(document.getPage(1), document);
  return document.save({ useObjectStreams: false });
}

async function paste(page, png) {
  page.drawImage(await page.doc.embedPng(png), { y: 400, width: 595, height: (595 * height) / width });
}

function encoded(data, dictionary) {
  return withSecondPage((page, { context }) => {
    const entries = { Subtype: "Image", Width: width, Height: height, ColorSpace: "DeviceGray", ...dictionary };
    page.node.setXObject(PDFName.of("I"), context.register(context.stream(data, entries)));
    page.pushOperators(PDFOperator.of("595 0 0 141 0 400 cm /I Do" as never));
  });
}

test.each([
  ["a clean PNG", () => scan],
  ["a JPEG with an EXIF orientation", () => sharp(scan).rotate(270).withMetadata({ orientation: 6 }).jpeg().toBuffer()],
  ["a screenshot", () => sharp(scan).resize(900).withDensity(72).png().toBuffer()],
  [
    "black type on a transparent ground",
    async () => {
      const black = sharp({ create: { width, height, channels: 3, background: "black" } });
      return black
        .joinChannel(await sharp(scan).negate().toColourspace("b-w").toBuffer())
        .png()
        .toBuffer();
    },
  ],
])("%s gives the text that was printed", async (_, bytes) => {
  expect(await image(await bytes())).toMatchObject({ text: TEXT, unreadPages: [], ocr: { pages: [1] } });
});

test("a fax with oblong pixels is read in the shape of its paper", async () => {
  const { text, pages } = await image(await faxOf(scan, { skew: 0 }));
  expect(text).toContain("Urothelkarzinom der Harnblase, ED 03/2019");
  expect(pages[0].width / pages[0].height).toBeCloseTo(width / height, 1);
});

test("every page of a TIFF is read", async () => {
  const { text, lines } = await image(sample("two-pages.tif"));
  expect(text).toBe(`${TEXT}\n${TEXT}`);
  expect(lines.map(({ page }) => page)).toEqual([1, 1, 1, 2, 2, 2]);
});

test.each([90, 183, 270])("a page turned by %i° is read, and its boxes cover the ink of its picture", async (turn) => {
  const bytes = await sharp(scan).rotate(turn, { background: "white" }).withDensity(300).toBuffer();
  const { text, pages, lines } = await image(bytes);
  expect(text).toBe(TEXT);
  expect(pages[0].rotation).toBeCloseTo(turn, 0);
  const picture = sharp(await reader.renderPage({ format: "image", bytes }, 1, "x")).toColourspace("b-w");
  const { data, info } = await picture.raw().toBuffer({ resolveWithObject: true });
  const scale = pages[0].width / info.width;
  const outside = data.filter((value, at) => {
    const [x, y] = [(at % info.width) * scale, Math.floor(at / info.width) * scale];
    const inBox = ([left, top, across, down]) =>
      x > left - 1 && x < left + across + 1 && y > top - 1 && y < top + down + 1;
    return value < 128 && !lines.some(({ box }) => inBox(box));
  });
  expect(outside).toHaveLength(0);
  expect(Math.min(...lines.map(({ box }) => box[2] * box[3]))).toBeLessThan(1200);
});

test.each([
  ["is empty", () => new Uint8Array()],
  ["is a PDF, not an image", () => typeset(TEXT)],
  ["is not a PNG, JPEG or TIFF image", () => sharp(scan).webp().toBuffer()],
  ["is a damaged or cut-off image", () => scan.subarray(0, scan.length / 2)],
  ["is a damaged or cut-off image", () => sample("two-pages.tif").subarray(0, -400)],
  ["has only blank pages", () => white],
  ["holds no readable text", () => sharp(scan).blur(9).normalise().toBuffer()],
])("an image is refused because it %s", async (message, bytes) => {
  await expect(image(await bytes())).rejects.toThrow(`scan.png ${message}`);
});

test("a scanned page of a PDF is recognized, and the typed text on it is kept once", async () => {
  const reading = await pdf(
    await withSecondPage(async (page) => {
      await paste(page, scan);
      page.drawText("Befund vom O3/2O19", { x: 55, y: 600, size: 11 });
    }),
  );
  expect(reading).toMatchObject({ unreadPages: [], ocr: { pages: [2] } });
  expect(reading.text).toBe(`${GREETING}\nBefund vom O3/2O19\n\n${TEXT}`);
});

test("a blank back page is not unread", async () => {
  const reading = await pdf(await withSecondPage((page) => paste(page, white)));
  expect(reading).toMatchObject({ text: GREETING, unreadPages: [] });
  expect(reading.ocr).toBeUndefined();
});

test("a page whose font gives wrong characters is read from its picture", async () => {
  const bytes = await withSecondPage((page, { context }) => {
    const cmap = "1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfrange <21> <7e> <e021> endbfrange";
    const font = { Type: "Font", Subtype: "Type1", BaseFont: StandardFonts.Helvetica };
    const ToUnicode = context.register(context.stream(cmap));
    page.node.setFontDictionary(PDFName.of("M"), context.register(context.obj({ ...font, ToUnicode })));
    page.pushOperators(PDFOperator.of("BT /M 11 Tf 70 600 Td (Seminom des linken Hodens) Tj ET" as never));
  });
  expect(await pdf(bytes)).toMatchObject({ text: `${GREETING}\nSeminom des linken Hodens`, unreadPages: [] });
});

const underLayer = (picture: Buffer, layer: string) =>
  withSecondPage(async (page) => {
    await paste(page, picture);
    page.pushOperators(PDFOperator.of("3 Tr" as never));
    page.drawText(layer, { x: 55, y: 450, size: 11 });
  });

test("a clear picture outranks a poor hidden text layer", async () => {
  const reading = await pdf(await underLayer(scan, "Marnrnakar2inorn ".repeat(5)));
  expect(reading).toMatchObject({ text: `${GREETING}\n${TEXT}`, ocr: { doubtfulPages: [] } });
});

test("a hidden text layer that its picture does not confirm is repaired, and doubtful", async () => {
  expect(await pdf(await underLayer(white, "Seminom, ED O3/2O19, pTl pNO"))).toMatchObject({
    text: `${GREETING}\nSeminom, ED 03/2019, pT1 pN0`,
    ocr: { pages: [2], doubtfulPages: [2] },
  });
});

test.each([
  ["JBIG2Decode", 1, () => sample("scan.jbig2"), {}],
  // The JBIG2 file holds Group 4 data after 59 bytes of headers.
  ["CCITTFaxDecode", 1, () => sample("scan.jbig2").subarray(59), { DecodeParms: { K: -1, Columns: width } }],
  ["JPXDecode", 8, () => sample("scan.jp2"), { Width: 1240, Height: 295 }],
  ["DCTDecode", 8, () => sharp(scan).toColourspace("b-w").jpeg().toBuffer(), {}],
])("an image under %s is read, and unread when it is cut off", async (Filter, BitsPerComponent, bytes, rest) => {
  const [data, dictionary] = [await bytes(), { Filter, BitsPerComponent, ...rest }];
  expect((await pdf(await encoded(data, dictionary))).text).toContain("Urothelkarzinom der Harnblase");
  expect((await pdf(await encoded(data.subarray(0, data.length / 100 + 12), dictionary))).unreadPages).toEqual([2]);
});

test("content that fails its checksum is unread, and content without a checksum is read", async () => {
  const stored = deflateSync("BT /F 11 Tf 70 600 Td (Seminom) Tj ET", { level: 0 });
  const withContent = (data) =>
    withSecondPage((page, { context }) => {
      page.node.setFontDictionary(PDFName.of("F"), page.doc.embedStandardFont(StandardFonts.Helvetica).ref);
      page.node.set(PDFName.of("Contents"), context.register(context.stream(data, { Filter: "FlateDecode" })));
    });
  const changed = Buffer.from(stored.toString("latin1").replace("Seminom", "Seminar"), "latin1");
  expect((await pdf(await withContent(changed))).unreadPages).toEqual([2]);
  expect((await pdf(await withContent(stored.subarray(0, -4)))).text).toContain("Seminom");
  const headless = Buffer.from(await withContent(stored))
    .toString("latin1")
    .replace("\nstream", "\nstre;m");
  await expect(pdf(Buffer.from(headless, "latin1"))).rejects.toThrow("is a damaged PDF");
});

test("too many pages or pixels are refused with the limit's flag", async () => {
  const strict = new DocumentReader({ maxPages: 1, maxMegapixels: 1 });
  const onePage = async (size, png) => {
    const document = await PDFDocument.create();
    await paste(document.addPage(size), png);
    return document.save();
  };
  await expect(image(await sharp(scan).tiff().toBuffer(), strict)).rejects.toThrow("--max-megapixels");
  await expect(image(sample("two-pages.tif"), strict)).rejects.toThrow("--max-pages");
  await expect(pdf(await makePdf({}, {}), strict)).rejects.toThrow("--max-pages");
  await expect(pdf(await onePage([595, 842], scan), strict)).rejects.toThrow("--max-megapixels");
  const small = await sharp(scan).resize(100).toBuffer();
  await expect(pdf(await onePage([9000, 9000], small), strict)).rejects.toThrow("--max-megapixels");
  strict.close();
});

test("a page of a PDF is given as a PNG, and a page that it lacks is refused", async () => {
  const content = { format: "pdf", bytes: await makePdf({ texts: column(TEXT), rotate: 90 }) } as const;
  const picture = sharp(await reader.renderPage(content, 1, "x"));
  expect(await picture.metadata()).toMatchObject({ format: "png", width: 1400, height: 1981 });
  expect((await picture.stats()).channels[0].min).toBeLessThan(50);
  await expect(reader.renderPage(content, 2, "x")).rejects.toThrow("x has no page 2");
});

test("a text and its clean scan give the same unflagged tumor", async () => {
  const paths = [files.write("a.txt", TEXT), files.write("b.jpg", scan)];
  const { stdout } = await cliIn(files.folder)(
    "extract",
    ...paths,
    "--method",
    "rules",
    "--json",
    "--db",
    files.newDb(),
  );
  const tumors = [{ icd10: "C67", firstDiagnosis: "2019-03", tnm: "pT1 pN0" }];
  expect(parseLines(stdout)).toMatchObject([
    { tumors, needsReview: false, warnings: [] },
    { tumors, needsReview: false, warnings: ["ocr-used"] },
  ]);
});
