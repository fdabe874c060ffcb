import fc from "fast-check";
import { expect, test } from "vitest";
import { TumordokuError } from "../../src/errors.js";
import { decodeText, readTextFile } from "../../src/files/decode.js";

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
        const saved = (bom ? "\uFEFF" : "") + clean.replaceAll("\n", end).normalize(nfd ? "NFD" : "NFC");
        expect(decodeText(encode(saved))).toBe(clean);
      },
    ),
    { seed: 1 },
  );
});

test("Windows-1252 keeps its quotes, dashes and euro sign", () => {
  expect(decodeText(Buffer.from("\x84Gr\xf6\xdfe\x93 \x96 5 \x80", "latin1"))).toBe("„Größe“ – 5 €");
});

test("a file that mixes UTF-8 and Windows-1252 is read", () => {
  expect(decodeText(Buffer.concat([Buffer.from("Leukämie – "), Buffer.from("Größe", "latin1")]))).toBe(
    "Leukämie – Größe",
  );
});

test("padding at the end of an export is dropped", () => {
  expect(decodeText(Buffer.from("Seminom links\x1a\0\0\0\0"))).toBe("Seminom links");
});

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

const utf16 = (text) => Buffer.from(text, "utf16le");
test.each([
  ["has lost a byte", [utf16("\uFEFFDiagnosen:"), utf16(" Seminom links").subarray(1)]],
  ["goes on in UTF-8", [utf16("\uFEFFDiagnosen: "), Buffer.from("Seminom links, ED 04/2016")]],
  ["follows UTF-8", [Buffer.from("Anamnese ohne Besonderheiten. ".repeat(20)), utf16("Seminom links")]],
])("UTF-16 that %s is refused", (_, parts) => {
  expect(() => decodeText(Buffer.concat(parts))).toThrow("only partly UTF-16");
});

test("rules, boxes and names in other scripts are no sign of damage", () => {
  const text = `${"─".repeat(40)}\n┌──┬──┐ ☐ ☐ ☐ ……………… Иванова Ольга, 王小明: Seminom`;
  expect(decodeText(Buffer.from(text))).toBe(text);
});

test("a stretch of binary data in a long letter is refused, and a printer's codes are not", () => {
  const letter = (inset) => Buffer.from(`${"Anamnese ohne Besonderheiten. ".repeat(20)}${inset} Seminom`);
  expect(() => decodeText(letter("a\x07}\x16|\x14;\x02"))).toThrow("has binary data in its text");
  expect(decodeText(letter("\x1bE\x1b(s3B\x0fDiagnose\x1b(s0B\x1b&a"))).toContain("Seminom");
});
