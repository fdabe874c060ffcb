import { readFileSync } from "node:fs";
import fc from "fast-check";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { parseClaml } from "../../src/imports/catalog/claml.js";
import { parseAlphaId } from "../../src/imports/catalog/lists.js";
import { extract, importCatalog, TumordokuError } from "../../src/index.js";
import { withDirectoryField } from "../documents/make-office.js";
import { cliIn } from "../support/cli.js";
import { reference, scratch } from "../support/scratch.js";
import { collect } from "../support/scripted-model.js";

const { folder, write, writeLines, newDb } = scratch();
const ALPHA =
  "1|I1|C64||||9|Quarzbach-Blastom\r\n0|I2|C50.9|||||Veraltet\r\n1|I3|A01.0|||||Fieber\r\n1|I4|D47.2+|G63.1*||||Zwölfer-Leiden\r\n";
const KODES = "3;N;X;02;C64;C67.-;C67;C67;Amtlich: Blase;;\r\n4;T;X;02;C64;C67.0;C67.0;C670;Amtlich: Dreieck;;\r\n";
const rubric = (kind, label) => `<Rubric kind="${kind}"><Label xml:lang="de">${label}</Label></Rubric>`;
const CLAML = `<?xml version="1.0"?><!DOCTYPE ClaML SYSTEM "ClaML.dtd"><ClaML version="2.0.0"><Title version="2031">T</Title>
<Modifier code="M"><SubClass code="0"/><SubClass code="1"/></Modifier>
<ModifierClass modifier="M" code="0">${rubric("preferred", "aktiv")}</ModifierClass>
<ModifierClass modifier="M" code="1">${rubric("preferred", "ruhend")}</ModifierClass>
<Class code="C91" kind="category"><SubClass code="C91.0"/><SubClass code="C91.1"/><ModifiedBy code="M"/>${rubric("preferred", "A &amp; B")}</Class>
<Class code="C91.0" kind="category"><SuperClass code="C91"/>${rubric("preferred", "kurz")}${rubric("preferredLong", "l&#228;nger <Term>so</Term> gut<Reference>C00</Reference>")}</Class>
<Class code="C91.1" kind="category"><SuperClass code="C91"/><ExcludeModifier code="M"/>${rubric("preferred", "allein")}</Class>
<Class code="A00" kind="category">${rubric("preferred", "fremd")}</Class></ClaML>`;

const rules = async (text, db) =>
  (await collect(extract(writeLines([{ text }]), { method: "rules", db })))[0].tumors[0];

test("ClaML gives long titles, and the codes that its modifiers make", async () => {
  const { entries } = await parseClaml(CLAML);
  expect(entries.map(({ code, title, terminal, year }) => [code, title, terminal, year])).toEqual([
    ["C91", "A & B", false, 2031],
    ["C91.0", "länger so gut", false, 2031],
    ["C91.00", "länger so gut: aktiv", true, 2031],
    ["C91.01", "länger so gut: ruhend", true, 2031],
    ["C91.1", "allein", true, 2031],
    ["A00", "fremd", true, 2031],
  ]);
});

test("ClaML gives the other chapters with their inclusions, and chains two modifiers", async () => {
  const modifier = (name: string, code: string, more = "") =>
    `<ModifierClass modifier="${name}" code="${code}">${more}${rubric("preferred", name + code)}</ModifierClass>`;
  const { entries } = await parseClaml(`<ClaML><Title version="2031"/>
<Modifier code="V"><SubClass code=".0"/><SubClass code=".9"/></Modifier>${modifier("V", ".0")}${modifier("V", ".9")}
<Modifier code="F"><SubClass code="0"/><SubClass code="1"/></Modifier>${modifier("F", "1")}
${modifier("F", "0", '<Meta name="excludeOnPrecedingModifier" value="V .0"/>')}
<Class code="E11" kind="category"><ModifiedBy code="V"/><ModifiedBy code="F"/>${rubric("preferred", "Zucker")}
${rubric("inclusion", "<Fragment>Harnruhr:</Fragment><Fragment>späte</Fragment>")}</Class></ClaML>`);
  expect(entries.filter((one) => one.terminal).map(({ code }) => code)).toEqual(["E11.01", "E11.90", "E11.91"]);
  expect(entries.slice(-2)).toMatchObject([{ title: "Zucker: V.9: F1" }, { code: "E11", text: "Harnruhr: späte" }]);
});

