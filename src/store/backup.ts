import { existsSync } from "node:fs";
import { UsageError } from "../errors.js";
import { makeWholeFile } from "../files/whole-file.js";
import { type StoreOptions, withStore } from "./open.js";

/** Writes a consistent copy of the database as one new file, also while other commands are using it. */
export async function backUp(file: string, options: StoreOptions = {}): Promise<void> {
  if (existsSync(file)) throw new UsageError(`${file} exists, and a backup replaces nothing. Name a new file.`);
  await makeWholeFile(file, async (part) => withStore(options, (store) => store.copyTo(part)));
}
