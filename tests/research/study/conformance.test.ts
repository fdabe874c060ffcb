import { cpSync, readdirSync, readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { exportStudy, importStudy, reportStudy, runStudy } from "../../../src/index.js";
import { cliIn } from "../../support/cli.js";
import { readLines, reference, scratch } from "../../support/scratch.js";
import { paperModel } from "../../support/scripted-model.js";

const conformance = reference("study/conformance");
const { folder, path, newDb, writeLines } = scratch();
const cli = cliIn(folder);
const annotations = `${conformance}/snippets.jsonl`;
const records = (file) => parse(readFileSync(file), { columns: true });

describe.skipIf(!conformance)("the authors' results", () => {
  test("give every figure of their program, imported and after a round trip", async () => {
    const expected = JSON.parse(readFileSync(`${conformance}/expected.json`, "utf8"));
    for (const source of [`${conformance}/run`, path("exported")]) {
      const db = newDb();
      expect((await cli("study", "import", source, "--annotations", annotations, "--db", db)).code).toBe(0);
      const report = JSON.parse((await cli("study", "report", "--json", "--db", db)).stdout);
      expect(report.best).toEqual(expected.best);
      expect(report.runs.map(({ name }) => name).sort()).toEqual(Object.keys(expected.metrics).sort());
      for (const { name, metrics } of report.runs) {
        const close = Object.entries(expected.metrics[name]).map(([key, value]) => [key, expect.closeTo(value, 9)]);
        expect(metrics, name).toEqual(Object.fromEntries(close));
      }
      expect((await cli("study", "export", path("exported"), "--db", db)).code).toBe(0);
    }
  });

  test("are exported cell for cell as they came", async () => {
    const db = newDb();
    await importStudy(`${conformance}/run`, { annotations, db });
    await exportStudy(path("same"), { db });
    const untimed = (file) => records(file).map(({ query_execution_time, ...cells }) => cells);
    for (const name of readdirSync(`${conformance}/run`)) {
      expect(untimed(path(`same/${name}`)), name).toEqual(untimed(`${conformance}/run/${name}`));
    }
  });

  test("can be pinned, and lead to the authors' questions and baselines", async () => {
    const db = newDb();
    cpSync(`${conformance}/run`, path("two-steps"), { recursive: true, filter: (name) => !name.includes("step3") });
    await importStudy(path("two-steps"), { annotations, db });
    const step2From = "step2_alpha__2-gyn_step1__4-gyn";
    await runStudy({ models: [paperModel({ diagnoses: "[]" }, { name: "gamma" })], annotations, db, step2From });
    await exportStudy(path("pinned"), { db });
    const third = readdirSync(path("pinned")).filter((name) => name.startsWith("step3"));
    expect(third).toHaveLength(9);
    for (const name of third) {
      const asked = (file) =>
        records(file).map((row) => [
          row.snippet_id,
          row.diagnosis,
          row.queried_date,
          name.includes("regex") && row.model_answer,
        ]);
      expect(asked(path(`pinned/${name}`)), name).toEqual(asked(`${conformance}/run/${name.replace("gamma", "beta")}`));
    }
  });

  test("are refused against other annotations", async () => {
    const reordered = writeLines(readLines(annotations).reverse());
    await expect(importStudy(`${conformance}/run`, { annotations: reordered, db: newDb() })).rejects.toThrow(
      "Row 2 of",
    );
  });
});

const patients = reference("study/patients.tsv");
test.skipIf(!patients)(
  "a data set with the article's codes gets its patients, and whole also its figures",
  async () => {
    const rows = parse(readFileSync(patients), { columns: true, delimiter: "\t" });
    const label = (codes) => (codes.match(/\w+/g) ?? []).map((diagnosis) => ({ diagnosis, date: "0" }));
    const file = writeLines(rows.map(({ snippet, codes }) => ({ text: `Text ${snippet}`, label: label(codes) })));
    const db = newDb();
    const names = ["Meta-Llama-3.1-8B-Instruct-Q4_K_M", "Llama-3.1-8B-Instruct-tuned-Q4_K_M"];
    const models = names.map((name) => paperModel({ diagnoses: "[]" }, { name }));
    const options = { models, annotations: file, db, variants: ["1:6-uro", "2:0-uro", "3:0"] };
    await runStudy(options);
    const report = await reportStudy({ db, out: path("published") });
    expect(report).toMatchObject({ snippets: 149, patients: 25 });
    expect(report.runs.slice(0, 2).map(({ published }) => published?.metrics.p_correct_total)).toEqual([
      undefined,
      0.9799,
    ]);
    for (const [name, figure] of [
      ["table-a1.md", "published 0.98"],
      ["report.html", "published 0.98"],
      ["table-a1.csv", ",0.9799,"],
    ]) {
      expect(readFileSync(path(`published/${name}`), "utf8")).toContain(figure);
    }
    await runStudy({ ...options, limit: 5 });
    expect((await reportStudy({ db })).runs.flatMap(({ published }) => published ?? [])).toEqual([]);
    const { loadDataSet } = await import("../../../src/research/study/data-set.js");
    const { snippets } = await loadDataSet({ annotations: file });
    expect(snippets.map(({ source }) => source.patient)).toEqual(rows.map(({ patient }) => patient));
  },
);
