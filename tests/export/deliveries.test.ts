import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { exportResults, importKnownTumors, listDeliveries } from "../../src/index.js";
import { clinic, letter } from "../cases/clinic.js";
import { cliIn } from "../support/cli.js";
import { scratch } from "../support/scratch.js";
import { OBDS_FILES } from "./reviewed.js";

const place = scratch();
const { path, write } = place;
const CHANGED = { changed: true };

async function confirmed() {
  const desk = await clinic(place, { a: letter("00123", "Prostatakarzinom, ED 03/2019\nRektumkarzinom, ED 05/2022") });
  await desk.finish("a");
  return { ...desk, cli: (...args) => cliIn(place.folder)(...args, "--db", desk.db) };
}

const KINDS = [["xml"], ["json"], ["csv"], ["jsonl", "patient"]];

describe.each(KINDS)("as %s", (extension, by?) => {
  test("a trial uses nothing up, and neither a period nor an import makes a change", async () => {
    const desk = await confirmed();
    expect(await desk.save(extension, { by })).toMatchObject({ written: 2, delivery: null });
    expect(await desk.save(extension, { ...CHANGED, by })).toMatchObject({ written: 2, delivery: 1 });
    const nothing = { written: 0, withdrawn: [], delivery: null };
    expect(await desk.save(extension, { ...CHANGED, by, from: "2022" })).toMatchObject(nothing);
    await importKnownTumors(write("known.csv", "Patient;Code;Tumor-ID\n00123;C61;H-1"), desk);
    expect(await desk.save(extension, { ...CHANGED, by })).toMatchObject(nothing);
  });

  test("what a period left out is still due", async () => {
    const desk = await confirmed();
    await desk.save(extension, { ...CHANGED, by, from: "2022" });
    expect((await desk.save(extension, { ...CHANGED, by })).text).toContain("C61");
  });
});

test("a new Melder-ID is a change", async () => {
  const desk = await confirmed();
  await desk.save("xml", CHANGED);
  const sender = write("new.csv", readFileSync(OBDS_FILES.sender, "utf8").replace("M0001", "M0002"));
  expect((await desk.save("xml", { ...CHANGED, sender })).written).toBe(2);
});

test("a delivery is listed and can be fetched again, and a withdrawal stays until it is told", async () => {
  const desk = await confirmed();
  const { text } = await desk.save("xml", { ...CHANGED, reviewer: "doku1" });
  await desk.reject("a");
  await desk.save("xml", CHANGED);
  const { stdout } = await desk.cli("deliveries");
  expect(stdout).toMatch(/^1 +obds +export-\d+\.xml +2 +.*doku1$/m);
  await desk.cli("deliveries", "fetch", "1", "--out", "again.xml");
  expect(readFileSync(path("again.xml"), "utf8")).toBe(text);
  await desk.cli("deliveries", "told", /^(\w{8}) +obds +00123 +C61/m.exec(stdout)[1]);
  expect(listDeliveries(desk).withdrawals).toEqual([]);
});

describe("--out", () => {
  test.each([
    ["a.csv"],
    ["a.xlsx"],
    ["a.jsonl"],
    ["b.jsonl", { by: "patient" }],
    ["a.json"],
    ["a.xml", OBDS_FILES],
    ["c.jsonl", { format: "annotations" }],
  ])("replaces the trial %s, but no delivery", async (name, options = {}) => {
    const { db } = await confirmed();
    const save = (more = {}) => exportResults(path(name), { db, ...options, ...more });
    await save();
    await save();
    await save(CHANGED);
    const delivered = readFileSync(path(name));
    for (const more of [{}, CHANGED]) await expect(save(more)).rejects.toThrow("would replace delivery 1");
    expect(readFileSync(path(name))).toEqual(delivered);
  });

  test("replaces nobody else's file, nor a table with somebody's notes", async () => {
    const desk = await confirmed();
    const files = {
      "stammdaten.csv": readFileSync(OBDS_FILES.patients, "utf8"),
      "notes.csv": (await desk.save("csv")).text.replace("\r\n", ";Meine Notiz\r\n"),
      "labels.jsonl": '{"id":"1","patient":null,"text":"Lipom","label":[]}\n',
      "other.json": '{"resourceType":"Bundle","type":"collection"}',
    };
    for (const [name, text] of Object.entries(files)) {
      await expect(exportResults(write(name, text), desk)).rejects.toThrow("no export of tumordoku's");
    }
  });
});

test("a period does not drop an undated tumor with exit code 0", async () => {
  const desk = await confirmed();
  await desk.add({ b: letter("4711", "Mammakarzinom links") });
  const { code, stdout } = await desk.cli("export", "--out", "period.csv", "--from", "2022");
  expect([code, stdout]).toEqual([1, expect.stringContaining("b, patient 4711, C50.9: Diagnosedatum fehlt")]);
});
