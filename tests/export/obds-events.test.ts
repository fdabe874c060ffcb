import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { candidatesOf } from "../../src/export/obds/candidates.js";
import { contradictionsAmong, problemsOf } from "../../src/export/obds/checks.js";
import { placeFindings } from "../../src/export/obds/placement.js";
import { versionsOf } from "../../src/export/obds/versions.js";
import { forget, listDeliveries, listDue, markWithdrawalsTold } from "../../src/index.js";
import { withStore } from "../../src/store/open.js";
import { loadPatient } from "../../src/store/patient-list.js";
import { cliIn } from "../support/cli.js";
import { ROOT, scratch } from "../support/scratch.js";
import { OBDS_FILES, objections, reviewed } from "./reviewed.js";
import {
  board,
  course,
  death,
  event,
  operation,
  PROSTATE_STORY,
  radiotherapy,
  systemic,
  timelines,
} from "./timeline.js";

const place = scratch();
const CHANGED = { changed: true };
const types = ({ messages }) => messages.map(({ type }) => type);
const expectValues = (message, ...values) => expect(message.values.split("\n")).toEqual(expect.arrayContaining(values));

test("a patient's story makes all seven types of message, each with its findings", async () => {
  const desk = await timelines(place);
  desk.add(PROSTATE_STORY);
  const report = await desk.report();
  expect([report.problems, objections(report.text)]).toEqual(["", ""]);
  expect(types(report)).toEqual(["Diagnose", "Tumorkonferenz", "OP", "ST", "ST", "Verlauf", "SYST", "Tod"]);
  const [diagnosis, , op, start, end, relapse, hormones, died] = report.messages;
  expectValues(diagnosis, "Tumorzuordnung/Seitenlokalisation=T", "Tumorzuordnung/Primaertumor_ICD/Version=10 2019 GM");
  expectValues(
    diagnosis,
    "Diagnose/cTNM/T=2a",
    "Diagnose/pTNM/Datum=2019-04-15",
    "Diagnose/Modul_Prostata/AnlassGleasonScore=S",
  );
  expectValues(
    op,
    "OP/TNM/c_p_u_Praefix_N=p",
    "OP/Histologie/LK_befallen=2",
    "OP/Modul_Prostata/GleasonScore/GradPrimaer=4",
  );
  expect([start, end].map(({ values }) => /Gesamtdosis/.test(values))).toEqual([false, true]);
  expect(/ST_ID=.*/.exec(start.values)[0]).toBe(/ST_ID=.*/.exec(end.values)[0]);
  expectValues(
    relapse,
    "Verlauf/Meldeanlass=statusaenderung",
    "Verlauf/TNM/r_Symbol=r",
    "Verlauf/Menge_FM/Fernmetastase/Lokalisation=OSS",
  );
  expectValues(hormones, "SYST/Beginn=2021-03-15", "SYST/Beginn@Datumsgenauigkeit=T");
  expectValues(died, "Tod/Menge_Todesursachen/Todesursache_ICD/Version=10 2022 GM");
});

test("a tumor's own fields fill in where no event speaks, and a TNM without prefixes is clinical", async () => {
  const desk = await timelines(place);
  desk.correct("a", { tnm: "T2 N0 M0", grading: "H", gleason: "4+4=7" });
  const [diagnosis] = (await desk.report()).messages;
  expectValues(diagnosis, "Diagnose/cTNM/T=2", "Diagnose/Histologie/Grading=H");
  expect(diagnosis.values).not.toContain("Gleason");
});

test("an event does not silently undo a correction of the tumor's own field", async () => {
  const desk = await timelines(place);
  desk.add([event("stage", "2019-03-12", { tnm: "cT2 cN0" })]);
  desk.correct("a", { tnm: "cT3 cN0" });
  expect((await desk.report()).problems).toBe("TNM wurde am Tumor korrigiert, aber nicht am Ereignis");
  desk.replace(event("stage", "2019-03-12", { tnm: "cT3 cN0 cM0" }));
  expect(await desk.report()).toMatchObject({ written: 1, lacking: [] });
});

