// Damages files of each input format at random, reads them with the rules, and prints a table of the outcomes.
// Usage: node dist-scripts/mutation/main.js [--cases 10000] [--seed 1] [--format NAME]... [--keep FOLDER]
// --keep saves the files that show a fault. The exit code is 1 if there is one.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { FORMATS } from "./seeds.js";
import { FAULTS, trials, VERDICTS } from "./trial.js";

const { values } = parseArgs({
  options: {
    cases: { type: "string", default: "10000" },
    seed: { type: "string", default: "1" },
    format: { type: "string", multiple: true, default: Object.keys(FORMATS) },
    keep: { type: "string" },
  },
});
const [cases, seed] = [Number(values.cases), Number(values.seed)];
if (
  ![cases, seed].every((number) => Number.isInteger(number) && number > 0) ||
  !values.format.every((name) => name in FORMATS)
) {
  console.error(`--cases and --seed take whole numbers above 0, --format one of ${Object.keys(FORMATS).join(", ")}.`);
  process.exit(2);
}
if (values.keep) mkdirSync(values.keep, { recursive: true });

const print = (cells: (string | number)[]) => console.log(`| ${cells.join(" | ")} |`);
print(["format", ...VERDICTS, "seconds"]);
for (const format of values.format) {
  const started = performance.now();
  const counts = new Map(VERDICTS.map((verdict) => [verdict, 0]));
  for await (const { name, bytes, verdict } of trials(format, { cases, seed })) {
    counts.set(verdict, (counts.get(verdict) ?? 0) + 1);
    if (!FAULTS.includes(verdict)) continue;
    process.exitCode = 1;
    if (values.keep) writeFileSync(join(values.keep, `${verdict}-${name}`), bytes);
  }
  print([format, ...counts.values(), Math.round((performance.now() - started) / 1000)]);
}
