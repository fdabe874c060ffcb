import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { packagePath } from "../../files/package.js";
import { type AnnotatedDocument, readAnnotations } from "../annotations.js";

/** From the start of each file. On an office PC the whole set should take minutes, not hours. */
const SAMPLE = { blocks: 20, ofEachStyle: 5 };

/** The invented documents that `model calibrate` reads by default: diagnosis blocks, and a few of each house style that the rules were not fitted on. */
export async function readShippedSet(): Promise<AnnotatedDocument[]> {
  const documents = (await readAnnotations(packagePath("fixtures/calibration.jsonl"))).slice(0, SAMPLE.blocks);
  const styles = packagePath("fixtures/held-out-styles");
  for (const name of (await readdir(styles)).filter((file) => file.endsWith(".jsonl")).sort()) {
    documents.push(...(await readAnnotations(join(styles, name))).slice(0, SAMPLE.ofEachStyle));
  }
  return documents;
}
