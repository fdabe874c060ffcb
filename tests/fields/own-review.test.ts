import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { expect, test, vi } from "vitest";
import { evaluate, exportResults, extract, forget } from "../../src/index.js";
import { openDesk } from "../review/desk.js";
import { executable, tabs } from "../review/page.js";
import { readLines, scratch } from "../support/scratch.js";
import { collect } from "../support/scripted-model.js";
import { fieldModel, SIZE, SMOKER, WEIGHT } from "./own-model.js";

const { newDb, path, writeLines } = scratch();
const openTab = tabs();
let files = 0;

/** A database of one patient's letters, with its review server. */
async function clinic(fields, ...texts: string[]) {
  const [db, model] = [newDb(), fieldModel()];
  const add = (letters: string[], options = {}) =>
    collect(
      extract(writeLines(letters.map((text) => ({ id: text, patient: "7", text }))), { db, model, fields, ...options }),
    );
  await add(texts);
  const desk = await openDesk({ db, model });
  const exported = async (options = {}) => {
    await exportResults(path(`${++files}.jsonl`), { db, ...options });
    return readLines(path(`${files}.jsonl`));
  };
  return {
    ...{ db, model, desk, add, exported },
    act: async (id: number, action) => (await desk.act(await desk.get(`cases/${id}`), action)).status,
    merged: async () => (await exported({ by: "patient" }))[0].fields,
  };
}
const smoker = (value, more = {}) => ({ kind: "field", key: "smoker", of: null, value, ...more });

test("a decision outlives later runs, counts as a change, and becomes a label", async () => {
  const text = "Sigmakarzinom, 3 cm; Raucher";
  const { db, model, desk, add, act, exported } = await clinic([SMOKER, SIZE], text);
  const changed = async () => (await exportResults(path(`${++files}.csv`), { db, changed: true })).written;
  expect([await changed(), await act(1, smoker("oft")), await changed()]).toEqual([1, 400, 0]);
  expect([await act(1, smoker("nein")), await changed()]).toEqual([200, 1]);
  await add([text], { fields: undefined, method: "rules" });
  expect((await desk.get("cases")).rows).toMatchObject([{ flagged: true, routine: false }]);
  await act(1, { kind: "close" });
  await add([text], { fields: [{ ...SMOKER, question: "Raucht er noch?" }] });
  expect(await exported()).toMatchObject([
    {
      fields: { smoker: { value: "nein", evidence: null, needsReview: false, decision: { verdict: "corrected" } } },
      tumors: [{ fields: { size: { value: 30, decision: { verdict: "confirmed" } } } }],
    },
  ]);
  // The second export replaces the first, which it must know for its own.
  for (const _ of [1, 2]) await exportResults(path("table.csv"), { db });
  expect(parse(readFileSync(path("table.csv")), { delimiter: ";", bom: true, columns: true })).toMatchObject([
    {
      Raucher: "nein",
      "Raucher: Stand": "korrigiert",
      "Größe (mm)": "30",
      "Größe: Fundstelle": "Sigmakarzinom, 3 cm;",
    },
  ]);
  await exported({ format: "annotations" });
  const { fields } = await evaluate(path(`${files}.jsonl`), { db, model, fields: [SMOKER, SIZE] });
  expect([fields.smoker.right, fields.size.right]).toMatchObject([
    { count: 0, of: 1 },
    { count: 1, of: 1 },
  ]);
});

test("letters that differ are a conflict until a ruling, which outlives its letter", async () => {
  const { db, desk, add, act, merged } = await clinic([SMOKER], "Husten", "Raucher", "Nichtraucher");
  const conflict = (await merged()).smoker;
  expect(conflict).not.toHaveProperty("value");
  expect(conflict.stated).toEqual([
    { value: "ja", documents: ["Raucher"] },
    { value: "nein", documents: ["Nichtraucher"] },
  ]);
  expect(await desk.names("only=asks")).toEqual(["Nichtraucher"]);
  await act(1, smoker("nein", { isRuling: true }));
  await add(["Er raucht"]);
  await forget({ db, documents: ["Husten"] });
  expect((await merged()).smoker).toMatchObject({ value: "nein", evidence: { text: "Nichtraucher" }, reasons: [] });
  expect(await desk.names("only=asks")).toEqual([]);
  await act(2, { kind: "patient", patient: "8" });
  expect((await desk.get("patient?id=8")).fields).toMatchObject([{ value: "ja", ruling: null }]);
});

