import { describe, expect, test } from "vitest";
import { extract } from "../../src/index.js";
import { ROOT, scratch } from "../support/scratch.js";
import { collect, paperModel } from "../support/scripted-model.js";

const { newDb, writeLines, write, path } = scratch();
const TEXT = "Diagnosen:\nProstatakarzinom ED 03/2019\nZ.n. Radiatio 2020";
const PROSTATE = '["Prostatakarzinom"]';

async function read(steps, { text = TEXT, contextSize = undefined, ...options } = {}) {
  const model = paperModel(steps, { contextSize });
  const [result] = await collect(extract(writeLines([{ text }]), { method: "paper", model, db: newDb(), ...options }));
  return { ...result, tumor: result.tumors[0], asked: model.asked.map(({ messages }) => messages.at(-1).content) };
}

test("three answers make a tumor with its evidence and the baseline's date", async () => {
  const { tumor, status, needsReview } = await read({ diagnoses: PROSTATE, code: "C61.9", date: "03/2019" });
  expect({ status, needsReview }).toEqual({ status: "done", needsReview: false });
  expect(tumor).toMatchObject({
    label: "Prostatakarzinom",
    icd10: "C61",
    firstDiagnosis: "2019-03",
    readings: { rules: null, model: { icd10: "C61", firstDiagnosis: "2019-03" } },
    evidence: {
      diagnosis: { text: "Prostatakarzinom", start: 11, end: 27, page: 1 },
      date: { text: "03/2019", start: 31, end: 38, page: 1 },
    },
    dateBaseline: { sameLine: "2019-03" },
  });
});

test("only the diagnoses of a PDF are read, and evidence names its page", async () => {
  const model = paperModel({ diagnoses: '["Nierenzellkarzinom"]', code: "C64" });
  const [result] = await collect(
    extract(`${ROOT}fixtures/letters/brief-04.pdf`, { method: "paper", model, db: newDb() }),
  );
  expect(result.tumors[0].evidence.diagnosis).toMatchObject({ text: "Nierenzellkarzinom", page: 2 });
  expect(model.asked[0].messages.at(-1).content).not.toMatch(/Sehr geehrte|Grüßen/);
});

describe("a failure is never no tumor", () => {
  test.each([
    ["Keine Ahnung", "answer-unusable"],
    ['[{"Diagnose": "Prostatakarzinom"}]', "answer-unusable"],
    ["[[]]", "answer-unusable"],
    [{ text: '["Prostataka', finish: "cut-off" }, "answer-cut-off"],
  ])("%j", async (diagnoses, warning) => {
    expect(await read({ diagnoses })).toMatchObject({ status: "partial", needsReview: true, warnings: [warning] });
  });

  test("but an empty array is, even if its explanation is cut off", async () => {
    const result = await read({ diagnoses: { text: "[] (Es gibt", finish: "cut-off" } }, { text: "Gicht" });
    expect(result).toMatchObject({ status: "done", needsReview: false, tumors: [] });
  });

  test("an empty array stays the answer where the rules see a tumor, and is flagged", async () => {
    expect(await read({ diagnoses: "[]" })).toMatchObject({
      ...{ status: "done", tumors: [], needsReview: true, warnings: ["rules-see-tumor"] },
      inDoubt: { "rules-see-tumor": { text: "Prostatakarzinom" } },
    });
  });

  test("an engine's error fails the document, without its text", async () => {
    const result = await read({
      diagnoses: (last) => {
        throw new Error(last);
      },
    });
    expect(result).toMatchObject({ status: "failed", needsReview: true });
    expect(result.error).not.toContain("Prostata");
  });
});

