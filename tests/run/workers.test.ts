import { expect, test, vi } from "vitest";
import { findDocuments } from "../../src/documents/find.js";
import { DocumentReader } from "../../src/documents/reader.js";
import { importCatalog, importMemory } from "../../src/index.js";
import { Workers } from "../../src/run/pool/workers.js";
import { runBatch } from "../../src/run/run-batch.js";
import { createStore } from "../../src/store/open.js";
import { row } from "../memory/support.js";
import { catalogDatabases } from "../support/comorbidities.js";
import { ROOT, readLines, scratch } from "../support/scratch.js";
import { collect } from "../support/scripted-model.js";

// A batch that repays a worker would take too long here, so the pools get their lanes at once.
const pools = vi.hoisted(() => ({ lanes: 1, ready: Promise.resolve() }));
vi.mock("../../src/run/pool/growth.js", () => ({
  poolGrowth: (readers, rules) => {
    readers.growTo(pools.lanes);
    pools.ready = rules.growTo(pools.lanes);
    return () => {};
  },
}));

const { write, writeLines } = scratch();
const withCatalog = catalogDatabases();
const TEXTS = [
  "Diagnosen:\nQuarzbach-Blastom\nGicht",
  "Diagnosen:\nQZK links, ED 05/2022",
  "Patient: Mustermann, Max, geb. 01.02.1950\nHerr Mustermann ist am 03.04.2021 verstorben.",
  ...readLines(`${ROOT}/fixtures/tuning.jsonl`).flatMap(({ text }, at) => (at % 40 === 0 ? [text] : [])),
];
const INPUTS = [
  writeLines([...TEXTS, TEXTS[0], " "].map((text) => ({ text }))),
  write("letter.txt", "Mammakarzinom links, ED 2019"),
  ...["Melanom", "Glioblastom"].map((tumor) => write(`${tumor}.rtf`, `{\\rtf1\\ansi Diagnose: ${tumor}}`)),
];

async function readWith(lanes: number) {
  const db = await withCatalog();
  await importCatalog([write("alpha.txt", "1|I1|C64|||||Quarzbach-Blastom\n")], { db });
  await importMemory(writeLines([row("first", "Diagnosen:\nQZK rechts", "QZK", "C67")]), { db, reviewer: "doku1" });
  // The import has a reader of its own.
  vi.clearAllMocks();
  pools.lanes = lanes;
  const documents = (await findDocuments(INPUTS, {})).map(({ source, load }) => ({
    source,
    load: () => pools.ready.then(load),
  }));
  const batch = { command: "extract", inputs: INPUTS, documents };
  const results = await collect(runBatch(batch, { db, method: "rules", memory: true, comorbidities: true }));
  const store = createStore({ db });
  const stored = store.all("SELECT id, case_id, found_patient, about FROM documents ORDER BY id");
  store.close();
  // The memories were filled at different times.
  return JSON.parse(JSON.stringify({ results, stored }).replace(/"[\d-]+T[\d:.]+Z"/g, '"TIME"'));
}

test("a worker and a second parser give what one thread gives, with the catalogue, the memory and comorbidities", async () => {
  const inWorker = vi.spyOn(Workers.prototype, "run");
  const alone = await readWith(1);
  expect(inWorker).not.toHaveBeenCalled();
  const inReader = vi.spyOn(DocumentReader.prototype, "read");
  const pooled = await readWith(2);
  expect(new Set(inReader.mock.contexts).size).toBe(2);
  expect(inWorker.mock.calls.map(([{ reading }]) => reading.text)).toEqual(expect.arrayContaining(TEXTS.slice(0, 3)));
  expect(JSON.stringify(pooled, null, 1)).toBe(JSON.stringify(alone, null, 1));
  expect(pooled.results.slice(0, 2).map(({ result }) => result)).toMatchObject([
    { tumors: [{ icd10: "C64" }], comorbidities: [{ icd10: "M10" }] },
    { tumors: [{ icd10: "C67", learntFrom: { document: "first" } }] },
  ]);
  expect(pooled.stored.map(({ about }) => about)).toContainEqual(expect.stringMatching(/Mustermann.*"death"/));
});
