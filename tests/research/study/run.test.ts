import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { createProgram } from "../../../src/cli/program.js";
import {
  compareRuns,
  evaluate,
  exportStudy,
  extract,
  importStudy,
  listStudies,
  rankRuns,
  reportStudy,
  runStudy,
} from "../../../src/index.js";
import { cliIn, ON_CPU } from "../../support/cli.js";
import { scratch } from "../../support/scratch.js";
import { collect, paperModel, scriptedModel } from "../../support/scripted-model.js";
import { writeScriptedGguf } from "../../support/tiny-gguf.js";

const { folder, path, write, newDb, writeLines } = scratch();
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
  const ranked = rankRuns(["step1_*__2-*"], { db }).runs.map(({ rank, name }) => `${rank} ${name}`);
  expect(ranked).toEqual(["1 step1_good__2-gyn", "1 step1_good__2-uro", "3 step1_weak__2-gyn", "3 step1_weak__2-uro"]);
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
  expect(listStudies({ db })).toMatchObject([{ snippets: 2, current: true }]);
});

test("on other data than the article's, no format shows a published figure, whatever the model's name", async () => {
  const db = newDb();
  await runStudy({ models: [good("Meta-Llama-3.1-8B-Instruct-Q4_K_M")], annotations, db, variants: ["6-uro"] });
  const { runs } = await reportStudy({ db, out: path("unpublished") });
  expect(runs.flatMap(({ published }) => published ?? [])).toEqual([]);
  const files = readdirSync(path("unpublished")).map((name) => readFileSync(path(`unpublished/${name}`), "utf8"));
  expect(files).toHaveLength(7);
  expect(files.join().replaceAll("published,published_run", "")).not.toMatch(/published|0\.9799|best chain/i);
});

describe("results that were imported", () => {
  const variants = ["1:0", "2:0-uro", "3:0"];
  const step1From = "step1_good__0";
  beforeAll(async () => {
    const db = newDb();
    await runStudy({ models: [good(), weak()], annotations, db, variants });
    await exportStudy(path("theirs"), { db });
  });
  const models = (db) =>
    listStudies({ db }).map((study) =>
      study.models.map(({ name, imported }) => (imported ? `(${name})` : name)).sort(),
    );

  test("are listed by runs and by study list", async () => {
    const db = newDb();
    await importStudy(path("theirs"), { annotations, db });
    const printed = async (...args) => {
      const log = vi.spyOn(console, "log").mockImplementation(() => {});
      await createProgram(new AbortController().signal).parseAsync([...args, "--db", db], { from: "user" });
      const text = log.mock.calls.join("\n");
      log.mockRestore();
      return text;
    };
    expect(await printed("runs")).toMatch(/step1_weak__0 +Accuracy +66.7%/);
    expect(await printed("study", "list")).toMatch(/1 .* good \(imported\), weak \(imported\) +current/);
  });

  test("are joined by a model that builds on one of them, and by those that follow it", async () => {
    const db = newDb();
    await importStudy(path("theirs"), { annotations, db });
    const imported = await names(db);
    const miscodes = good("new", { code: "C67" });
    expect(await runStudy({ models: [miscodes], annotations, db, variants, step1From })).toBe(1);
    expect((await names(db)).filter((name) => !imported.includes(name))).toEqual([
      "step2_new__0-uro_step1_good__0",
      "step3_new__0_step2_good__0-uro_step1__0",
      "step3_new__0_step2__0-uro_step1_good__0",
    ]);
    await runStudy({ models: [weak()], annotations, db, variants });
    expect(models(db)).toEqual([["(good)", "(weak)", "new", "weak-weak"]]);
  });

  test("come along to a study that has models of its own, or other prompts", async () => {
    const db = newDb();
    await runStudy({ models: [good("weak")], annotations, db, variants });
    await importStudy(path("theirs"), { annotations, db });
    await runStudy({ models: [good("new")], annotations, db, variants, step1From });
    write("wording/step1/0.txt", "User: Tumoren? [SNIPPET-TEXT]");
    await runStudy({ models: [good("other")], annotations, db, variants, step1From, prompts: path("wording") });
    expect(models(db)).toEqual([
      ["(good)", "new", "weak"],
      ["(good)", "(weak)", "other"],
    ]);
  });
});

test("rules, guided and its model alone are rows of the tables, with the figure that evaluate gives", async () => {
  const db = newDb();
  await runStudy({
    models: [good()],
    annotations,
    db,
    variants: ["1:0", "2:0-uro", "3:0"],
    methods: ["paper", "rules"],
  });
  const denies = scriptedModel((_, { constraint }) =>
    constraint.kind === "span" ? "keine" : constraint.choices.at(-1),
  );
  await runStudy({ models: [denies], annotations, db, methods: ["guided"] });
  const part = await evaluate(annotations, { method: "rules", db, limit: 2 });
  const { methods } = await reportStudy({ db, out: path("methods") });
  expect(methods.filter(({ step }) => step === 3).map(({ name, endToEnd }) => `${name} ${endToEnd.count}`)).toEqual([
    "rules (run 2) 3",
    "guided with scripted (run 3) 3",
    "guided with scripted (run 3, the model alone) 1",
  ]);
  expect(readFileSync(path("methods/table-a2.md"), "utf8")).toContain("| rules (run 2) | 1.00 (2/2; too few) |");
  expect(readFileSync(path("methods/table-a3.csv"), "utf8")).toContain("rules,run 2,,p_correct_total,1,2,2,");
  expect(readFileSync(path("methods/report.html"), "utf8")).toContain("<th>rules (run 2)</th>");
  expect((await reportStudy({ db, with: [2] })).methods).toHaveLength(3);
  await expect(reportStudy({ db, with: [part.run] })).rejects.toThrow("has not read all the snippets");
});

test("a run with other options is a row beside the plain one", async () => {
  const db = newDb();
  const model = scriptedModel((_, { constraint }) =>
    constraint.kind === "span" ? "keine" : constraint.choices.at(-1),
  );
  await runStudy({ models: [good()], annotations, db, variants: ["1:0", "2:0-uro", "3:0"] });
  write("other-guided/guided/date.txt", "User: Wann? [DIAGNOSIS-LABEL] [DATES]");
  const runs = [];
  for (const options of [{}, { datePrompt: "verify" }, { prompts: path("other-guided") }])
    runs.push((await evaluate(annotations, { model, db, ...options })).run);
  const { methods } = await reportStudy({ db });
  for (const run of runs) expect(methods.map(({ name }) => name)).toContain(`guided with scripted (run ${run})`);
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
