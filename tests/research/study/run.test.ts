import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { compareRuns, extract, reportStudy, runStudy } from "../../../src/index.js";
import { cliIn, ON_CPU } from "../../support/cli.js";
import { scratch } from "../../support/scratch.js";
import { collect, paperModel } from "../../support/scripted-model.js";
import { writeScriptedGguf } from "../../support/tiny-gguf.js";

const { folder, path, newDb, writeLines } = scratch();
const annotations = writeLines([
  { text: "Prostatakarzinom ED 2019\nRadiatio 2020", label: [{ diagnosis: "C61", date: "2019" }] },
  { text: "Adenokarzinom der Prostata", label: [{ diagnosis: "C61", date: "0" }] },
  { text: "Hypertonie", label: [] },
]);
const date = (last) =>
  last.includes('"2020"') ? "Nein" : last.includes('"2019"') ? "Ja" : (/2019/.exec(last)?.[0] ?? "Nein");
const finds = (pattern) => (last) => JSON.stringify(last.match(pattern) ?? []);
const good = (name = "good", steps = {}) =>
  paperModel({ diagnoses: finds(/Prostatakarzinom|Adenokarzinom der Prostata/), date, ...steps }, { name });
const weak = () => paperModel({ diagnoses: finds(/Prostatakarzinom/), date: "2020" }, { name: "weak" });
const names = async (db) => (await reportStudy({ db })).runs.map(({ name }) => name);

test("the grid runs every variant, on the best earlier result and on the model's own", async () => {
  const db = newDb();
  await runStudy({ models: [weak(), good()], annotations, db });
  const { runs, best, dateError } = await reportStudy({ db });
  expect([1, 2, 3].map((step) => runs.filter((run) => run.step === step).length)).toEqual([14, 24, 24]);
  expect(best).toEqual({ step1: "step1_good__0", step2: "step2_good__0-uro_step1__0" });
  const run = (name) => runs.find((other) => other.name === name);
  expect(run("step3_good__4-verify_step2__0-uro_step1__0").endToEnd).toMatchObject({ value: 1, interval: null });
  expect(run("step3_weak__0_step2_good__0-uro_step1__0").metrics.p_correct_total).toBe(0);
  // The conditional figure does not see the snippet that step 1 missed.
  expect(run("step3_levenshtein-regex__regex-match-same-line_step2_weak__0-uro_step1__0")).toMatchObject({
    metrics: { p_correct_total: 1 },
    endToEnd: { count: 2, of: 3 },
  });
  expect(dateError.quartiles).toEqual([366, 366, 366]);
  expect(compareRuns("step1_weak__0", "step1_good__0", { db }).disagreements).toMatchObject([{ id: "1", right: "b" }]);
});

test("it resumes at the question where it stopped, and an added model costs the others nothing", async () => {
  const whole = good();
  await runStudy({ models: [whole], annotations, db: newDb() });
  const [db, stop] = [newDb(), new AbortController()];
  const stopped = good("good", {
    code: () => {
      if (stopped.asked.length === 26) stop.abort();
      return "C61";
    },
  });
  await expect(runStudy({ models: [stopped], annotations, db, signal: stop.signal })).rejects.toThrow("aborted");
  const resumed = good();
  await runStudy({ models: [resumed, weak()], annotations, db });
  expect([stopped.asked.length, resumed.asked.length]).toEqual([26, whole.asked.length - 26]);
});

test("a model added later builds on the best result of those before it", async () => {
  const db = newDb();
  await runStudy({ models: [good()], annotations, db });
  await runStudy({ models: [weak()], annotations, db });
  expect(await names(db)).toContain("step2_weak__2-gyn_step1_good__0");
});

test("extract uses the study's stored answers", async () => {
  const [db, model] = [newDb(), good()];
  await runStudy({ models: [good()], annotations, db });
  const results = await collect(extract(annotations, { method: "paper", model, db }));
  expect(results[0].tumors).toMatchObject([{ icd10: "C61", firstDiagnosis: "2019" }]);
  expect(model.asked).toEqual([]);
});

test("variants, a limit and a pin cut the grid down", async () => {
  const db = newDb();
  const variants = ["1:0", "4-gyn", "2:2-uro", "3"];
  await runStudy({ models: [good()], annotations, db, variants, limit: 2, step1From: "step1_good__4-gyn" });
  expect(await names(db)).toEqual([
    "step1_good__0",
    "step1_good__4-gyn",
    "step2_good__2-uro_step1__4-gyn",
    "step3_good__3_step2__2-uro_step1__4-gyn",
  ]);
  expect((await reportStudy({ db })).snippets).toBe(2);
  await expect(runStudy({ models: [good()], annotations, db, step1From: "step1_x__0" })).rejects.toThrow(
    "no run step1_x__0",
  );
});

test("one of the study's models gets the published figure beside its own, and a fine-tune does not", async () => {
  const db = newDb();
  const models = [good("Meta-Llama-3.1-8B-Instruct-Q4_K_M"), good("Llama-3.1-8B-Instruct-tuned-Q4_K_M")];
  await runStudy({ models, annotations, db, variants: ["6-uro"] });
  const { runs } = await reportStudy({ db, out: path("published") });
  expect(runs.filter(({ step }) => step === 1).map(({ published }) => published?.metrics.p_correct_total)).toEqual([
    undefined,
    0.9799,
  ]);
  expect(readFileSync(path("published/table-a1.md"), "utf8")).toContain("1.00 (3/3; too few; published 0.98)");
  expect(readFileSync(path("published/table-a1.csv"), "utf8")).toContain(
    "p_correct_total,1,3,3,all snippets,,,0.9799,",
  );
});

test("the command runs two GGUF files of one name, and loads none the second time", async () => {
  const cli = cliIn(folder);
  const files = ['["Karzinom"]', "[]"].map((answer, index) =>
    writeScriptedGguf(path(index ? "m.GGUF" : "m.gguf"), [
      ["ICD", "C61"],
      ["Tumordiagnosen", answer],
    ]),
  );
  const db = newDb();
  const flags = ["--annotations", annotations, "--variants", "1:0,2:2-uro,3:0", "--db", db, ...ON_CPU];
  const run = () => cli("study", "run", ...files.flatMap((file) => ["--model", file]), ...flags);
  expect(await run()).toMatchObject({ code: 0, stderr: expect.stringContaining("Loaded") });
  expect(await run()).toMatchObject({ code: 0, stderr: expect.not.stringContaining("Loaded") });
  expect((await names(db)).slice(0, 2)).toEqual(["step1_m__0", expect.stringMatching(/^step1_m-[0-9a-f]{8}__0$/)]);
});
