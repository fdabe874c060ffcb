import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { simulate } from "../../scripts/measure/simulate-readers.js";
import { calibrate, extract, listRuns } from "../../src/index.js";
import { ROOT, readLines, scratch } from "../support/scratch.js";
import { collect, scriptedModel } from "../support/scripted-model.js";

const { newDb, path, writeLines } = scratch();
const TEXT = "Diagnosen:\nProstatakarzinom, ED 03/2019\nZ.n. Radiatio 2020\nHarnblase o.B.";

/** Each step's reply may be a function of the prompt's last message. A site that is not offered is `anderswo`. */
function guidedModel(
  { list = "Prostatakarzinom", confirm = "Ja", site = "Prostata", date = "03/2019", p = 0.9 },
  options = {},
) {
  return scriptedModel((last, { constraint: { kind, choices } }) => {
    const step =
      kind === "span" ? list : choices.includes("Ja") ? confirm : choices.includes("unbekannt") ? date : site;
    const meant = typeof step === "function" ? step(last) : step;
    const reply = choices?.includes("anderswo") && !choices.includes(meant) ? "anderswo" : meant;
    return typeof reply === "string" && choices ? { text: reply, probabilities: { [reply]: p } } : reply;
  }, options);
}

async function read(
  steps,
  { text = TEXT, db = newDb(), contextSize = undefined, fingerprint = undefined, ...options } = {},
) {
  const model = { ...guidedModel(steps, { contextSize }), fingerprint };
  const [result] = await collect(extract(writeLines([{ text }]), { model, db, ...options }));
  return { ...result, tumor: result.tumors[0], asked: model.asked };
}

