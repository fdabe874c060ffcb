// The R status has only its declaration and its word list, so it shows what a declaration brings with it.
import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { evaluate, exportResults, extract } from "../../src/index.js";
import { findListed } from "../../src/text/listed-values.js";
import { read } from "../extraction/rules/read.js";
import { openDesk } from "../review/desk.js";
import { executable, tabs } from "../review/page.js";
import { readLines, scratch } from "../support/scratch.js";
import { collect } from "../support/scripted-model.js";

const { newDb, path, writeLines } = scratch();
const openTab = tabs();
const COLON = "Diagnosen:\nSigmakarzinom, ED 03/2021\nSigmaresektion 04/2021: pT3 pN0 L0 V0 R1";

async function stored(...rows) {
  const db = newDb();
  return { db, results: await collect(extract(writeLines(rows), { method: "rules", db })) };
}

test.for([
  ["Sigmakarzinom pT3pN0R0", "R0"],
  ["Sigmakarzinom, Z.n. R1-Resektion", "R1"],
  ["Sigmakarzinom, R-Status: X", "RX"],
  ["Sigmakarzinom, eine R0-Resektion wird angestrebt", null],
  ["Sigmakarzinom, keine R0-Situation", null],
  ["Sigmakarzinom, V. a. R1-Resektion", null],
  ["Sigmakarzinom, R1/2", null],
  ["Sigmakarzinom, R0-Resektion und kein Rezidiv", "R0"],
  ["Sigmakarzinom, R1, Nachresektion R0", null],
  ["Sigmakarzinom⏎Bauchschmerzen R10.4", null],
  ["Sigmakarzinom⏎Familienanamnese: Vater Magenkarzinom R2", null],
])("%s has the R status %s", ([text, expected]) => {
  expect(read(text).tumors.map(({ residual }) => residual)).toEqual([expected]);
});

test("each tumor has its own R status", () => {
  const { tumors } = read("Diagnosen:⏎1. Sigmakarzinom, pT3 R0⏎2. Prostatakarzinom, pT3a R1");
  expect(tumors.map(({ residual }) => residual)).toEqual(["R0", "R1"]);
});

test("a word list gives ordered spans that hold their wording, in any text", () => {
  const piece = fc.oneof(fc.constantFrom("R0", "R1", " ", ",", "\n", "keine", "R 2 Resektion"), fc.string());
  const property = fc.property(fc.array(piece), (pieces) => {
    const text = pieces.join("");
    const found = findListed("fields/residual", text);
    expect(found.map(({ start }) => start)).toEqual(found.map(({ start }) => start).sort((a, b) => a - b));
    for (const { start, end, value } of found) expect(text.slice(start, end).toUpperCase()).toContain(value[1]);
  });
  fc.assert(property, { seed: 14 });
});

test("a declared field is in the JSON with its evidence, and in the tables", async () => {
  const { db, results } = await stored({ text: COLON });
  const evidence = { residual: { text: "R1", start: COLON.length - 2, end: COLON.length, page: 1 } };
  expect(results[0].tumors).toMatchObject([{ residual: "R1", evidence }]);
  await exportResults(path("out.csv"), { db });
  const [header, row] = parse(readFileSync(path("out.csv")), { delimiter: ";", bom: true });
  expect([header.at(-4), row.at(-4)]).toEqual(["R-Status", "R1"]);
});

test("a declared field is scored", async () => {
  const rows = ["R1", "R0"].map((residual) => ({ text: COLON, label: [{ diagnosis: "C18", date: "0", residual }] }));
  const { scores } = await evaluate(writeLines(rows), { method: "rules", db: newDb() });
  expect(scores.details.residual).toMatchObject({ count: 1, of: 2 });
});

test("a declared field is merged as declared: letters that differ leave it empty, and are no conflict", async () => {
  const letters = { same: [COLON, `${COLON}.`], differing: [COLON, COLON.replace("R1", "R0")] };
  const { db } = await stored(
    ...Object.entries(letters).flatMap(([patient, texts]) => texts.map((text) => ({ patient, text }))),
  );
  await exportResults(path("patients.jsonl"), { db, by: "patient" });
  expect(readLines(path("patients.jsonl")).flatMap(({ tumors }) => tumors)).toMatchObject([
    { residual: "R1", patientFlags: [] },
    { residual: null, patientFlags: [] },
  ]);
});

test("a declared field is validated, and its correction counts as a change", async () => {
  const { db } = await stored({ text: COLON });
  const desk = await openDesk({ db });
  const correct = async (residual) => {
    const view = await desk.get("cases/1");
    const [{ id, values }] = view.tumors;
    return (await desk.act(view, { kind: "correct", tumor: id, values: { ...values, residual } })).status;
  };
  let files = 0;
  const changed = async () => (await exportResults(path(`changed-${++files}.csv`), { db, changed: true })).written;
  expect([await correct("R7"), await correct("R0"), await changed(), await changed()]).toEqual([400, 200, 1, 0]);
  expect([await correct("R2"), await changed()]).toEqual([200, 1]);
});

test.skipIf(!executable)("a declared field is shown and corrected on the page", async () => {
  const desk = await openDesk({ db: (await stored({ id: "b1", text: COLON })).db });
  const { page, atCase, press, inEditor, sees } = await openTab(`${desk.url}#/fall/1`);
  await atCase("b1");
  expect(await page.locator(".facts div", { hasText: "R-Status" }).textContent()).toBe("R-StatusR1");
  await press("k");
  await inEditor();
  await page.getByLabel("R-Status").selectOption("R0");
  await press("Enter");
  await sees("korrigiert");
  expect((await desk.get("cases/1")).tumors[0].values.residual).toBe("R0");
});
