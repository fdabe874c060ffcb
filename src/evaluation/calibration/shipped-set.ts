import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { packagePath } from "../../files/package.js";
import { type AnnotatedDocument, readAnnotations } from "../annotations.js";

/** From the start of each file. On an office PC the whole set should take minutes, not hours. */
const SAMPLE = { blocks: 20, ofEachStyle: 5, patients: 12 };

/** The invented documents that `model calibrate` counts tumors on by default: diagnosis blocks, and a few of each house style that the rules were not fitted on. */
export async function readTumorSet(): Promise<AnnotatedDocument[]> {
  const documents = (await readAnnotations(packagePath("fixtures/calibration.jsonl"))).slice(0, SAMPLE.blocks);
  const styles = packagePath("fixtures/held-out-styles");
  for (const name of (await readdir(styles)).filter((file) => file.endsWith(".jsonl")).sort()) {
    documents.push(...(await readAnnotations(join(styles, name))).slice(0, SAMPLE.ofEachStyle));
  }
  return documents;
}

/** The invented patients that it counts events on. The rules were fitted on them, so a model earns its say the harder. */
export async function readEventSet(): Promise<AnnotatedDocument[]> {
  const documents = await readAnnotations(packagePath("fixtures/patients/tuning.jsonl"));
  const patients = [...new Set(documents.map(({ source }) => source.patient))].slice(0, SAMPLE.patients);
  return documents.filter(({ source }) => patients.includes(source.patient));
}
