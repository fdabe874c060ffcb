import { readdirSync, readFileSync } from "node:fs";
import { hashJson } from "./hash.js";
import { packagePath } from "./package.js";

/** The folders of `src/`. Each imports only from those before it; `tests/layers.test.ts` holds them to that. */
// biome-ignore format: one group a line
export const LAYERS = [
  "text", "oncology", "fields", "wording",
  "files", "documents", "model", "extraction",
  "cases", "store", "memory", "run", "ask",
  "evaluation", "export", "imports", "research", "review", "cli",
] as const;

type Layer = (typeof LAYERS)[number];

const known = new Map<Layer, string>();

/**
 * The hash of all that a folder's code can depend on: itself, the folders that it may import, the word lists and the
 * versions of the libraries. Stored texts and results are keyed by it, so that a corrected program never serves those
 * of the old one, even between releases. Code that moves cannot leave it, since it must stay where it can be imported.
 */
export function programHash(layer: Layer): string {
  const folders = [...LAYERS.slice(0, LAYERS.indexOf(layer) + 1).map((name) => `dist/${name}`), "data"];
  const hash = known.get(layer) ?? hashFiles(["package.json", ...folders.flatMap(filesIn)]);
  known.set(layer, hash);
  return hash;
}

function filesIn(folder: string): string[] {
  return readdirSync(packagePath(folder), { recursive: true, encoding: "utf8" })
    .filter((file) => /\.(js|json|tsv|txt)$/.test(file))
    .map((file) => `${folder}/${file.replaceAll("\\", "/")}`);
}

function hashFiles(files: string[]): string {
  return hashJson(files.sort().map((file) => [file, readFileSync(packagePath(file), "utf8")]));
}
