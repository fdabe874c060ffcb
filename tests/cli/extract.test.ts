import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { openSqlite } from "../../src/store/sqlite.js";
import { cliIn, ON_CPU, startCli } from "../support/cli.js";
import { parseLines, ROOT, realModel, scratch } from "../support/scratch.js";
import { writeScriptedGguf } from "../support/tiny-gguf.js";

const { folder, path, write, writeLines, newDb } = scratch();
const cli = cliIn(folder);
const LETTERS = `${ROOT}fixtures/letters`;
const gguf = writeScriptedGguf(path("scripted.gguf"), [
  ["ICD", "C50"],
  ["erstmals diagnostiziert", "17.03.2022"],
  ["Mammakarzinom", '["Mammakarzinom"]'],
  ["Auszug", "[]"],
]);
const PAPER = ["--method", "paper", "--model", gguf, "--context-size", "8192", ...ON_CPU];

test("PDF letters go through a GGUF into the database, JSON and CSV", async () => {
  const db = newDb();
  const { code, stdout, stderr } = await cli("extract", LETTERS, ...PAPER, "--db", db, "--json", "--out", "a.csv");
  expect(code).toBe(0);
  const results = parseLines(stdout);
  expect(results.map(({ id }) => id)).toEqual([1, 2, 3, 4, 5, 6].map((number) => `brief-0${number}`));
  expect(results[1].tumors).toMatchObject([{ icd10: "C50", firstDiagnosis: "2022-03-17", needsReview: false }]);
  expect(stderr).toContain("on cpu");
  expect(stderr).not.toContain("karzinom");
  expect(readFileSync(path("a.csv"), "utf8")).toContain("Mammakarzinom;C50");

  const again = await cli("extract", LETTERS, ...PAPER, "--db", db);
  expect(again.stdout).toMatch(/brief-02 +Mammakarzinom +C50 +2022-03-17/);
  expect(again.stderr).not.toContain("Loaded");
  expect((await cli("runs", "--db", db)).stdout).toMatch(/extract +paper +scripted \(cpu\) +6 /);
  const [run] = parseLines((await cli("runs", "--db", db, "--json")).stdout);
  expect(run.model.hash).toMatch(/^[0-9a-f]{64}$/);
  expect(run.evaluatedTokens).toBeLessThan(run.promptTokens / 2);
});

test("an unreadable file is named, the batch goes on, and the exit code is 1", async () => {
  const inputs = [write("mixed/a.pdf", "no PDF"), "missing.txt", write("mixed/b.txt", "Hypertonie")];
  const { code, stdout, stderr } = await cli("extract", ...inputs, ...PAPER, "--db", newDb(), "--json");
  expect(parseLines(stdout).map(({ status }) => status)).toEqual(["failed", "failed", "done"]);
  expect(stderr).toContain("a.pdf is not a PDF");
  expect(code).toBe(1);
});

test.each([
  ["SIGINT", 130],
  ["SIGKILL", null],
])("after %s the same command goes on and asks nothing twice", async (signal, exitCode) => {
  const db = newDb();
  const input = writeLines(Array.from({ length: 16 }, (_, id) => ({ id, text: `Mammakarzinom, Fall ${id}` })));
  const args = ["extract", input, ...PAPER, "--db", db, "--json"];
  const { child, done } = startCli(args, { cwd: folder });
  await once(child.stdout, "data");
  child.kill(signal);
  const stopped = await done;
  expect(stopped.code).toBe(exitCode);
  expect(parseLines(stopped.stdout).length).toBeLessThan(16);

  expect(parseLines((await cli(...args)).stdout)).toHaveLength(16);
  const connection = openSqlite(db);
  const counts = "SELECT count(*), count(DISTINCT key), (SELECT count(*) FROM results) FROM answers";
  expect(connection.prepare(counts).raw().get()).toEqual([48, 48, 16]);
  connection.close();
});

