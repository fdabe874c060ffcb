import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { evaluate, extract, forget, importMemory, listRuns, readResults } from "../../src/index.js";
import { openSqlite } from "../../src/store/sqlite.js";
import { openDesk } from "../review/desk.js";
import { collect, scriptedModel } from "../support/scripted-model.js";
import { writeTinyGguf } from "../support/tiny-gguf.js";
import { memoryScratch, prompts, quietModel, row } from "./support.js";

const { path, read, seeded, writeLines } = memoryScratch();
const CASES = [
  row("prostate", "Prostatakarzinom, ED 03/2019, Xylophonbauer", "Prostatakarzinom", "C61", "2019-03"),
  row("breast", "Mammakarzinom links", "Mammakarzinom", "C50"),
  row("rectum", "Rektumkarzinom, ED 2011", "Rektumkarzinom", "C20", "2011"),
];
const LETTER = "Diagnosen:\nProstatakarzinom, ED 2021";
const guided = (model, more = {}) => ({ method: "guided", model, ...more });
const shown = ({ examples }) => examples.map(({ document }) => document);

test("the most similar cases stand between the shared prefix and the letter", async () => {
  const [db, model, plain] = [await seeded(CASES), quietModel(), quietModel()];
  expect(shown(await read(db, LETTER, guided(model)))).toEqual(["prostate", "rectum"]);
  expect(await read(db, LETTER, guided(plain, { memory: false }))).not.toHaveProperty("examples");
  const [[{ messages, sharedUpTo }], [without]] = [model.asked, plain.asked];
  expect(messages.slice(0, -1)).toEqual(without.messages.slice(0, -1));
  expect(messages.at(-1).content).toMatch(/Prostatakarzinom \(C61, Erstdiagnose 03\/2019\)\n\nAuszug/);
  expect(messages.at(-1).content.slice(sharedUpTo[1])).toBe("Welche Tumoren?");
  expect(listRuns({ db })[0].settings.memory).toMatchObject({ entries: 3, examples: 2, retrieval: "trigrams" });
});

test("a long letter gives a short example", async () => {
  const filler = "Der Verlauf war unauffällig.\n".repeat(50);
  const db = await seeded([row("long", `${filler}${CASES[0].text}\n${filler}`, null, "C61", "2019-03")]);
  const model = quietModel();
  await read(db, LETTER, guided(model));
  expect(prompts(model)[0]).toContain(`"""\n${CASES[0].text}\n"""`);
});

test("examples give way where the context is short", async () => {
  const db = await seeded(CASES.map((one) => ({ ...one, text: one.text + ", und mehr".repeat(14) })));
  const [roomy, text] = [quietModel(), "Prostatakarzinom"];
  await read(db, text, guided(roomy, { memoryExamples: 0 }));
  const tight = quietModel({ contextSize: (await roomy.countTokens(roomy.asked[0].messages)) + 400 });
  const result = await read(db, text, guided(tight, { memoryExamples: 3 }));
  expect(result).toMatchObject({ status: "done", warnings: [] });
  expect(prompts(tight)[0]).toContain("Xylophonbauer");
  expect(prompts(tight)[0].match(/Beispiel/g)).toHaveLength(2);
});

test("an example's tumor is never accepted as the letter's", async () => {
  const model = scriptedModel(() => "Prostatakarzinom");
  const result = await read(await seeded(CASES), "Xylophonbauer, ED 03/2019", guided(model));
  expect(result).toMatchObject({ tumors: [], warnings: ["answer-unusable"], examples: [{ document: "prostate" }] });
});

test("a memory that has grown asks nothing again where the examples are the same", async () => {
  const [db, model] = [await seeded(CASES), quietModel()];
  await read(db, LETTER, guided(model));
  const asked = model.asked.length;
  await importMemory(writeLines([row("z", "Lipom", "Lipom", "D17")]), { db });
  await read(db, LETTER, guided(model));
  expect(model.asked).toHaveLength(asked);
  expect(new Set(listRuns({ db }).map(({ settings }) => settings.memory.version)).size).toBe(2);
});

