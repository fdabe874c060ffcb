import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { extract, importMemory, readResults, writeResults } from "../../src/index.js";
import { openDesk } from "../review/desk.js";
import { collect } from "../support/scripted-model.js";
import { memoryScratch, quietModel, row } from "./support.js";

const { newDb, path, read, seeded, writeLines } = memoryScratch();
const NEXT = "Diagnosen:\nHypertonie\nQZK links, ED 05/2022";
const BEFORE = ["C49"];
const codes = ({ tumors }) => tumors.map(({ icd10, reasons }) => [icd10, ...reasons].join(" "));

async function deskWith(text) {
  const db = newDb();
  await collect(extract(writeLines([{ id: "first", text }]), { db, method: "rules" }));
  const desk = await openDesk({ db, reviewer: "doku1", memory: true });
  const act = async (action) => (await desk.act(await desk.get("cases/1"), action)).body;
  return { ...desk, db, act };
}

test("a reviewer's correction of a local abbreviation changes the result for the next letter", async () => {
  const { db, get, act } = await deskWith("Diagnosen:\nQZ-Sarkom rechts, ED 03/2019");
  const next = "Diagnosen:\nHypertonie\nQZ-Sarkom links, ED 05/2022";
  expect(codes(await read(db, next))).toEqual(BEFORE);
  const [{ id, values }] = (await get("cases/1")).tumors;
  await act({ kind: "correct", tumor: id, values: { ...values, code: "C64" } });
  expect(codes(await read(db, next))).toEqual(BEFORE);

  await act({ kind: "close" });
  const learntFrom = { document: "first", case: 1, origin: "review", by: "doku1", at: expect.stringMatching(/Z$/) };
  const result = await read(db, next);
  expect(result.tumors).toMatchObject([
    { icd10: "C64", side: "L", firstDiagnosis: "2022-05", needsReview: false, learntFrom },
  ]);
  expect(readResults(4, { db })).toEqual([result]);
  await writeResults(path("out.csv"), [result]);
  expect(readFileSync(path("out.csv"), "utf8")).toContain("gelernt aus Dokument first (doku1, ");
  expect(codes(await read(db, next, { memory: false }))).toEqual(BEFORE);

  await act({ kind: "undo" });
  expect(codes(await read(db, next))).toEqual(BEFORE);
});

test("a tumor that is added from a selection with side and date is recognised in an upload", async () => {
  const text = "Diagnosen:\nZ.n. QZK rechts (ED 03/2019)";
  const { get, act, upload, read: readUploads } = await deskWith(text);
  const values = await get(`cases/1/proposal?start=11&end=${text.length}`);
  await act({ kind: "add", values: { ...values, code: "C64" } });
  await act({ kind: "close" });
  await upload("next.txt", Buffer.from(NEXT));
  await readUploads();
  expect((await get("cases/2")).outcome.tumors).toMatchObject([{ icd10: "C64", side: "L", firstDiagnosis: "2022-05" }]);
});

const QZK = row("a", "Diagnosen:\nQZK rechts, ED 2019", "QZK", "C64", "2019");

test.each([
  ["Kein Anhalt für ein QZK.", "excluded"],
  ["V.a. QZK", "suspected"],
  ["Mutter: QZK", "relative"],
  ["AQZK, QZK2 und qzk", undefined],
])("a learnt wording is no tumor in: %s", async (text, reason) => {
  const { tumors, setAside } = await read(await seeded([QZK]), text);
  expect([tumors, setAside[0]?.reason]).toEqual([[], reason]);
});

test("guided knows a learnt wording too", async () => {
  const { tumors } = await read(await seeded([QZK]), NEXT, { method: "guided", model: quietModel() });
  expect(tumors).toMatchObject([{ icd10: "C64", learntFrom: { document: "a", origin: "import" } }]);
});

test("a wording that was coded in two ways is flagged", async () => {
  const db = await seeded([QZK, row("b", "QZK seit 2020", "QZK", "C65")]);
  expect(codes(await read(db, NEXT))).toEqual(["C65 learnt-doubtful"]);
});

test("a wording that was cut out of a longer selection is flagged", async () => {
  const db = await seeded([row("a", "QZK, Typ Sandmann", "QZK, Typ Sandmann", "C64")]);
  expect(codes(await read(db, NEXT))).toEqual(["C64 learnt-doubtful"]);
});

