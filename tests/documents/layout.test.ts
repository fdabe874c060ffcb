import { readFile } from "node:fs/promises";
import fc from "fast-check";
import { PDFName, PDFOperator, StandardFonts } from "pdf-lib";
import { afterAll, expect, test } from "vitest";
import { DocumentReader } from "../../src/documents/reader.js";
import { pageAt, type Reading } from "../../src/text/reading.js";
import { column, makePdf, type PageSpec, type Text, textsOf } from "./make-pdf.js";

const reader = new DocumentReader();
afterAll(() => reader.close());

const read = async (...pages: PageSpec[]): Promise<Reading> =>
  reader.read({ format: "pdf", bytes: await makePdf(...pages) }, "brief.pdf");
const textOf = async (texts: Text[]): Promise<string> => (await read({ texts })).text;

const DIAGNOSES = "Diagnosen:\nAdenokarzinom des rechten Lungenoberlappens, ED 03/2019\nGicht\nVorhofflimmern";
const LETTER = `Sehr geehrte Frau Kollegin,\n\n${DIAGNOSES}\n\nAnamnese:\nHusten seit dem Frühjahr, zuletzt auch in der Nacht.`;
const SIDEBAR =
  "Direktorin\nProf. Dr. A. Muster\nTel. 0123/45-2019\nSprechstunden\nProstatakarzinom\nSekretariat\nFax 0123/46";

test("a letter gives the same text and sections as a PDF and as a text file", async () => {
  const texts = column(LETTER).map((line) =>
    /:$/.test(line.text) ? { ...line, font: StandardFonts.HelveticaBold } : line,
  );
  const pdf = await read({ texts });
  const plain = await reader.read({ format: "text", bytes: Buffer.from(LETTER) }, "brief.txt");
  expect(pdf.text).toBe(LETTER);
  expect(pdf.sections).toEqual(plain.sections);
});

test.each([0, 90, 180, 270] as const)("a page rotated by %i degrees is read as displayed", async (rotate) => {
  const reading = await read({ texts: column(LETTER), rotate });
  expect(reading.text).toBe(LETTER);
  expect(reading.pages).toEqual([{ width: 595, height: 842 }]);
  expect(reading.lines[0]?.box).toEqual([70, 191.2, expect.closeTo(137, -1), 11]);
});

test("a page that is displayed on its side is read in the direction of its text", async () => {
  const { text } = await read({
    texts: column(LETTER),
    draw: (page) => page.node.set(PDFName.of("Rotate"), page.doc.context.obj(90)),
  });
  expect(text).toBe(LETTER);
});

test("bullets that were drawn on their own begin their items", async () => {
  const bullets: Text[] = [
    { text: "•", x: 70, y: 200.8, font: StandardFonts.Symbol },
    { text: "o", x: 70, y: 214, font: StandardFonts.Courier },
  ];
  expect(await textOf([...bullets, ...column("Seminom\nGicht", { x: 100 })])).toBe("• Seminom\n• Gicht");
});

/** Draws "1" to "4" in a font that claims them to be the given characters. */
function mapped(characters: string, content: string): PageSpec {
  const entries = [...characters].map(
    (character, index) => `<3${index + 1}> <${character.charCodeAt(0).toString(16).padStart(4, "0")}>`,
  );
  const cmap = `1 begincodespacerange <00> <ff> endcodespacerange ${entries.length} beginbfchar ${entries.join(" ")} endbfchar`;
  return {
    draw: (page) => {
      const { context } = page.doc;
      const ToUnicode = context.register(context.stream(cmap));
      const font = context.register(context.obj({ Type: "Font", Subtype: "Type1", BaseFont: "Helvetica", ToUnicode }));
      page.node.setFontDictionary(PDFName.of("M"), font);
      page.pushOperators(PDFOperator.of(`BT /M 11 Tf 14 TL 70 600 Td ${content} ET` as never));
    },
  };
}

