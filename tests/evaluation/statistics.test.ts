import { expect, test } from "vitest";
import { describeRanking } from "../../src/cli/ranking.js";
import { estimate, holm, mcNemar, widenedFor } from "../../src/evaluation/statistics.js";
import { calibrate, compareRuns, evaluate, rankRuns } from "../../src/index.js";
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

test("many comparisons get larger p-values and wider intervals", () => {
  expect(holm([0.04, 0.01, 0.03, 0.6])).toEqual([0.09, 0.04, 0.09, 0.6]);
  const difference = { value: 0.1, count: 10, of: 100, interval: [0.1 - 0.0196, 0.1 + 0.0196] };
  expect(widenedFor(10, difference).interval).toEqual([expect.closeTo(0.0719, 4), expect.closeTo(0.1281, 4)]);
});

test("many runs are ranked on the documents that all have, and a lead must survive the correction", async () => {
  const label = [{ diagnosis: "C61", date: "0" }];
  const file = writeLines(Array.from({ length: 31 }, (_, id) => ({ id, text: `PCa Nr. ${id}.`, label })));
  const db = newDb();
  for (const [wrong, limit] of [[7], [20], [1, 30], [1]]) {
    const code = (last) => (Number(/Nr\. (\d+)/.exec(last)[1]) < wrong ? "C68" : "C61");
    const model = paperModel({ diagnoses: '["PCa"]', code }, { name: `wrong-${wrong}` });
    await evaluate(file, { method: "paper", model, db, limit });
  }
  const { runs, pairs, disagreements, ...counts } = rankRuns([1, 2, 3, 4], { db });
  expect(counts).toMatchObject({ documents: 30, unpaired: 1, allRight: 10, noneRight: 1 });
  expect(runs.map(({ key, rank, name }) => `${key} ${rank} ${name[0]}`)).toEqual(["A 1 3", "B 1 4", "C 3 1", "D 4 2"]);
  expect(pairs.filter(({ clear }) => clear).map(({ a, b }) => a + b)).toEqual(["AD", "BD", "CD"]);
  // By itself, this pair would count as different.
  const alone = compareRuns(1, 3, { db }).accuracy;
  expect([alone.p, pairs[1].correctedP]).toEqual([expect.closeTo(2 / 64, 9), expect.closeTo(6 / 64, 9)]);
  expect(pairs[1]).toMatchObject({ a: "A", b: "C", onlyA: 6, onlyB: 0, lead: { value: 0.2 } });
  expect(pairs[1].lead.interval[0]).toBeLessThan(alone.difference.interval[0]);
  expect(disagreements).toHaveLength(19);
  expect(disagreements.at(-1).answers).toEqual([
    { answer: "C61 undated", right: true, runs: ["A", "B", "C"] },
    { answer: "C68 undated", right: false, runs: ["D"] },
  ]);
  expect(describeRanking(rankRuns([1, 2, 3], { db }))).toMatch(/1 +A +96.7% .* C\n.*Corrected for 3 pairs/s);
  expect(() => rankRuns([1, 1], { db })).toThrow("at least two");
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
