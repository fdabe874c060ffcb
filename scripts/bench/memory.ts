// Times the retrieval of examples from a large memory.
// Usage: node dist-scripts/bench/memory.js [ENTRIES]
import assert from "node:assert";
import { join } from "node:path";
import { snippetContent } from "../../dist/documents/document.js";
import { DocumentReader } from "../../dist/documents/reader.js";
import { readAnnotations } from "../../dist/evaluation/annotations.js";
import { packagePath } from "../../dist/files/package.js";
import { lessonOfAnnotation } from "../../dist/memory/lessons.js";
import { openMemory } from "../../dist/memory/memory.js";
import { importEntry } from "../../dist/memory/stored-entries.js";
import { admitDocument } from "../../dist/store/documents.js";
import { Store } from "../../dist/store/store.js";
import { inScratchFolder } from "../scratch-folder.js";
import { cpuTime } from "./resources.js";

const entries = Number(process.argv[2] ?? 50_000);
const reader = new DocumentReader();
const letters = await Promise.all(
  (await readAnnotations(packagePath("fixtures/tuning.jsonl")))
    .slice(0, 600)
    .map(async ({ text, annotation }) => ({ annotation, reading: await reader.read(snippetContent(text), "row") })),
);
const [asked, remembered] = [letters.slice(0, 100), letters.slice(100)];

function fill(store: Store): void {
  const lessons = remembered.map(({ reading, annotation }) => lessonOfAnnotation(reading, annotation));
  for (let row = 0; row < entries; row++) {
    const id = String(row);
    const lesson = lessons[row % lessons.length];
    const admitted = admitDocument(store, { path: "bench", id, row, patient: id, occurrence: 0 }, snippetContent(id));
    assert(lesson && admitted);
    importEntry(store, admitted.documentId, "bench", { ...lesson, textHash: id });
  }
}

await inScratchFolder(async (folder) => {
  const store = new Store(join(folder, "memory.sqlite"), { create: true });
  store.transaction(() => fill(store));
  const opening = await cpuTime(() => openMemory(store, { memory: true }, { hasModel: true, isEvaluation: false }));
  const times: number[] = [];
  for (const { reading } of asked) times.push((await cpuTime(() => opening.result.recall(reading, 0, null))).ms);
  times.sort((a, b) => a - b);
  console.log(`${entries} entries: opening ${opening.ms.toFixed(0)} ms`);
  console.log(`Recall for a letter: median ${times[50]?.toFixed(1)} ms, 95th percentile ${times[94]?.toFixed(1)} ms`);
  store.close();
});