describe("a model that is not calibrated", () => {
  test("agreement is accepted, with both readings", async () => {
    const reading = { icd10: "C61", firstDiagnosis: "2019-03" };
    expect((await read({})).tumor).toMatchObject({
      ...reading,
      needsReview: false,
      readings: { rules: reading, model: reading },
    });
  });

  test("can only quote the text, name a site, and pick one of the text's dates", async () => {
    const [list, site, date] = (await read({})).asked.map(({ constraint }) => constraint);
    expect(list).toMatchObject({ kind: "span", text: TEXT });
    expect(site.choices).toEqual(["Prostata", "Harnblase", "anderswo"]);
    expect(date.choices).toEqual(["03/2019", "2020", "unbekannt"]);
  });

  test("is asked for no site where the text names only one, and for no date where it has none", async () => {
    const { asked, tumor } = await read({}, { text: "Prostatakarzinom" });
    expect(asked).toHaveLength(1);
    expect(tumor.readings.model).toEqual({ icd10: "C61", firstDiagnosis: null });
  });

  test("its site does not change a tumor's behaviour", async () => {
    const text = "Diagnosen:\nCarcinoma in situ der Stimmlippe, nahe der Zunge";
    const { tumor } = await read({ list: "Carcinoma in situ", site: "Mund, Speiseröhre, Magen" }, { text });
    expect(tumor.readings).toMatchObject({ rules: { icd10: "D02" }, model: { icd10: "D00" } });
  });

  test("a date that it picks and then takes back is no dissent", async () => {
    const { needsReview, asked } = await read({ date: "2020", confirm: "Nein" });
    expect(asked.at(-1).messages.at(-1).content).toContain("Ist 2020 das Datum");
    expect(needsReview).toBe(false);
  });

  test("the same date in another precision is no dissent", async () => {
    expect((await read({ date: "2019" }, { text: `${TEXT}\nKur 2019` })).needsReview).toBe(false);
  });

  test.each([
    [{ site: "Harnblase" }, "code-disputed", { icd10: "C67", firstDiagnosis: "2019-03" }],
    [{ site: "Niere" }, "code-disputed", { icd10: "C64", firstDiagnosis: "2019-03" }],
    [{ date: "2020" }, "date-disputed", { icd10: "C61", firstDiagnosis: "2020" }],
    [{ list: "keine", confirm: "Nein" }, "diagnosis-disputed", null],
  ])("its dissent %j flags, and the rules' value stands", async (steps, reason, model) => {
    const expected = {
      icd10: "C61",
      firstDiagnosis: "2019-03",
      needsReview: true,
      reasons: [reason],
      readings: { model },
    };
    expect((await read(steps)).tumor).toMatchObject(expected);
  });

  test("a mention that it left out is put to it as a question", async () => {
    const { needsReview, asked } = await read({ list: "keine" });
    expect(asked[1].messages.at(-1).content).toContain('Ist "Prostatakarzinom"');
    expect(needsReview).toBe(false);
  });

  test("a tumor that only it finds flags the document, and is not added", async () => {
    const text = "Diagnosen:\nHypertonie, ED 03/2019";
    expect(await read({ list: "Hypertonie", site: "Hodgkin-Lymphom" }, { text })).toMatchObject({
      needsReview: true,
      tumors: [],
      setAside: [{ label: "Hypertonie", reason: "model-only", readings: { model: { icd10: "C81" } } }],
    });
  });

  test("a second tumor with the same code is shown when its date differs", async () => {
    const date = (last) => (last.includes('"Morbus Quarzbach"') ? "2020" : "03/2019");
    const steps = { list: "Prostatakarzinom\nMorbus Quarzbach", date };
    expect((await read(steps, { text: `${TEXT}\nMorbus Quarzbach` })).setAside).toMatchObject([
      { reason: "model-only" },
    ]);
  });

  test("one quote can hold a known tumor and an unknown one", async () => {
    const text = "Prostatakarzinom und Morbus Quarzbach";
    const site = (last) => (last.includes('"Morbus Quarzbach"') ? "Weichteile" : "Prostata");
    expect((await read({ list: text, site }, { text })).setAside).toMatchObject([{ label: "Morbus Quarzbach" }]);
  });

  test("a wording that the rules take for a known tumor flags if the model places it elsewhere", async () => {
    const text = "Diagnosen:\nProstatakarzinom. Histologisch ein Adenokarzinom.";
    const list = "Prostatakarzinom\nAdenokarzinom";
    const site = (last) => (last.includes('"Adenokarzinom"') ? "Niere" : "Prostata");
    expect((await read({ list }, { text })).needsReview).toBe(false);
    expect((await read({ list, site }, { text })).setAside).toMatchObject([{ label: "Adenokarzinom" }]);
  });

  test("a listed wording that the model takes back is no tumor", async () => {
    const result = await read({ list: "Quarzbach", confirm: "Nein" }, { text: "Quarzbach" });
    expect(result).toMatchObject({ tumors: [], setAside: [], needsReview: false });
  });

  test("another wording of a known tumor is no second tumor", async () => {
    expect((await read({ list: "Prostatakarzinom\nRadiatio" })).needsReview).toBe(false);
  });

  test.each([
    ["Mammakarzinom", "answer-unusable"],
    [{ text: "Prostatakarz", finish: "cut-off" }, "answer-cut-off"],
  ])("the list %j is never taken for no tumor", async (list, warning) => {
    expect(await read({ list }, { text: "Prostatahyperplasie" })).toMatchObject({
      status: "partial",
      tumors: [],
      warnings: [warning],
    });
  });

  test("a date after the letter's own stays flagged, though both agree", async () => {
    const text = `Musterstadt, 12.01.2018\n\nSehr geehrte Frau Kollegin,\n\n${TEXT}`;
    expect((await read({}, { text })).tumor.reasons).toEqual(["date-after-letter"]);
  });

  test("the instructions may be kept on disk, unless a user's prompt has the letter among them", async () => {
    expect((await read({})).asked[0].keepInstructions).toBe(true);
    mkdirSync(path("early/guided"), { recursive: true });
    writeFileSync(path("early/guided/letter.txt"), "User: [SNIPPET-TEXT]\n\nAssistant: Gelesen.\n\nUser: Beantworte:");
    const { asked } = await read({}, { prompts: path("early") });
    expect(asked.map((question) => question.keepInstructions)).toEqual(asked.map(() => undefined));
  });

  test("verify asks about each date", async () => {
    const confirm = (last) => (last.includes("Ist 2020") ? "Ja" : "Nein");
    expect((await read({ confirm }, { datePrompt: "verify" })).tumor.readings.model.firstDiagnosis).toBe("2020");
  });

  test("of a letter it is shown the diagnoses and the passages about tumors", async () => {
    const filler = "Der weitere Verlauf gestaltete sich ohne Besonderheiten. ".repeat(20);
    const text = `Sehr geehrter Herr Kollege,\n\nDiagnosen:\nPneumonie\n\nVerlauf:\n${filler}Ein Lipom am Rücken wurde belassen. ${filler}`;
    const { asked } = await read({ list: "Lipom", site: "Lipom" }, { text });
    expect(asked[0].constraint.text).toBe("Diagnosen:\nPneumonie\n\nEin Lipom am Rücken wurde belassen.");
  });

  test("it is shown a date of proof that stands far from the tumor", async () => {
    const filler = "Der weitere Verlauf gestaltete sich ohne Besonderheiten. ".repeat(20);
    const text = `Diagnosen:\nProstatakarzinom\n\nVerlauf:\n${filler}Es wurde 03/2019 festgestellt. ${filler}Kur 2021.`;
    expect((await read({}, { text })).asked[1].constraint.choices).toEqual(["03/2019", "unbekannt"]);
  });

  test("a letter twice the context has its last line read", async () => {
    const text = `${"Der Verlauf war ohne Besonderheiten.\n".repeat(400)}Morbus Quarzbach`;
    const list = (last) => (last.includes("Quarzbach") ? "Morbus Quarzbach" : "keine");
    const { setAside } = await read({ list }, { text, contextSize: 1800 });
    expect(setAside).toMatchObject([{ evidence: { end: text.length } }]);
  });
});

