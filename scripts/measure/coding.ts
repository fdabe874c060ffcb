// Measures coding as users run it: `extract` with the rules on a table of wordings, without a catalogue and with one.
// A quarter of each file is held back by hash: only its totals are printed, so that nobody tunes on it.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type DocumentResult, extract, importCatalog } from "../../dist/index.js";
import { isPrimaryCategory } from "../../dist/oncology/icd10.js";
import { foldOf, isHeldBack, type Row, readAlphaId, readTitles } from "./alpha-id.js";
import { fitCatalogWeights } from "./fit-catalog-weights.js";

type Coded = Row & { result: DocumentResult };

const options = { failures: { type: "boolean" }, tuning: { type: "boolean" }, fit: { type: "boolean" } } as const;
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [alphaIdFile, titlesFile, ...extra] = positionals;
if (!alphaIdFile || !titlesFile || extra.length > 0 || (values.failures && !values.tuning)) {
  console.error(
    "Usage: node dist-scripts/measure/coding.js ALPHA-ID.txt OTHER-CHAPTERS.tsv [--tuning [--failures] | --fit]",
  );
  process.exit(2);
}

/** In a database of its own, into which the rows of `catalog` are imported first. */
async function extractAll(rows: Row[], catalog: Row[]): Promise<Coded[]> {
  const folder = mkdtempSync(join(tmpdir(), "tumordoku-coding-"));
  const written = (name: string, lines: string[]): string => {
    writeFileSync(join(folder, name), `${lines.join("\n")}\n`);
    return join(folder, name);
  };
  try {
    const db = join(folder, "coding.sqlite");
    if (catalog.length > 0) {
      const lines = catalog.map(({ line }) => line);
      const { errors } = await importCatalog([written("alpha-id.txt", lines)], { db });
      if (errors.length > 0) throw new Error(errors.join("\n"));
    }
    const cells = rows.map(({ text }, index) => `${index};"${text.replaceAll('"', '""')}"`);
    const coded: Coded[] = [];
    for await (const result of extract(written("wordings.csv", ["id;text", ...cells]), { method: "rules", db })) {
      coded.push({ ...(rows[coded.length] as Row), result });
    }
    return coded;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function printShare(name: string, rows: Coded[], test: (row: Coded) => boolean): void {
  const count = rows.filter(test).length;
  console.log(`  ${name}: ${((100 * count) / (rows.length || 1)).toFixed(1)}% (${count}/${rows.length})`);
}

function printFailures(rows: Coded[]): void {
  if (!values.failures) return;
  for (const { code, text, result } of rows) {
    const found = result.tumors.map(({ icd10 }) => icd10).join("+") || "-";
    console.log([code, found + (result.needsReview ? "?" : ""), text].join("\t"));
  }
}

/** A tumor is reported, and every one that is has the wording's category. */
function isRight({ code, result: { tumors } }: Coded): boolean {
  return tumors.length > 0 && tumors.every(({ icd10 }) => icd10 === code.slice(0, 3));
}

async function measure(title: string, wordings: Row[], titles: Row[], catalog: Row[]): Promise<void> {
  const primaries = wordings.filter(({ code }) => isPrimaryCategory(code.slice(0, 3)));
  const all = await extractAll([...primaries, ...titles], catalog);
  const [coded, others] = [all.slice(0, primaries.length), all.slice(primaries.length)];
  const hasTumor = ({ result }: Coded): boolean => result.tumors.length > 0;
  console.log(title);
  printShare("category right", coded, isRight);
  printShare("terminal code right", coded, (row) => isRight(row) && row.result.tumors[0]?.icd10Full === row.code);
  printShare("unflagged", coded, ({ result }) => !result.needsReview);
  printShare("wrong and unflagged", coded, (row) => !isRight(row) && !row.result.needsReview);
  printShare("titles of other chapters taken for a tumor", others, hasTumor);
  printFailures([...coded.filter((row) => !isRight(row)), ...others.filter(hasTumor)]);
}

const [chapter, titles] = [readAlphaId(alphaIdFile), readTitles(titlesFile)];
const tuning = (rows: Row[]): Row[] => rows.filter((row) => !isHeldBack(row));

if (values.fit) fitCatalogWeights(tuning(chapter));
else if (values.tuning) {
  const isAsked = (row: Row): boolean => foldOf(row, 4) === 0;
  const [asked, rest] = [tuning(chapter).filter(isAsked), tuning(chapter).filter((row) => !isAsked(row))];
  await measure("Tuning rows, no catalogue", tuning(chapter), tuning(titles), []);
  await measure("A quarter of the tuning rows, the others imported", asked, tuning(titles).filter(isAsked), rest);
} else {
  const [wordings, others] = [chapter.filter(isHeldBack), titles.filter(isHeldBack)];
  await measure("Held-back rows, no catalogue", wordings, others, []);
  await measure("Held-back rows, the tuning rows imported", wordings, others, tuning(chapter));
}
