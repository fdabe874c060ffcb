import { existsSync } from "node:fs";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { markWithdrawalsTold } from "../../src/index.js";
import { cliIn } from "../support/cli.js";
import { scratch } from "../support/scratch.js";
import { BREAST, OBDS_FILES, objections, PROSTATE, reviewed } from "./reviewed.js";

const place = scratch();
const { path, write, folder } = place;
const LETTERS = [
  { id: "a", patient: "00123", text: PROSTATE },
  { id: "b", patient: "4711", text: BREAST },
  { id: "c", patient: "4712", text: "Diagnosen:\nRektumkarzinom, ED 2018" },
  { id: "d", patient: "00123", text: "Diagnosen:\nProstatakarzinom, ED 2019" },
];
const HEADER = [
  "Patient",
  "Nachname",
  "Vornamen",
  "Geschlecht",
  "Geburtsdatum",
  "IKNR",
  "Meldebegründung",
  "Straße",
  "PLZ",
  "Ort",
];
const ids = ({ text }) => text.match(/(?:Tumor|Meldung)_ID="[^"]+"/g);

test("confirmed tumors make a valid file, one report a tumor, for every kind of insurance", async () => {
  const desk = await reviewed(place, LETTERS);
  for (const name of "acd") desk.close(name);
  desk.correct("b", { code: "C50.4", reportReason: "W" });
  const { text, written, lacking } = await desk.write("a.xml", OBDS_FILES);
  expect([written, lacking, objections(text)]).toEqual([3, [], ""]);
  const parts = ['"T">2019-03-15<', '"E">2021-05-12<', '"M">2018-07-01<', 'Patient_ID="00123"', "<T>2a</T>", "<pTNM"];
  const more = ["<Grading>2<", "<GradSekundaer>4<", "<GKV_Vers", "<PKV_Vers", "<Ersatzkode>", "<Meldebegruendung>W<"];
  for (const part of [...parts, ...more]) expect(text).toContain(part);
  expect(objections(text.replace("</T>", "</N>"))).not.toBe("");
});

test("what lacks a value is listed and left out, and no empty file is written", async () => {
  const desk = await reviewed(place, [
    ...LETTERS,
    { id: "e", text: PROSTATE },
    { id: "f", patient: "123", text: PROSTATE },
    { id: "g", text: " " },
    { id: "h", patient: "00123", text: "Diagnosen:\nProstatakarzinom, ED 08/2019" },
  ]);
  desk.correct("b", { code: "C50", side: null, firstDiagnosis: null, basis: null });
  for (const name of "aef") desk.close(name);
  const files = ["--sender", OBDS_FILES.sender, "--patients", OBDS_FILES.patients];
  const { code, stdout } = await cliIn(folder)("export", "--db", desk.db, "--out", "none.xml", ...files);
  expect([code, existsSync(path("none.xml"))]).toEqual([1, false]);
  expect(stdout).toContain("1 not yet confirmed");
  expect(stdout).toMatch(/a, d, h, .*verschiedene Diagnosedaten/);
  expect(stdout).toMatch(/b, .*Code fehlt; Diagnosedatum fehlt; Seitenlokalisation fehlt; Diagnosesicherung fehlt/);
  expect(stdout).toMatch(/e, C61: Patientennummer fehlt; Meldebegründung fehlt/);
  expect(stdout).toMatch(/f, .*Stammdaten fehlen/);
  expect(stdout).toMatch(/g: .*nicht vollständig gelesen/);
});

test("a correction keeps the ids, and a rejection is listed until it has been told", async () => {
  const desk = await reviewed(place, LETTERS.slice(1, 2));
  const changes = () => desk.write("a.xml", { ...OBDS_FILES, changed: true });
  desk.correct("b", { code: "C50.4" });
  const first = await changes();
  expect(await changes()).toMatchObject({ hasFile: false, leftOut: { unchanged: 1 } });
  desk.correct("b", { code: "D05.1", side: "R", firstDiagnosis: "2020", dateNote: "estimated" });
  const second = await changes();
  expect(ids(second)).toEqual(ids(first));
  expect(second.text).toContain('"V">2020-07-01<');
  desk.reject("b");
  expect((await changes()).withdrawn).toMatchObject([{ documents: ["b"], patient: "4711", code: "D05.1" }]);
  const [{ key }] = (await changes()).withdrawn;
  markWithdrawalsTold([key], desk);
  expect((await changes()).withdrawn).toEqual([]);
});

