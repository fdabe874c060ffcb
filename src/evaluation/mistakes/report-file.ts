import { readFile } from "node:fs/promises";
import { UsageError } from "../../errors.js";
import { checkWritable, writeWholeFile } from "../../files/whole-file.js";
import type { ErrorReport } from "./page.js";

const TITLE = "Error report of tumordoku";

/** Finds out before a long run what would keep the report from being written. A letter can be an HTML file too. */
export async function checkErrorReport(path: string): Promise<void> {
  if (!/\.html?$/i.test(path)) throw new UsageError(`--errors writes HTML. End the name ${path} with .html.`);
  await checkWritable(path);
  const present = await readFile(path, "utf8").catch(() => "");
  if (present !== "" && !present.includes(`<title>${TITLE}`)) {
    throw new UsageError(`--errors ${path} would replace a file that is no error report. Name another file.`);
  }
}

export async function writeErrorReport(path: string, report: ErrorReport): Promise<void> {
  const { errorPage } = await import("./page.js");
  await writeWholeFile(path, errorPage(TITLE, report));
}