test("a document is not its own example, and in an evaluation neither is its patient or its text", async () => {
  const taught = row("a", "QZK, ED 2019", "QZK", "C64", "2019", "p1");
  const db = await seeded([taught]);
  const later = "QZK, ED 2019, stabil";
  const rows = [
    { ...taught, id: "same text", patient: "p2" },
    { ...taught, id: "same patient", text: later },
    { ...taught, id: "other", patient: "p3", text: later },
  ];
  const options = { db, memory: true, model: quietModel() };
  const { results } = await evaluate(writeLines(rows), options);
  expect(results.map((one) => [shown(one), one.tumors[0]?.icd10])).toEqual([
    [[], undefined],
    [[], undefined],
    [["a"], "C64"],
  ]);
  expect((await collect(extract(writeLines(rows), options))).map(shown)).toEqual([[], ["a"], ["a"]]);
});

test("importing twice doubles nothing, and puts nothing on the desk", async () => {
  const db = await seeded(CASES);
  const changed = [{ ...CASES[0], label: [] }, ...CASES.slice(1)];
  expect(await importMemory(writeLines(changed), { db })).toMatchObject({ imported: 1, known: 2 });
  await read(db, "nichts");
  expect(listRuns({ db })[0].settings.memory.entries).toBe(3);
  expect(await (await openDesk({ db })).names()).toEqual(["new"]);
});

test("two tumors of one code are each shown with their own wording", async () => {
  const label = ["2021", "2015"].map((date) => ({ diagnosis: "C50", date }));
  const text = "Diagnosen:\nMammakarzinom links, ED 2015\nMamma-Ca rechts, ED 2021";
  const model = quietModel();
  await read(await seeded([{ text, label }]), "Mammakarzinom", guided(model));
  expect(prompts(model)[0]).toMatch(/Mamma-Ca[^\n]*Erstdiagnose 2021\)\nMammakarzinom[^\n]*Erstdiagnose 2015\)/);
});

test("a text whose tumor was left open is no example of having none", async () => {
  const db = await seeded([{ text: "Diagnosen:\nProstatakarzinom", label: [], optional: ["C61"] }]);
  expect(shown(await read(db, LETTER, guided(quietModel())))).toEqual([]);
});

test("embeddings find the examples, and are stored by the model's hash", async () => {
  const db = await seeded(CASES);
  const notes = [];
  const embedded = (name, seed) => {
    const embeddingModel = writeTinyGguf(path(name), { seed });
    const options = { embeddingModel, threads: 1, memoryExamples: 1, onNote: (note) => notes.push(note) };
    return read(db, `${"Befund folgt.\n".repeat(20)}Mammakarzinom links`, guided(quietModel(), options));
  };
  for (const [name, seed] of [
    ["a.gguf", 1],
    ["copy.gguf", 1],
    ["b.gguf", 2],
  ]) {
    expect(shown(await embedded(name, seed))).toEqual(["breast"]);
  }
  expect(notes.filter((note) => note.startsWith("Embedding 3"))).toHaveLength(2);
  await expect(read(db, LETTER, guided(quietModel(), { embeddingModel: path("none") }))).rejects.toThrow(
    /does not exist. Give --embedding-model/,
  );
});

test("forget leaves nothing of an example: no entry, token, vector, answer or name", async () => {
  const secret = row("Zwiebelmann", "QZK, ED 2019, qqxjvw", "QZK", "C64", "2019");
  const db = await seeded([...CASES, secret]);
  const embeddingModel = writeTinyGguf(path("embed.gguf"));
  expect(shown(await read(db, "QZK, ED 2020", guided(quietModel())))).toContain("Zwiebelmann");
  await read(db, "QZK, ED 2020", guided(quietModel(), { embeddingModel, threads: 1 }));
  expect(readFileSync(db, "latin1")).toContain("qqxjvw");

  expect(forget({ db, patients: [secret.patient] }).answers).toBeGreaterThan(0);
  expect(readFileSync(db, "latin1")).not.toMatch(/Zwiebel|qqx|qxj|xjv|jvw/);
  const file = openSqlite(db);
  expect(file.prepare("SELECT count(*) FROM memory_vectors").pluck().get()).toBe(3);
  file.close();
  expect(readResults(1, { db })[0].tumors[0].learntFrom).toMatchObject({ document: null, case: null });
  expect((await read(db, "QZK, ED 2020")).tumors).toEqual([]);
  expect(await importMemory(writeLines([secret]), { db })).toMatchObject({ imported: 0, forgotten: 1 });
});
