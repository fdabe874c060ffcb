import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { PDFDocument, PDFName, PDFOperator, type PDFPage, PDFString, StandardFonts } from "pdf-lib";
import { afterAll, expect, test } from "vitest";
import { DocumentReader } from "../../src/documents/reader.js";
import { column, makePdf } from "./make-pdf.js";

const reader = new DocumentReader();
afterAll(() => reader.close());

type Edit = (page: PDFPage, pdf: PDFDocument) => unknown;

/** A page with the heading `Diagnosen:`, then these operators. `/F` is Helvetica, and `/Z` ZapfDingbats. */
async function pdfOf(content: string, edit?: Edit) {
  const pdf = await PDFDocument.load(await makePdf({ texts: column("Diagnosen:", { y: 128 }) }));
  const page = pdf.getPage(0);
  for (const [name, BaseFont] of Object.entries({ F: "Helvetica", Z: "ZapfDingbats" })) {
    const font = pdf.context.obj({ Type: "Font", Subtype: "Type1", BaseFont });
    page.node.setFontDictionary(PDFName.of(name), pdf.context.register(font));
  }
  page.pushOperators(PDFOperator.of(content as never));
  await edit?.(page, pdf);
  return { format: "pdf", bytes: await pdf.save() } as const;
}
async function seen(content: string, edit?: Edit) {
  const { text, warnings = [], unreadPages } = await reader.read(await pdfOf(content, edit), "brief.pdf");
  expect(unreadPages).toEqual([]);
  return { text: text.replace(/^Diagnosen:\s+/, ""), warnings };
}
const at = (x: number, y: number, text: string, state = "") => `q BT /F 11 Tf ${state} ${x} ${y} Td (${text}) Tj ET Q `;
const annotation =
  (entries: object): Edit =>
  (page, { context }) =>
    page.node.addAnnot(context.register(context.obj({ Type: "Annot", Rect: [70, 683, 115, 696], ...entries })));
const [FIRST, SECOND] = [at(70, 700, "Lipom"), at(70, 686, "Seminom")];
const BOTH = FIRST + SECOND;

test.each<[string, string, Edit?]>([
  ["under a white area", `${BOTH} 1 g 68 683 100 13 re f`],
  ["under a black bar", `${BOTH} 68 683 100 13 re f`],
  ["under a thick white line", `${BOTH} 1 G 12 w 68 690 m 200 690 l S`],
  ["in white", FIRST + at(70, 686, "Seminom", "1 g")],
  ["in black on black", `68 683 100 13 re f ${BOTH}`],
  ["invisible, with no picture under it", FIRST + at(70, 686, "Seminom", "3 Tr")],
  ["outside its clip", `60 697 200 14 re W n ${BOTH}`],
  ["outside a clip that is no rectangle", `60 697 m 300 697 l 300 600 l 310 600 l 310 712 l 60 712 l h W n ${BOTH}`],
  ["struck by a line", `${BOTH} 70 689 m 115 689 l S`],
  ["struck by a thin area", `${BOTH} 70 689 45 0.6 re f`],
  [
    "struck by an annotation",
    BOTH,
    annotation({ Subtype: "StrikeOut", QuadPoints: [70, 696, 115, 696, 70, 683, 115, 683] }),
  ],
  [
    "under an annotation",
    BOTH,
    annotation({ Subtype: "Square", IC: [1, 1, 1], C: [1, 1, 1], Rect: [60, 681, 130, 697] }),
  ],
  [
    "in a layer that is switched off",
    `${FIRST} /OC /L BDC ${SECOND} EMC`,
    (page, { context, catalog }) => {
      const L = context.register(context.obj({ Type: "OCG", Name: PDFString.of("Entwurf") }));
      catalog.set(PDFName.of("OCProperties"), context.obj({ OCGs: [L], D: { OFF: [L] } }));
      page.node.Resources()?.set(PDFName.of("Properties"), context.obj({ L }));
    },
  ],
])("text %s is not on the page", async (_, content, edit) => {
  expect(await seen(content, edit)).toEqual({ text: "Lipom", warnings: [] });
});

test.each<[string, string, Edit?]>([
  ["underlined", `${BOTH} 70 684.5 m 115 684.5 l S`],
  ["made bold by a second print", BOTH + at(70.4, 686, "Seminom")],
  [
    "printed in two tiles",
    `q 0 0 88 842 re W n ${at(70, 700, "Lipo") + at(70, 686, "Sem")} Q q 88 0 500 842 re W n ${at(84.67, 700, "om") + at(83.45, 686, "minom")} Q`,
  ],
  ["white on a dark ground", `${FIRST} 68 683 100 13 re f ${at(70, 686, "Seminom", "1 g")}`],
  ["in a frame that is filled after it", `${BOTH} 60 670 200 60 re 61 671 198 58 re f*`],
  [
    "highlighted",
    BOTH,
    annotation({ Subtype: "Highlight", C: [1, 1, 0], QuadPoints: [70, 696, 115, 696, 70, 683, 115, 683] }),
  ],
  ["written over a covered word", `${FIRST + at(70, 686, "Melanom")} q 1 g 68 683 100 13 re f Q ${SECOND}`],
])("text that is %s stays", async (_, content, edit) => {
  expect(await seen(content, edit)).toEqual({ text: "Lipom\nSeminom", warnings: [] });
});