test("of a value that changes, the latest letter counts, and a later one reopens a ruling", async () => {
  const letter = (date: string, kg: number) => `Mainz, den ${date}\nSehr geehrte Kollegin,\nGewicht ${kg} kg`;
  const fields = [{ ...WEIGHT, merge: "latest" }];
  const { add, act, merged } = await clinic(fields, letter("01.03.2022", 70), letter("01.03.2021", 80));
  expect((await merged()).weight).toMatchObject({ value: 70, reasons: ["field-uncalibrated"] });
  await act(1, { kind: "field", key: "weight", of: null, value: "71,5", isRuling: true });
  await add([letter("01.03.2023", 80)]);
  expect((await merged()).weight).toMatchObject({ value: 71.5, reasons: ["field-conflict"] });
});

test("a closed letter does not outrank a later one", async () => {
  const letter = (year: number, kg: number) => `Mainz, den 01.03.${year}\nSehr geehrte Kollegin,\nGewicht ${kg} kg`;
  const { act, merged } = await clinic([{ ...WEIGHT, merge: "latest" }], letter(2021, 80), letter(2023, 70));
  expect(await act(1, { kind: "close" })).toBe(200);
  expect((await merged()).weight).toMatchObject({ value: 70, decision: null });
});

test("a ruling stays when the number is corrected on all letters", async () => {
  const { act, merged } = await clinic([SMOKER], "Raucher", "Nichtraucher");
  await act(1, smoker("nein", { isRuling: true }));
  for (const id of [1, 2]) await act(id, { kind: "patient", patient: "8" });
  expect((await merged()).smoker).toMatchObject({ value: "nein", reasons: [] });
});

test("a chosen quote is forgotten with its letter", async () => {
  const job = { key: "job", label: "Beruf", question: "Als was arbeitet er?", kind: "quote" };
  const { db, act, merged } = await clinic([job], "Er arbeitet als Maurer", "Er arbeitet als Koch");
  await act(2, { kind: "field", key: "job", of: null, value: "Maurer", isRuling: true });
  expect((await merged()).job.value).toBe("Maurer");
  forget({ db, documents: ["Er arbeitet als Maurer"] });
  expect((await merged()).job.value).toBe("Koch");
  expect(readFileSync(db).includes("Maurer")).toBe(false);
});

test("a field that is defined later is not null until it is read, and then reopens a closed letter", async () => {
  const { model, desk, act, merged } = await clinic(undefined, "Raucher", "Husten");
  await act(1, { kind: "close" });
  const field = { ...SMOKER, key: undefined };
  await desk.call("POST", "fields/trial", { field, model: "model:scripted" });
  await vi.waitUntil(async () => !(await desk.get("fields")).trial.isRunning, 20_000);
  const asked = model.asked.length;
  expect((await desk.call("POST", "fields", { field })).body).toMatchObject({
    fields: [{ key: "raucher" }],
    unread: 2,
  });
  expect((await desk.call("POST", "fields", { field })).body.error).toMatch(/gibt es schon/);
  expect((await merged()).raucher).not.toHaveProperty("value");
  await desk.call("POST", "fields/reading", { model: "model:scripted" });
  await desk.idle();
  expect([(await merged()).raucher.value, (await desk.get("fields")).unread, model.asked.length]).toEqual([
    "ja",
    0,
    asked,
  ]);
  expect(await desk.names("only=asks")).toEqual(["Raucher"]);
  await act(1, { kind: "close" });
  expect(await desk.names("only=asks")).toEqual([]);
});

test.skipIf(!executable)("staff define a field, try it, correct a letter and settle a conflict", async () => {
  const { desk, merged } = await clinic(undefined, "Raucher", "Nichtraucher", "Husten");
  const { page, click, sees, go, atCase, atPatient } = await openTab(`${desk.url}#/felder`);
  await click("Neues Feld");
  await page.getByLabel("Bezeichnung").fill("Raucher");
  await page.getByLabel("Frage an den Brief").fill("Raucht der Patient?");
  await click("An zehn Briefen erproben");
  await sees("3 von 3 gelesen");
  expect(await page.locator(".own-field b").allInnerTexts()).toEqual(["nein", "ja", "keine Angabe"]);
  await click("Speichern");
  await click("Nachlesen");
  await page.waitForURL(/einlesen/);
  await desk.idle();
  await go("fall/3");
  await atCase("Husten");
  await click("Raucher ändern");
  await page.getByRole("button", { name: "ja", exact: true }).click();
  await sees("Das Modell liest: keine Angabe");
  await go("patienten?id=7");
  await atPatient("7");
  await click("nein gilt");
  await sees("festgelegt von");
  expect((await merged()).raucher.value).toBe("nein");
});
