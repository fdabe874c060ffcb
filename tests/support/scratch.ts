import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** A folder that is removed after the test file. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "tumordoku-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  let count = 0;
  const path = (name: string) => join(folder, name);
  const write = (name: string, data: string | Uint8Array) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), data);
    return path(name);
  };
  return {
    folder,
    path,
    write,
    newDb: () => path(`db-${++count}.sqlite`),
    writeLines: (rows: unknown[]) => write(`rows-${++count}.jsonl`, rows.map((row) => JSON.stringify(row)).join("\n")),
  };
}

export function readLines(path: string) {
  return parseLines(readFileSync(path, "utf8"));
}

export function parseLines(text: string) {
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** The path of reference data that is kept beside the checkout, or undefined. */
export function reference(name: string) {
  const path = join(ROOT, "..", "shared", name);
  if (existsSync(path)) return path;
  console.warn(`Skipping the tests that need ${name}: the reference data is not beside the checkout.`);
  return undefined;
}

/** A real chat model, for the tests that need weights. */
export function realModel() {
  const path = process.env.TUMORDOKU_TEST_MODEL;
  if (!path) console.warn("Skipping the tests with real weights: TUMORDOKU_TEST_MODEL names no GGUF file.");
  return path;
}
