import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { forget, importMasterData, importSender } from "../../src/index.js";
import { OBDS_FILES } from "../export/reviewed.js";
import { cliIn } from "../support/cli.js";
import { ROOT, scratch } from "../support/scratch.js";
import { clinic, letter, problemsOf } from "./clinic.js";

const place = scratch();
const cli = cliIn(place.folder);
const PROSTATE = "Prostatakarzinom, ED 03/2019";
const OTHER_PERSON = "Ein Brief handelt vielleicht von einer anderen Person";

describe("a letter that contradicts the master data stays out of the report", () => {
  test.each([
    ["name", letter("00123", PROSTATE, "Patient: Quendolin, Otto, geb. 24.02.1950")],
    ["date of birth", letter("00123", PROSTATE, "Patient: Mustermann, Max, geb. 03.07.1961")],
    ["sex", letter("4711", "Seminom des linken Hodens, ED 03/2019")],
  ])("in the %s, until a person vouches for it", async (_, text) => {
    const desk = await clinic(place, { a: text });
    await desk.finish("a");
    expect(problemsOf(await desk.save("xml"))).toBe(OTHER_PERSON);
    await importMasterData(OBDS_FILES.patients, desk);
    expect(await desk.names("only=asks")).toEqual(["a"]);
    await desk.decide("a", { kind: "vouch" });
    expect((await desk.save("xml")).written).toBe(1);
  });

  test("but not one that agrees with them", async () => {
    const desk = await clinic(place, { a: letter("00123", PROSTATE, "Patient: Mustermann, Max, geb. 24.02.1950") });
    await desk.finish("a");
    expect((await desk.save("xml")).written).toBe(1);
  });
});

test("a document about several patients is flagged, and given to none of them", async () => {
  const desk = await clinic(place, { a: letter("00123", PROSTATE) + letter("4711", "Mammakarzinom links, ED 2020") });
  expect(await desk.open("a")).toMatchObject({
    patient: null,
    outcome: { warnings: expect.arrayContaining(["several-patients"]) },
  });
});

test("the master data and the sender are imported once, and an import can be taken back", async () => {
  const desk = await clinic(place, { a: letter("00123", PROSTATE) });
  await desk.finish("a");
  const run = (...args) => cli(...args, "--db", desk.db);
  const report = () => desk.save("xml", { sender: undefined, patients: undefined });
  await expect(report()).rejects.toThrow("registry patients");
  await importSender(OBDS_FILES.sender, desk);
  expect((await run("registry", "patients", OBDS_FILES.patients)).stdout).toContain("Imported 3 patients: 3 added");
  await importMasterData(
    place.write("later.csv", readFileSync(OBDS_FILES.patients, "utf8").replace("Hauptstraße", "Ringweg")),
    desk,
  );
  expect((await report()).text).toContain("Ringweg");
  expect((await run("registry", "list")).stdout).toMatch(/2 +patients +later.csv +3/);
  await run("registry", "undo", "2");
  expect((await report()).text).toContain("Hauptstraße");
});

test("leading zeros are settled once, for letters, master data and delivered ids", async () => {
  const desk = await clinic(place, { a: letter("00123", PROSTATE) });
  await desk.finish("a");
  await desk.save("xml", { changed: true });
  await desk.add({ b: letter("123", PROSTATE), c: letter("004711", "Mammakarzinom links, ED 2020") });
  expect(await desk.get("zeros")).toEqual({ zeros: null, spellings: ["00123", "123"] });
  await cli("registry", "zeros", "ignored", "--db", desk.db);
  await desk.finish("b", "c");
  expect(await desk.get("zeros")).toEqual({ zeros: "ignored", spellings: null });
  expect(await desk.tumors("123")).toMatchObject([{ sources: [{}, {}] }]);
  expect(await desk.save("xml", { changed: true })).toMatchObject({ written: 1, lacking: [], withdrawn: [] });
});

test("a rule from the page serves the command line, and takes no patient from a confirmed letter", async () => {
  const desk = await clinic(place, {
    "8801_brief": "Diagnosen:\nSeminom links",
    "8802_brief": letter("00123", PROSTATE),
  });
  await desk.finish("8802_brief");
  const [{ patterns }] = await desk.get(`cases/${(await desk.open("8801_brief")).id}/markings?number=8801`);
  await desk.call("POST", "patterns", patterns);
  await desk.add({ "8803_brief": "Diagnosen:\nSeminom rechts" });
  expect((await desk.rows()).map((row) => row.Patient)).toEqual(["8801", "'00123", "8803"]);
});

describe("forget --patient", () => {
  const NAMED = "Patient: Quendolin, Otto, geb. 03.07.1961";
  const bytesOf = (db) =>
    [db, `${db}-wal`]
      .filter(existsSync)
      .map((file) => readFileSync(file, "latin1"))
      .join("");

  test("reaches a waiting upload, an earlier version, an unassigned letter, master data and deliveries", async () => {
    const text = letter(
      "550066",
      "Nierenzellkarzinom links, ED 03/2021",
      `${NAMED}\nEr ist beschwerdefrei, die Narbe ist reizlos.`,
    );
    const desk = await clinic(place, { a: text, b: `${NAMED}\n\nDiagnosen:\nGicht`, other: letter("4711", "Lipom") });
    await desk.add({ a: text.replace("links", "rechts") });
    await desk.upload("wartet.txt", letter("550066", "Gicht"));
    await desk.upload("550066.xyz", "x");
    const master =
      "Patient;Nachname;Vornamen;Geschlecht;Geburtsdatum;IKNR\n550066;Quendolin;Otto;M;03.07.1961;970000011";
    await importMasterData(place.write("master.csv", master), desk);
    await desk.finish("a");
    await desk.save("csv", { changed: true });
    expect(forget({ db: desk.db, patients: ["550066"] })).toMatchObject({ documents: [{}, {}, {}, {}], masterData: 1 });
    expect(bytesOf(desk.db)).not.toMatch(/Quendolin|550066|Nierenzell/i);
    expect(await desk.names()).toEqual(["other"]);
    expect((await desk.get("deliveries")).deliveries).toMatchObject([{ hasFile: false }]);
  });

  test("lists what may be the patient's, and removes nothing until that is settled", async () => {
    const desk = await clinic(place, {
      a: letter("550066", PROSTATE, NAMED),
      b: "Rückruf von Otto Quendolin erbeten.",
    });
    await desk.upload("scan.pdf", readFileSync(`${ROOT}fixtures/letters/brief-01.pdf`));
    const run = (...more) => cli("forget", "--patient", "550066", "--db", desk.db, ...more);
    const refused = await run();
    expect(refused).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/b\.txt holds the name\n.*scan.pdf has not been read/),
    });
    expect(await desk.names()).toHaveLength(2);
    expect((await run("b", "--keep-doubtful")).stdout).toContain("Forgot 2 documents");
  });

  test("leaves no number in the history of a letter that went to another patient", async () => {
    const desk = await clinic(place, { a: letter("550066", PROSTATE), b: `Diagnosen:\n${PROSTATE}` });
    await desk.decide("b", { kind: "patient", patient: "550066" });
    await desk.correct("a", { firstDiagnosis: "2001" });
    await desk.save("csv", { changed: true });
    await desk.decide("b", { kind: "patient", patient: "4711" });
    forget({ db: desk.db, patients: ["550066"] });
    expect(bytesOf(desk.db)).not.toContain("550066");
    expect(await desk.tumors("4711")).toMatchObject([{ values: { firstDiagnosis: "2019-03" } }]);
  });
});
