import readXlsx from "read-excel-file/node";
import { describe, expect, test } from "vitest";
import { parseLines, scratch } from "../support/scratch.js";
import { clinic, letter } from "./clinic.js";

const place = scratch();
const rectum = (more = "") => letter("4711", "Rektumkarzinom, ED 02/2023", more);
const resected = (date, more = "") => rectum(`Therapie:\n${date} tiefe anteriore Rektumresektion${more}`);
const factsOf = ({ kind, date, end, values }) => ({ kind, date, end, values });

/** A clinic with a person's hands on the events of patient 4711. */
async function ward(letters) {
  const desk = await clinic(place, letters);
  const patient = (id = "4711") => desk.get(`patient?id=${id}`);
  const events = async (kind, id?) => (await patient(id)).events.filter((event) => event.kind === kind);
  const act = async (action) => {
    const { cases, tumors } = await patient();
    const of = "facts" in action ? { of: tumors[0].sources[0].tumor.id } : {};
    return desk.act(cases[0], { ...of, ...action });
  };
  const correct = async (event, changes, values = {}) => {
    const facts = { ...factsOf(event), ...changes, values: { ...event.values, ...values } };
    const { status, body } = await act({ kind: "correct-event", event: event.id, facts });
    expect(status, body.error).toBe(200);
    return body.lastAction.id;
  };
  return { ...desk, patient, events, act, correct, openLetters: () => desk.names("state=open") };
}

describe("merging", () => {
  test("an operation that five letters repeat is one event, with the most precise date", async () => {
    const { events } = await ward({
      a: resected("06/2023"),
      b: resected("2023"),
      c: resected("13.06.2023"),
      d: resected("06/2023", ", R0"),
      e: resected("Juni 2023"),
    });
    const operations = await events("operation");
    expect(operations).toMatchObject([{ date: "2023-06-13", values: { residual: "R0" }, isNew: true }]);
    expect(operations[0].sources).toHaveLength(5);
  });

  test("a rejected event stays rejected when it is repeated, but hides no real one", async () => {
    const { events, act, add } = await ward({ a: resected("06/2023") });
    await act({ kind: "reject-event", event: (await events("operation"))[0].id });
    await add({ b: resected("06/2023", ". Wiederholt.") });
    expect(await events("operation")).toMatchObject([{ isNew: false, decision: { verdict: "rejected" } }]);
    await add({ c: resected("28.06.2023") });
    expect(await events("operation")).toMatchObject([
      { date: "2023-06", isNew: false },
      { date: "2023-06-28", isNew: true, decision: null },
    ]);
  });

  test("a correction survives a new run and a repeating letter, until it is taken back", async () => {
    const { events, correct, add, read, act, call } = await ward({ a: resected("13.06.2023", ", R0") });
    const [{ id }] = await events("operation");
    const step = await correct((await events("operation"))[0], { date: "2023-06-20" }, { residual: "R1" });
    await read(undefined, { fresh: true });
    await add({ b: resected("13.06.2023", ", R0. Wiederholt.") });
    expect(await events("operation")).toMatchObject([
      { id, date: "2023-06-20", values: { residual: "R1" }, isNew: false, sources: [{}, {}] },
    ]);
    await act({ kind: "confirm-events", events: [id], restUnknown: true });
    await call("POST", "undo", { actions: [step] });
    expect(await events("operation")).toMatchObject([{ id, date: "2023-06-13", values: { residual: "R0" } }]);
  });

  test("a therapy's end shows as new, and opens only the letter that tells of it", async () => {
    const { events, finish, add, openLetters } = await ward({ a: rectum("Seit 03.07.2023 Chemotherapie mit FOLFOX.") });
    await finish("a");
    await add({ b: rectum("Vom 03.07.2023 bis 12.12.2023 palliative Chemotherapie mit FOLFOX.") });
    expect(await events("systemic-therapy")).toMatchObject([
      {
        end: "2023-12-12",
        isNew: true,
        values: { intention: "P" },
        confirmed: { end: null, values: { intention: "X" } },
      },
    ]);
    expect(await openLetters()).toEqual(["b"]);
    await finish("b");
    expect(await events("systemic-therapy")).toMatchObject([{ isNew: false, confirmed: { end: "2023-12-12" } }]);
  });

  test("a death or a progression is never routine, and a letter that only repeats is", async () => {
    const { finish, add, get } = await ward({ a: resected("13.06.2023") });
    await finish("a");
    await add({
      death: rectum("Die Patientin verstarb am 21.09.2024."),
      progress: rectum("Das CT vom 08.03.2024 zeigt einen Progress."),
      repeat: resected("06/2023"),
    });
    const { rows } = await get("cases?state=open");
    expect(Object.fromEntries(rows.map(({ name, routine, newEvents }) => [name, [routine, newEvents]]))).toEqual({
      death: [false, ["death"]],
      progress: [false, ["course"]],
      repeat: [true, []],
    });
  });

  test("the event of a rejected tumor does not fall to the other tumor", async () => {
    const { events, reject } = await ward({
      a: rectum(),
      b: letter("4711", "Nierenzellkarzinom links, ED 05/2021\n12.05.2021 Tumornephrektomie links"),
    });
    await reject("b");
    expect(await events("operation")).toMatchObject([{ tumorId: null, reasons: ["event-tumor-doubtful"] }]);
  });

  test("a letter that goes to another patient leaves behind what was decided for the first", async () => {
    const { events, correct, decide } = await ward({ a: resected("13.06.2023"), b: resected("06/2023") });
    await correct((await events("operation"))[0], {}, { residual: "R1" });
    await decide("b", { kind: "patient", patient: "99" });
    expect(await events("operation")).toMatchObject([{ values: { residual: "R1" }, isNew: false }]);
    expect(await events("operation", "99")).toMatchObject([{ date: "2023-06", decision: null }]);
  });
});

