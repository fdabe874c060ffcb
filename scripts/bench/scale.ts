// Runs `extract --method rules --out` over folders of growing size, and prints its time and peak memory. Linux only.
// With --table, the letters are the rows of one CSV file. --cores pins the command to so many cores.
// Usage: node dist-scripts/bench/scale.js [--table] [--cores N] [COUNT...]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { stringify } from "csv-stringify/sync";
import { listRuns } from "../../dist/index.js";
import { inScratchFolder } from "../scratch-folder.js";
import { tumordokuCommand } from "./pinned.js";
import { residentMb } from "./resources.js";
import { sampleLetter, samplePdf } from "./sample-letters.js";

const PDF_EVERY = 4;
const { values, positionals } = parseArgs({
  options: { table: { type: "boolean" }, cores: { type: "string" } },
  allowPositionals: true,
});

async function measure(count: number, folder: string) {
  const [letters, db, out] = [join(folder, "letters"), join(folder, "db.sqlite"), join(folder, "out.csv")];
  mkdirSync(letters);
  const addRow = (...cells: string[]): void => appendFileSync(join(letters, "letters.csv"), stringify([cells]));
  if (values.table) addRow("id", "text");
  for (let index = 0; index < count; index++) {
    if (values.table) addRow(`brief-${index}`, sampleLetter(index));
    else if (index % PDF_EVERY === 0) writeFileSync(join(letters, `${index}.pdf`), await samplePdf(index));
    else writeFileSync(join(letters, `${index}.txt`), sampleLetter(index));
  }
  const args = ["extract", letters, "--method", "rules", "--db", db, "--out", out];
  const started = performance.now();
  const child = spawn(...tumordokuCommand(args, values.cores ? Number(values.cores) : undefined), { stdio: "ignore" });
  let peak = 0;
  const sampler = setInterval(() => {
    if (child.pid) peak = Math.max(peak, residentMb(child.pid));
  }, 100);
  await once(child, "exit");
  clearInterval(sampler);
  const seconds = (performance.now() - started) / 1000;
  const [run] = listRuns({ db });
  if (!run) throw new Error(`\`extract\` ended with code ${child.exitCode} before it read a letter.`);
  return {
    letters: run.documents,
    failed: run.failed,
    seconds: Number(seconds.toFixed(1)),
    "ms a letter": Number(((1000 * seconds) / count).toFixed(1)),
    "peak MB": Math.round(peak),
    "database MB": Math.round(statSync(db).size / 2 ** 20),
  };
}

const counts = positionals.length > 0 ? positionals.map(Number) : [1000, 10_000];
const rows = [];
for (const count of counts) rows.push(await inScratchFolder((folder) => measure(count, folder)));
console.table(rows);
