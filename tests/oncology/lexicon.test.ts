import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../src/files/package.js";
import { categoryTitle } from "../../src/oncology/category-title.js";
import { codeWording } from "../../src/oncology/code-wording.js";
import { compose, withRemission } from "../../src/oncology/coding/compose.js";
import { CATEGORIES } from "../../src/oncology/icd10.js";
import { BEHAVIOURS } from "../../src/oncology/lexicon/senses.js";
import { code } from "../../src/oncology/lexicon/table.js";
import { defaultLexicon, lexiconWithout } from "../../src/oncology/lexicon.js";
import { cell, choice, list, readTable } from "../../src/text/word-list.js";

const CHAPTER = packagePath("../shared/icd10/icd10gm-chapter2.tsv");

const column = (table: string, index: number): string[] =>
  readTable(`lexicon/${table}`).flatMap((row) => list(row, index).map((item) => item.replace("?", "")));

test("every category has a title", () => {
  expect(CATEGORIES.filter((category) => categoryTitle(category) === category)).toEqual([]);
  expect(categoryTitle("C34.1")).toContain("Lunge");
});

test("every listed entity is found under its own name", () => {
  expect(column("entities", 0).filter((term) => codeWording(term) === null)).toEqual([]);
});

test("every listed organ is found as the site of a tumor", () => {
  const lost = readTable("lexicon/organs").flatMap((row) =>
    list(row, 0).filter(
      (term) => !codeWording(`Tumor des ${term.replace("!", "")}`)?.doubts.every((doubt) => doubt !== "site-unknown"),
    ),
  );
  // This one is a mention of its own.
  expect(lost).toEqual(["Tumornephrektomie"]);
});

test("every abbreviation stands for a wording that the lexicon knows", () => {
  const meanings = readTable("lexicon/abbreviations").map((row) => cell(row, 1).replace("?", ""));
  const tumors = meanings.filter((meaning) => /om\b|ämie|tumor/i.test(meaning));
  expect(tumors.filter((meaning) => codeWording(meaning) === null)).toEqual([]);
});

test("every code that the lists can compose is a terminal code", ({ skip }) => {
  skip(!existsSync(CHAPTER), `${CHAPTER} is absent`);
  const rows = readFileSync(CHAPTER, "utf8")
    .split("\n")
    .map((line) => line.split("\t"));
  const terminal = new Set(rows.flatMap(([listed, , isTerminal]) => (isTerminal === "yes" ? [listed] : [])));
  const lexicon = defaultLexicon();
  const isFixed = (table: string, tissue: number): string[] =>
    readTable(`lexicon/${table}`).flatMap((row) =>
      cell(row, tissue) === "fixed" ? [cell(row, tissue + 1).replace("?", "")] : [],
    );
  const soft = column("regions", 3).filter((site) => site.startsWith("C49"));
  const sites = new Set([
    ...["organs", "subsites", "site-hints"].flatMap((table) => column(table, 1)),
    ...[1, 2, 3, 4].flatMap((index) => column("regions", index)),
    ...soft.map((site) => site.replace("C49", "C47")),
    "C80.9",
  ]);
  const composed = [...sites].flatMap((site) =>
    ["", ...lexicon.overrides.keys()].flatMap((group) =>
      BEHAVIOURS.map((behaviour) => compose(site, behaviour, group, lexicon)),
    ),
  );
  const fixed = [...isFixed("entities", 2), ...column("variants", 4).filter((listed) => listed !== "C80")];
  const all = new Set([...composed, ...fixed.map((listed) => withRemission(listed, ""))]);
  expect([...all].filter((listed) => !terminal.has(listed))).toEqual([]);
});

test("a dropped term is unknown to that lexicon alone", () => {
  const lexicon = lexiconWithout((term) => term === "Basaliom" || term === "CLL");
  expect(["Basaliom", "CLL"].map((wording) => codeWording(wording, { lexicon }))).toEqual([null, null]);
  expect(codeWording("Basaliom")?.icd10).toBe("C44");
});

test("a wrong cell is reported with its file and line", () => {
  const row = { where: "data/lexicon/entities.tsv:7", cells: ["Lipom", "harmless", "17.9"] };
  expect(() => choice(row, 1, BEHAVIOURS)).toThrow(/entities.tsv:7: column 2 .* Write one of: malignant/);
  expect(() => code(row, 2)).toThrow(/entities.tsv:7: column 3/);
});
