import { readFileSync } from "node:fs";
import { packagePath } from "../dist/package.js";

const LETTERS = readFileSync(packagePath("fixtures/tuning.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line).text)
  .filter((text) => text.length > 1500);

/**
 * A whole letter for a benchmark. No two are the same, so that none is answered from the store.
 * @param {number} index
 */
export function sampleLetter(index) {
  return `Vorgang Nr. ${index}\n${LETTERS[index % LETTERS.length]}`;
}
