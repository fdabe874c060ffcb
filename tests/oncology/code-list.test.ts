import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { buildCatalog } from "../../src/oncology/catalog/catalog.js";
import { codeList } from "../../src/oncology/code-list.js";
import { reference } from "../support/scratch.js";

const list = codeList(undefined);
const found = (query, from = list) => from.search(query, 2000).map(({ code }) => code);

test.each([
  ["c501", "C50.1"],
  ["C50.1", "C50.1"],
  ["c 50", "C50.0"],
  ["nsclc", "C34.9"],
  ["Mamma-Ca oben außen", "C50.4"],
  ["Coecum", "C18.0"],
  ["prost", "C61"],
  ["blase", "C67.9"],
  ["gliobl", "C71.9"],
  ["CLL", "C91.10"],
])("%s finds %s first", (query, code) => {
  expect(found(query)[0]).toBe(code);
});

test("only a primary's terminal codes are offered", () => {
  for (const query of ["C77", "C78.7", "C79", "C94.8", "C95.8", "C97", "", "???"]) expect(found(query)).toEqual([]);
  expect(found("Lebermetastasen").join()).not.toMatch(/C7[789]/);
  expect(["C67", "C91.1", "C61.9", "C61"].map(list.isTerminal)).toEqual([false, false, false, true]);
  expect([list.find("C67")?.terminal, list.find("D99.9")]).toEqual([false, undefined]);
});

test("a catalogue brings its codes, titles and wordings", () => {
  const own = codeList(
    buildCatalog([
      { kind: "code", code: "C61", title: "Eigener Titel", terminal: false, year: 2030 },
      { kind: "code", code: "C61.1", title: "Neuer Code", terminal: true, year: 2030 },
      { kind: "code", code: "C78.7", title: "Neuer Code", terminal: true, year: 2030 },
      { kind: "wording", code: "C20", text: "Morbus Quendolin" },
    ]),
  );
  expect([own.year, own.find("C61")?.title, own.isTerminal("C61")]).toEqual([2030, "Eigener Titel", false]);
  expect([found("neuer code", own), found("quendol", own)]).toEqual([["C61.1"], ["C20"]]);
});

const official = reference("icd10/icd10gm-chapter2.tsv");
test.skipIf(!official)("the shipped codes are those of ICD-10-GM", () => {
  const rows = readFileSync(official, "utf8")
    .split("\n")
    .map((line) => line.split("\t"));
  const primary = rows.filter(([code, , terminal]) => terminal === "yes" && !/^C(7[789]|9[45]\.8|97)/.test(code));
  expect([...found("C"), ...found("D")]).toEqual(primary.map(([code]) => code));
});