test("master data are read as people save them, and a doubtful value is never guessed", async () => {
  const desk = await reviewed(place, LETTERS.slice(0, 3));
  for (const name of "ac") desk.close(name);
  const born = { type: Date, value: new Date("1950-02-24"), format: "dd.mm.yyyy" };
  await writeExcelFile([
    ["Stammdaten Urologie"],
    [
      "Pat.-Nr.",
      "NAME",
      "Vorname",
      "Geschlecht",
      "Geb.-Datum",
      "IK",
      "Meldebegruendung",
      "PLZ",
      "Land",
      "Strasse",
      "Ort",
    ],
    ["00123", " O’Neil–Meier ", "Max", "männlich", born, "970.000.099,00", "i", 1234, "D", "Weg", "Ort"],
    ["4712", "Muster", "Max", "m", "24.02.50", 970000099, "I", 1234],
  ]).toFile(path("p.xlsx"));
  const { text, lacking } = await desk.write("a.xml", { ...OBDS_FILES, patients: path("p.xlsx") });
  expect(text).toMatch(/>O’Neil-Meier<.*"E">1950-02-24<.*<PLZ>01234</s);
  expect(lacking[0].problems.join()).toMatch(/Zeile 4: Geburtsdatum ist ungültig.*PLZ hat vier/);
  const patients = write("p.csv", "Patient;Nachname\n1;Muster\n");
  await expect(desk.write("a.xml", { ...OBDS_FILES, patients })).rejects.toThrow("no column Vornamen, Geschlecht");
});

test("whatever the names and wordings, each tumor is reported validly or listed", async () => {
  const names = Array.from({ length: 20 }, (_, index) => `<${index}&"'>`);
  const desk = await reviewed(
    place,
    names.map((id) => ({ id, patient: id, text: PROSTATE })),
  );
  const some = (...values) => fc.constantFrom(...values);
  const latin = fc.integer({ min: 0xa0, max: 0x2ff }).map((code) => String.fromCodePoint(code));
  const awkward = fc.string({
    unit: fc.oneof(latin, some(..."aßễ '-<&]>\n\u0000β–"), fc.string({ unit: "binary", maxLength: 1 })),
  });
  const name = fc.oneof(
    awkward,
    latin,
    some("Nguyễn", "d'Arc", "Mu\u0308ller", "x".repeat(255), "x".repeat(256), "true"),
  );
  const person = fc.record({
    name,
    born: some("1.1.1900", "31.12.1899", "1900", "02.1900", "19000228", "29.02.1900"),
    values: fc.record({
      label: fc.oneof(awkward, some("≥".repeat(900), "&amp; <![CDATA[")),
      firstDiagnosis: some("1900-03", "2019", "2019-03-12", String(new Date().getFullYear()), "2099"),
      tnm: some(null, "pTis", "cT1c cN+ cMx", "ypT0", "T2 N0", "pN1mi", "pT1(m)", "pN+", "<T>"),
      grading: some(null, "G3", "G2-3", "Gx"),
      gleason: some(null, "7", "4+5=9", "3+4=7a", "3+4=8", "11", "3+3"),
    }),
  });
  let reported = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(person, { minLength: 20, maxLength: 20 }), async (people) => {
      for (const [index, { values }] of people.entries()) desk.correct(names[index], values);
      const rows = people.map(({ name, born }, index) => [
        names[index],
        name,
        "Max",
        "M",
        born,
        "950000001",
        "I",
        "Weg",
        "01234",
        "Ort",
      ]);
      const patients = write(
        "many.csv",
        stringify([HEADER, ...rows], { bom: true, quoted: true }).replaceAll("\0", ""),
      );
      const { text, written, lacking } = await desk.write("a.xml", { ...OBDS_FILES, patients });
      expect([written + lacking.length, text ? objections(text) : ""]).toEqual([20, ""]);
      reported += written;
    }),
    { seed: 7, numRuns: 8, endOnFailure: true },
  );
  expect(reported).toBeGreaterThan(25);
});
