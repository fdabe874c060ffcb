import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { compareRuns, evaluate, extract, listRuns, readResults } from "../../src/index.js";
import { column, makePdf } from "../documents/make-pdf.js";
import { cliIn, ON_CPU } from "../support/cli.js";
import { parseLines } from "../support/scratch.js";
import { collect } from "../support/scripted-model.js";
import { writeTinyGguf } from "../support/tiny-gguf.js";
import { memoryScratch, quietModel, row } from "./support.js";

const { folder, newDb, path, read, write, writeLines } = memoryScratch();
const cli = cliIn(folder);
const ROWS = ["p1", "p1", "p2", "p3"].map((patient, at) =>
  row(`d${at}`, `Diagnosen:\nQZK, ED 201${at}`, "QZK", "C64", `201${at}`, patient),
);

test("a stream learns from each document after answering it, but not for its own patient or for good", async () => {
  const [db, file] = [newDb(), writeLines(ROWS)];
  const plain = await evaluate(file, { db, method: "rules" });
  const { run, curve, results } = await evaluate(file, { db, method: "rules", stream: true });
  expect(curve.points.map(({ right }) => right)).toEqual([0, 0, 1, 2]);
  expect(results[2].tumors[0].learntFrom).toMatchObject({ document: "d1", origin: "stream" });
  expect(JSON.stringify(compareRuns(plain.run, run, { db }))).toContain("rules, memory");
  expect((await read(db, "QZK, ED 2020")).tumors).toEqual([]);
});

test("an interrupted stream goes on with the same examples", async () => {
  const [db, file, model, stop] = [newDb(), writeLines(ROWS), quietModel(), new AbortController()];
  const onProgress = ({ done }) => done === 3 && stop.abort();
  await expect(evaluate(file, { db, model, stream: true, signal: stop.signal, onProgress })).rejects.toThrow();
  const { results } = await evaluate(file, { db, model, stream: true });
  expect(results.map(({ examples }) => examples.length)).toEqual([0, 0, 2, 2]);
  const whole = quietModel();
  await evaluate(file, { db: newDb(), model: whole, stream: true });
  expect(model.asked).toEqual(whole.asked);
});

test("the command plots the curve and prints its figures", async () => {
  const flags = ["--method", "rules", "--db", newDb(), "--stream", "--json", "--curve", path("curve.svg")];
  const { stdout } = await cli("evaluate", writeLines(ROWS), ...flags);
  expect(JSON.parse(stdout).curve.points.at(-1)).toMatchObject({ documents: 4, share: 0.5, withLearnt: 2 });
  expect(readFileSync(path("curve.svg"), "utf8")).toMatch(/^<svg xmlns.*Documents answered/s);
});

test.each([
  [{ method: "paper" }, /has no memory/],
  [{ memory: false, memoryExamples: 1 }, /Add --memory/],
  [{ blockSize: 2 }, /--model several times/],
])("%o is wrong usage", (options, message) => expect(read(newDb(), "x", options)).rejects.toThrow(message));

test("models take turns in blocks, and each result and the run say which read it", async () => {
  const db = newDb();
  const letter = async (at) =>
    write(`turns/${at}.pdf`, await makePdf({ texts: column(`Diagnosen:\nLipom am Rücken, ED 201${at}`) }));
  const letters = await Promise.all([1, 2, 3].map(letter));
  const model = [quietModel({ name: "A" }), quietModel({ name: "B" })];
  const results = await collect(extract(letters, { db, model, blockSize: 1 }));
  expect(results.map((one) => `${one.model} ${one.status}`)).toEqual(["A done", "B done", "A done"]);
  expect(readResults(1, { db })).toEqual(results);
  expect(listRuns({ db })).toMatchObject([{ models: [{ name: "A" }, { name: "B" }], documents: 3 }]);
});

test("by default no model is left without a share", async () => {
  const model = ["A", "B", "C"].map((name) => quietModel({ name }));
  const results = await collect(extract(writeLines(ROWS), { db: newDb(), model }));
  expect(results.map((one) => one.model)).toEqual(["A", "A", "B", "C"]);
});

test("the models of one command share the imported memory", async () => {
  const db = newDb();
  expect((await cli("memory", "import", writeLines(ROWS), "--db", db)).stdout).toContain("Imported 4 documents");
  const [a, b] = ["a", "b"].map((name, at) => writeTinyGguf(path(`${name}.gguf`), { seed: at + 1, follows: {} }));
  const flags = ["--model", a, "--model", b, "--memory", "--embedding-model", writeTinyGguf(path("e.gguf"))];
  const input = writeLines([{ text: "QZK links" }, { text: "QZK rechts" }]);
  const { stdout } = await cli("extract", input, "--db", db, "--json", ...flags, ...ON_CPU);
  expect(parseLines(stdout).map(({ model, examples, tumors }) => [model, examples.length, tumors[0].icd10])).toEqual([
    ["a", 2, "C64"],
    ["b", 2, "C64"],
  ]);
});
