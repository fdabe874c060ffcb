// Counts how often the examples that the memory shows for a letter share one of its codes.
// Usage: node dist-scripts/measure/retrieval.js [EMBEDDING-MODEL.gguf]
import { join } from "node:path";
import { snippetContent } from "../../dist/documents/document.js";
import { DocumentReader } from "../../dist/documents/reader.js";
import { readAnnotations } from "../../dist/evaluation/annotations.js";
import { packagePath } from "../../dist/files/package.js";
import { importMemory } from "../../dist/index.js";
import { openMemory } from "../../dist/memory/memory.js";
import { Store } from "../../dist/store/store.js";
import { inScratchFolder } from "../scratch-folder.js";

const reader = new DocumentReader();
const heldOut = await readAnnotations(packagePath("fixtures/held-out.jsonl"));
const rows = heldOut.filter(({ annotation }) => annotation.tumors.length > 0);

await inScratchFolder(async (folder) => {
  const db = join(folder, "memory.sqlite");
  await importMemory(packagePath("fixtures/tuning.jsonl"), { db });
  const store = new Store(db, { create: false });
  const options = { memory: true, embeddingModel: process.argv[2] };
  const memory = await openMemory(store, options, { hasModel: true, isEvaluation: true });
  let hits = 0;
  for (const { text, annotation } of rows) {
    const { examples } = await memory.recall(await reader.read(snippetContent(text), "row"), 0, null);
    const shown = examples.flatMap(({ answers }) => answers.map(({ icd10 }) => icd10));
    hits += Number(annotation.tumors.some(({ icd10 }) => shown.includes(icd10)));
  }
  console.log(`${hits} of ${rows.length} documents with a tumor are shown an example with one of their codes.`);
  await memory.close();
  store.close();
});
