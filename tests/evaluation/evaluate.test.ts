import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { evaluate } from "../../src/index.js";
import { scratch } from "../support/scratch.js";
import { paperModel } from "../support/scripted-model.js";

const { path, write, newDb, writeLines } = scratch();
const model = paperModel({
  diagnoses: (last) => (last.includes("wirr") ? "?" : last.includes("Prostata") ? '["Prostatakarzinom"]' : "[]"),
  date: (last) => (last.includes("2019") ? "2019" : "Nein"),
});
const run = (rows) => evaluate(writeLines(rows), { method: "paper", model, db: newDb() });
const c61 = (date) => ({ diagnosis: "C61", date });

test("a document is fully right when its codes and dates are, and a failure never is", async () => {
  const { scores } = await run([
    { text: "Prostatakarzinom 2019", label: [c61("2019")] },
    { text: "Hypertonie", label: [] },
    { text: "Prostatakarzinom, fraglich", label: [], optional: ["C61"] },
    { text: "Prostatakarzinom, OP 2019", label: [c61("0")] },
    { text: "Prostatakarzinom, Lipom", label: [c61("0"), { diagnosis: "D17", date: "0" }] },
    { text: "wirr", label: [] },
    { text: "", label: [] },
  ]);
  expect(scores).toMatchObject({
    failed: 1,
    fullyRight: { count: 3, of: 7 },
    steps: { diagnoses: { count: 5, of: 7 }, codes: { count: 4, of: 7 }, dates: { count: 2, of: 3 } },
  });
});

test("a limit scores only the first documents", async () => {
  const rows = ["Hypertonie", "Gicht", "wirr"].map((text) => ({ text, label: [] }));
  const { scores } = await evaluate(writeLines(rows), { method: "paper", model, db: newDb(), limit: 2 });
  expect(scores.fullyRight).toMatchObject({ count: 2, of: 2 });
});

test("invalid annotations are refused with row and cause, and without their text", async () => {
  const error = await run([
    { text: "Geheim", label: [] },
    { text: "Geheim" },
    { text: "Geheim", label: [c61("03/2019")] },
    { text: "Geheim", label: [{ diagnosis: "Geheim", date: "0" }] },
  ]).catch((thrown) => thrown);
  expect(error.message).toMatch(/row 2: .*'label'\n.*row 3: label.0.date.*\n.*row 4: label.0.diagnosis/);
  expect(error.message).not.toContain("Geheim");
});

test("each wrong document is listed with its kind of error, the unflagged and the gravest first", async () => {
  const { wrongDocuments } = await run([
    { id: "right", text: "Prostatakarzinom, fraglich", label: [], optional: ["C61"] },
    { id: "side", text: "Prostatakarzinom", label: [{ ...c61("0"), side: "L" }] },
    { id: "vague", text: "Prostatakarzinom 03/2019", label: [c61("2019-03")] },
    { id: "undated", text: "Prostatakarzinom 2018", label: [c61("2018")] },
    { id: "dated", text: "Prostatakarzinom, OP 2019", label: [c61("0")] },
    { id: "other", text: "Prostatakarzinom 2017, OP 2019", label: [c61("2017")] },
    { id: "added", text: "Prostatakarzinom des Vaters", label: [] },
    { id: "code", text: "Prostatakarzinom?", label: [{ diagnosis: "C67", date: "0" }] },
    { id: "second", text: "Prostatakarzinom 2019, 2021", label: [c61("2019"), c61("2021")] },
    { id: "unusable", text: "wirr", label: [] },
  ]);
  expect(wrongDocuments.map(({ id, mistakes }) => `${id}: ${mistakes.map(({ kind }) => kind)}`)).toEqual([
    "second: tumor-missed",
    "code: code-wrong",
    "added: tumor-added",
    "other: date-wrong",
    "dated: date-added",
    "undated: date-missed",
    "unusable: no-answer",
    "vague: date-precision",
    "side: detail-wrong",
  ]);
  expect(JSON.stringify(wrongDocuments)).not.toContain("Prostata");
});

test("the error report shows the wrong documents' text as text, and replaces only an earlier report", async () => {
  const file = writeLines([
    { text: "Prostatakarzinom 2019 <script>", label: [{ ...c61("0"), quote: "karzinom" }] },
    { text: "Hypertonie", label: [] },
  ]);
  const report = (errors) => evaluate(file, { method: "paper", model, db: newDb(), errors });
  await report(path("errors.html"));
  await report(path("errors.html"));
  const page = readFileSync(path("errors.html"), "utf8");
  expect(page).toContain('<mark class="label result">karzinom</mark> <mark class="result">2019</mark> &lt;script&gt;');
  expect(page).toMatch(/1 of 2 documents.*date-added/s);
  expect(page).not.toContain("Hypertonie");
  await expect(report(write("letter.html", "<p>Brief</p>"))).rejects.toThrow("no error report");
  await expect(report(path("errors.csv"))).rejects.toThrow(".html");
});
