// Times the retrieval of examples from a large memory: node scripts/bench-memory.js [ENTRIES]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { snippetContent } from "../dist/documents/document.js";
import { DocumentReader } from "../dist/documents/reader.js";
import { readAnnotations } from "../dist/evaluation/annotations.js";
import { lessonOfAnnotation } from "../dist/memory/lessons.js";
import { openMemory } from "../dist/memory/memory.js";
import { importEntry } from "../dist/memory/stored-entries.js";
import { admitDocument } from "../dist/store/documents.js";
import { Store } from "../dist/store/store.js";

const entries = Number(process.argv[2] ?? 50_000);
const folder = mkdtempSync(join(tmpdir(), "tumordoku-"));
const store = new Store(join(folder, "memory.sqlite"), { create: true });
const reader = new DocumentReader();
const rows = (await readAnnotations("fixtures/tuning.jsonl")).slice(0, 600);
const readings = await Promise.all(rows.map(({ text }) => reader.read(snippetContent(text), "row")));
const lessons = rows.slice(100).map(({ annotation }, at) => lessonOfAnnotation(readings[100 + at], annotation));
store.transaction(() => {
  for (let id = 0; id < entries; id++) {
    const lesson = lessons[id % lessons.length];
    const place = { path: "bench", id: String(id), row: id, patient: String(id), occurrence: 0 };
    const { documentId } = admitDocument(store, place, snippetContent(String(id)));
    importEntry(store, documentId, "bench", { ...lesson, textHash: String(id) });
  }
});

/** Processor time, which other programs do not lengthen. */
async function milliseconds(action) {
  const before = process.cpuUsage();
  await action();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

let memory;
const opening = await milliseconds(async () => {
  memory = await openMemory(store, { memory: true }, { hasModel: true, isEvaluation: false });
});
const times = [];
for (const reading of readings.slice(0, 100)) times.push(await milliseconds(() => memory.recall(reading, 0, null)));
times.sort((a, b) => a - b);
console.log(`${entries} entries: opening ${opening.toFixed(0)} ms`);
console.log(`Recall for a letter: median ${times[50].toFixed(1)} ms, 95th percentile ${times[94].toFixed(1)} ms`);
store.close();
rmSync(folder, { recursive: true });