test("the server takes only what the declarations allow for that organ", async () => {
  const { act, events } = await ward({ a: rectum() });
  const add = async (kind, values, more = {}) =>
    (await act({ kind: "add-event", facts: { kind, date: "2023-06", end: null, values, ...more } })).body;
  for (const [error, ...facts] of [
    [/gleason/, "histology", { gleason: "3+4=7" }],
    [/8140\/3/, "histology", { morphology: "Adeno" }],
    [/ganze Zahl/, "histology", { nodesExamined: 1.5 }],
    [/aus der Liste/, "course", { status: "constructor" }],
    [/OPS/, "operation", { ops: "5-484.55" }],
    [/tumor/, "operation", { tumor: 1 }],
    [/nur eine Therapie/, "operation", {}, { end: "2023-07" }],
    [/vor dem Beginn/, "radiotherapy", {}, { end: "2023-05" }],
    [/ungültig/, "operation", {}, { date: "2023-02-30" }],
  ])
    expect((await add(...facts)).error).toMatch(error);
  expect((await add("histology", { ras: "W" })).error).toBeUndefined();
  expect(await add("histology", { ras: "W" })).toMatchObject({ canInsist: true });
  expect(await events("histology")).toMatchObject([{ values: { ras: "W" }, decision: { verdict: "added" } }]);
});

test("tables have a sheet for each kind, and JSON Lines by patient has each tumor's events and path", async () => {
  const { act, save } = await ward({
    a: "Musterstadt, den 06.02.2023\nPat.-Nr.: 4711\n\nSehr geehrte Frau Kollegin,\n\nBeurteilung:\nBei Blutung V.a. Rektumkarzinom, DD Lymphom. Kein Anhalt für ein Magenkarzinom.",
    b: `Musterstadt, den 23.06.2023\n${resected("13.06.2023", ", R0")}`,
    c: `Musterstadt, den 01.12.2023\n${resected("06/2023", "\n\nKein Anhalt für ein Rektumkarzinom mehr.")}`,
  });
  const added = {
    ...{ histology: { morphology: "8140/3" }, stage: { tnm: "cT3 cN1 cM0" }, metastasis: { site: "HEP" } },
    ...{ radiotherapy: { totalDose: 50.4 }, "systemic-therapy": { substances: ["Fluorouracil", "Oxaliplatin"] } },
    ...{ course: { status: "P" }, board: { boardType: "postop" }, death: { tumorRelated: "J" } },
  };
  for (const [kind, values] of Object.entries(added))
    await act({ kind: "add-event", facts: { kind, date: "2024-03", end: null, values } });

  const sheets = await readXlsx((await save("xlsx", { by: "patient" })).file);
  const rowsOf = (name) => {
    const [headings, ...rows] = sheets.find(({ sheet }) => sheet === name).data;
    return rows.map((row) => Object.fromEntries(headings.map((heading, at) => [heading, row[at]])));
  };
  for (const [name, row] of Object.entries({
    Histologie: { Morphologie: "8140/3", Entscheidung: "ergänzt", "ICD-10": "C20", Patient: "4711" },
    Stadium: { TNM: "cT3 cN1 cM0" },
    Fernmetastase: { Ort: "HEP" },
    Operation: { Datum: "2023-06-13", "R-Status": "R0", Entscheidung: "ungeprüft", Dokument: "b, c" },
    Strahlentherapie: { Beginn: "2024-03", "Gesamtdosis (Gy)": 50.4 },
    Systemtherapie: { Substanzen: "Fluorouracil, Oxaliplatin" },
    Verlauf: { Tumorstatus: "P" },
    Tumorkonferenz: { Typ: "postop" },
    Tod: { Tumorbedingt: "J", Patient: "4711" },
  }))
    expect(rowsOf(name), name).toContainEqual(expect.objectContaining(row));

  const [{ tumors, events }] = parseLines((await save("jsonl", { by: "patient" })).text);
  expect(events).toMatchObject([{ kind: "death", tumor: null }]);
  expect(tumors[0].events[0]).toMatchObject({ kind: "operation", tumor: 0, date: "2023-06-13", documents: ["b", "c"] });
  expect(tumors[0].path).toMatchObject([
    {
      stage: "suspicion",
      document: "a",
      date: "2023-02-06",
      sentence: { text: "Bei Blutung V.a. Rektumkarzinom, DD Lymphom" },
    },
    { stage: "alternative", evidence: { text: "Lymphom" } },
    { stage: "diagnosis", document: "b", date: "2023-02" },
  ]);
});