test.each([
  ["Word's Symbol bullets become list markers", "\uF0B7\uF02D", "(1 Seminom) Tj (2 Gicht) '", "• Seminom\n- Gicht"],
  ["a ligature becomes its letters", "\uFB01", "(Neuro1brom) Tj", "Neurofibrom"],
  ["a combining mark joins its letter", "\u0308", "[(Leuka) 556 (1) (mie)] TJ", "Leukämie"],
  ["a soft hyphen at a line's end joins the word", "\u00AD", "(Urothel1) Tj (karzinom) '", "Urothelkarzinom"],
  ["a soft hyphen inside a line is dropped", "\u00AD", "(Urothel1karzinom) Tj", "Urothelkarzinom"],
  ["a space that takes no room parts no word", "x", "[(Urothel ) 278 (karzinom)] TJ", "Urothelkarzinom"],
  ["wide character spacing does not break up a word", "x", "3 Tc (Weitere Diagnosen) Tj", "Weitere Diagnosen"],
])("%s", async (_, characters, content, expected) => {
  expect((await read(mapped(characters, content))).text).toBe(expected);
});

test("a page of unmapped glyphs that show no text is unread, and a PDF of such pages is refused", async () => {
  const garbled = mapped("\uE001\uE002\uE003\uE004", "/M 1.5 Tf (1234 4321 1234 4321) Tj");
  expect(await read({ texts: column(LETTER) }, garbled)).toMatchObject({ text: LETTER, unreadPages: [2] });
  await expect(read(garbled)).rejects.toThrow("fonts whose characters cannot be read");
});

test("an accent that was placed separately joins the letter under it", async () => {
  expect(await textOf([...column("Leukamie\nGicht"), { text: "¨", x: 95, y: 199.5 }])).toBe("Leukämie\nGicht");
});

test("type made bold by overprinting is read once", async () => {
  expect(await textOf([...column("Basalzellkarzinom"), ...column("Basalzellkarzinom", { x: 70.3 })])).toBe(
    "Basalzellkarzinom",
  );
});

test("a superscript stays in its line", async () => {
  expect(await textOf([...column("75 mg/m\nGicht"), { text: "2", x: 113, y: 196, size: 7 }])).toBe("75 mg/m2\nGicht");
});

test("a spaced-out heading is closed up", async () => {
  const reading = await read({ texts: column("W e i t e r e   D i a g n o s e n\nSeminom") });
  expect(textsOf(reading, "diagnosis")).toEqual(["Weitere Diagnosen\nSeminom"]);
});

test.each([
  ["Urothel-\nkarzinom", "Urothelkarzinom"],
  ["Non-\nHodgkin-Lymphom", "Non-Hodgkin-Lymphom"],
  ["Nieren-\nund Blasentumor", "Nieren- und Blasentumor"],
  ["Nieren- und Blasentumor", "Nieren- und Blasentumor"],
  ["HER2-\npositiv", "HER2-positiv"],
  ["Hormonrezeptor-\nnegatives Karzinom", "Hormonrezeptor-negatives Karzinom"],
  ["ER+, HER2-\nGicht", "ER+, HER2-\nGicht"],
  ["03/2019 -\n05/2019", "03/2019 -\n05/2019"],
])("%j at a line's end reads %j", async (wrapped, expected) => {
  expect(await textOf(column(wrapped))).toBe(expected);
});

test.each([
  ["in small type on the right", { x: 460, y: 220, size: 8 }, 70],
  ["in the body's type on the right", { x: 460, y: 200 }, 70],
  ["on the left", { x: 30, y: 220, size: 8 }, 180],
])("a sidebar %s stands after the body", async (_, style, x) => {
  const reading = await read({ texts: [...column(SIDEBAR, style), ...column(LETTER, { x })] });
  expect(reading.text).toBe(`${LETTER}\n\n${SIDEBAR}`);
  expect(textsOf(reading, "margin")).toEqual([SIDEBAR]);
});

