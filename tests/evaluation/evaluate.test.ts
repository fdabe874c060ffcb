import { expect, test } from "vitest";
import { evaluate } from "../../src/index.js";
import { scratch } from "../support/scratch.js";
import { paperModel } from "../support/scripted-model.js";

const { newDb, writeLines } = scratch();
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
