import { readFileSync } from "node:fs";
import readExcelFile from "read-excel-file/node";
import { expect, test } from "vitest";
import { exportResults, extract, forget } from "../../src/index.js";
import { openDesk } from "../review/desk.js";
import { catalogDatabases } from "../support/comorbidities.js";
import { readLines, scratch } from "../support/scratch.js";
import { collect } from "../support/scripted-model.js";

const { path, write, writeLines } = scratch();
const withCatalog = catalogDatabases();
const LETTERS = [
  { id: "b1", patient: "7", text: "Diagnosen:\nProstatakarzinom, ED 2019\nGicht\nZ.n. Beatmung bei Pneumonie\nAsthma" },
  { id: "b2", patient: "7", text: "Diagnosen:\nPneumonie\nAsthma\nHypertonie" },
];

async function clinic() {
  const [db, file] = [await withCatalog(), writeLines(LETTERS)];
  const run = (letters = file, comorbidities = true) =>
    collect(extract(letters, { method: "rules", comorbidities, db }));
  await run();
  const desk = await openDesk({ db });
  const exported = async (name: string, options = {}) => {
    await exportResults(path(name), { db, ...options });
    return path(name);
  };
  return {
    ...{ db, file, run, desk, exported },
    act: async (action, id = 1) => desk.act(await desk.get(`cases/${id}`), action),
    shown: async (id = "7") =>
      (await desk.get(`patient?id=${id}`)).comorbidities.map(
        ({ icd10, sources, decision, needsReview }) => `${icd10} ${sources.length} ${decision?.verdict ?? needsReview}`,
      ),
  };
}

test("a patient's letters are merged, and decisions outlast new letters and runs until they are taken back", async () => {
  const { act, shown, run, file } = await clinic();
  expect(await shown()).toEqual(["I10 1 false", "J18 2 false", "J45 2 false", "M10 1 false"]);
  await act({ kind: "confirm-comorbidities", codes: ["M10"] });
  await act({ kind: "reject-comorbidities", codes: ["J45"] });
  await run(writeLines([{ id: "b3", patient: "7", text: "Diagnosen: Asthma bronchiale" }]));
  await run(file, false);
  expect(await shown()).toEqual(["J45 3 rejected", "M10 1 confirmed"]);
  await act({ kind: "undo" });
  expect(await shown()).toEqual(["J45 1 false", "M10 1 confirmed"]);
  expect((await act({ kind: "confirm-comorbidities", codes: ["A00"] })).body.error).toContain("nennt kein Brief");
});

test("nobody decides over a colleague's decision unseen, and a letter that moves does not take it along", async () => {
  const { act, shown, desk } = await clinic();
  const seen = await desk.get("cases/2");
  await act({ kind: "reject-comorbidities", codes: ["J45"] });
  expect((await desk.act(seen, { kind: "confirm-comorbidities", codes: ["J45"] })).status).toBe(409);
  await act({ kind: "patient", patient: "8" }, 2);
  expect(await shown()).toContain("J45 1 rejected");
  expect(await shown("8")).toContain("J45 1 false");
});

test("exports hold what is not struck, and a decision is a change", async () => {
  const { act, exported } = await clinic();
  await exported("first.jsonl", { changed: true });
  await act({ kind: "reject-comorbidities", codes: ["M10"] });
  await act({ kind: "confirm-comorbidities", codes: ["I10"] });
  const codes = ({ comorbidities }) => comorbidities.map((one) => `${one.icd10} ${one.decision?.verdict ?? "open"}`);
  expect(readLines(await exported("next.jsonl", { changed: true })).map(codes)).toEqual([
    ["J18 open", "J45 open"],
    ["J18 open", "J45 open", "I10 confirmed"],
  ]);
  const [patient] = readLines(await exported("patients.jsonl", { by: "patient" }));
  expect(patient.comorbidities[1].sources).toMatchObject([{ document: "b2" }, { document: "b1" }]);
  expect(readFileSync(await exported("letters.csv"), "utf8")).toMatch(/Begleiterkrankungen\r\n.*;J18\?, J45\r\n/);
  const sheets = await readExcelFile(await exported("patients.xlsx", { by: "patient" }));
  expect(sheets.at(-1).data.map((row) => row.slice(0, 4).join())).toEqual([
    "Dokument,Patient,ICD-10,ICD-10 endständig",
    "b2,7,I10,I10.90",
    "b2, b1,7,J18,J18",
    "b1, b2,7,J45,J45",
  ]);
  await act({ kind: "confirm-comorbidities", codes: ["J18", "J45"] });
  await act({ kind: "close" }, 2);
  expect(readLines(await exported("labels.jsonl", { format: "annotations" }))).toMatchObject([
    { comorbidities: ["J18", "J45", "I10.90"] },
  ]);
});

