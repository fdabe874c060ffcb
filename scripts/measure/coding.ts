// Measures the coder on Alpha-ID wordings and on titles from other ICD-10 chapters.
// A quarter of each file is held back by hash: only its totals are printed, so that nobody tunes on it.
import assert from "node:assert";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { buildCatalog, type Catalog } from "../../dist/oncology/catalog/catalog.js";
import { codeWording } from "../../dist/oncology/code-wording.js";
import { findMentions } from "../../dist/oncology/find-mentions.js";
import { isCategory, isPrimaryCategory } from "../../dist/oncology/icd10.js";
import { fitCatalogWeights } from "./fit-catalog-weights.js";

interface Row {
  id: string;
  text: string;
}

interface CodedRow extends Row {
  code: string;
  catalog?: Catalog;
}

const options = { failures: { type: "boolean" }, tuning: { type: "boolean" }, fit: { type: "boolean" } } as const;
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [alphaIdFile, titlesFile, ...extra] = positionals;
if (!alphaIdFile || !titlesFile || extra.length > 0) {
  console.error(
    "Usage: node dist-scripts/measure/coding.js ALPHA-ID.txt OTHER-CHAPTERS.tsv [--tuning] [--failures] [--fit]",
  );
  process.exit(2);
}

const rows = (path: string, separator: string) =>
  readFileSync(path, "utf8")
    .split(/\r?\n/)
    .filter(Boolean)
    .map((line) => line.split(separator));
const hashOf = ({ id }: Row) => createHash("sha256").update(id).digest();
const isHeldBack = (row: Row) => hashOf(row).readUInt8(0) < 64;
const share = (count: number, total: number) => `${((100 * count) / (total || 1)).toFixed(1)}% (${count}/${total})`;
const category = (code: string) => code.slice(0, 3);

function measureCodes(title: string, wordings: CodedRow[]) {
  const results = wordings.map((row) => ({ ...row, coding: codeWording(row.text, { catalog: row.catalog }) }));
  const isRight = ({ code, coding }: (typeof results)[number]) => coding?.icd10 === category(code);
  const sure = results.filter(({ coding }) => coding?.doubts.length === 0);
  const terminal = results.filter(({ coding }) => coding?.icd10Full);
  const terminalRight = terminal.filter(({ code, coding }) => coding?.icd10Full === code);
  console.log(`${title}: category ${share(results.filter(isRight).length, results.length)}`);
  console.log(`  where the coder has no doubt ${share(sure.filter(isRight).length, sure.length)}`);
  console.log(`  terminal code where one is given ${share(terminalRight.length, terminal.length)}`);
  return results.filter((result) => !isRight(result));
}

function measureFalseTumors(title: string, titles: Row[], catalog: Catalog): Row[] {
  const wrong = titles.filter(({ text }) =>
    findMentions(text, { catalog }).some(({ kind }) => kind === "entity" || kind === "tumor"),
  );
  console.log(`${title}: taken for a tumor ${share(wrong.length, titles.length)}`);
  const coded = titles.filter(({ text }) => codeWording(text, { catalog }));
  console.log(`  given a code when passed as a diagnosis ${share(coded.length, titles.length)}`);
  return wrong;
}

const chapter = rows(alphaIdFile, "|")
  .map((cells) => ({
    kind: "wording" as const,
    id: cells[1] ?? "",
    code: (cells[2] ?? "").replace(/[+*!]/g, ""),
    text: cells[7] ?? "",
  }))
  .filter(({ code }) => isCategory(category(code)));
const wordings = chapter.filter(({ code }) => isPrimaryCategory(category(code)));
const titles = rows(titlesFile, "\t")
  .slice(1)
  .map(([id = "", text = ""]) => ({ id, text }));
const tuning = <Each extends Row>(all: Each[]) => all.filter((row) => !isHeldBack(row));

const FOLDS = 10;
const foldOf = (row: Row) => hashOf(row).readUInt8(1) % FOLDS;
const catalog = buildCatalog(tuning(chapter));
const withoutFold = Array.from({ length: FOLDS }, (_, fold) =>
  buildCatalog(tuning(chapter).filter((row) => foldOf(row) !== fold)),
);
const folded = tuning(wordings).map((row) => {
  const catalog = withoutFold[foldOf(row)];
  assert(catalog);
  return { ...row, catalog };
});

if (values.fit) fitCatalogWeights(folded);
console.log(`Left out: ${chapter.length - wordings.length} wordings of C77-C79 and C97, which are never a primary.`);
const miscoded = measureCodes("Tuning wordings, no catalogue", tuning(wordings));
measureCodes("Tuning wordings, each tenth with the other nine as catalogue", folded);
const mistaken = measureFalseTumors("Tuning titles of other chapters", tuning(titles), catalog);
if (!values.tuning) {
  const heldBack = wordings.filter(isHeldBack);
  measureCodes("Held-back wordings, no catalogue", heldBack);
  measureCodes(
    "Held-back wordings, the rest as catalogue",
    heldBack.map((row) => ({ ...row, catalog })),
  );
  measureFalseTumors("Held-back titles of other chapters", titles.filter(isHeldBack), catalog);
}

if (values.failures) {
  for (const { code, text, coding } of miscoded) {
    console.log([code, `${coding?.icd10Full ?? "-"}${coding?.doubts.length ? "?" : ""}`, text].join("\t"));
  }
  for (const { id, text } of mistaken) console.log([id, "tumor", text].join("\t"));
}