test("a column of dates under the letterhead stays in its rows", async () => {
  const reading = await read({
    texts: [
      ...column("Tel. 0123/45\nFax 0123/46\nSekretariat\n\nED 03/2019\n2011", { x: 460 }),
      ...column("Diagnosen:\nAdenokarzinom des rechten Lungenoberlappens\nSeminom", { y: 241.25 }),
    ],
  });
  expect(textsOf(reading, "diagnosis")[0]).toContain("Lungenoberlappens\tED 03/2019\nSeminom\t2011");
});

test("a footer that was drawn first stands after the body", async () => {
  const footer = "Klinikum Musterstadt · IBAN DE00 0000\nSeite 1 von 1";
  const reading = await read({ texts: [...column(footer, { y: 790, size: 8 }), ...column(LETTER)] });
  expect(reading.text).toBe(`${LETTER}\n\n${footer}`);
  expect(textsOf(reading, "margin")).toEqual([footer]);
});

test("a heading in a left column heads the text beside it, also when it wraps", async () => {
  const reading = await read({
    texts: [
      ...column("Onkologische\nDiagnosen"),
      ...column("Seminom links\nED 4/16\nGicht", { x: 200 }),
      ...column("Anamnese", { y: 260 }),
      ...column("Schwellung", { x: 200, y: 260 }),
    ],
  });
  expect(textsOf(reading, "diagnosis")).toEqual(["Onkologische Diagnosen\tSeminom links\nED 4/16\nGicht"]);
});

test("a table's rows stay intact when it was drawn column by column", async () => {
  const texts = [...column("03/2019\n05/2019\n2020"), ...column("Erstdiagnose\nResektion\nRezidiv", { x: 200 })];
  expect(await textOf(texts)).toBe("03/2019\tErstdiagnose\n05/2019\tResektion\n2020\tRezidiv");
});

test("a date that is centred beside its event stands before it", async () => {
  const texts = [...column("03/2019", { y: 213.75 }), ...column("Erstdiagnose\neines Seminoms\nlinks", { x: 200 })];
  expect(await textOf(texts)).toBe("03/2019\tErstdiagnose\neines Seminoms\nlinks");
});

test("a wrapped date stays whole beside a centred event", async () => {
  const texts = [...column("05/2019\nbis\n06/2019"), ...column("Bestrahlung", { x: 200, y: 213.75 })];
  expect(await textOf(texts)).toBe("05/2019 bis 06/2019\tBestrahlung");
});

test("two columns of text are read one after the other", async () => {
  const [left, right] = [
    "Anamnese:\nSeit dem Frühjahr besteht ein\nHusten.",
    "Diagnosen:\nAdenokarzinom der linken Lunge\nGicht",
  ];
  const reading = await read({ texts: [...column(left), ...column(right, { x: 320 })] });
  expect(textsOf(reading, "diagnosis")).toEqual([right]);
});

test("a list of diagnoses over a page break is one section, each line with its page", async () => {
  const frame = (page: number): Text[] => [
    ...column("Klinikum Musterstadt\nMuster, Max, geb. 04.05.1950", { y: 40 }),
    ...column(`- ${page} -`, { x: 290, y: 810 }),
  ];
  const reading = await read(
    { texts: [...frame(1), ...column("Diagnosen:\nGicht\nUrothel-", { y: 750 })] },
    { texts: [...frame(2), ...column("karzinom der Blase\nSeminom\n\nAnamnese:\nHämaturie", { y: 90 })] },
  );
  expect(textsOf(reading, "diagnosis")).toEqual(["Diagnosen:\nGicht\nUrothelkarzinom der Blase\nSeminom"]);
  const pages = ["Urothel", "karzinom", "Seminom", "- 1 -"].map((word) => pageAt(reading, reading.text.indexOf(word)));
  expect(pages).toEqual([1, 2, 2, 1]);
});

test.each([
  "Z.n. Mamma-Ca, Klinikum Musterstadt",
  "NSCLC (Dr. Muster)",
  "- Gicht",
  "ED 03/2019",
  "2/19",
  "Raumforderung linke Seite 2 cm",
  "Z.n. Orchiektomie im Kreiskrankenhaus\nSeminom",
])("%j at the edge of each page stays in the body", async (line) => {
  const texts = [...column(line, { y: 60 }), ...column(LETTER), ...column(line, { y: 780 })];
  expect(textsOf(await read({ texts }, { texts }), "margin")).toEqual([]);
});