test("only the hospital's own events go out, whatever the tables say", async () => {
  const desk = await timelines(place);
  desk.add([operation("2019-04-15", { ownService: "N" }), board("2019-05-02", { ownService: undefined })]);
  const report = await desk.report();
  expect([types(report), report.leftOut.notOwn]).toEqual([["Diagnose"], 1]);
  expect(report.problems).toBe("Tumorkonferenz 02.05.2019: Eigene Leistung fehlt");
});

test("what only the machine has read of an event does not go out", async () => {
  const desk = await timelines(place);
  desk.add([operation("2019-04-15"), systemic("2019-06-01")]);
  const patient = withStore(desk, (store) => loadPatient(store, "00123"));
  const [op, therapy] = patient.events;
  const events = [
    { ...op, confirmed: null, decision: null },
    { ...therapy, end: "2019-12-01", values: { ...therapy.values, protocol: "ADT" } },
  ];
  const reporting = { sender: {}, masterOf: () => undefined, isTerminal: () => true, delivered: () => undefined };
  const [, unconfirmed, start, end] = candidatesOf({ ...patient, events }, reporting);
  expect([unconfirmed.leftOut, start.leftOut, end.leftOut]).toEqual(["unconfirmed", undefined, "unconfirmed"]);
  expect(start.draft.message.events).toMatchObject([therapy.confirmed]);
  expect(start.draft.message.events[0].values.protocol).toBeUndefined();
});

test("a tumor that a letter only recalls needs a person's word, and is an earlier tumor of the next", async () => {
  const text =
    "Musterstadt, den 20.06.2023\n\nSehr geehrte Frau Kollegin,\n\nDiagnosen:\nRektumkarzinom, ED 05/2023\nProstatakarzinom, ED 2011";
  const desk = await timelines(place, [{ id: "a", patient: "00123", text }]);
  const first = await desk.report();
  expect(first.lacking).toMatchObject([{ code: "C61", problems: [expect.stringContaining("nur als Vorgeschichte")] }]);
  const earlier = "Diagnose/Menge_Fruehere_Tumorerkrankung/Fruehere_Tumorerkrankung";
  expectValues(first.messages[0], `${earlier}/ICD/Version=10 2011 GM`, `${earlier}/Diagnosedatum=2011`);
  desk.change(({ tumors: [, { sources, values }] }) => [
    { kind: "correct", tumor: sources[0].tumor.id, values: { ...values, ownService: "N" } },
  ]);
  expect(await desk.report()).toMatchObject({ written: 1, lacking: [], leftOut: { notOwn: 1 } });
});

test("the example sender claims no service, and an empty address is a lack", async () => {
  const desk = await timelines(place);
  const patients = place.write("homeless.csv", readFileSync(OBDS_FILES.patients, "utf8").replace("Hauptstraße", ""));
  const { problems } = await desk.report({ sender: `${ROOT}fixtures/obds/absender.csv`, patients });
  expect(problems).toBe("Eigene Leistung fehlt; Anschrift fehlt (Straße, PLZ und Ort)");
});

test("each message is delivered once, again under its id when it changes, and withdrawn when it is rejected", async () => {
  const desk = await timelines(place);
  desk.add([operation("2019-04-15"), systemic("2019-06-01"), death("2022-01-20")]);
  const first = await desk.report(CHANGED);
  expect(await desk.report(CHANGED)).toMatchObject({ written: 0, withdrawn: [], leftOut: { unchanged: 4 } });

  desk.replace(systemic("2019-06-01", { endReason: "E", sideEffects: "2" }, "2019-12-01"));
  desk.replace(operation("2019-04-15", { procedure: "Prostatektomie" }));
  expect((await desk.report(CHANGED)).messages).toMatchObject([{ values: expect.stringContaining("behandlungsende") }]);
  desk.add([event("stage", "2019-04-15", { tnm: "pT2 pN0" })]);
  expect((await desk.report(CHANGED)).messages).toMatchObject(first.messages.slice(0, 2).map(({ id }) => ({ id })));

  desk.rejectEvent("operation");
  desk.replace(systemic("2019-06-01"));
  const { withdrawals } = listDeliveries(desk);
  expect(withdrawals).toMatchObject([
    { event: "Operation", messageId: first.messages[1].id },
    { event: "Systemtherapie (Ende)" },
  ]);
  markWithdrawalsTold(
    withdrawals.map(({ key }) => key),
    desk,
  );
  desk.replace(systemic("2019-06-01", { ownService: "N" }));
  expect((await desk.report(CHANGED)).withdrawn).toMatchObject([
    { problems: [expect.stringMatching(/^Systemtherapie: /)] },
  ]);
});

