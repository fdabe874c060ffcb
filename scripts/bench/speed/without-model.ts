import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { median } from "d3-array";
import { packagePath } from "../../../dist/files/package.js";
import { SNIPPET_LENGTH } from "../../../dist/text/passages.js";
import { annotatedRows } from "../../fixtures/rows.js";
import { samplePdf } from "../sample-letters.js";

const [SNIPPETS, PAGES] = [50_000, 1000];

/** The seconds of a whole command, from its start to its end. */
function time(...args: string[]): number {
  const started = performance.now();
  execFileSync(process.execPath, [packagePath("dist/cli/main.js"), ...args], { stdio: "ignore" });
  return (performance.now() - started) / 1000;
}

export async function measureWithoutModel(folder: string): Promise<Record<string, number>> {
  const texts = annotatedRows("tuning")
    .map(({ text }) => text)
    .filter((text) => text.length <= SNIPPET_LENGTH);
  const [table, pdfs] = [join(folder, "snippets.jsonl"), join(folder, "pdfs")];
  // No two are the same, so that none is answered from the store.
  const row = (_: unknown, index: number) => JSON.stringify({ text: `${texts[index % texts.length]}\nNr. ${index}` });
  writeFileSync(table, Array.from({ length: SNIPPETS }, row).join("\n"));
  mkdirSync(pdfs);
  for (let index = 0; index < PAGES; index++) writeFileSync(join(pdfs, `${index}.pdf`), await samplePdf(index));
  const byRules = (input: string) => time("extract", input, "--method", "rules", "--json", "--db", `${input}.sqlite`);
  return {
    "rules, snippets a second": SNIPPETS / byRules(table),
    "rules, text PDF pages a second": PAGES / byRules(pdfs),
    "--help, ms": 1000 * (median(Array.from({ length: 11 }, () => time("--help"))) ?? Number.NaN),
  };
}
