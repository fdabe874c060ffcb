import { readFileSync } from "node:fs";
import fc from "fast-check";
import { zipSync } from "fflate";
import { afterAll, expect, test } from "vitest";
import { DocumentReader } from "../../src/documents/reader.js";
import { packagePath } from "../../src/files/package.js";
import { extract } from "../../src/index.js";
import { scratch } from "../support/scratch.js";
import { collect } from "../support/scripted-model.js";
import { escaped, makeDocx, makeXlsx, withDirectoryField } from "./make-office.js";

const { write, newDb } = scratch();
const reader = new DocumentReader({ maxUnpackedMb: 1 });
afterAll(() => reader.close());
const read = (bytes) => reader.read({ format: "docx", bytes }, "brief.docx");
const sample = (name) => readFileSync(new URL(name, import.meta.url));

const t = (text, style = "") => `<w:r><w:rPr>${style}</w:rPr><w:t>${escaped(text)}</w:t></w:r>`;
const r = (xml) => `<w:r>${xml}</w:r>`;
const p = (...runs) => `<w:p>${runs.map((run) => (run.startsWith("<") ? run : t(run))).join("")}</w:p>`;
const lines = (...texts) => texts.map((text) => p(text)).join("");
const table = (...rows) =>
  `<w:tbl>${rows.map((row) => `<w:tr>${row.map((cell) => `<w:tc>${cell}</w:tc>`).join("")}</w:tr>`).join("")}</w:tbl>`;
const field = (type) => r(`<w:fldChar w:fldCharType="${type}"/>`);
const box = (xml) => {
  const content = `<w:txbxContent>${xml}</w:txbxContent>`;
  return r(
    `<mc:AlternateContent><mc:Choice>${content}</mc:Choice><mc:Fallback>${content}</mc:Fallback></mc:AlternateContent>`,
  );
};
const picture = (cm) => p(r(`<wp:inline><wp:extent cx="${cm * 360000}" cy="${cm * 360000}"/><a:blip/></wp:inline>`));
const ABC = [p("A"), p("B"), p("C")];
const spanning = '<w:tcPr><w:gridSpan w:val="2"/></w:tcPr>';
const merged = (how) => `<w:tcPr><w:vMerge w:val="${how}"/></w:tcPr>`;
const [WHITE, RAISED] = ['<w:color w:val="FFFFFF"/>', '<w:vertAlign w:val="superscript"/>'];
const sections = ({ text, sections }) => sections.map(({ kind, start, end }) => [kind, text.slice(start, end)]);

