import { readFileSync, writeFileSync } from "node:fs";
import { packagePath } from "../../dist/files/package.js";

/** Replaces the rows of a table in data/weights, and keeps its comment. */
export function writeWeights(question: string, weights: Map<string, number>): void {
  const path = packagePath(`data/weights/${question}.tsv`);
  const head = readFileSync(path, "utf8")
    .split("\n")
    .filter((line) => line.startsWith("#"));
  const rows = [...weights].sort((a, b) => b[1] - a[1]).map((row) => row.join("\t"));
  writeFileSync(path, `${[...head, "sign\tweight", ...rows].join("\n")}\n`);
  console.log(`${question}: ${rows.length} signs`);
}