test("a bold tumor line belongs to the diagnoses, and a larger unknown heading ends them", async () => {
  const font = StandardFonts.HelveticaBold;
  const texts = [
    ...column(DIAGNOSES),
    ...column("Seminom links", { y: 270, font }),
    ...column("Soziales", { y: 300, font, size: 14 }),
    ...column("lebt allein", { y: 316 }),
  ];
  expect(textsOf(await read({ texts }), "diagnosis")).toEqual([`${DIAGNOSES}\n\nSeminom links`]);
});

test("the text of a form field is read", async () => {
  const reading = await read({
    texts: column("Diagnose:"),
    draw: (page) => {
      const field = page.doc.getForm().createTextField("diagnose");
      field.setText("Seminom links");
      field.addToPage(page, { x: 130, y: 636, width: 200, height: 18 });
    },
  });
  expect(textsOf(reading, "diagnosis")).toEqual([expect.stringMatching(/^Diagnose:\sSeminom links$/)]);
});

test("a letter from LibreOffice keeps its sidebar out of the diagnoses", async () => {
  const reading = await reader.read(
    { format: "pdf", bytes: await readFile("fixtures/letters/brief-01.pdf") },
    "brief-01.pdf",
  );
  expect(textsOf(reading, "diagnosis")).toEqual([expect.stringContaining("Urothelkarzinom")]);
  expect(textsOf(reading, "diagnosis")[0]).not.toContain("Tel.");
  expect(textsOf(reading, "margin").join()).toContain("Sekretariat");
});

test("wherever words stand, each is read once and lies in a line and a section", async () => {
  const word = fc.constantFrom(
    "Diagnosen:",
    "Seminom",
    "Tel.",
    "Dr.",
    "Seite 1",
    "03/2019",
    "Anamnese",
    "Adenokarzinom der linken Lunge",
  );
  const cell = fc.record({
    text: word,
    x: fc.constantFrom(30, 220, 410),
    row: fc.nat(55),
    size: fc.constantFrom(8, 11),
  });
  const page = fc.uniqueArray(cell, {
    minLength: 1,
    maxLength: 40,
    size: "max",
    selector: ({ x, row }) => `${x} ${row}`,
  });
  const sorted = (texts: string[]): string[] =>
    texts
      .join(" ")
      .split(/[\s·]+/)
      .filter(Boolean)
      .sort();
  await fc.assert(
    fc.asyncProperty(fc.array(page, { minLength: 1, maxLength: 2 }), async (pages) => {
      const reading = await read(
        ...pages.map((cells) => ({ texts: cells.map((text) => ({ ...text, y: 30 + 14 * text.row })) })),
      );
      const expected = sorted(pages.flat().map(({ text }) => text));
      for (const spans of [reading.lines, reading.sections]) {
        expect(sorted(spans.map(({ start, end }) => reading.text.slice(start, end)))).toEqual(expected);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

test.each([
  ["runs off the page", { x: 575 }],
  ["lies below the page", { y: 900 }],
])("a page on which a tumor's name %s is unread, unlike one with a printer's mark there", async (_, place) => {
  const withText = (text: string) => read({ texts: [...column(LETTER), { text, x: 70, y: 400, ...place }] });
  expect((await withText("Prostatakarzinom")).unreadPages).toEqual([1]);
  expect((await withText("Bogen 1 Vorderseite")).unreadPages).toEqual([]);
});

test("a line without a date does not join the dated entry above it, however close the date stands", async () => {
  const entries = "Arterielle Hypertonie\t2009\nProstatakarzinom\nGicht\t2011";
  const [names, dates] = [0, 1].map((cell) =>
    entries
      .split("\n")
      .map((line) => line.split("\t")[cell])
      .join("\n"),
  );
  expect(await textOf([...column(names), ...column(dates, { x: 200 })])).toBe(entries);
});
