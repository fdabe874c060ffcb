import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { withReadingDoubts } from "../../src/extraction/reading-doubts.js";
import { withoutUnticked } from "../../src/text/ticks.js";
import { read, readingOf, tumorsIn } from "./rules/read.js";

const doubtsOf = (text: string) => withReadingDoubts({ ...read(text), warnings: [] }, readingOf(text)).warnings;

test.each([
  ["☒ Mammakarzinom⏎☐ Ovarialkarzinom (C56), ED 2021", "C50"],
  ["☐ Ovarialkarzinom ☑ Mammakarzinom ☐ Zervixkarzinom", "C50"],
  ["Ovarialkarzinom ☐  Mammakarzinom ☒", "C50"],
  ["Ovarialkarzinom\t☐⏎Mammakarzinom\t☒", "C50"],
  ["Ovarialkarzinom\t☐\t2021⏎Mammakarzinom\t☒\t2019", "C50 2019"],
  ["[x] Mammakarzinom⏎[ ] Ovarialkarzinom", "C50"],
  ["Mammakarzinom: ☒ ja ☐ nein⏎Ovarialkarzinom: ☐ ja ☒ nein", "C50"],
  ["Mammakarzinom ☐ nein ☒ ja, ED 2019⏎Ovarialkarzinom ☒ nein ☐ ja", "C50 2019"],
  ["Mammakarzinom: ja ☒ nein ☐⏎Ovarialkarzinom: ja ☐ nein ☒", "C50"],
  ["Mammakarzinom: ja (x) nein ( )⏎Ovarialkarzinom: ja ( ) nein (x)", "C50"],
  ["Mammakarzinom: ● ja ○ nein⏎Ovarialkarzinom: ○ ja ● nein", "C50"],
  ["☐ ja ☒ nein Ovarialkarzinom⏎☒ ja ☐ nein Mammakarzinom", "C50"],
  ["Mammakarzinom? ☒ ja ☐ nein⏎Ovarialkarzinom? ☐ ja ☒ nein", "C50"],
  ["☐ nein ☒ ja Mammakarzinom⏎☒ nein ☐ ja Ovarialkarzinom", "C50"],
  ["Mammakarzinom⏎Raucherin: ☐ ja ☒ nein", "C50"],
  ["Mammakarzinom ☒ links ☐ rechts, ED 03/2019", "C50 2019-03"],
  ["Mammakarzinom: ☐ Verdacht ☒ gesichert", "C50"],
  ["Erkrankung\tja\tnein⏎Mammakarzinom\tX⏎Ovarialkarzinom\t·\tX", "C50"],
  ["☒ Mammakarzinom⏎☐ Zustand nach⏎Ovarialkarzinom", "C50"],
  ["❑ Mammakarzinom⏎❑ Hypertonie", "C50"],
  ["Mammakarzinom⏎S̶e̶m̶i̶n̶o̶m̶", "C50"],
])("only what is ticked counts: %s", (form, tumors) => {
  const text = `Diagnosen:⏎${form}`;
  expect([tumorsIn(text), doubtsOf(text)]).toEqual([tumors, []]);
});

test.each([
  "☐ Mammakarzinom⏎☐ Ovarialkarzinom",
  "□ Mammakarzinom⏎□ Hypertonie",
  "Mammakarzinom: ☐ ja ☐ nein⏎Diabetes: ☒ ja ☐ nein",
  "Mammakarzinom: ☒ ja ☒ nein",
  "Ovarialkarzinom⏎☐ ja ☒ nein",
  "Mammakarzinom: ☐ ja ☐ nein ☒ unbekannt",
])("boxes that do not decide flag the document: %s", (form) => {
  expect(doubtsOf(`Diagnosen:⏎${form}`)).toEqual(["ticks-unclear"]);
});

test("evidence quotes the text as it is written", () => {
  const text = "Diagnose: Mammakarzinom ☐ rechts ☒ links, ED 03/2019";
  const [tumor] = read(text).tumors;
  expect(tumor?.side).toBe("L");
  for (const one of Object.values(tumor?.evidence ?? {}))
    if (one) expect(one.text).toBe(text.slice(one.start, one.end));
});

test("leaving out unticked options moves no character", () => {
  const parts = fc.constantFrom("☐", "☒", "🗹", "[ ]", "(x)", " ja", " nein", "\t", "\n", ":", "X", " Seminom");
  fc.assert(
    fc.property(fc.array(parts, { maxLength: 20 }), (all) => {
      const text = all.join("");
      const kept = withoutUnticked(text).split("");
      return kept.length === text.length && kept.every((unit, at) => unit === " " || unit === text[at]);
    }),
  );
});

test("an operation's date does not fill an empty cell under Erstdiagnose", () => {
  const table = "Diagnose\tErstdiagnose\tOP-Datum⏎Mammakarzinom\t03/2015\t04/2015⏎Sigmakarzinom\t·\t09/2021";
  expect(tumorsIn(table)).toBe("C50 2015-03, C18");
});

const NAMES = ["Akute myeloische Leukämie", "AKUTE LEUKÄMIE", "Ösophagus-Ca", "Essentielle Thrombozythämie"];
const CODE_PAGES = ["utf8", "win1252", "cp850", "macintosh"];

test.each(NAMES)("%s is flagged when it was decoded with the wrong code page", (name) => {
  for (const written of CODE_PAGES) {
    for (const taken of [...CODE_PAGES, "win1251", "ascii"].filter((page) => page !== written)) {
      const garbled = iconv.decode(iconv.encode(name, written), taken);
      expect.soft(doubtsOf(`Diagnose: ${garbled}`), garbled).toEqual(["text-garbled"]);
    }
  }
});

test.each([
  "Akute myeloische Leuk?mie",
  "Akute myeloische Leuk mie",
  "Akute myeloische Leuk&auml;mie",
  "Akute myeloische Leuk=E4mie",
  "Akute myeloische Leuk{mie",
  "Myelodysplas\uFFFDsches Syndrom",
  "Marnrnakar2inorn links",
  "S e m i n o m links",
  "Gro?mutter mit Mammakarzinom",
  "䐀椀愀最渀漀猀攀㨀 匀攀洀椀渀漀洀",
])("a damaged word that could be or change a diagnosis flags the document: %s", (text) => {
  expect(doubtsOf(text)).toEqual(["text-garbled"]);
});

test.each([
  "Diagnose: Hypertonie⏎Mit freundlichen GrÃ¼ÃŸen",
  "Mammakarzinom? „Lipom“, 3x4cm, li>re, re>li her2neu, pt3pn0m0, β-HCG 5 µg/l, 80 mg/m²",
  "Frau Yıldız und Herr Dvořák⏎Sézary-Syndrom, tumorboard@klinik.example",
])("sound text, and damage far from a diagnosis, flag nothing: %s", (text) => {
  expect(doubtsOf(text)).toEqual([]);
});
