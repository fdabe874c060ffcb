import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** A file that ships with the package, wherever it is installed. */
export function packagePath(relative: string): string {
  return fileURLToPath(new URL(`../../${relative}`, import.meta.url));
}

export const VERSION: string = JSON.parse(readFileSync(packagePath("package.json"), "utf8")).version;
