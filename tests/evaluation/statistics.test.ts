import { expect, test } from "vitest";
import { estimate, mcNemar } from "../../src/evaluation/statistics.js";
import { calibrate, compareRuns, evaluate } from "../../src/index.js";
import { cliIn } from "../support/cli.js";
import { scratch } from "../support/scratch.js";
import { paperModel, scriptedModel } from "../support/scripted-model.js";

const { folder, newDb, writeLines } = scratch();
const tallies = (length, right, cluster = String) =>
  Array.from({ length }, (_, index) => ({ cluster: cluster(index), count: Number(index < right), of: 1 }));

test("independent documents get about the binomial interval, whatever their order", () => {
  const { interval } = estimate(tallies(400, 320));
  expect(interval).toEqual([expect.closeTo(0.761, 2), expect.closeTo(0.839, 2)]);
  expect(estimate(tallies(400, 320).reverse()).interval).toEqual(interval);
});

test("documents of one patient count as one", () => {
  const byPatient = estimate(tallies(400, 320, (index) => String(Math.floor(index / 20))));
  expect(byPatient.interval).toEqual(estimate(tallies(20, 16)).interval);
});

test("a perfect score is not certain, and too few patients give no interval", () => {
  expect(estimate(tallies(20, 20)).interval).toEqual([expect.closeTo(0.8316, 4), 1]);
  expect(estimate(tallies(20, 19)).interval[0]).toBeLessThan(0.8316);
  expect(estimate(tallies(9, 5))).toMatchObject({ count: 5, interval: null });
});

test.each([
  [0, 0, 1],
  [0, 6, 2 / 64],
  [9, 1, 22 / 1024],
  [5, 5, 1],
  [1000, 1000, 1],
])("McNemar's exact test for %i and %i", (a, b, p) => {
  expect(mcNemar(a, b)).toBeCloseTo(p, 9);
});

test("compare pairs two evaluations and lists where they differ", async () => {
  const label = [{ diagnosis: "C61", date: "0" }];
  const file = writeLines(Array.from({ length: 20 }, (_, id) => ({ id, text: `PCa Nr. ${id}.`, label })));
  const db = newDb();
  const wrongOn = (pattern) =>
    paperModel(
      { diagnoses: '["PCa"]', code: (last) => (pattern.test(last) ? "C68" : "C61") },
      { name: pattern.source },
    );
  const { scores } = await evaluate(file, { method: "paper", model: wrongOn(/Nr\. [0-8]\./), db });
  expect(scores.codes.f1.value).toBeCloseTo(0.55);
  expect(scores.byCode).toMatchObject([
    { code: "C61", found: 11, missed: 9, wrong: 0 },
    { code: "C68", wrong: 9 },
  ]);
  await evaluate(file, { method: "paper", model: wrongOn(/Nr\. 9\./), db });

  const { accuracy, disagreements } = compareRuns(1, 2, { db });
  expect(accuracy).toMatchObject({ difference: { value: 0.4 }, onlyA: 1, onlyB: 9, p: expect.closeTo(22 / 1024, 9) });
  expect(disagreements[0]).toEqual({
    id: "0",
    a: "C68 undated",
    b: "C61 undated",
    expected: "C61 undated",
    right: "b",
  });
  const cli = cliIn(folder);
  expect((await cli("compare", "1", "2", "--db", db)).stdout).toMatch(/\+40.0 .*p = 0.021.\nB is better/s);
  expect(await cli("compare", "1", "9", "--db", db)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("no run 9"),
  });
});

test("--model-alone shows a difference between two models that the rules' values hide", async () => {
  const label = [{ diagnosis: "C61", date: "0" }];
  const [db, file] = [newDb(), writeLines([{ text: "Diagnose: Prostatakarzinom, Harnblase o.B.", label }])];
  const reader = (name, { site = "Prostata", listed = "Prostatakarzinom" } = {}) =>
    scriptedModel(
      (_, { constraint: { kind, choices } }) => (kind === "span" ? listed : choices.includes("Nein") ? "Nein" : site),
      { name },
    );
  for (const model of [
    reader("good"),
    reader("miscodes", { site: "Harnblase" }),
    reader("denies", { listed: "keine" }),
  ]) {
    await evaluate(file, { db, model });
  }
  expect(compareRuns(1, 2, { db }).disagreements).toEqual([]);
  expect(compareRuns(1, 2, { db, modelAlone: true }).disagreements).toMatchObject([{ b: "C67 undated", right: "a" }]);
  const { stdout } = await cliIn(folder)("compare", "1", "3", "--model-alone", "--db", db);
  expect(stdout).toMatch(/denies, the model alone.*C61 undated +no tumor/s);

  const rules = await evaluate(file, { db, method: "rules" });
  expect(() => compareRuns(1, rules.run, { db, modelAlone: true })).toThrow(/asked no model/);
  await calibrate({ db, annotations: file, model: reader("good") });
  const calibrated = await evaluate(file, { db, model: reader("good") });
  expect(() => compareRuns(1, calibrated.run, { db, modelAlone: true })).toThrow(/used a calibration/);
});
