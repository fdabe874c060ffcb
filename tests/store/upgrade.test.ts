// old/README.md says what the dumps hold.
import { readFileSync, writeFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { readSheet } from "read-excel-file/node";
import { describe, expect, test } from "vitest";
import { exportResults, extract, importMemory, listRuns, readResults } from "../../src/index.js";
import { act } from "../../src/store/actions.js";
import { withStore } from "../../src/store/open.js";
import { addFields } from "../../src/store/own-fields.js";
import { loadInPatient } from "../../src/store/patient-list.js";
import { openSqlite } from "../../src/store/sqlite.js";
import { openDesk } from "../review/desk.js";
import { parseLines, ROOT, scratch } from "../support/scratch.js";
import { collect, scriptedModel } from "../support/scripted-model.js";

const { newDb, path, write, writeLines } = scratch();

// The stored calibrations were made with these prompts, and the stored oBDS hashes for these patients. Change neither.
const PROMPTS = {
  letter: "User: [SNIPPET-TEXT]",
  diagnoses: "User: Welche Tumoren?",
  confirm: "User: Besteht [DIAGNOSIS-LABEL]?",
  code: "User: Code von [DIAGNOSIS-LABEL]? [CANDIDATES]",
  date: "User: Datum von [DIAGNOSIS-LABEL]? [DATES]",
};
const SENDER = "Absender-ID;Melder-ID;Meldebegründung;Eigene Leistung\nA1;M1;I;J\n";
const PATIENTS = `Patient;Nachname;Vornamen;Geschlecht;Geburtsdatum;IKNR
P1;Muster;Max;M;24.02.1950;970000011
P2;Beispiel;Erika;W;13.11.1962;970000011
P3;Probe;Paul;M;1948;970000011
P4;Exempel;Eva;W;02.1971;970000011
P7;Fall;Frida;W;01.02.1955;970000011
`;
const FORGOTTEN = "Diagnosen:\nKolonkarzinom, ED 2018";

/** The ids in the files that the old code wrote, by patient. */
const EXPORTED_IDS = {
  5: {
    obds: {
      P1: { tumor: "H-1", report: "D4037a585440f6143184" },
      P2: { tumor: "TD40985DA0990D", report: "D85471304ad888877346" },
      P3: { tumor: "TDE4D30618680F", report: "De624326e1a6e5c7a8b6" },
      P4: { tumor: "TD810775E95164", report: "Df719c8600b0ac5ecc09" },
      P7: { tumor: "TDD8DBF6B1CC64", report: "Defb031557967dba459a" },
    },
    fhir: {
      P1: { tumor: "H-1", condition: "361a4cd1-0bad-8036-89b3-55dff531db2e" },
      P2: { tumor: "TD40985DA0990D", condition: "fb8fc710-4e9d-8893-84fa-b7c93f714432" },
      P3: { tumor: "TDE4D30618680F", condition: "389e77d6-69c1-8463-837b-db3a0c0f735d" },
      P4: { tumor: "TD810775E95164", condition: "57afd065-42c6-827a-8f3a-b3effcf2ccb3" },
      P5: { tumor: "TD2FD327AA83BA", condition: "62f35e84-032f-85be-8d99-fd9a03160dc8" },
      P7: { tumor: "TDD8DBF6B1CC64", condition: "3e0c3e21-04d2-844e-81b9-9e4ae8d7df4f" },
    },
  },
  6: {
    obds: {
      P1: { tumor: "H-1", report: "D4037a585440f6143184" },
      P2: { tumor: "TDB3C2FFC7D0CF", report: "D6a656b5109507b079e1" },
      P3: { tumor: "TDC2B9A7661BBF", report: "Dcc3470265bff66279dc" },
      P4: { tumor: "TD92A1D7A33F6D", report: "Deec624bb75c4ed84d45" },
      P7: { tumor: "TD5E53383255C8", report: "D306e3c7ff2e2fc2f7b6" },
    },
    fhir: {
      P1: { tumor: "H-1", condition: "361a4cd1-0bad-8036-89b3-55dff531db2e" },
      P2: { tumor: "TDB3C2FFC7D0CF", condition: "adda29b6-c3a2-81d6-850a-8f11ceed2600" },
      P3: { tumor: "TDC2B9A7661BBF", condition: "a83f315a-254b-8760-8c7c-657f632bf9cf" },
      P4: { tumor: "TD92A1D7A33F6D", condition: "4cafdd93-11c8-8e2e-8c12-b228dfad514e" },
      P5: { tumor: "TDD2D21655778A", condition: "210edbd3-e759-8377-8009-1cb91ad0511c" },
      P7: { tumor: "TD5E53383255C8", condition: "a71fbefd-45fe-8865-8f86-7059f38b5130" },
    },
  },
};

const dumpOf = (version) => readFileSync(`${ROOT}tests/store/old/version-${version}.sql`, "utf8");

const loaded = {};
function inMemory(version) {
  loaded[version] ??= openSqlite(":memory:").exec(dumpOf(version));
  return loaded[version];
}

/** A database file in the old format, which the program has not opened yet. */
function oldDb(version) {
  const db = newDb();
  writeFileSync(db, inMemory(version).serialize());
  return db;
}

/** Rows as the old code wrote them, whatever a migration makes of their tables. */
function dumped(version, sql, ...parameters) {
  return inMemory(version)
    .prepare(sql)
    .all(...parameters);
}

function expectSound(db) {
  const connection = openSqlite(db);
  expect(connection.pragma("integrity_check", { simple: true })).toBe("ok");
  expect(connection.pragma("foreign_key_check")).toEqual([]);
  connection.close();
}

const read = (db, input, options = {}) => collect(extract(input, { db, method: "rules", ...options }));

async function readText(db, text, options = {}) {
  const [result] = await read(db, writeLines([{ id: "neu", text: `Diagnosen:\n${text}` }]), options);
  return result;
}

async function deskOn(db) {
  const desk = await openDesk({ db, reviewer: "doku4" });
  const open = async (name) => {
    const { rows } = await desk.get("cases");
    return desk.get(`cases/${rows.find((row) => row.name === name).id}`);
  };
  const act = async (name, actionOf) => {
    const found = await open(name);
    const { status, body } = await desk.act(found, actionOf(found.tumors[0]));
    expect(status, body.error).toBe(200);
    return body;
  };
  return {
    ...desk,
    open,
    undo: (name) => act(name, () => ({ kind: "undo", evenOthers: true })),
    reject: (name) => act(name, ({ id }) => ({ kind: "reject", tumor: id })),
    correct: (name, changes) =>
      act(name, ({ id, values }) => ({ kind: "correct", tumor: id, values: { ...values, ...changes } })),
  };
}

const KINDS = [
  ...["csv", "xlsx", "jsonl"].flatMap((format) =>
    ["letter", "patient"].map((by) => [`${format} by ${by}`, { format, by }]),
  ),
  ...["obds", "fhir", "annotations"].map((format) => [format, { format }]),
];
const EXTENSIONS = { obds: "xml", fhir: "json", annotations: "jsonl" };
let exports = 0;

/** The report, with `entries`: the file's rows, lines, reports or Conditions, each with its `patient`. */
async function exported(db, request) {
  const { format } = request;
  const file = path(`export-${++exports}.${EXTENSIONS[format] ?? format}`);
  const tables = format === "obds" && {
    sender: write("absender.csv", SENDER),
    patients: write("stammdaten.csv", PATIENTS),
  };
  const report = await exportResults(file, { db, ...request, ...tables });
  const entries = report.hasFile ? await entriesOf(file, format) : [];
  return { ...report, entries };
}

async function entriesOf(file, format) {
  const text = readFileSync(file, "utf8");
  if (format === "csv" || format === "xlsx") {
    const [header, ...rows] = format === "csv" ? parse(text, { bom: true, delimiter: ";" }) : await readSheet(file);
    return rows.map((row) => ({ patient: row[header.indexOf("Patient")], row }));
  }
  if (format === "obds") {
    return (text.match(/<Patient .*?<\/Patient>/gs) ?? []).flatMap((patient) =>
      patient.match(/<Meldung .*?<\/Meldung>/gs).map((xml) => ({
        patient: /Patient_ID="(.+?)"/.exec(patient)[1],
        report: /Meldung_ID="(.+?)"/.exec(xml)[1],
        tumor: /Tumor_ID="(.+?)"/.exec(xml)[1],
        xml,
      })),
    );
  }
  if (format !== "fhir") return parseLines(text);
  const { entry = [] } = JSON.parse(text);
  return entry
    .filter(({ resource }) => resource.resourceType === "Condition")
    .map(({ resource }) => ({
      patient: entry.find(({ fullUrl }) => fullUrl === resource.subject.reference).resource.identifier[0].value,
      condition: resource.id,
      tumor: resource.identifier?.[0].value,
      status: resource.verificationStatus.coding[0].code,
      resource,
    }));
}

test.each([1, 2])("a result of format %i, which lacks TNM, grading and Gleason, can be corrected", async (version) => {
  const db = oldDb(version);
  const desk = await deskOn(db);
  const { tumors } = await desk.open("brief");
  expect(tumors).toMatchObject([{ values: { code: "C61", tnm: null, grading: null, gleason: null } }]);
  await desk.correct("brief", { grading: "G2" });
  const { entries } = await exported(db, { format: "jsonl" });
  expect(entries[0].tumors).toMatchObject([{ tnm: null, grading: "G2", decision: { verdict: "corrected" } }]);
  expectSound(db);
});

describe.each([4, 5, 6])("a database of format %i", (version) => {
  test("keeps its runs, with the questions that each asked, and is sound", () => {
    const db = oldDb(version);
    const runs = dumped(
      version,
      `SELECT id, command, started_at AS startedAt, finished_at AS finishedAt, provenance ->> 'method' AS method,
         (SELECT count(*) FROM answers WHERE run_id = runs.id) AS questions FROM runs`,
    );
    expect(listRuns({ db })).toMatchObject(runs);
    expect(listRuns({ db })[3]).toMatchObject({ method: "guided", model: { name: "scripted" }, documents: 1 });
    expectSound(db);
  });

  test("gives every result as it was stored", () => {
    const db = oldDb(version);
    const stored = dumped(
      version,
      `SELECT run_id AS run, name AS id, source, status, error, warnings, set_aside,
         (SELECT json_group_array(json(detail) ORDER BY position) FROM findings WHERE result_id = results.id) AS tumors
       FROM results JOIN documents ON documents.id = document_id JOIN sources ON sources.id = source_id`,
    );
    expect(listRuns({ db }).flatMap(({ id }) => readResults(id, { db }))).toHaveLength(stored.length);
    // The name of the letter that taught a wording is not stored, but looked up on reading.
    const named = (key, value) => (key === "learntFrom" && value ? { ...value, document: "qzk" } : value);
    for (const { run, warnings, set_aside, tumors, ...result } of stored) {
      expect(readResults(run, { db }).find(({ id }) => id === result.id)).toMatchObject({
        ...result,
        tumors: JSON.parse(tumors, named),
        warnings: JSON.parse(warnings),
        setAside: JSON.parse(set_aside),
      });
    }
    expect(readResults(2, { db })[0]).toMatchObject({
      patient: "P1",
      tumors: [{ icd10: "C61", firstDiagnosis: "2019-03", tnm: "pT2a pN0 cM0", gleason: "3+4=7" }],
    });
  });

  test("opens with its calibration unused, and its prompts still work", async () => {
    for (const [name, text] of Object.entries(PROMPTS)) write(`prompts/guided/${name}.txt`, text);
    const model = scriptedModel((_last, { constraint: { choices } }) => (choices ? choices.at(-1) : "Seminom"));
    const notes = [];
    const options = { method: "guided", model, prompts: path("prompts"), onNote: (note) => notes.push(note) };
    const { tumors } = await readText(oldDb(version), "Seminom rechts, ED 05/2020", options);
    expect(tumors).toMatchObject([{ icd10: "C62", reasons: ["date-disputed"] }]);
    expect(notes.join()).toMatch(/code.txt in .* is not used.*is not calibrated/);
  });

  test("still codes a wording of its catalogue", async () => {
    expect((await readText(oldDb(version), "Quarzbach-Blastom")).tumors).toMatchObject([{ icd10: "C64" }]);
  });

  test("still bars the forgotten letter, under any name", async () => {
    const db = oldDb(version);
    const letters = [write("kopie.txt", FORGOTTEN), write("anders.txt", `${FORGOTTEN}\nAsthma`)];
    expect(await read(db, letters)).toMatchObject([{ id: "anders" }]);
    expectSound(db);
  });
});

describe.each([5, 6])("a reviewed database of format %i", (version) => {
  /** Who took the action with this number, and when. */
  const signed = (action, by) => ({
    by,
    at: dumped(version, "SELECT * FROM actions WHERE id = ?", action)[0].acted_at,
  });

  test("keeps each decision with its values, who made it and when", async () => {
    const desk = await deskOn(oldDb(version));
    const decisions = [
      [
        "prostata",
        "confirmed",
        3,
        "doku1",
        {
          code: "C61",
          firstDiagnosis: "2019-03",
          tnm: "pT2a pN0 cM0",
          gleason: "3+4=7",
          basis: "7.1",
          performance: "0",
          reportReason: "I",
          ownService: "J",
        },
      ],
      ["mamma-alt", "rejected", 6, "doku2", { code: "C50.9", firstDiagnosis: "2021-05", side: "L" }],
      [
        "mamma",
        "corrected",
        7,
        "doku2",
        {
          code: "C50.4",
          firstDiagnosis: "2021-05-12",
          side: "L",
          tnm: "pT1c pN0 cM0",
          grading: "G3",
          performance: "1",
        },
      ],
      [
        "niere",
        "corrected",
        9,
        "doku2",
        {
          code: "C64",
          firstDiagnosis: "2015",
          dateNote: "estimated",
          side: "U",
          basis: "2",
          performance: "U",
          reportReason: "A",
          ownService: "N",
        },
      ],
      [
        "qzk",
        "added",
        11,
        "doku2",
        { label: "QZK", code: "C49.9", side: "T", evidence: { diagnosis: { text: "QZK" } } },
      ],
      ["blase", "confirmed", 13, "doku2", { code: "C67.9", firstDiagnosis: null, dateNote: "unknown" }],
      ["rektum", "corrected", 17, "doku2", { code: "C20", firstDiagnosis: "2016" }],
    ];
    for (const [name, verdict, action, by, values] of decisions) {
      const { tumors } = await desk.open(name);
      expect(tumors, name).toMatchObject([{ decision: { verdict, ...signed(action, by) }, values }]);
      const [{ tumor_id, detail }] = dumped(version, "SELECT * FROM decisions WHERE action_id = ?", action);
      expect(tumors[0], name).toMatchObject({ id: tumor_id, values: JSON.parse(detail) });
    }
    expect((await desk.open("mamma")).tumors[0].machine).toMatchObject({ icd10Full: "C50.9", grading: "G2" });
    expect((await desk.open("hoden")).tumors).toMatchObject([{ decision: null }]);
  });

  test("keeps its closed cases closed, and the others open", async () => {
    const desk = await deskOn(oldDb(version));
    expect((await desk.open("prostata")).closed).toMatchObject(signed(4, "doku1"));
    expect((await desk.open("niere")).closed).toMatchObject(signed(10, "doku2"));
    expect((await desk.open("qzk")).closed).toMatchObject(signed(12, "doku2"));
    expect(await desk.open("ohne")).toMatchObject({ closed: signed(15, "doku2"), tumors: [] });
    for (const name of ["brief", "mamma", "hoden", "fehlt"]) expect((await desk.open(name)).closed, name).toBeNull();
  });

  test("keeps a letter with the patient that a reviewer gave it, and the documented tumors", async () => {
    const desk = await deskOn(oldDb(version));
    expect(await desk.open("brief")).toMatchObject({ patient: "P1", patientFrom: "reviewer" });
    const first = await desk.get("patient?id=P1");
    expect(first.cases.map(({ name }) => name).sort()).toEqual(["brief", "prostata"]);
    expect(first.tumors).toMatchObject([{ tumorId: "H-1", standing: "known" }]);
    expect(await desk.get("patient?id=P2")).toMatchObject({
      tumors: [{ standing: "new" }],
      known: [{ id: "H-2", code: "C43.5", side: "R", firstDiagnosis: "2010" }],
    });
  });

  test("leaves undone actions undone, and the next undo takes back the last that stands", async () => {
    const db = oldDb(version);
    const desk = await deskOn(db);
    // Undone before the upgrade: the side R, the closing, and the patient P9.
    expect((await desk.open("mamma")).tumors).toMatchObject([{ values: { side: "L", grading: "G3" } }]);
    expect((await desk.open("blase")).closed).toBeNull();
    expect((await desk.open("brief")).patient).toBe("P1");

    expect((await desk.undo("mamma")).tumors).toMatchObject([
      { decision: signed(5, "doku1"), values: { code: "C50.4", side: "L", tnm: null, grading: "G2" } },
    ]);
    expect(await desk.undo("blase")).toMatchObject({ lastAction: null, tumors: [{ decision: null }] });
    expect(await desk.undo("brief")).toMatchObject({ lastAction: null, patient: null });
    expect(await desk.undo("niere")).toMatchObject({ closed: null, tumors: [{ decision: signed(9, "doku2") }] });
    expectSound(db);
  });

  test("reads the upload that was waiting, with the stored pattern for the patient", async () => {
    const db = oldDb(version);
    const desk = await deskOn(db);
    expect((await desk.get("desk")).job.waiting).toBe(1);
    expect((await desk.read()).job).toMatchObject({ waiting: 0, done: 1, failed: 0 });
    expect(await desk.open("wartet")).toMatchObject({ patient: "P10", tumors: [{ machine: { icd10: "C16" } }] });
    expectSound(db);
  });

  test("does not give the forgotten letter's numbers to a new one", async () => {
    const last = (table) =>
      Number(dumped(version, "SELECT * FROM settings WHERE name = ?", `last of ${table}`)[0].value);
    // SQLite by itself would give out these very numbers next.
    for (const table of ["documents", "contents"]) {
      expect(dumped(version, `SELECT max(id) + 1 AS next FROM ${table}`)).toEqual([{ next: last(table) }]);
    }
    const db = oldDb(version);
    await readText(db, "Ösophaguskarzinom, ED 2024");
    const { id } = await (await deskOn(db)).open("neu");
    expect(id).toBeGreaterThan(last("documents"));
    // No entry point shows a content's number.
    const connection = openSqlite(db);
    const content = connection.prepare("SELECT content_id FROM documents WHERE id = ?").pluck().get(id);
    connection.close();
    expect(content).toBeGreaterThan(last("contents"));
  });

  // Format 5 had no memory, so its closed cases go in after the upgrade.
  test("teaches the wording of a closed case, until the closing is undone", async () => {
    const db = oldDb(version);
    const tumors = async (options) => (await readText(db, "QZK, ED 2024", options)).tumors;
    expect(await tumors({})).toEqual([]);
    expect(await tumors({ memory: true })).toMatchObject([{ icd10Full: "C49.9", learntFrom: { by: "doku2" } }]);
    await (await deskOn(db)).undo("qzk");
    expect(await tumors({ memory: true })).toEqual([]);
    expectSound(db);
  });

  // The breast tumor's id was made from a mention that has been rejected since, so it cannot be made again.
  test("exports its tumors under the ids that they had, also after a correction", async () => {
    const db = oldDb(version);
    await (await deskOn(db)).correct("mamma", { code: "C50.2", firstDiagnosis: "2021-04" });
    for (const format of ["obds", "fhir"]) {
      const { entries, withdrawn } = await exported(db, { format });
      const byPatient = Object.fromEntries(entries.map((entry) => [entry.patient, entry]));
      expect(byPatient).toMatchObject(EXPORTED_IDS[version][format]);
      expect(entries).toHaveLength(Object.keys(EXPORTED_IDS[version][format]).length);
      expect(withdrawn).toEqual([]);
    }
  });

  test("withdraws an exported tumor that is rejected now, under its old id", async () => {
    const db = oldDb(version);
    await (await deskOn(db)).reject("niere");
    const withdrawn = [{ patient: "P3", code: "C64", documents: ["niere"] }];
    expect(await exported(db, { format: "obds", changed: true })).toMatchObject({ withdrawn });
    const fhir = await exported(db, { format: "fhir", changed: true });
    expect(fhir).toMatchObject({ withdrawn });
    expect(fhir.entries.filter(({ patient }) => patient === "P3")).toMatchObject([
      { condition: EXPORTED_IDS[version].fhir.P3.condition, status: "entered-in-error" },
    ]);
  });

  describe.each(KINDS)("export --changed as %s", (_name, kind) => {
    // Format 5 made the id of an undecided tumor in another way, and a table does not keep such an id. So the Tumor-ID
    // of the letter `hoden` does change with the upgrade, and its rows are written once more.
    const isRenamed = (entry) => version === 5 && kind.by && JSON.stringify(entry).includes("hoden");
    // The unreviewed letter `brief` now shows what a person entered for its tumor on the letter `prostata`.
    const isCompleted = (entry) => kind.by === "letter" && (entry.id ?? entry.row[0]) === "brief";
    const changed = async (db) => {
      const report = await exported(db, { ...kind, changed: true });
      const others = report.entries.filter((entry) => !isRenamed(entry) && !isCompleted(entry));
      return { ...report, patients: others.map(({ patient }) => patient).sort() };
    };

    // Of all that the old code exported, it corrected only the date of P7 afterwards.
    test("writes only what was corrected after the last export, and only once", async () => {
      const all = (await exported(oldDb(version), kind)).written;
      expect(all).toBeGreaterThanOrEqual(5);
      const db = oldDb(version);
      const first = await changed(db);
      expect(first).toMatchObject({ patients: ["P7"], withdrawn: [], leftOut: { unchanged: all - first.written } });
      expect(JSON.stringify(first.entries.find(({ patient }) => patient === "P7"))).toMatch(/\b2016\b/);
      expect(await changed(db)).toMatchObject({ entries: [], written: 0, withdrawn: [], leftOut: { unchanged: all } });
      expectSound(db);
    });

    test("writes a correction that is made after the upgrade, but no decision that repeats the values", async () => {
      const db = oldDb(version);
      const desk = await deskOn(db);
      await desk.correct("qzk", { firstDiagnosis: "2013" });
      await desk.correct("niere", {});
      const { entries, patients } = await changed(db);
      expect(patients).toEqual(["P4", "P7"]);
      expect(JSON.stringify(entries.find(({ patient }) => patient === "P4"))).toMatch(/\b2013\b/);
    });

    test("writes a corrected grading, if the format holds one", async () => {
      const db = oldDb(version);
      await (await deskOn(db)).correct("niere", { grading: "G1" });
      expect((await changed(db)).patients).toEqual(kind.format === "fhir" ? ["P7"] : ["P3", "P7"]);
    });
  });
});

test.for([
  ["letter", "patient"],
  ["letter", "tumor"],
  ["patient", "patient"],
  ["patient", "tumor"],
])("--changed by %s delivers a %s's own field that is newer than format 6", async ([by, of]) => {
  const db = oldDb(6);
  const field = { key: "job", label: "Beruf", question: "Beruf?", kind: "quote", of, merge: "latest" } as const;
  withStore({ db }, (store) => {
    addFields(store, [field]);
    const found = loadInPatient(
      store,
      store.value("SELECT min(document_id) FROM document_patients WHERE patient = 'P3'"),
    )[0];
    act(store, found, { kind: "field", key: "job", of: found.fields[0].mention, value: "Maurer" }, "doku1");
  });
  expect(JSON.stringify((await exported(db, { format: "jsonl", by, changed: true })).entries)).toContain("Maurer");
});

describe("the memory of format 6", () => {
  test("still teaches an imported wording, and knows its row again", async () => {
    const db = oldDb(6);
    const { tumors } = await readText(db, "XYT, ED 2024", { memory: true });
    expect(tumors).toMatchObject([{ icd10: "C73", learntFrom: { by: "doku3" } }]);
    const label = [{ diagnosis: "C73", date: "2018", quote: "XYT" }];
    const again = writeLines([{ id: "xyt", patient: "P8", text: "Diagnosen:\nXYT, ED 2018", label }]);
    expect(await importMemory(again, { db, reviewer: "doku3" })).toMatchObject({ imported: 0, known: 1 });
  });

  test("still shows a model a confirmed case as an example", async () => {
    const model = scriptedModel((_last, { constraint }) => constraint.choices?.[0] ?? "keine");
    await readText(oldDb(6), "Prostatakarzinom, ED 2024", { method: "guided", model, memory: true });
    expect(model.asked[0].messages.at(-1).content).toContain("Prostatakarzinom, ED 03/2019");
  });
});