test("forgetting the letter of an earlier tumor removes the file that names it", async () => {
  const letters = ["Rektumkarzinom, ED 05/2023", "Prostatakarzinom, ED 2011"].map((text, id) => ({
    id: `l${id}`,
    patient: "00123",
    text: `Diagnosen:\n${text}`,
  }));
  const desk = await timelines(place, letters);
  await desk.report({ ...CHANGED, from: "2023" });
  await forget({ db: desk.db, documents: ["l1"] });
  expect(listDeliveries(desk).deliveries).toMatchObject([{ written: 1, hasFile: false }]);
});

test("an early metastasis needs M1, and a late one a course", async () => {
  const desk = await timelines(place);
  desk.add([
    event("stage", "2019-03-12", { tnm: "cT3 cN0 cM0" }),
    event("metastasis", "2019-06-12", { site: "OSS" }),
    event("metastasis", "2019-06-13", { site: "HEP" }),
  ]);
  expect((await desk.report()).problems).toBe(
    "Fernmetastase bei der Diagnose, aber kein M1; Fernmetastase 13.06.2019: Dazu fehlt ein bestätigter Verlauf",
  );
});

test("a therapy of one day has only an end, and both breasts are two irradiations", async () => {
  const desk = await timelines(place);
  desk.add([radiotherapy("2019-05-02", { target: "3.1", targetSide: "B", endReason: "E" }, "2019-05-02")]);
  const { messages, text } = await desk.report();
  expect([messages.length, text.match(/(?<=<Seite_Zielgebiet>)./g)]).toEqual([2, ["L", "R"]]);
});

test.each([
  ["1999", { icd: "Sonstige", morphology: "31", tnm: undefined }],
  ["2016-12-31", { icd: "10 2016 GM", morphology: "32", tnm: "7" }],
  ["2019", { icd: "10 2019 GM", morphology: "33", tnm: "8" }],
])("a tumor of %s is coded in the editions of that year", (date, versions) => {
  expect(versionsOf(date, "2024-02-01")).toMatchObject({ ...versions, ops: "2024" });
});

test("without a biopsy the first operation makes the diagnosis, and the initial TNM is not repeated in a course", () => {
  const [op, specimen, stage] = [
    operation("2019-03-12"),
    event("histology", "2019-03-14"),
    event("stage", "2019-03-12", { tnm: "pT1" }),
  ];
  const [check, repeated] = [course("2020-01-10"), event("stage", "2020-01-10", { tnm: "pT1" })];
  expect(placeFindings([op, stage, specimen, check, repeated], "2019-03-12")).toEqual({
    diagnosis: [stage, specimen],
    hosted: new Map([[op, [stage, specimen]]]),
    homeless: [],
  });
});