test("forget leaves no comorbidity and no decision on one", async () => {
  const { act, desk, db } = await clinic();
  await act({ kind: "confirm-comorbidities", codes: ["J45"] });
  await desk.close();
  expect(readFileSync(db).includes("Asthma")).toBe(true);
  forget({ db, patients: ["7"] });
  expect(readFileSync(db).includes("Asthma")).toBe(false);
});

test("a decision outlives the forgotten letter on which it was made, but its quote does not", async () => {
  const { act, shown, db, run } = await clinic();
  await run(writeLines([{ id: "b3", patient: "7", text: "Diagnosen: Asthma bronchiale" }]));
  await act({ kind: "reject-comorbidities", codes: ["J45"] }, 3);
  await act({ kind: "patient", patient: "8" }, 2);
  forget({ db, documents: ["b3"] });
  expect(await shown()).toContain("J45 1 rejected");
  expect(readFileSync(db).includes("Asthma bronchiale")).toBe(false);
  forget({ db, patients: ["7"] });
  expect(await shown("8")).toContain("J45 1 false");
});

test("a new version of a letter flags the confirmed comorbidity that it no longer names", async () => {
  const { act, run, exported } = await clinic();
  const put = (list: string) => run(write("brief.txt", `Diagnosen:\nProstatakarzinom, ED 2019\n${list}`));
  const stated = async (name: string) =>
    readLines(await exported(name))[2].comorbidities.map((one) => [one.icd10, one.evidence.start, ...one.reasons]);
  await put("Gicht\nAsthma");
  await act({ kind: "confirm-comorbidities", codes: ["M10", "J45"] }, 3);
  await put("Asthma");
  expect(await stated("outdated.jsonl")).toEqual([
    ["M10", 0, "comorbidity-outdated"],
    ["J45", 37],
  ]);
  await act({ kind: "confirm-comorbidities", codes: ["M10"] }, 3);
  expect(await stated("renewed.jsonl")).toEqual([
    ["M10", 0],
    ["J45", 37],
  ]);
});

test("a decision does not make a letter count as searched", async () => {
  const { act, run, file, exported } = await clinic();
  await act({ kind: "reject-comorbidities", codes: ["M10"] });
  await act({ kind: "confirm-comorbidities", codes: ["I10"] });
  await run(file, false);
  await act({ kind: "close" }, 2);
  expect(readLines(await exported("unsearched.jsonl")).map((one) => one.comorbidities?.length)).toEqual([undefined, 1]);
  const [annotation] = readLines(await exported("no-label.jsonl", { format: "annotations" }));
  expect(Object.keys(annotation)).toEqual(["id", "patient", "text", "label"]);
});

const at = (text: string, words: string) => ({ start: text.indexOf(words), end: text.indexOf(words) + words.length });
const codesOf = async (desk, id = "7") =>
  (await desk.get(`patient?id=${id}`)).comorbidities.map(
    (one) => `${one.icd10Full} ${one.decision?.verdict ?? "open"}: ${one.sources.map(({ evidence }) => evidence.text)}`,
  );

test("staff add a missed comorbidity by its words, and it outlasts a run until it is taken back", async () => {
  const { act, desk, run, exported } = await clinic();
  const words = at(LETTERS[0].text, "Beatmung");
  await act({ kind: "add-comorbidity", words, code: "J96" });
  await run();
  expect(await codesOf(desk)).toContain("J96 confirmed: Beatmung");
  const [letter] = readLines(await exported("added.jsonl"));
  expect(letter.comorbidities[1]).toMatchObject({ title: "Titel zu J96", evidence: words, needsReview: false });
  await act({ kind: "undo" });
  expect((await codesOf(desk)).join()).not.toContain("J96");
});

