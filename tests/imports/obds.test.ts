import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fieldsOf } from "../../src/fields/events/event.js";
import { parseXml } from "../../src/files/office/xml.js";
import { exportResults, forget, importKnownTumors, listDue } from "../../src/index.js";
import { knownTumorsOf, listImports, masterRowOf, takeBackImport } from "../../src/store/imports.js";
import { withStore } from "../../src/store/open.js";
import { OBDS_FILES, objections } from "../export/reviewed.js";
import { event, leavesOf, messagesIn, operation, PROSTATE_STORY, systemic, timelines } from "../export/timeline.js";
import { openDesk } from "../review/desk.js";
import { reference, scratch } from "../support/scratch.js";

const place = scratch();
const { newDb, path, write } = place;
const known = (db, patient = "00123") => withStore({ db }, (store) => knownTumorsOf(store, patient));

async function documented(db) {
  const outcome = await exportResults(path("documented.xml"), { db, sender: OBDS_FILES.sender, documented: true });
  expect(outcome.lacking).toEqual([]);
  return readFileSync(path("documented.xml"), "utf8");
}

/** What another system has reported of the patient 00123. */
async function fileOf(events) {
  const desk = await timelines(place);
  desk.add(events);
  return (await desk.report()).text.replace(/(_ID| ID)="T[DE]/g, '$1="H');
}
const story = await fileOf(PROSTATE_STORY);

test("a file is one import of master data, tumors and events, which is taken back or forgotten as a whole", async () => {
  const [db, file] = [newDb(), write("story.xml", story)];
  expect(await importKnownTumors(file, { db })).toMatchObject({ added: 1, errors: [], notes: [] });
  expect(known(db)).toMatchObject([{ code: "C61", firstDiagnosis: "2019-03-12", values: { basis: "9" } }]);
  expect(known(db)[0].events).toHaveLength(PROSTATE_STORY.length);
  expect(await importKnownTumors(file, { db })).toMatchObject({ added: 0, updated: 0, unchanged: 1 });
  const rest = () =>
    withStore({ db }, (store) => [listImports(store).length, masterRowOf(store, "00123")?.values.Straße]);
  withStore({ db }, (store) => takeBackImport(store, 2));
  expect(rest()).toEqual([1, "Hauptstraße"]);
  await forget({ db, patients: ["00123"] });
  expect([rest(), known(db)]).toEqual([[0, undefined], []]);
});

test("what is documented is not offered again, but a therapy's end is, under the hospital's ids", async () => {
  const desk = await timelines(place);
  const hormones = systemic("2021-03-04", { intention: "P", endReason: "P" }, "2021-11-30");
  desk.add([operation("2019-04-15"), hormones]);
  await importKnownTumors(write("story.xml", story), desk);
  expect(await listDue({ db: desk.db, ...OBDS_FILES })).toMatchObject([{ label: "Systemtherapie (Ende)" }]);
  const { messages, leftOut } = await desk.report();
  expect([messages.length, leftOut.documented]).toEqual([1, 3]);
  for (const id of [/Tumor_ID="(\w+)"/, /SYST_ID="(\w+)"/]) expect(messages[0].values).toContain(id.exec(story)[1]);
});

test("a later file adds its messages to the earlier ones, and a table takes none away", async () => {
  const db = newDb();
  const only = (isKept) => story.replace(/<Meldung .*?<\/Meldung>/gs, (message) => (isKept(message) ? message : ""));
  await importKnownTumors(
    write(
      "first.xml",
      only((message) => !message.includes("<Tod ")),
    ),
    { db },
  );
  expect(
    await importKnownTumors(
      write(
        "next.xml",
        only((message) => message.includes("<Tod ")),
      ),
      { db },
    ),
  ).toMatchObject({ updated: 1 });
  await importKnownTumors(write("table.csv", `Patient;Code;Tumor-ID\n00123;C61;${known(db)[0].id}`), { db });
  expect(await messagesIn(await documented(db))).toEqual(await messagesIn(story));
});

test("the page takes a file in ISO 8859-1, and names a bad message without quoting it", async () => {
  const db = newDb();
  const desk = await openDesk({ db });
  const text = story
    .replace("UTF-8", "ISO-8859-1")
    .replace("<Code>C61<", "<Code>Geheim<")
    .replace(/(<\/?)OP\b/g, "$1Pathologie");
  const { body } = await desk.call("PUT", "imports/tumors?name=export.xml", Buffer.from(text, "latin1"));
  expect(body).toMatchObject({
    added: 1,
    errors: [expect.stringMatching(/^Meldung 1 hat keine/)],
    notes: [expect.stringContaining("Pathologie: 1")],
  });
  expect(withStore({ db }, (store) => masterRowOf(store, "00123").values.Straße)).toBe("Hauptstraße");
});

test.each([
  ["is no well-formed XML", story.slice(0, 3000)],
  ["is no well-formed XML", '<!DOCTYPE oBDS [<!ENTITY a "b">]><oBDS Schema_Version="3.0.4">&a;</oBDS>'],
  ["is no file of oBDS 3", '<ADT_GEKID Schema_Version="2.2.3"/>'],
  ["raise --max-rows", story, { maxRows: 3 }],
])("a file is refused as a whole with: %s", async (message, text, limits = {}) => {
  await expect(importKnownTumors(write("bad.xml", text), { db: newDb(), ...limits })).rejects.toThrow(message);
});

const TUMORS = {
  "00123": ["Prostatakarzinom", "C61"],
  4711: ["Mammakarzinom links", "C50.4"],
  4712: ["Rektumkarzinom", "C20"],
  4713: ["Malignes Melanom am Rücken", "C43.59"],
};
const some = (...values) => fc.constantFrom(...values);
const WORDS = some("Öl & <Wasser>", 'a "b" ]]>', "5-FU");
/** Where any value would be refused by a check, or is one that oBDS does not carry. */
const CHOSEN = {
  ...{
    ownService: some("J"),
    morphology: some("8140/3", "8720/3"),
    gleason: some("3+4=7", "9"),
    uicc: some("IIA", "0is"),
  },
  ...{
    ops: some(["5-604.52"], ["5-870.a1", "5-401.11L"]),
    causes: some(["I21.9", "C61"]),
    substances: fc.uniqueArray(WORDS, { minLength: 1 }),
  },
  ...{
    status: some("P", "Y", "K"),
    relation: some("O", "I", "S"),
    target: some("5.4", "9.10"),
    singleDose: some(1.8, 2),
    totalDose: some(50.4, 66),
  },
  ...{
    nodesPositive: some(1),
    sentinelsPositive: some(1),
    coresPositive: some(1),
    psa: some(0, 0.04, 1250.5),
    thickness: some(0.75),
  },
  ...{
    complications: some("J"),
    sideEffects: some("3", "5"),
    application: some("Perkutan"),
    gleasonFrom: some("S", "O", "U"),
  },
};
const NOT_CARRIED = [
  "procedure",
  "topography",
  "system",
  "systemStage",
  "tnm",
  "contactKind",
  "doseRate",
  "metabolicKind",
];

/** With every declared value that is required, and any of the others. */
function anyEvent(kind, code, date, { end = null, without = [], ...fixed } = {}) {
  const fields = fieldsOf(kind, code).filter(([key]) => ![...NOT_CARRIED, ...without].includes(key));
  const anyValue = (field) => {
    if (field.kind === "number") return fc.integer({ min: 1, max: 99 });
    if (field.kind === "text") return WORDS;
    const choice = some(...Object.keys(field.choices));
    return field.kind === "list" ? fc.uniqueArray(choice, { minLength: 1, maxLength: 3 }) : choice;
  };
  const requiredKeys = fields.flatMap(([key, { isRequired }]) =>
    isRequired || ["gleasonFrom", "recommendations"].includes(key) ? key : [],
  );
  const values = fc.record(Object.fromEntries(fields.map(([key, field]) => [key, CHOSEN[key] ?? anyValue(field)])), {
    requiredKeys,
  });
  return values.map((random) => event(kind, date, { ...random, ...fixed }, end));
}

const anyStory = (code) =>
  fc.tuple(
    anyEvent("histology", code, "2019-03-12", { without: ["ownService"], topography: "C61.9" }),
    anyEvent("stage", code, "2019-03-13", { without: ["ownService"], tnm: "cT2a(m) cN1 cM1b" }),
    anyEvent("metastasis", code, "2019-04", { without: ["ownService"] }),
    anyEvent("board", code, "2019-04"),
    anyEvent("systemic-therapy", code, "2019-05", { end: "2019-08-30" }),
    anyEvent("operation", code, "2019-10-01"),
    anyEvent("stage", code, "2019-10-01", { without: ["ownService"], tnm: "ypT3 ypN1(sn) cM1" }),
    anyEvent("histology", code, "2019-10-04", { without: ["ownService", "coresTaken"] }),
    anyEvent("radiotherapy", code, "2019-11-04", { end: "2019-12-20" }),
    anyEvent("course", code, "2021-02-03"),
    anyEvent("metastasis", code, "2021-02-01", { without: ["ownService"] }),
    anyEvent("death", code, "2022-01-20"),
  );

test("random confirmed events make a valid file, which is imported as the same events and exported as the same file", async () => {
  const ids = Object.keys(TUMORS);
  const patients = write(
    "four.csv",
    `${readFileSync(OBDS_FILES.patients, "utf8")}4713;Probe;Paul;M;1950;970000011;;Weg;1;01234;Ort;DE;I\n`,
  );
  const letters = ids.map((id) => ({ id, patient: id, text: `Diagnosen:\n${TUMORS[id][0]}, ED 12.03.2019` }));
  const facts = (events) =>
    events
      .map(({ kind, date, end, values: { ownService, ...values } }) => ({ kind, date, end, values }))
      .sort((a, b) => (a.date + a.kind).localeCompare(b.date + b.kind));
  await fc.assert(
    fc.asyncProperty(fc.tuple(...ids.map((id) => anyStory(TUMORS[id][1]))), async (stories) => {
      const desk = await timelines(place, letters);
      for (const [index, id] of ids.entries()) {
        desk.correct(id, { code: TUMORS[id][1] });
        desk.add(stories[index], id);
      }
      const { text, problems, file } = await desk.report({ patients });
      expect([problems, objections(text)]).toEqual(["", ""]);
      const db = newDb();
      await importKnownTumors(file, { db });
      expect(ids.map((id) => facts(known(db, id)[0].events))).toEqual(stories.map(facts));
      expect(await documented(db)).toBe(text);
    }),
    { seed: 17, numRuns: 5, endOnFailure: true },
  );
});

/** As docs/reference/inputs.md lists them. */
const UNSUPPORTED =
  /Frueherer_Name|_Freitext=|EinsendeNr|Operateur|Modul_Allgemein|DatumPSA|mesorektaleFaszie|Anokutanlinie=U|@Melder_ID/;
const examples = reference("registry/example-mamma.xml");

async function valuesIn(xml) {
  const values = [];
  const take = (element) => values.push(...leavesOf(element, `${element.attributes.Meldung_ID ?? ""} `));
  await parseXml([Buffer.from(xml)], new Map(["Meldung", "Patienten_Stammdaten"].map((name) => [name, take])));
  // Neither a space within a category nor a number's leading zero means anything.
  return values.map((value) => value.replace(/(N=\d) \(/, "$1(").replace("=.", "=0."));
}

test.skipIf(!examples).each([
  ["mamma", 307],
  ["prostata", 199],
  ["rektum", 176],
])("the registries' example %s loses, changes and gains no supported value", async (name, count) => {
  const [db, file] = [newDb(), examples.replace("mamma", name)];
  expect(await importKnownTumors(file, { db })).toMatchObject({ added: 1, errors: [], notes: [] });
  const text = await documented(db);
  expect(objections(text)).toBe("");
  const supported = async (xml) => (await valuesIn(xml)).filter((value) => !UNSUPPORTED.test(value));
  const given = await supported(readFileSync(file, "utf8"));
  expect(await supported(text)).toEqual(given);
  expect(given).toHaveLength(count);
});
