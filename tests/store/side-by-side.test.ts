import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { extract, listRuns, ModelUnavailableError, readResults } from "../../src/index.js";
import { scratch } from "../support/scratch.js";
import { collect, paperModel } from "../support/scripted-model.js";

const { newDb, writeLines } = scratch();
const rows = (texts) => writeLines(texts.map((text, id) => ({ id: `r${id}`, text })));
const CASES = Array.from({ length: 12 }, (_, index) => `Prostatakarzinom 2019, Fall ${index}`);

/** It takes three questions at once, and the earlier a question comes, the longer it takes. */
function busyModel(diagnoses = () => '["Prostatakarzinom"]') {
  const model = paperModel({ diagnoses, date: "2019" });
  const load = { now: 0, most: 0, count: 0 };
  const answer = async (question) => {
    load.most = Math.max(load.most, ++load.now);
    await setTimeout(Math.max(1, 30 - 10 * load.count++));
    load.now--;
    return model.answer(question);
  };
  return { ...model, load, answer, capabilities: { ...model.capabilities, concurrency: 3, repeatable: false } };
}

test("documents are read side by side, reported in order, and the run says that it is not repeatable", async () => {
  const [model, db] = [busyModel(), newDb()];
  const results = await collect(extract(rows(CASES), { method: "paper", model, db }));
  expect(results.map(({ id }) => id)).toEqual(CASES.map((_, id) => `r${id}`));
  expect(readResults(1, { db })).toEqual(results);
  expect(model.load.most).toBe(3);
  expect(listRuns({ db })).toMatchObject([{ repeatable: false, notes: [expect.stringContaining("other results")] }]);
});

test("a block that several letters repeat is answered once", async () => {
  const model = busyModel();
  const letters = [1, 2, 3].map(
    (day) => `Sehr geehrte Kollegen,\n\nKontrolle ${day}.\n\nDiagnosen:\nProstatakarzinom 2019`,
  );
  await collect(extract(rows(letters), { method: "paper", model, db: newDb() }));
  expect(model.asked).toHaveLength(3);
});

test("a model that goes away costs no answer of the documents beside it", async () => {
  const [input, db] = [rows(CASES), newDb()];
  const failing = busyModel((last) => {
    if (last.endsWith("Fall 5")) throw new ModelUnavailableError("gone");
    return '["Prostatakarzinom"]';
  });
  await expect(collect(extract(input, { method: "paper", model: failing, db }))).rejects.toThrow("gone");
  expect([readResults(1, { db }).length, failing.load.now]).toEqual([5, 0]);
  const model = busyModel();
  await collect(extract(input, { method: "paper", model, db }));
  expect(failing.asked.length - 1 + model.asked.length).toBe(3 * CASES.length);
});

test("a caller that stops early leaves nothing running", async () => {
  const model = busyModel();
  for await (const _ of extract(rows(CASES), { method: "paper", model, db: newDb() })) break;
  expect(model.load.now).toBe(0);
  expect(model.asked.length).toBeLessThan(3 * CASES.length);
});