test("--out in the letters' folder replaces earlier results, but never a table of letters", async () => {
  write("inbox/briefe.csv", "Text\nSeminom links\n");
  const run = (out) => cli("extract", "inbox", "--method", "rules", "--db", newDb(), "--out", out);
  for (const _ of [1, 2]) expect((await run("inbox/ergebnis.csv")).stdout).toContain("1 document, 1 tumor");
  expect(await run("inbox/briefe.csv")).toMatchObject({ code: 2, stderr: expect.stringContaining("replace letters") });
});

test("Ctrl-C stops the rules too", async () => {
  const input = writeLines(Array.from({ length: 20_000 }, (_, id) => ({ text: `Lipom ${id}` })));
  const { child, done } = startCli(["extract", input, "--method", "rules", "--db", newDb(), "--json"], { cwd: folder });
  await once(child.stdout, "data");
  child.kill("SIGINT");
  expect((await done).code).toBe(130);
});

describe("one clear message, with no trace", () => {
  const cut = write("cut.gguf", readFileSync(gguf).subarray(0, 100_000));
  write("prompts/step1/6-uro.txt", "User: Frage ohne Text");
  test.each([
    [["--model", "none.gguf"], 1, "none.gguf was not found"],
    [["--model", cut], 1, "truncated"],
    [[], 1, "tumordoku model pull qwen3-4b"],
    [["--model", gguf, "--prompts", "prompts"], 1, "lacks the placeholder"],
    [["--model", gguf, "--context-size", "300"], 1, "Raise --context-size"],
    [["--out", "a.pdf"], 2, "no known format"],
    [["--out", `${LETTERS}/a.jsonl`], 2, "among the inputs"],
    [["--variants", "9-uro"], 2, "no variant"],
    [["--date-prompt", "guess"], 2, "direct, verify"],
    [["--gpu-layers", "many"], 2, "whole number"],
  ])("for %j", async (flags, exitCode, cause) => {
    const { code, stdout, stderr } = await cli(
      "extract",
      LETTERS,
      "--method",
      "paper",
      "--db",
      newDb(),
      ...ON_CPU,
      ...flags,
    );
    expect(stderr).toContain(cause);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect({ code, stdout }).toEqual({ code: exitCode, stdout: "" });
  });
});

test("evaluate prints the share of documents that are fully right", async () => {
  const file = writeLines([
    { text: "Mammakarzinom, ED 17.03.2022", label: [{ diagnosis: "C50", date: "2022-03-17" }] },
    { text: "Lipom", label: [{ diagnosis: "D17", date: "0" }] },
  ]);
  const { code, stdout } = await cli("evaluate", file, ...PAPER, "--db", newDb());
  expect(stdout).toMatch(/Documents fully right +50.0%.* 1 of 2/);
  expect(code).toBe(0);
});

test("doctor tries a model, says what to do about a problem, and creates nothing", async () => {
  const healthy = await cli("doctor", "--model", gguf, ...ON_CPU);
  expect(healthy.stdout).toMatch(/Back end +ok +cpu.*\nMemory.*free.*\nModels +ok .*it answers/);
  expect(healthy.code).toBe(0);
  expect(existsSync(path("tumordoku.sqlite"))).toBe(false);
  const ill = await cli("doctor", "--db", write("ill.sqlite", "x".repeat(200)), ...ON_CPU);
  expect(ill.stdout).toMatch(/Models +advice .*model pull.*\nDatabase +problem .*--db/);
  expect(ill.code).toBe(1);
});

const real = realModel();
test.skipIf(!real)("a real model reads a real PDF, and none of its guesses looks sure", async () => {
  const flags = ["--method", "paper", "--model", real, "--db", newDb(), "--json", ...ON_CPU];
  const [result] = parseLines((await cli("extract", `${LETTERS}/brief-02.pdf`, ...flags)).stdout);
  expect(["done", "partial"]).toContain(result.status);
  for (const { needsReview, evidence, icd10 } of result.tumors) {
    expect(needsReview || (evidence.diagnosis !== null && icd10 !== null)).toBe(true);
  }
});
