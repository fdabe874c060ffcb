import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { TumordokuError } from "../../src/errors.js";
import { decodeText, readTextFile } from "../../src/files/decode.js";
import { causeInGerman } from "../../src/wording/failures.js";
import { ROOT, readLines } from "../support/scratch.js";

const ENCODINGS: ((text: string) => Buffer)[] = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(text, "utf16le"),
  (text) => Buffer.from(text, "utf16le").swap16(),
];

test("every Unicode encoding, line end and composition gives the same text", () => {
  const text = fc
    .string({ unit: fc.constantFrom(..."aäÖß „“–€µ≥😀\n") })
    .map((rest) => `Diagnosen der Patientin: ${rest}`);
  const lineEnd = fc.constantFrom("\n", "\r\n", "\r");
  fc.assert(
    fc.property(
      text,
      fc.constantFrom(...ENCODINGS),
      lineEnd,
      fc.boolean(),
      fc.boolean(),
      (clean, encode, end, bom, nfd) => {
        const saved =
          (bom || encode !== ENCODINGS[0] ? "\uFEFF" : "") + clean.replaceAll("\n", end).normalize(nfd ? "NFD" : "NFC");
        expect(decodeText(encode(saved))).toBe(clean);
      },
    ),
    { seed: 1 },
  );
});

test("Windows-1252 keeps its quotes, dashes and euro sign", () => {
  expect(decodeText(Buffer.from("\x84Gr\xf6\xdfe\x93 \x96 5 \x80", "latin1"))).toBe("„Größe“ – 5 €");
});

test("each short line of the tuning data reads alike in UTF-8 and Windows-1252", () => {
  const lines = readLines(`${ROOT}fixtures/tuning.jsonl`)
    .flatMap(({ text }): string[] => text.normalize().split(/[\r\n]/))
    .filter((line) => line.length <= 40 && /^[ -~äöüÄÖÜß„“–€]+$/.test(line) && /[^ -~]/.test(line));
  expect(lines.length).toBeGreaterThan(500);
  for (const encoding of ["utf-8", "cp1252"])
    expect(lines.map((line) => decodeText(iconv.encode(line, encoding)))).toEqual(lines);
});

test.each(["utf-8", "cp1252"])("the only umlaut of a long table in %s is read, however late it comes", (encoding) => {
  const text = `${"1;Seminom\n".repeat(50_000)}2;Leukämie\n`;
  expect(decodeText(iconv.encode(text, encoding)).slice(-11)).toBe("2;Leukämie\n");
});

test("padding at the end of an export is dropped", () => {
  const text = "Anamnese unauffällig. Seminom links.\n".repeat(20);
  for (const encoding of ["utf-8", "cp1252"]) expect(decodeText(iconv.encode(`${text}\x1a\0\0`, encoding))).toBe(text);
});

test.each(["BMI 31, Seminom", "OTTO-VON-GUERICKE-STRASSE 4", "Fuß links", "Ä"])(
  "%s reads alike in each encoding",
  (text) => {
    for (const encoding of ["utf-8", "cp1252", "utf-16"]) expect(decodeText(iconv.encode(text, encoding))).toBe(text);
  },
);

test.each([
  ["\x01\x02\x03\x04\x05\x06", "binary data"],
  ["%PDF-1.4", "is a PDF, not text"],
  ["{\\rtf1 Seminom}", "is an RTF file, not text"],
])("%j is no text", (content, message) => {
  expect(() => decodeText(Buffer.from(content))).toThrow(message);
});

test("any bytes give text without CR, or a message", () => {
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => {
      let text = "";
      try {
        text = decodeText(bytes);
      } catch (error) {
        expect(error).toBeInstanceOf(TumordokuError);
      }
      expect(text).not.toContain("\r");
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a missing file and a folder are named", async () => {
  await expect(readTextFile("nowhere.txt")).rejects.toThrow("nowhere.txt does not exist");
  await expect(readTextFile("tests")).rejects.toThrow("tests is a folder");
});

const utf16 = (text: string) => Buffer.from(text, "utf16le");
test.each([
  ["UTF-16 that has lost a byte", [utf16("\uFEFFDiagnosen:"), utf16(" Seminom links").subarray(1)]],
  ["UTF-16 that goes on in UTF-8", [utf16("\uFEFFDiagnosen: "), Buffer.from("Seminom links, ED 04/2016")]],
  ["UTF-16 after UTF-8", [Buffer.from("Anamnese ohne Besonderheiten. ".repeat(20)), utf16("Seminom links")]],
  ["UTF-8 that goes on in Windows-1252", [Buffer.from("Leukämie – "), Buffer.from("Größe", "latin1")]],
  ["Windows-1252 after a UTF-8 BOM", [Buffer.from("\uFEFFDiagnose: "), Buffer.from("Leukämie", "latin1")]],
  ["UTF-16 without a BOM", [utf16("Seminom links")]],
  ["a DOS code page", [iconv.encode("Schilddrüsenkarzinom", "cp850")]],
  ["UTF-32", [iconv.encode("\uFEFFSeminom links", "utf-32le")]],
])("%s is refused, with a cause in German too", (_, parts) => {
  const decode = () => decodeText(Buffer.concat(parts));
  expect(decode).toThrow(TumordokuError);
  expect(decode).toThrow(
    expect.objectContaining({ message: expect.toSatisfy((message) => /Bitte .*UTF-8/.test(causeInGerman(message))) }),
  );
});

test("rules, boxes and names in other scripts are no sign of damage", () => {
  const text = `${"─".repeat(40)}\n┌──┬──┐ ☐ ☐ ☐ ……………… Иванова Ольга, 王小明: Seminom`;
  for (const encode of ENCODINGS) expect(decodeText(encode(`\uFEFF${text}`))).toBe(text);
});

test("valid UTF-8 may hold a whole phrase in Chinese", () => {
  expect(decodeText(Buffer.from("Seminom, operiert im 北京协和医院"))).toContain("北京协和医院");
});

test("a stretch of binary data in a long letter is refused, and a printer's codes are not", () => {
  const letter = (inset: string) => Buffer.from(`${"Anamnese ohne Besonderheiten. ".repeat(20)}${inset} Seminom`);
  expect(() => decodeText(letter("a\x07}\x16|\x14;\x02"))).toThrow("has binary data in its text");
  expect(decodeText(letter("\x1bE\x1b(s3B\x0fDiagnose\x1b(s0B\x1b&a"))).toContain("Seminom");
});
