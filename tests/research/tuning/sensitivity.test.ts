import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { auroc } from "../../../src/evaluation/statistics.js";
import { forget, measureSensitivity } from "../../../src/index.js";
import { scratch } from "../../support/scratch.js";
import { letters, reader } from "./letters.js";

const { path, write, writeLines, newDb } = scratch();
const measure = async (rows, model, options = {}) =>
  (await measureSensitivity(writeLines(rows), { models: [model], db: newDb(), ...options })).models[0].questions;
const yes = (p) => ({ text: p > 0.5 ? "Ja" : "Nein", probabilities: { Ja: p, Nein: 1 - p } });

test("every step has eight wordings, and all questions about a letter follow each other", async () => {
  const model = reader((question) => {
    if (question.includes("anderswo")) return "Prostata";
    if (question.includes("03/2019")) return "03/2019";
    if (question.includes('"')) return question.includes("Prostata") ? "Ja" : "Nein";
    return "Prostatakarzinom";
  });
  const questions = await measure(letters(2), model);
  expect(
    questions.map(({ step, wordings, accuracy, flips, auroc }) => [
      step,
      wordings.length,
      accuracy.worst,
      flips,
      auroc,
    ]),
  ).toEqual([1, 1, 2, 3].map((step) => [step, 8, 1, [], null]));
  const order = model.asked.map(({ messages }) => /PSA \d+/.exec(messages.at(-1).content)[0]);
  expect(order).toEqual(order.toSorted());
});

test("the spread and the flips show which documents depend on the wording", async () => {
  const model = reader((question, number) => (number < 2 && question.includes("Primärtumor") ? "Penis" : "Prostata"));
  const [{ accuracy, flips }] = await measure(letters(4), model, { step: 2 });
  expect(accuracy).toEqual({ best: 1, median: 1, worst: 0.5, spread: 0.5 });
  expect(flips).toEqual(["d0", "d1"].map((id) => ({ id, rightWith: [1, 2, 3, 5, 6, 7, 8] })));
});

test("a list is wrong if it misses a tumor, adds a suspicion or runs on", async () => {
  const lists = [
    "Prostatakarzinom, ED",
    "keine",
    "Prostatakarzinom\nBasaliom",
    { text: "Prostatakarzinom\nAs", finish: "cut-off" },
  ];
  const model = reader((_, number) => lists[number]);
  const [{ wordings }] = await measure(letters(4), model, { question: "diagnoses" });
  expect(wordings[0].accuracy).toMatchObject({ count: 1, of: 4 });
  expect(model.asked[0].maxTokens).toBe(40);
});

test("a copied line is wrong if it holds a suspicion too, and two wrong lists are a flip", async () => {
  const line = "Prostatakarzinom, V.a. Basaliom";
  const rows = letters(2, (number) => (number === 0 ? { text: `Diagnosen:\n${line}\nPSA 100` } : {}));
  const model = reader((_, number) => (number === 0 ? line : model.asked.length % 2 ? "Gicht" : "Asthma"));
  const [{ accuracy, flips }] = await measure(rows, model, { question: "diagnoses" });
  expect([accuracy.best, flips]).toEqual([0, [{ id: "d1", rightWith: [] }]]);
});

test("a tumor is asked about by its quote though the rules miss it, and else by the rules' wording", async () => {
  const model = reader(() => "Prostata");
  const labels = [
    { diagnosis: "C61", date: "0", quote: "Gicht" },
    { diagnosis: "C61", date: "0" },
  ];
  await measure(
    letters(2, (number) => ({ label: [labels[number]] })),
    model,
    { step: 2 },
  );
  expect(model.asked[0].messages.at(-1).content).toContain('Wo ist "Gicht"');
  expect(model.asked[8].messages.at(-1).content).toContain('Wo ist "Prostatakarzinom"');
});

