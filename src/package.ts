import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { hashJson } from "./hash.js";

/** A file that ships with the package, wherever it is installed. */
export function packagePath(relative: string): string {
  return fileURLToPath(new URL(`../${relative}`, import.meta.url));
}

export const VERSION: string = JSON.parse(readFileSync(packagePath("package.json"), "utf8")).version;

/**
 * The hash of the shipped code and word lists in these folders. Stored results are keyed by it, so that a
 * corrected program never serves the results of the old one, even between releases.
 */
export function programHash(folders: string[]): string {
  const files = folders.flatMap((folder) =>
    readdirSync(packagePath(folder), { recursive: true, encoding: "utf8" })
      .filter((file) => /\.(js|tsv|txt)$/.test(file))
      .map((file) => `${folder}/${file.replaceAll("\\", "/")}`),
  );
  return hashJson(files.sort().map((file) => [file, readFileSync(packagePath(file), "utf8")]));
}
