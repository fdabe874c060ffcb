import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { extract, writeResults } from "../../src/index.js";
import { scratch } from "../support/scratch.js";
import { collect, paperModel } from "../support/scripted-model.js";

const { newDb, writeLines, path } = scratch();

async function exported(rows, steps) {
  const results = await collect(extract(writeLines(rows), { method: "paper", model: paperModel(steps), db: newDb() }));
  await writeResults(path("out.CSV"), results);
  const text = readFileSync(path("out.CSV"), "utf8");
  return { text, rows: parse(text, { bom: true, delimiter: ";", columns: true }) };
}

test("German Excel keeps a month, an id and a formula as text", async () => {
  const label = '=HYPERLINK("x";1) Karzinom';
  const steps = { diagnoses: JSON.stringify([label]), date: "03/2019" };
  const { text, rows } = await exported([{ id: "00123", text: `${label} 03/2019` }], steps);
  expect(text).toMatch(/^\uFEFFDokument;.*\r\n/);
  expect(rows).toMatchObject([
    { Dokument: "'00123", Tumor: `'${label}`, Erstdiagnose: "'2019-03", Jahr: "2019", Monat: "3", Tag: "" },
  ]);
});

test("a document that was not read does not look free of tumors", async () => {
  const { rows } = await exported([{ text: "Hypertonie" }, { text: " " }], { diagnoses: "[]" });
  expect(rows).toMatchObject([
    { Tumor: "kein Tumor gefunden", Prüfen: "nein" },
    { Tumor: "nicht ermittelt", Prüfen: "ja", Status: "fehlgeschlagen" },
  ]);
});