test.each([
  [{ code: "N40" }, { icd10: null, reasons: ["code-invalid"] }],
  [{ code: "D99" }, { icd10: null, reasons: ["code-invalid"] }],
  [{ code: "C79" }, { icd10: null, reasons: ["code-not-primary"] }],
  [{ date: "pT2 ED 2019" }, { firstDiagnosis: null, reasons: ["date-invalid"] }],
  [{ date: "31.02.2019" }, { firstDiagnosis: null, reasons: ["date-invalid"] }],
  [{ date: "2006" }, { firstDiagnosis: "2006", reasons: ["date-not-in-text"] }],
  [{ date: "Nein, 2020 ist eine Therapie" }, { firstDiagnosis: "2020", reasons: ["date-doubtful"] }],
  [{ diagnoses: '["Mammakarzinom"]' }, { evidence: { diagnosis: null }, reasons: ["diagnosis-not-in-text"] }],
])("%j is flagged", async (steps, expected) => {
  expect((await read({ diagnoses: PROSTATE, ...steps })).tumor).toMatchObject({ ...expected, needsReview: true });
});

test.each([
  ["Prostatakarzinom", "Z.n. Prostata-\nCarcinom", "Prostata-\nCarcinom"],
  ["Ösophaguskarzinom", "😀 O\u0308sophaguskarzinom", "O\u0308sophaguskarzinom"],
  ["Prostatakarzinom", "Prostatahyperplasie", undefined],
  ["ALL", "Allergie", undefined],
])("the label %s in %j has the evidence %j", async (label, text, evidence) => {
  const { tumor } = await read({ diagnoses: JSON.stringify([label]) }, { text });
  expect(tumor.evidence.diagnosis?.text).toBe(evidence);
});

test("labels with one code are one tumor, with the more precise date", async () => {
  const text = "PCa 2019\nProstatakarzinom ED 03/2019";
  const date = (last) => (last.includes('"PCa"') ? "2019" : "03/2019");
  const { tumors } = await read({ diagnoses: '["PCa", "Prostatakarzinom"]', date }, { text });
  expect(tumors).toMatchObject([{ icd10: "C61", firstDiagnosis: "2019-03", needsReview: false }]);
});

describe("verify", () => {
  const verify = (date) => read({ diagnoses: PROSTATE, date }, { datePrompt: "verify" });

  test("asks once for each date near the label", async () => {
    const { tumor, asked } = await verify((last) => (last.includes('"03/2019"') ? "Ja." : "Nein."));
    expect(tumor).toMatchObject({ firstDiagnosis: "2019-03", needsReview: false });
    expect(asked).toHaveLength(4);
  });

  test("two years that are both affirmed give no date", async () => {
    expect((await verify("Ja")).tumor).toMatchObject({ firstDiagnosis: null, reasons: ["date-conflict"] });
  });
});

test("a letter twice the context has its last line read", async () => {
  const text = `${"Der Verlauf war ohne Besonderheiten.\n".repeat(400)}Prostatakarzinom`;
  const diagnoses = (last) => (last.includes("Prostatakarzinom") ? PROSTATE : "[]");
  const { tumors, warnings } = await read({ diagnoses }, { text, contextSize: 1800 });
  expect(tumors).toMatchObject([{ evidence: { diagnosis: { end: text.length } } }]);
  expect(warnings).toEqual(["read-in-parts"]);
});

describe("--prompts", () => {
  test("a file in the folder replaces ours, and the run names those that fell back", async () => {
    write("own/Step1/6-URO.txt", "\uFEFFUser: Eigene Frage: [SNIPPET-TEXT]\r\n");
    const notes = [];
    const { asked } = await read({ diagnoses: "[]" }, { prompts: path("own"), onNote: (note) => notes.push(note) });
    expect(asked).toEqual([`Eigene Frage: ${TEXT}`]);
    expect(notes.join()).toMatch(/lacks step2\/0-uro-ctx.txt, step3\/3.txt/);
  });

  test("a file without its placeholder is refused before the first document", async () => {
    write("broken/step3/3.txt", "User: [SNIPPET-TEXT]");
    await expect(read({ diagnoses: "[]" }, { prompts: path("broken") })).rejects.toThrow("[DIAGNOSIS-LABEL]");
  });
});