test.each<[string, string, Edit?]>([
  ["crossed by a slanting line", `${BOTH} 68 684 m 118 695 l S`],
  ["on a rule that runs far beyond it", `${BOTH} 20 689 m 500 689 l S`],
  ["cut off by its cell", `60 680 30 40 re W n ${SECOND}`],
  ["typed over", BOTH + at(70, 686, "XXXXXX")],
  ["marked for redaction", BOTH, annotation({ Subtype: "Redact" })],
  ["in the balloon of a tracked deletion", FIRST + at(400, 700, "Deleted: Seminom")],
])("a tumor that is %s is kept, with a warning", async (_, content, edit) => {
  expect(await seen(content, edit)).toEqual({ text: expect.stringContaining("Seminom"), warnings: ["text-obscured"] });
});

test.each([
  ["a struck digit", `${at(70, 700, "ED 20179")} 106.7 703 m 112.8 703 l S`, "ED 2019"],
  ["letter spacing", at(70, 700, "Seminom, ED 08/2022", "3 Tc"), "Seminom, ED 08/2022"],
  ["a footnote mark", "BT /F 11 Tf 70 700 Td (ED 03/2019) Tj /F 7 Tf 4 Ts (1) Tj ET", "ED 03/2019¹"],
])("a date survives %s", async (_, content, text) => {
  expect((await seen(content)).text).toBe(text);
});

const OPTIONS = at(86, 700, "Lipom") + at(86, 686, "Seminom");
const BOXES = "70 699 9 9 re S 70 685 9 9 re S ";
test.each([
  ["two lines", "70 699 m 79 708 l 70 708 m 79 699 l S"],
  ["a typed X", at(71, 700, "X")],
  ["a dingbat", "BT /Z 9 Tf 71 700 Td (4) Tj ET"],
])("a drawn box is ticked by %s", async (_, mark) => {
  expect((await seen(BOXES + OPTIONS + mark)).text).toBe("☒ Lipom\n□ Seminom");
});

test.each<[string, (y: number) => string]>([
  [
    "four lines",
    (y) => `70 ${y} m 79 ${y} l S 70 ${y + 9} m 79 ${y + 9} l S 70 ${y} m 70 ${y + 9} l S 79 ${y} m 79 ${y + 9} l S `,
  ],
  ["four thin areas", (y) => `70 ${y} 9.5 .5 re f 70 ${y + 9} 9.5 .5 re f 70 ${y} .5 9.5 re f 79 ${y} .5 9.5 re f `],
  ["a dingbat", (y) => `BT /Z 11 Tf 70 ${y + 1} Td (o) Tj ET `],
])("a box may be drawn as %s", async (_, box) => {
  expect((await seen(box(699) + box(685) + OPTIONS + at(71, 700, "X"))).text).toMatch(/^☒ Lipom\n[□❏] Seminom$/);
});

test("a box that stands above the baseline does not strike itself out", async () => {
  expect((await seen(`70 702 9 9 re S ${at(86, 700, "Lipom")}`)).text).toBe("□ Lipom");
});

test("a form's check boxes and radio buttons give their state", async () => {
  const place = (y: number) => ({ x: 70, y, width: 9, height: 9 });
  const boxes = await seen(OPTIONS, (page, pdf) => {
    for (const y of [699, 685]) pdf.getForm().createCheckBox(`box${y}`).addToPage(page, place(y));
    pdf.getForm().getCheckBox("box685").check();
  });
  const buttons = await seen(OPTIONS, (page, pdf) => {
    const buttons = pdf.getForm().createRadioGroup("tumor");
    for (const y of [699, 685]) buttons.addOptionToPage(`option${y}`, page, place(y));
    buttons.select("option685");
  });
  expect([boxes.text, buttons.text]).toEqual(["☐ Lipom\n☒ Seminom", "☐ Lipom\n☒ Seminom"]);
});

test("a list gives only its chosen entry, and a narrow field its whole value", async () => {
  const reading = await seen("", (page, pdf) => {
    const list = pdf.getForm().createOptionList("list");
    list.setOptions(["Melanom", "Lipom"]);
    list.select("Lipom");
    list.addToPage(page, { x: 70, y: 660, width: 100, height: 40 });
    const field = pdf.getForm().createTextField("text");
    field.setText("Seminom links, ED 03/2019");
    field.addToPage(page, { x: 70, y: 630, width: 40, height: 14 });
    field.setFontSize(11);
  });
  expect(reading).toEqual({ text: "Lipom\n\nSeminom links, ED 03/2019", warnings: [] });
});