test("an imported wording changes the result of a letter that was read before", async () => {
  const db = newDb();
  expect((await rules("Quarzbach-Blastom", db)).icd10).not.toBe("C64");
  const { imported } = await importCatalog([write("alpha.TXT", Buffer.from(ALPHA, "latin1"))], { db });
  expect(imported).toMatchObject([{ format: "Alpha-ID", entries: 2, others: 1 }]);
  expect((await rules("Quarzbach-Blastom", db)).icd10).toBe("C64");
});

test("a ZIP gives the year's valid codes", async () => {
  const db = newDb();
  const zip = zipSync({
    "Dateien/syst_kodes.txt": Buffer.from(KODES),
    "Dateien/kapitel.txt": Buffer.from("02;Neubildungen"),
    "a.pdf": Buffer.from("%PDF-"),
  });
  expect((await importCatalog([write("icd10gm2030syst-meta.zip", zip)], { db })).imported).toMatchObject([
    { format: "syst_kodes", year: 2030 },
  ]);
  expect(await rules("Harnblasenkarzinom", db)).toMatchObject({ icd10: "C67", icd10Full: null });
});

test("a bad file is named with its cause, and the others are imported", async () => {
  const files = [
    write("cut.xml", CLAML.slice(0, 600)),
    write("cut.txt", `${ALPHA}1|I5|C`),
    write("other.txt", "Hallo"),
    write("good.xml", CLAML),
  ];
  const { code, stdout, stderr } = await cliIn(folder)("catalog", "import", ...files, "--db", newDb());
  expect(stderr).toMatch(/cut.xml is damaged.*\nLine 5 of .*cut.txt.*\n.*other.txt is no catalogue/);
  expect({ code, stdout }).toEqual({ code: 1, stdout: expect.stringMatching(/5 codes.*good.xml \(ClaML, 2031\)/) });
});

test("an oversized or damaged ZIP is refused, and so is ClaML that declares entities", async () => {
  const zip = zipSync({ "syst_kodes.txt": Buffer.from(KODES) });
  const declaring = CLAML.replace('SYSTEM "ClaML.dtd"', '[<!ENTITY a "allein">]').replace(">allein<", ">&a;<");
  const files = [
    write("huge.zip", withDirectoryField(zip, 24, 201 * 2 ** 20)),
    write("checksum.zip", withDirectoryField(zip, 16, 1)),
    write("entity.xml", declaring),
  ];
  expect((await importCatalog(files, { db: newDb() })).errors).toEqual([
    expect.stringContaining("huge.zip unpacks to far more"),
    expect.stringContaining("checksum.zip is damaged"),
    expect.stringContaining("entity.xml is damaged"),
  ]);
});

test("a damaged row is not taken for a title", async () => {
  const files = [
    write("titled.txt", `Kodes C00 bis D48;2030\n${KODES}`),
    write("first.txt", KODES.slice(2)),
    write("second.txt", KODES.replace("4;T;", "")),
  ];
  expect(await importCatalog(files, { db: newDb() })).toMatchObject({
    imported: [{ entries: 2 }],
    errors: [expect.stringMatching(/^Line 1 of .*first.txt is damaged/), expect.stringMatching(/^Line 2 /)],
  });
});

const official = reference("icd10");
test.skipIf(!official)("the official layouts are read", async () => {
  const names = ["excerpt-alpha-id.txt", "excerpt-syst_kodes-2026.txt", "excerpt-claml-2026.xml"];
  const { imported } = await importCatalog(
    names.map((name) => `${official}/${name}`),
    { db: newDb() },
  );
  expect(imported.map(({ entries }) => entries)).toEqual([2, 6, 4]);
  expect((await parseClaml(readFileSync(`${official}/${names[2]}`, "utf8"))).entries.at(-1)).toMatchObject({
    code: "C88.01",
    terminal: true,
  });
});

test("a damaged Alpha-ID file gives coded wordings or a clear error", () => {
  const property = fc.property(
    fc.nat(ALPHA.length),
    fc.nat(9),
    fc.constantFrom("", "|", '"', "\n", ";"),
    (at, cut, added) => {
      try {
        const parsed = parseAlphaId(
          ALPHA.replaceAll("\r", "").slice(0, at) + added + ALPHA.replaceAll("\r", "").slice(at + cut),
          "a.txt",
        );
        return (parsed?.entries ?? []).every(({ code }) => /^[A-Z]\d\d/.test(code));
      } catch (error) {
        return error instanceof TumordokuError;
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("any title survives ClaML", async () => {
  const property = fc.asyncProperty(fc.stringMatching(/^[a-zä<>&"]{1,12}$/), async (title) => {
    const escaped = title.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
    expect((await parseClaml(CLAML.replace("allein", () => escaped))).entries.at(-2).title).toBe(title);
  });
  await fc.assert(property, { seed: 1 });
});
