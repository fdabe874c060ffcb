// Runs `extract --method rules --out` over folders of growing size, and prints its time and peak memory. Linux only.
// Usage: node scripts/bench-scale.js [COUNT...]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "../dist/files/package.js";
import { listRuns } from "../dist/index.js";
import { sampleLetter, samplePdf } from "./sample-letters.js";

const PDF_EVERY = 4;

/**
 * The resident memory of a process and its parsers, in MB.
 * @param {number} pid
 * @returns {number}
 */
function memoryOf(pid) {
  try {
    const own = Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) / 1024;
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
    return children.reduce((sum, child) => sum + memoryOf(Number(child)), own);
  } catch {
    return 0;
  }
}

/** @param {number} count */
async function measure(count) {
  const folder = mkdtempSync(join(tmpdir(), "tumordoku-scale-"));
  const [letters, db, out] = ["letters", "db.sqlite", "out.csv"].map((name) => join(folder, name));
  try {
    mkdirSync(letters);
    for (let index = 0; index < count; index++) {
      if (index % PDF_EVERY === 0) writeFileSync(join(letters, `${index}.pdf`), await samplePdf(index));
      else writeFileSync(join(letters, `${index}.txt`), sampleLetter(index));
    }
    const args = [packagePath("dist/cli/main.js"), "extract", letters, "--method", "rules", "--db", db, "--out", out];
    const started = performance.now();
    const child = spawn(process.execPath, args, { stdio: "ignore" });
    let peak = 0;
    const sampler = setInterval(() => {
      peak = Math.max(peak, memoryOf(child.pid));
    }, 100);
    await once(child, "exit");
    clearInterval(sampler);
    const seconds = (performance.now() - started) / 1000;
    const [{ documents, failed }] = listRuns({ db });
    return {
      letters: documents,
      failed,
      seconds: Number(seconds.toFixed(1)),
      "ms a letter": Number(((1000 * seconds) / count).toFixed(1)),
      "peak MB": Math.round(peak),
      "database MB": Math.round(statSync(db).size / 2 ** 20),
    };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

const counts = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1000, 10_000];
const rows = [];
for (const count of counts) rows.push(await measure(count));
console.table(rows);