test.each(["QZK der Leber", "QZK  der Leber", "QZK Leber", "Anti-QZK", "benignes QZK", "QZK (in situ)"])(
  "a learnt wording that is qualified is flagged: %s",
  async (text) => {
    expect(codes(await read(await seeded([QZK]), `Diagnosen:\n${text}`))).toEqual(["C64 learnt-doubtful"]);
  },
);

test.each(["QZK Niere links", "bekanntes QZK, stabil"])("words that agree with it raise no flag: %s", async (text) => {
  expect(codes(await read(await seeded([QZK]), `Diagnosen:\n${text}`))).toEqual(["C64"]);
});

const taughtFor = (patients, wording, code) =>
  seeded(
    patients.map((patient, at) => row(`d${at}`, `Diagnosen:\n${wording}\nBrief ${at}`, wording, code, "0", patient)),
  );

test.each([
  [["p1"], ["C67 learnt-doubtful"]],
  [[null, null], ["C67 learnt-doubtful"]],
  [["p1", "p2"], ["C67"]],
])("ordinary words are sure only when coded for two patients: %j", async (patients, expected) => {
  const db = await taughtFor(patients, "Morbus Sandmann", "C67");
  expect(codes(await read(db, "Diagnosen:\nMorbus Sandmann"))).toEqual(expected);
});

test("a histology without a site stays flagged", async () => {
  const db = await taughtFor(["p1", "p2"], "Adenokarzinom NOS", "C20");
  expect(codes(await read(db, "Diagnosen:\nAdenokarzinom NOS"))).toEqual(["C20 learnt-doubtful"]);
});

test.each(["QZK bei Mammakarzinom", "Mammakarzinom und QZK"])("%s swallows no known tumor", async (wording) => {
  const { tumors } = await read(await taughtFor(["p1"], wording, "C64"), `Diagnosen:\n${wording}`);
  expect(tumors.map(({ icd10 }) => icd10).sort()).toEqual(["C50", "C64"]);
});

test("a recoded wording that merges two tumors is flagged", async () => {
  const db = await taughtFor(["p1", "p2"], "Bronchialkarzinom", "C50");
  expect(codes(await read(db, "Diagnosen:\nMammakarzinom\nBronchialkarzinom"))).toEqual(["C50 learnt-doubtful"]);
});

test("an import names the rows whose quote is not in their text", async () => {
  const notes = [];
  const file = writeLines([QZK, row("b", "QZX links", "Nierentumor", "C64")]);
  await importMemory(file, { db: newDb(), onNote: (note) => notes.push(note) });
  expect(notes).toEqual([expect.stringMatching(/^In 1 row \(2\) a quote is not in the text/)]);
});

test.each(["Karzinom", "Adenokarzinom", "Tumor rechts", "Lebermetastasen"])("%s teaches no code", async (wording) => {
  const db = await seeded([row("a", `Diagnosen:\n${wording}`, wording, "C64")]);
  const text = `Diagnosen:\n${wording}, ED 2020`;
  expect((await read(db, text)).tumors).toEqual((await read(db, text, { memory: false })).tumors);
});

test("a person's code beats the lexicon's for that wording, flagged until a second patient's agrees", async () => {
  const taught = (id) => row(id, `Diagnosen:\nMelanom (${id})`, "Melanom", "C69");
  expect(codes(await read(await seeded([taught("a")]), "Melanom, ED 2020"))).toEqual(["C69 learnt-doubtful"]);
  const db = await seeded([taught("a"), taught("b")]);
  expect(codes(await read(db, "Melanom, ED 2020"))).toEqual(["C69"]);
  expect(codes(await read(db, "Melanom der Vulva, ED 2020"))).toEqual(["C51"]);
  expect(codes(await read(db, "Melanom am Rücken, ED 2020"))).toEqual(["C43"]);
});

test("any text can be learnt from and searched for", async () => {
  const piece = fc.constantFrom("QZK", '"', "*", " NEAR(", " OR ", "\n", "-", "ED 2019", " ", "[SNIPPET-TEXT]", "ß😀");
  const text = fc.array(piece, { maxLength: 12 }).map((pieces) => `Lipom ${pieces.join("")}`);
  const texts = fc.sample(text, { numRuns: 40, seed: 9 });
  const db = await seeded(texts.slice(20).map((one, id) => row(id, one, one.slice(6), "C64")));
  const input = writeLines(texts.map((one) => ({ text: one })));
  const results = await collect(extract(input, { db, model: quietModel(), memory: true }));
  expect(results.filter(({ status, examples }) => status !== "done" || examples.length === 0)).toEqual([]);
});