test.each([
  ["a subdivided code", { start: 0, end: 5 }, "E11", "kein endständiger Code"],
  ["a code that the catalogue lacks", { start: 0, end: 5 }, "E11.72", "kein endständiger Code"],
  ["a tumor's code", { start: 0, end: 5 }, "C61", "kein endständiger Code"],
  ["no words", { start: 5, end: 5 }, "J96", "Bitte markieren"],
  ["words beyond the letter", { start: 5, end: 5000 }, "J96", "Bitte markieren"],
])("adding a comorbidity with %s is refused", async (_, words, code, message) => {
  const { act, shown } = await clinic();
  expect((await act({ kind: "add-comorbidity", words, code })).body.error).toContain(message);
  expect(await shown()).toHaveLength(4);
});

test("a new code holds for all letters, and strikes the old category if it leaves it", async () => {
  const { act, desk, run } = await clinic();
  await act({ kind: "recode-comorbidity", icd10: "I10", code: "I10.00" });
  await act({ kind: "recode-comorbidity", icd10: "J45", code: "J44" });
  await run(writeLines([{ id: "b3", patient: "7", text: "Diagnosen: Asthma, Bluthochdruck" }]));
  expect(await codesOf(desk)).toEqual([
    "I10.00 confirmed: Hypertonie,Bluthochdruck",
    "J18 open: Pneumonie,Pneumonie",
    "J44 confirmed: Asthma,Asthma",
    "J45 rejected: Asthma,Asthma,Asthma",
    "M10 open: Gicht",
  ]);
});

test("adding to a category keeps the letter's other disease of it, unless that was struck", async () => {
  const { act, run, exported } = await clinic();
  const text = "Diagnosen:\nKHK\nHypertonie\nNarbe am Herzen, milder Druck";
  await run(writeLines([{ id: "b3", patient: "9", text }]));
  await act({ kind: "reject-comorbidities", codes: ["I10"] }, 3);
  await act({ kind: "add-comorbidity", words: at(text, "Narbe"), code: "I25.29" }, 3);
  await act({ kind: "add-comorbidity", words: at(text, "milder Druck"), code: "I10.00" }, 3);
  const { comorbidities } = readLines(await exported("two.jsonl"))[2];
  expect(comorbidities.map(({ icd10Full }) => icd10Full)).toEqual(["I25.19", "I25.29", "I10.00"]);
});

test("a person's code stays with the same words in a new version of the letter", async () => {
  const { act, run, exported } = await clinic();
  const put = (list: string) => run(write("fassung.txt", `Diagnosen:\nProstatakarzinom, ED 2019\n${list}`));
  await put("Hypertonie");
  await act({ kind: "recode-comorbidity", icd10: "I10", code: "I10.00" }, 3);
  await put("Gicht\nHypertonie");
  expect(readLines(await exported("kept.jsonl"))[2].comorbidities[1]).toMatchObject({
    ...{ icd10Full: "I10.00", needsReview: false, evidence: { start: 43 } },
  });
});

test.each([
  ["e11", ["E11.90", "E11.91"]],
  ["I10,9", ["I10.90"]],
  ["KHK", ["I25.19"]],
  ["Bluthochdruck", ["I10.90"]],
  ["entgleist zucker", ["E11.90", "E11.91"]],
  ["C61", []],
  ["?", []],
])("the search for a comorbidity's code finds for %s: %j", async (q, codes) => {
  const { desk } = await clinic();
  const found = await desk.get(`comorbidity-codes?q=${encodeURIComponent(q)}`);
  expect(found.slice(0, codes.length || 1).map(({ code }) => code)).toEqual(codes);
});

test("a new code leaves the other disease of its category, and an added one leads and moves with its letter", async () => {
  const { act, desk, run } = await clinic();
  const text = "Diagnosen: Gicht, milder Druck";
  await run(
    writeLines([
      { id: "b3", patient: "7", text },
      { id: "b4", patient: "9", text: "Diagnosen:\nKHK\nZ.n. Myokardinfarkt" },
    ]),
  );
  await act({ kind: "recode-comorbidity", icd10: "I25", code: "I20" }, 4);
  expect(await codesOf(desk, "9")).toEqual(["I20 confirmed: KHK", "I25.29 confirmed: Z.n. Myokardinfarkt"]);
  await act({ kind: "add-comorbidity", words: at(text, "milder Druck"), code: "I10.00" }, 3);
  expect(await codesOf(desk)).toContain("I10.00 confirmed: milder Druck,Hypertonie");
  await act({ kind: "patient", patient: "8" }, 3);
  expect(await codesOf(desk)).toContain("I10.90 open: Hypertonie");
  expect(await codesOf(desk, "8")).toContain("I10.00 confirmed: milder Druck");
});