test.each([
  ["breaks and tabs", p("A", r("<w:br/>"), "B", r("<w:tab/>"), "C") + p() + p("D"), "A\nB\tC\n\nD"],
  [
    "hyphens",
    p("Uro", r("<w:softHyphen/>"), "the\u00ADl Non", r("<w:noBreakHyphen/>"), "Hodgkin"),
    "Urothel Non-Hodgkin",
  ],
  ["umlauts over two runs", p("Leuka", "\u0308mie"), "Leukämie"],
  ["symbol fonts", p(r('<w:sym w:font="Symbol" w:char="F0B7"/><w:tab/>'), "\uF062-HCG"), "• β-HCG"],
  [
    "tracked changes",
    p(
      `<w:del>${r("<w:delText>kein </w:delText>")}</w:del>`,
      `<w:moveFrom>${t("X")}</w:moveFrom>`,
      `<w:ins>${t("Lipom")}</w:ins>`,
    ),
    "Lipom",
  ],
  ["a deleted paragraph end", p("<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>", "kein ") + p("Lipom"), "kein Lipom"],
  ["hidden text", p(t("Hier eintragen", "<w:vanish/>"), "Lipom"), "Lipom"],
  [
    "nested fields",
    p(
      field("begin"),
      r("<w:instrText>IF</w:instrText>"),
      field("begin"),
      field("separate"),
      "X",
      field("end"),
      field("separate"),
      "Lipom",
      field("end"),
    ),
    "Lipom",
  ],
  [
    "a form's list",
    p(
      r(
        '<w:fldChar w:fldCharType="begin"><w:ffData><w:ddList><w:result w:val="1"/><w:listEntry w:val="links"/><w:listEntry w:val="rechts"/></w:ddList></w:ffData></w:fldChar>',
      ),
      field("end"),
    ),
    "rechts",
  ],
  [
    "content controls",
    `<w:sdt><w:sdtContent>${p("A")}</w:sdtContent></w:sdt><w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>${p("B")}</w:sdtContent></w:sdt>`,
    "A",
  ],
  ["a text box", p("A", box(p("Lipom"))), "A\n\nLipom"],
  ["table rows", table([p("2019"), p(), p("Lipom")], [p("2020"), p("OP")]), "2019\t·\tLipom\n2020\tOP"],
  [
    "dates level with their events",
    table([lines("03/2019", "04/2020"), lines("Lipom", "OP")]),
    "03/2019\tLipom\n04/2020\tOP",
  ],
  ["a column that no row uses", table([p("2019"), p(), p("Lipom")]), "2019\tLipom"],
  ["a cell over two columns", table(ABC, [spanning + p("D"), p("E")]), "A\tB\tC\nD\t·\tE"],
  [
    "a cell over two rows",
    table([p("A"), merged("restart") + p("2020")], [p("B"), merged("continue") + p()]),
    "A\t2020\nB\t2020",
  ],
  [
    "a row that skips a column",
    table(ABC, [p("D"), p("E")]).replace("</w:tr><w:tr>", '$&<w:trPr><w:gridBefore w:val="1"/></w:trPr>'),
    "A\tB\tC\n·\tD\tE",
  ],
  [
    "struck-out text",
    p(t("V.a. ", "<w:strike/>"), "ED 201", t("7", "<w:dstrike/>"), t("9", '<w:strike w:val="0"/>')),
    "ED 2019",
  ],
  [
    "type in the colour of its ground",
    p(t("A", WHITE), t("B", `${WHITE}<w:shd w:fill="003366"/>`), t("C", '<w:highlight w:val="black"/>')),
    "B",
  ],
  [
    "footnote marks",
    p("ED 2019", t("1", RAISED), " 2020", t("a", RAISED), " pT1", t("a", RAISED)),
    "ED 2019¹ 2020 a pT1a",
  ],
  [
    "boxes from symbol fonts",
    p(t("þ", '<w:rFonts w:ascii="Wingdings"/>'), " A ", r('<w:sym w:font="Wingdings 2" w:char="F0A3"/>'), " B"),
    "☒ A □ B",
  ],
  [
    "a check box control with a sign of its own",
    p(
      `<w:sdt><w:sdtPr><w14:checkbox><w14:checked w14:val="1"/></w14:checkbox></w:sdtPr><w:sdtContent>${t("●")}</w:sdtContent></w:sdt>`,
      " A",
    ),
    "☒ A",
  ],
  ["columns of a layout", table([lines("A", "B"), lines("C", "D")]), "A\nB\n\nC\nD"],
  ["a table in a table", table([table([p("A"), p("B")], [p("C"), p("D")]) + p()]), "A\tB\nC\tD"],
])("the text is as Word shows it: %s", async (_, body, text) => {
  expect(await read(makeDocx(body))).toMatchObject({ text, unreadPages: [] });
});

test.each([
  ["a shape floats over it", p("Seminom", r("<wp:anchor><wp:wrapNone/></wp:anchor>")), {}, "text-obscured"],
  ["it is white on an unknown ground", p("A", box(p(t("Seminom", WHITE)))), {}, "text-obscured"],
  ["only a comment names it", p("A"), { comments: `<w:comment>${p("Seminom")}</w:comment>` }, "content-unread"],
])("a tumor brings a warning if %s", async (_, body, parts, warning) => {
  expect((await read(makeDocx(body, parts))).warnings).toEqual([warning]);
});

test("automatic lists get their bullets and numbers, also through a style", async () => {
  const level = (at, format, text) =>
    `<w:lvl w:ilvl="${at}"><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`;
  const numbering = `<w:abstractNum w:abstractNumId="0">${level(0, "decimal", "%1.")}${level(1, "lowerLetter", "%2)")}${level(2, "bullet", "\uF0A7")}</w:abstractNum>
    <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`;
  const styles = '<w:style w:styleId="L"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>';
  const item = (at) => p(`<w:pPr><w:pStyle w:val="L"/><w:numPr><w:ilvl w:val="${at}"/></w:numPr></w:pPr>`, "x");
  const { text } = await read(makeDocx([0, 1, 1, 2, 0, 1].map(item).join(""), { numbering, styles }));
  expect(text).toBe("1. x\na) x\nb) x\n▪ x\n2. x\na) x");
});

test("headings are found in a left column and by bold type", async () => {
  const body =
    table([p("Diagnosen"), lines("Seminom", "Lipom")]) + p(t("Familienanamnese", "<w:b/>"), " mit Darmkrebs");
  expect(sections(await read(makeDocx(body)))).toEqual([
    ["diagnosis", "Diagnosen\tSeminom\nLipom"],
    ["family-history", "Familienanamnese mit Darmkrebs"],
  ]);
});