describe("the checks before export", () => {
  const history = {
    code: "C61",
    firstDiagnosis: "2019-03-12",
    death: "2022-01-20",
    events: [operation("2019-04-15", { residual: "R0" })],
  };
  const histology = (values) => event("histology", "2019-03-12", { grading: "U", ...values });
  test.each([
    ["Datum ist nicht taggenau", operation("2019-04")],
    ["OPS fehlt", operation("2019-04-15", { ops: [] })],
    ["OPS ist ungültig", operation("2019-04-15", { ops: ["<5-604>"] })],
    ["Art der Komplikationen fehlt", operation("2019-04-15", { complications: "J" })],
    ["Datum liegt vor der Diagnose", board("2019-02")],
    ["Datum liegt nach dem Tod", board("2022-01-21")],
    ["Abweichung auf Wunsch des Patienten fehlt", board("2019-04", { recommendations: ["OP"] })],
    ["Datum ist nicht taggenau", death("2022-01")],
    ["Beginn ist nicht monatsgenau", systemic("2020")],
    ["Ende liegt vor dem Beginn", systemic("2020-05", { endReason: "E" }, "2020-04-30")],
    ["Ende fehlt", systemic("2020-05", { endReason: "E" })],
    ["Grund des Endes fehlt", systemic("2020-05", {}, "2020-06-01")],
    ["CTCAE-Version fehlt", systemic("2020-05", { sideEffects: "3", sideEffect: "Neutropenie" })],
    ["Adjuvant, aber vor der ersten Operation", systemic("2019-03", { relation: "A" })],
    ["Neoadjuvant, aber nach der R0-Resektion", systemic("2019-06", { relation: "N" })],
    ["Einzeldosis ist größer als die Gesamtdosis", radiotherapy("2019-07-01", { singleDose: 60, totalDose: 2 })],
    ["Dosisleistung fehlt", radiotherapy("2019-07-01", { application: "Kontakt", contactKind: "I" })],
    ["Mehr Lymphknoten befallen als untersucht", histology({ nodesExamined: 2, nodesPositive: 14 })],
    ["Mehr Stanzen befallen als entnommen", histology({ coresTaken: 4, coresPositive: 12 })],
    ["Gleason geht nicht auf", histology({ gleason: "4+4=7" })],
    ["Invasive Morphologie bei einem In-situ-Code", histology({ morphology: "8140/3" }), { code: "D07.5" }],
    ["TNM ist nicht lesbar", event("stage", null, { tnm: "fortgeschritten" })],
    ["y ohne eine Therapie davor", event("stage", "2019-04-15", { tnm: "ypT0" })],
    ["Ein gutartiger oder unklarer Tumor hat kein TNM", event("stage", null, { tnm: "pT1" }), { code: "D32.0" }],
  ])("say: %s", (problem, facts, changes = {}) => {
    expect(problemsOf(facts, { ...history, ...changes })).toEqual([problem]);
  });

  test("find what contradicts itself within a message", () => {
    const stage = event("stage", "2019-03-12", { tnm: "pT2 N0" });
    expect(contradictionsAmong([stage, histology({ nodesPositive: 1 })])).toEqual(["pN0 trotz befallener Lymphknoten"]);
    expect(contradictionsAmong([course("2020-01-10", { status: "V", nodeStatus: "T" })])).toEqual([
      "Vollremission trotz verbliebenem Tumor",
    ]);
  });
});

describe("what is due", () => {
  const due = (desk, more = {}) => listDue({ db: desk.db, ...OBDS_FILES, ...more });

  test("is listed by deadline with what it lacks, until it is delivered, and again when it changes", async () => {
    const desk = await timelines(place);
    desk.add([course(null), operation("2019-12-31"), board("2019-04", { ownService: "N" })]);
    expect(await due(desk)).toMatchObject([
      { kind: "diagnosis", deadline: "2019-05-12", isOverdue: true, problems: [] },
      { label: "Operation", deadline: "2020-02-29", patient: "00123", code: "C61", isChanged: false },
      { label: "Verlauf", deadline: null, problems: ["Datum fehlt"] },
    ]);
    await desk.report(CHANGED);
    desk.replace(operation("2019-12-31", { residual: "R0" }));
    expect(await due(desk, { months: 1 })).toMatchObject([
      { deadline: "2020-01-31", isChanged: true },
      { label: "Verlauf" },
    ]);
  });

  test("includes what nobody has confirmed, also before any table is imported", async () => {
    const desk = await reviewed(place, [{ id: "a", patient: "1", text: "Diagnosen:\nProstatakarzinom, ED 03/2019" }]);
    const { code, stdout } = await cliIn(place.folder)("due", "--db", desk.db);
    expect([code, stdout]).toEqual([
      0,
      expect.stringMatching(/2019-05-01 ! +1 +C61 +Diagnose +2019-03 +Noch nicht bestätigt; Stammdaten fehlen/),
    ]);
  });
});