const row = (y: number, ...cells: string[]) => cells.map((cell, index) => at(70 + 150 * index, y, cell)).join("");
const HEADING = row(700, "Diagnose", "Erstdiagnose", "OP");

test("an empty cell keeps its place", async () => {
  expect((await seen(HEADING + row(686, "Seminom", "", "09/2021"))).text).toMatch(/\nSeminom\t·\t09\/2021$/);
  expect((await seen(HEADING + row(686, "", "", "09/2021"))).text).toMatch(/\n·\t·\t09\/2021$/);
  expect((await seen(row(700, "", "ja", "nein") + row(686, "Seminom", "", "X"))).text).toMatch(/\nSeminom\t·\tX$/);
});

test("a border parts two cells that stand close together", async () => {
  expect((await seen(`${FIRST + at(106, 700, "2019")} 103 696 m 103 711 l S`)).text).toBe("Lipom\t2019");
});

test("a date in a cell over two ruled rows stands in both, with its footnote mark", async () => {
  const rules = "65 696 m 500 696 l 65 682 m 215 682 l 65 668 m 500 668 l 65 696 m 65 668 l 215 696 m 215 668 l S";
  const { text } = await seen(
    `${HEADING + row(686, "Seminom") + at(220, 679, "05/2020) Tj /F 7 Tf 4 Ts (1") + row(672, "Lipom")} ${rules}`,
  );
  expect(text).toMatch(/\nSeminom\t05\/2020¹\nLipom\t05\/2020¹$/);
});

test("an underline does not make a table's row, so the letter's date is not repeated", async () => {
  const rules = "65 730 m 500 730 l 70 698 m 110 698 l 65 600 m 500 600 l S";
  expect((await seen(`${BOTH + at(400, 714, "14.05.2024")} ${rules}`)).text).toBe("14.05.2024\nLipom\nSeminom");
});

test("a glyph without a character is read from the page's picture", async () => {
  const helvetica = (await PDFDocument.create()).embedStandardFont(StandardFonts.Helvetica);
  const file = createRequire(import.meta.url).resolve("pdfjs-dist/standard_fonts/LiberationSans-Regular.ttf");
  const { text } = await seen("BT /L 11 Tf 70 700 Td (Neurofibrom der linken Schulter) Tj ET", (page, { context }) => {
    const stream = (content: string | Buffer) => context.register(context.stream(content));
    const font = context.obj({
      ...{
        Type: "Font",
        Subtype: "TrueType",
        BaseFont: "Sans",
        Encoding: "WinAnsiEncoding",
        FirstChar: 32,
        LastChar: 126,
      },
      Widths: Array.from({ length: 95 }, (_, at) => helvetica.widthOfTextAtSize(String.fromCharCode(32 + at), 1000)),
      FontDescriptor: { Type: "FontDescriptor", FontName: "Sans", Flags: 32, FontFile2: stream(readFileSync(file)) },
      ToUnicode: stream("1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfchar <66> <fffd> endbfchar"),
    });
    page.node.setFontDictionary(PDFName.of("L"), context.register(font));
  });
  expect(text).toBe("Neurofibrom der linken Schulter");
});

test("check boxes are found in a scan", async () => {
  const page = await pdfOf(
    `${BOXES + at(86, 700, "Lipom der Schulter") + at(86, 686, "Seminom links")} 70 699 m 79 708 l 70 708 m 79 699 l S`,
  );
  const { text } = await reader.read({ format: "image", bytes: await reader.renderPage(page, 1, "") }, "scan.png");
  expect(text).toMatch(/☒ Lipom der Schulter\n□ Seminom links/);
});

const attached: Edit = (_, pdf) => pdf.attach(Buffer.from("Seminom"), "brief.txt");

test.each<[string, Edit]>([
  ["an attached file", attached],
  ["a note that names a tumor", annotation({ Subtype: "Text", Contents: PDFString.of("richtig: Seminom") })],
])("%s is reported as unread", async (_, edit) => {
  expect((await seen(FIRST, edit)).warnings).toEqual(["content-unread"]);
});

test.each<[string, Edit]>([
  [
    "is a PDF portfolio",
    (page, pdf) => {
      pdf.catalog.set(PDFName.of("Collection"), pdf.context.obj({ View: "D" }));
      return attached(page, pdf);
    },
  ],
  [
    "is an XFA form",
    (_, { catalog, context }) =>
      catalog.set(PDFName.of("AcroForm"), context.obj({ Fields: [], XFA: context.register(context.stream("<xdp/>")) })),
  ],
])("a file that %s is refused by its kind", async (kind, edit) => {
  await expect(seen(FIRST, edit)).rejects.toThrow(`brief.pdf ${kind}`);
});