test("sidebars, footnotes, headers and footers stand after the body", async () => {
  const body =
    p("Diagnosen:", box(lines("Sekretariat", "Tel. 1", "Fax 2"))) +
    p("Seminom", r('<w:footnoteReference w:id="2"/>')) +
    '<w:sectPr><w:headerReference r:id="header"/><w:footerReference r:id="footer"/></w:sectPr>';
  const footnotes = `<w:footnote w:id="1">${p("gelöscht")}</w:footnote><w:footnote w:id="2">${p("extern")}</w:footnote>`;
  expect(
    sections(await read(makeDocx(body, { footnotes, header: p("Brief vom 01.02.2024"), footer: p("Klinik") }))),
  ).toEqual([
    ["diagnosis", "Diagnosen:\nSeminom"],
    ...["Sekretariat\nTel. 1\nFax 2", "extern", "Brief vom 01.02.2024", "Klinik"].map((text) => ["margin", text]),
  ]);
});

test.each([
  ["a pasted scan", picture(15), [1]],
  [
    "a scan in the old notation",
    p(r('<v:shape style="width:450pt;height:600pt"><v:imagedata r:id="i"/></v:shape>')),
    [1],
  ],
  ["an inserted file", '<w:altChunk r:id="c"/>', [1]],
  ["an embedded object", p(r("<w:object><o:OLEObject/></w:object>")), [1]],
  ["a logo", picture(3), []],
])("beside text, %s is reported as unread unless it is small", async (_, xml, unreadPages) => {
  expect((await read(makeDocx(p("Siehe unten") + xml))).unreadPages).toEqual(unreadPages);
});

test("a tumor that stands only in a footnote or a header is found", async () => {
  const body = `${p("Diabetes", r('<w:footnoteReference w:id="2"/>'))}<w:headerReference r:id="header"/>`;
  const footnotes = `<w:footnote w:id="2">${p("Z.n. Mammakarzinom, ED 2004")}</w:footnote>`;
  const header = lines("Prostatakarzinom-Zentrum", "Diagnose: Magenkarzinom");
  const path = write("notes.docx", makeDocx(body, { footnotes, header }));
  const [{ tumors }] = await collect(extract(path, { method: "rules", db: newDb() }));
  expect(tumors.map(({ icd10 }) => icd10).sort()).toEqual(["C16", "C50"]);
});

const letter = makeDocx(lines("Diagnosen:", "Seminom, ED 4/16"));
const bomb = makeDocx(p("Seminom ".repeat(200_000)));
const compound = Buffer.from("d0cf11e0a1b11ae1", "hex");
test.each([
  ["is password-protected", Buffer.concat([compound, Buffer.from("EncryptedPackage", "utf16le")])],
  ["is an old Office file", compound],
  ["is an RTF file", Buffer.from("{\\rtf1 Seminom}")],
  ["is another kind", makeXlsx("")],
  ["is another kind", zipSync({ "a.txt": letter })],
  ["is damaged or cut off", letter.subarray(0, -30)],
  ["is damaged or cut off", withDirectoryField(letter, 16, 1)],
  ["is damaged or cut off", makeDocx("<w:p>Seminom")],
  ["is empty", Buffer.alloc(0)],
  ["is empty", makeDocx('<w:p/><w:sectPr><w:headerReference r:id="header"/></w:sectPr>', { header: p("Klinik") })],
  ["holds a picture", makeDocx(picture(15))],
  ["unpacks to more than 1 MB", bomb],
  ["unpacks to more than 1 MB", withDirectoryField(bomb, 24, 10)],
])("a file is refused because it %s (%#)", async (message, bytes) => {
  const error = await read(bytes).catch((caught) => caught);
  expect(error.message).toContain(`brief.docx ${message}`);
  expect(error.message).not.toContain("Seminom");
});

test("a file with a changed byte gives its whole text or a clear error", async () => {
  const changes = fc.sample(fc.tuple(fc.nat(letter.length - 1), fc.integer({ min: 1, max: 255 })), {
    seed: 1,
    numRuns: 200,
  });
  const outcomes = new Set<string>();
  for (const [at, bits] of changes) {
    const outcome = await read(Uint8Array.from(letter).with(at, letter[at] ^ bits)).catch((error) => error);
    outcomes.add(
      /^brief.docx (is damaged|is another kind|unpacks)/.test(outcome.message) ? "refused" : (outcome.text ?? outcome),
    );
  }
  // Both must occur: a changed file date does no harm, and a changed text must not pass.
  expect(outcomes).toEqual(new Set(["Diagnosen:\nSeminom, ED 4/16", "refused"]));
});

// Made from fixtures/letter-sources/brief-01.fodt with `soffice --convert-to docx`.
test("a letter from LibreOffice gives the same result as its PDF", async () => {
  const files = [write("a.DOCM", sample("brief-01.docx")), packagePath("fixtures/letters/brief-01.pdf")];
  const [docx, pdf] = (await collect(extract(files, { method: "rules", db: newDb() }))).map(({ warnings, tumors }) => ({
    warnings,
    tumors: tumors.map(({ icd10Full, firstDiagnosis }) => [icd10Full, firstDiagnosis]),
  }));
  expect(docx.tumors).toHaveLength(2);
  expect(docx).toEqual(pdf);
});