describe("calibration", () => {
  const cases = (text, label) =>
    Array.from({ length: 40 }, (_, index) => ({ text: `${text}\nFall Nr. ${index}a`, label }));
  const prostate = (diagnosis) => cases(TEXT, [{ diagnosis, date: "2019-03", quote: "Prostatakarzinom" }]);
  const PROSE = "Bei dem Patienten besteht ein Prostatakarzinom. Er war 2020 wegen einer Fraktur bei uns.";
  async function calibrated(steps, rows, db = newDb()) {
    return { db, report: await calibrate({ model: guidedModel(steps), annotations: writeLines(rows), db }) };
  }

  test("the dissent of a model that is always wrong becomes noise", async () => {
    const steps = { list: "Fall", confirm: "Nein", site: "Harnblase", date: "unbekannt" };
    const { db, report } = await calibrated(steps, prostate("C61"));
    expect(report).toMatchObject({ helps: "little", effect: { spoiled: 0, needlessFlags: 0 } });
    const { tumors, needsReview } = await read(steps, { db, text: `${TEXT}\nFall` });
    expect(needsReview).toBe(false);
    const { confidence } = (await read({}, { text: `${TEXT}\nFall`, method: "rules" })).tumor;
    expect(tumors).toMatchObject([{ icd10: "C61", firstDiagnosis: "2019-03", confidence }]);
    // It holds for one model and one wording of the prompts.
    expect((await read(steps, { db, datePrompt: "verify" })).needsReview).toBe(true);
    expect((await read(steps, { db, calibration: false })).needsReview).toBe(true);
  });

  test("a model is not asked what cannot change the result", async () => {
    const useless = { site: "Harnblase", date: "2020" };
    const { db } = await calibrated(useless, prostate("C61"));
    expect((await read(useless, { db })).asked.map(({ constraint }) => constraint.kind)).toEqual(["span"]);
  });

  test("a date that is all but certain is not asked about, unless the model has once known better", async () => {
    const text = "Diagnosen:\nProstatakarzinom, ED 03/2019";
    const questions = async (db, options = {}) => (await read({}, { db, text, ...options })).asked.length;
    const { db } = await calibrated({}, prostate("C61"));
    expect(await questions(db)).toBe(1);
    expect(
      await questions(db, { text: "Diagnosen:\nProstatakarzinom\nBiopsie 03/2019, Radiatio 2020" }),
    ).toBeGreaterThan(1);
    expect(await questions(newDb())).toBe(2);
    const corrected = { text: `${TEXT}\nSonderfall`, label: [{ diagnosis: "C61", date: "2020" }] };
    const date = (last) => (last.includes("Sonderfall") ? "2020" : "03/2019");
    expect(await questions((await calibrated({ date }, [...prostate("C61"), corrected])).db)).toBe(2);
  });

  test("what is noise in a list still flags in prose, and where the rules have no date", async () => {
    const { db } = await calibrated({ date: "2020" }, prostate("C61"));
    for (const text of [PROSE, "Diagnosen:\nProstatakarzinom\nFraktur 2020"]) {
      expect((await read({ date: "2020" }, { db, text })).tumor.reasons).toContain("date-disputed");
    }
  });

  test("a calibration on one kind of text keeps what an earlier one knows of another", async () => {
    const { db } = await calibrated({ date: "2020" }, prostate("C61"));
    await calibrated({ date: "2020" }, cases(PROSE, [{ diagnosis: "C61", date: "0" }]), db);
    for (const text of [TEXT, PROSE]) {
      expect((await read({ date: "2020" }, { db, text })).tumor.reasons).not.toContain("date-disputed");
    }
  });

  test("the shipped, invented set has several kinds of text, and never silences a model on prose", async () => {
    const db = newDb();
    const denying = () =>
      scriptedModel((_, { constraint: { choices } }) => choices?.at(-1).replace("anderswo", choices[0]) ?? "keine");
    const { rows } = await calibrate({ model: denying(), db });
    expect(rows).toContainEqual(expect.objectContaining({ kind: "list", relation: "dissents" }));
    const denied = rows.find(({ kind, step }) => kind === "prose" && step === "diagnosis");
    expect(denied.cases).toBeGreaterThan(7);
    const [result] = await collect(extract(writeLines([{ text: PROSE }]), { model: denying(), db }));
    expect(result.tumors[0].reasons).toContain("diagnosis-disputed");
  });

  test.each(readdirSync(`${ROOT}data/calibrations`))(
    "%s is found by the model's weights and the built-in prompts",
    async (name) => {
      const { fingerprint } = JSON.parse(readFileSync(`${ROOT}data/calibrations/${name}`, "utf8"));
      const db = newDb();
      await read({}, { db, fingerprint });
      await read({}, { db, fingerprint: "another" });
      expect(listRuns({ db }).map(({ settings }) => settings.calibration)).toEqual([expect.any(String), null]);
    },
  );

  test("a calibration file gathers several sets of one model, and the database gets none", async () => {
    const [db, out] = [newDb(), path("calibration.json")];
    const write = (rows, fingerprint) =>
      calibrate({ model: { ...guidedModel({ date: "2020" }), fingerprint }, annotations: writeLines(rows), db, out });
    await write(prostate("C61"), "a");
    await write(cases(PROSE, []), "a");
    const { tallies } = JSON.parse(readFileSync(out, "utf8"));
    expect(new Set(tallies.map(({ kind }) => kind))).toEqual(new Set(["list", "prose"]));
    expect((await read({ date: "2020" }, { db })).needsReview).toBe(true);
    await expect(write(prostate("C61"), "b")).rejects.toThrow("another model");
    await expect(write(prostate("C61"), undefined)).rejects.toThrow("cannot be recognised");
  });

  test("a model whose lone findings were right adds a tumor, with the rules' side and stage", async () => {
    const text = "Diagnosen:\nMorbus Quarzbach links, pT2 pN0, ED 03/2019";
    const steps = { list: "Morbus Quarzbach", site: "Niere" };
    const { db } = await calibrated(steps, cases(text, [{ diagnosis: "C64", date: "2019-03" }]));
    expect((await read(steps, { db, text })).tumors).toMatchObject([
      {
        icd10: "C64",
        firstDiagnosis: "2019-03",
        side: "L",
        tnm: "pT2 pN0",
        reportable: "yes",
        reasons: ["model-only"],
        readings: { rules: null, model: { icd10: "C64" } },
        evidence: { diagnosis: { text: "Morbus Quarzbach", start: 11 }, date: { text: "03/2019" } },
      },
    ]);
  });

  test("a model that is right against the rules overrules them, and the tumor stays flagged", async () => {
    const { db, report } = await calibrated({ site: "Harnblase" }, prostate("C67"));
    expect(report).toMatchObject({ helps: "overrules", effect: { corrected: 40 } });
    expect(report.rows.map(({ step, relation }) => `${step} ${relation}`)).toEqual([
      "diagnosis agrees",
      "code dissents",
      "date agrees",
    ]);
    expect((await read({ site: "Harnblase" }, { db })).tumor).toMatchObject({
      icd10: "C67",
      icd10Full: null,
      reasons: ["code-overruled"],
      readings: { rules: { icd10: "C61" } },
    });
  });

  test("a tumor that the model overrules stays visible, and its document flagged", async () => {
    const steps = { list: "keine", confirm: "Nein" };
    const { db } = await calibrated(steps, cases(TEXT, []));
    expect(await read(steps, { db })).toMatchObject({
      needsReview: true,
      tumors: [],
      setAside: [{ label: "Prostatakarzinom", reason: "model-rejected", readings: { rules: { icd10: "C61" } } }],
    });
  });

  test("other wordings of known tumors do not count against the model's lone findings", async () => {
    const { db } = await calibrated({ list: "Prostatakarzinom\nRadiatio" }, prostate("C61"));
    expect((await read({ list: "Quarzbach" }, { db, text: "Quarzbach" })).needsReview).toBe(true);
  });

  test("a model whose lone findings were all wrong is no longer asked for its list", async () => {
    const steps = { list: "Fall", site: "Niere", date: "unbekannt" };
    const { db } = await calibrated(steps, cases("Diagnosen:\nFieber", []));
    expect(await read(steps, { db, text: "Diagnosen:\nFall" })).toMatchObject({ needsReview: false, asked: [] });
  });

  test("agreement on easy cases does not settle a doubtful one", async () => {
    const { db } = await calibrated({}, [...prostate("C61"), ...prostate("C61")]);
    const { tumor } = await read(
      { list: "Prostata-Ca", date: "unbekannt" },
      { db, text: "Z.n. Prostatektomie bei Prostata-Ca 2008" },
    );
    expect(tumor.reasons).toEqual(["date-unassigned"]);
  });

  test("a few wrong answers do not silence a model", async () => {
    const { db } = await calibrated({ date: "2020" }, prostate("C61").slice(0, 6));
    expect((await read({ date: "2020" }, { db })).tumor.reasons).toEqual(["date-disputed"]);
  });

  test("three lucky answers earn no say", async () => {
    const { db } = await calibrated({ site: "Harnblase" }, prostate("C67").slice(0, 3));
    expect((await read({ site: "Harnblase" }, { db })).tumor).toMatchObject({
      icd10: "C61",
      reasons: ["code-disputed"],
    });
  });

  test("beside weakened rules, a better simulated reader gives a better result, and none a worse one", async () => {
    const rows = readLines(`${ROOT}fixtures/tuning.jsonl`);
    const halves = [0, 1].map((half) => writeLines(rows.filter((_row, index) => index % 4 === half)));
    const [rules, poor, strong] = (await simulate(...halves, [null, 0.3, 0.98])).map(
      ({ fullyRight }) => fullyRight.value,
    );
    expect(poor).toBeGreaterThanOrEqual(rules);
    expect(strong).toBeGreaterThan(rules + 0.03);
  });
});
