import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { median } from "d3-array";
import { packagePath } from "../../dist/files/package.js";
import { SNIPPET_LENGTH } from "../../dist/text/passages.js";
import { samplePdf } from "../sample-letters.js";

const [SNIPPETS, PAGES] = [50_000, 1000];

/**
 * The seconds of a whole command, from its start to its end.
 * @param {string[]} args
 */
function time(...args) {
  const started = performance.now();
  execFileSync(process.execPath, [packagePath("dist/cli/main.js"), ...args], { stdio: "ignore" });
  return (performance.now() - started) / 1000;
}

/** @param {string} folder */
export async function measureWithoutModel(folder) {
  const texts = readFileSync(packagePath("fixtures/tuning.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).text)
    .filter((text) => text.length <= SNIPPET_LENGTH);
  const [table, pdfs] = [join(folder, "snippets.jsonl"), join(folder, "pdfs")];
  // No two are the same, so that none is answered from the store.
  const row = (_, index) => JSON.stringify({ text: `${texts[index % texts.length]}\nNr. ${index}` });
  writeFileSync(table, Array.from({ length: SNIPPETS }, row).join("\n"));
  mkdirSync(pdfs);
  for (let index = 0; index < PAGES; index++) writeFileSync(join(pdfs, `${index}.pdf`), await samplePdf(index));
  const byRules = (input) => time("extract", input, "--method", "rules", "--json", "--db", `${input}.sqlite`);
  return {
    "rules, snippets a second": SNIPPETS / byRules(table),
    "rules, text PDF pages a second": PAGES / byRules(pdfs),
    "--help, ms": 1000 * median(Array.from({ length: 11 }, () => time("--help"))),
  };
}