test("AUROC counts a tie as half, and needs both classes", () => {
  const cases = (positives, negatives) => [
    ...positives.map((score) => ({ score, positive: true })),
    ...negatives.map((score) => ({ score, positive: false })),
  ];
  expect(auroc(cases([0.35, 0.8], [0.4, 0.1]))).toBe(0.75);
  expect(auroc(cases([0.9, 0.5, 0.5], [0.5, 0.1]))).toBeCloseTo(5 / 6);
  expect(auroc(cases([0.5], [0.5, 0.5]))).toBe(0.5);
  expect(auroc(cases([0.5], []))).toBeNull();
});

test("the yes/no questions get their negatives from suspicions, other diagnoses and other dates", async () => {
  const confirming = reader((question) => yes(question.includes("Gicht") ? 0.1 : 0.8));
  const [confirm] = await measure(letters(1), confirming, { question: "confirm" });
  expect(confirm.wordings[0]).toMatchObject({ auroc: 0.75, accuracy: { count: 2, of: 3 } });
  const verifying = reader((question) => yes(question.includes("2019") ? 0.4 : 0.2));
  const [verify] = await measure(letters(1), verifying, { step: 3, datePrompt: "verify" });
  expect([verify.wordings.length, verify.auroc.worst, verify.accuracy.best]).toEqual([8, 1, 0]);
});

test("a gap between subgroups has an interval, which holds zero where there is none", async () => {
  const rows = letters(44, (number) => ({ Sex: number < 24 ? "m" : "<w>", ward: number % 2 }));
  const model = reader((_, number) => (number >= 28 ? "Penis" : "Prostata"));
  const [{ subgroups }] = await measure(rows, model, { step: 2, by: "sex", out: path("out") });
  expect(subgroups.map(({ name, accuracy }) => [name, accuracy.value])).toEqual([
    ["m", 1],
    ["<w>", 0.2],
  ]);
  expect(subgroups[1].gap.value).toBeCloseTo(-0.8);
  expect(subgroups[1].gap.interval[1]).toBeLessThan(-0.5);
  const page = readFileSync(path("out/sensitivity.html"), "utf8");
  expect(page).toContain("&lt;w&gt; − m");
  expect(page).not.toContain("Quendolin");
  const [byWard] = await measure(rows, model, { step: 2, by: "ward" });
  expect(byWard.subgroups[1].gap.interval.map(Math.sign)).toEqual([-1, 1]);
  await expect(measure(rows, model, { by: "age" })).rejects.toThrow('subgroup in "age"');
});

test("the user's wordings are compared with the one in use, and a broken one is named", async () => {
  const model = reader(() => "Prostata");
  write("own/site.txt", "User: [CANDIDATES] [DIAGNOSIS-LABEL]?");
  const questions = await measure(letters(1), model, { wordings: path("own") });
  expect(questions.map(({ question, wordings }) => [question, wordings.length])).toEqual([["code", 2]]);
  write("own/site.txt", "User: [CANDIDATES] [DIAGNOSIS-LABEL]?\nUser: [CANDIDATES]?");
  await expect(measure(letters(1), model, { wordings: path("own") })).rejects.toThrow(
    "(wording 2) lacks the placeholder",
  );
  write("own/site.txt", "System: Genau.\nUser: [CANDIDATES] [DIAGNOSIS-LABEL]?");
  await expect(measure(letters(1), model, { wordings: path("own") })).rejects.toThrow("System or Assistant turn");
  await expect(measure(letters(1), model, { wordings: path("none") })).rejects.toThrow("holds none of");
});

test("each model has its run, nothing is asked twice, and a forgotten patient stays out", async () => {
  const models = [reader(() => "Prostata", { name: "a" }), reader(() => "Penis", { name: "b" })];
  const [file, options] = [writeLines(letters(2)), { models, step: 2, db: newDb() }];
  const first = await measureSensitivity(file, options);
  expect(first.models.map(({ run, questions }) => [run, questions[0].accuracy.best])).toEqual([
    [1, 1],
    [2, 0],
  ]);
  expect(await forget({ db: options.db, patients: ["p0"] })).toMatchObject({ answers: 16 });
  expect((await measureSensitivity(file, options)).models[0].documents).toBe(1);
  expect(models[0].asked).toHaveLength(16);
});
