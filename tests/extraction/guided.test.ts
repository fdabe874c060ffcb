import { describe, expect, test } from "vitest";
import { simulate } from "../../scripts/measure/simulate-readers.js";
import { calibrate, evaluate, extract } from "../../src/index.js";
import { ROOT, readLines, scratch } from "../support/scratch.js";
import { collect, scriptedModel } from "../support/scripted-model.js";

const { newDb, writeLines } = scratch();
const TEXT = "Diagnosen:\nProstatakarzinom, ED 03/2019\nZ.n. Radiatio 2020";

/** Each step's reply may be a function of the prompt's last message. */
function guidedModel(
  { list = "Prostatakarzinom", confirm = "Ja", code = "C61", date = "03/2019", p = 0.9 },
  options = {},
) {
  return scriptedModel((last, { constraint: { kind, choices } }) => {
    const step = kind === "span" ? list : choices.includes("Ja") ? confirm : choices.includes("C61") ? code : date;
    const reply = typeof step === "function" ? step(last) : step;
    return typeof reply === "string" && choices ? { text: reply, probabilities: { [reply]: p } } : reply;
  }, options);
}

async function read(steps, { text = TEXT, db = newDb(), contextSize = undefined, ...options } = {}) {
  const model = guidedModel(steps, { contextSize });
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

  test("can only quote the text, name a primary's code, and pick one of the text's dates", async () => {
    const [list, code, date] = (await read({})).asked.map(({ constraint }) => constraint);
    expect(list).toMatchObject({ kind: "span", text: TEXT });
    expect(code.choices).toEqual(expect.arrayContaining(["C00", "C91", "D48"]));
    expect(code.choices).not.toContain("C78");
    expect(date.choices).toEqual(["03/2019", "2020", "unbekannt"]);
  });

  test.each([
    [{ code: "C67" }, "code-disputed", { icd10: "C67", firstDiagnosis: "2019-03" }],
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

  test("a tumor that the lexicon does not know is found, coded, dated and flagged", async () => {
    const text = "Diagnosen:\nHypertonie\nMorbus Quarzbach links, pT2 pN0, ED 03/2019";
    const { tumors } = await read({ list: "Morbus Quarzbach", code: "C64" }, { text });
    expect(tumors).toMatchObject([
      {
        icd10: "C64",
        firstDiagnosis: "2019-03",
        tnm: "pT2 pN0",
        reportable: "yes",
        reasons: ["model-only"],
        readings: { rules: null, model: { icd10: "C64" } },
        evidence: { diagnosis: { text: "Morbus Quarzbach", start: 22 }, date: { text: "03/2019" } },
      },
    ]);
  });

  test("a second tumor with the same code is kept when its date differs", async () => {
    const date = (last) => (last.includes('"Morbus Quarzbach"') ? "2020" : "03/2019");
    const { tumors } = await read(
      { list: "Prostatakarzinom\nMorbus Quarzbach", date },
      { text: `${TEXT}\nMorbus Quarzbach` },
    );
    expect(tumors.map(({ reasons }) => reasons)).toEqual([[], ["model-only"]]);
  });

  test("one quote can hold a known tumor and an unknown one", async () => {
    const text = "Prostatakarzinom und Morbus Quarzbach";
    const code = (last) => (last.includes('"Morbus Quarzbach"') ? "C49" : "C61");
    expect((await read({ list: text, code }, { text })).tumors.map(({ icd10 }) => icd10)).toEqual(["C61", "C49"]);
  });

  test("a listed wording that the model takes back is no tumor", async () => {
    const steps = { list: "Darmkrebs", confirm: "Nein", date: "unbekannt" };
    expect(await read(steps, { text: "Vater: Darmkrebs" })).toMatchObject({ tumors: [], needsReview: false });
    expect(await read({ ...steps, list: "Quarzbach" }, { text: "Quarzbach" })).toMatchObject({
      tumors: [],
      needsReview: true,
    });
  });

  test("another wording of a known tumor is no second tumor", async () => {
    expect((await read({ list: "Prostatakarzinom\nRadiatio" })).tumors).toHaveLength(1);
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

  test("verify asks about each date", async () => {
    const confirm = (last) => (last.includes("Ist 2020") ? "Ja" : "Nein");
    expect((await read({ confirm }, { datePrompt: "verify" })).tumor.readings.model.firstDiagnosis).toBe("2020");
  });

  test("of a letter it is shown the diagnoses and the passages about tumors", async () => {
    const filler = "Der weitere Verlauf gestaltete sich ohne Besonderheiten. ".repeat(20);
    const text = `Sehr geehrter Herr Kollege,\n\nDiagnosen:\nPneumonie\n\nVerlauf:\n${filler}Ein Lipom am Rücken wurde belassen. ${filler}`;
    const { asked } = await read({ list: "Lipom", code: "D17" }, { text });
    expect(asked[0].constraint.text).toBe("Diagnosen:\nPneumonie\n\nEin Lipom am Rücken wurde belassen.");
  });

  test("a tumor that only the model sees has its side, however far into the text it stands", async () => {
    const text = `${"Der Verlauf war ohne Besonderheiten.\n".repeat(1500)}Diagnosen:\nMorbus Quarzbach links`;
    const { tumor } = await read({ list: "Morbus Quarzbach", code: "C64" }, { text });
    expect(tumor).toMatchObject({ side: "L", evidence: { side: { text: "links", end: text.length } } });
  });

  test("a letter twice the context has its last line read", async () => {
    const text = `${"Der Verlauf war ohne Besonderheiten.\n".repeat(400)}Morbus Quarzbach`;
    const list = (last) => (last.includes("Quarzbach") ? "Morbus Quarzbach" : "keine");
    const { tumors } = await read({ list }, { text, contextSize: 1800 });
    expect(tumors).toMatchObject([{ evidence: { diagnosis: { end: text.length } } }]);
  });
});

describe("calibration", () => {
  const cases = (text, label) =>
    Array.from({ length: 40 }, (_, index) => ({ text: `${text}\nFall Nr. ${index}a`, label }));
  const prostate = (diagnosis) => cases(TEXT, [{ diagnosis, date: "2019-03", quote: "Prostatakarzinom" }]);
  async function calibrated(steps, rows) {
    const db = newDb();
    return { db, report: await calibrate({ model: guidedModel(steps), annotations: writeLines(rows), db }) };
  }

  test("the dissent of a model that is always wrong becomes noise", async () => {
    const steps = { list: "Fall", confirm: "Nein", code: "C68", date: "2020" };
    const { db, report } = await calibrated(steps, prostate("C61"));
    expect(report).toMatchObject({ helps: "little", effect: { spoiled: 0, needlessFlags: 0 } });
    const { tumors, needsReview } = await read(steps, { db, text: `${TEXT}\nFall` });
    expect(needsReview).toBe(false);
    expect(tumors).toMatchObject([{ icd10: "C61", firstDiagnosis: "2019-03", confidence: expect.closeTo(0.94, 1) }]);
    // It holds for one model and one wording of the prompts.
    expect((await read(steps, { db, datePrompt: "verify" })).needsReview).toBe(true);
  });

  test("a model is not asked what cannot change the result", async () => {
    const useless = { list: "keine", code: "C68", date: "2020" };
    const { db } = await calibrated(useless, prostate("C61"));
    const { tumor, asked } = await read({ ...useless, confirm: "Nein" }, { db });
    // Its "Nein" has never been measured, and so still flags.
    expect(asked.map(({ constraint }) => constraint.choices)).toEqual([["Ja", "Nein"]]);
    expect(tumor).toMatchObject({ reasons: ["diagnosis-disputed"], readings: { model: null } });
    expect((await read(useless, { db, text: "Fieber" })).asked).toEqual([]);
  });

  test("a model that is right against the rules overrules them, and the tumor stays flagged", async () => {
    const { db, report } = await calibrated({ code: "C63" }, prostate("C63"));
    expect(report).toMatchObject({ helps: "overrules", effect: { corrected: 40 } });
    expect(report.rows.map(({ step, relation }) => `${step} ${relation}`)).toEqual([
      "diagnosis agrees",
      "code dissents",
      "date agrees",
    ]);
    expect((await read({ code: "C63" }, { db })).tumor).toMatchObject({
      icd10: "C63",
      icd10Full: null,
      reasons: ["code-overruled"],
      readings: { rules: { icd10: "C61" } },
    });
    const { scores } = await evaluate(writeLines(prostate("C63")), { model: guidedModel({ code: "C63" }), db });
    expect(scores).toMatchObject({
      review: { flagged: { value: 1 } },
      calibration: { bins: [{ tumors: 40, right: 1 }] },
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
    expect((await read({ list: "Quarzbach" }, { db, text: "Quarzbach" })).tumor.reasons).toEqual(["model-only"]);
  });

  test("a model that lists no real tumor is not believed when it lists something else", async () => {
    const { db } = await calibrated({ list: "keine" }, prostate("C61"));
    expect(await read({ list: "Fieber" }, { db, text: "Fieber" })).toMatchObject({ tumors: [], needsReview: false });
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
    const { db } = await calibrated({ code: "C63" }, prostate("C63").slice(0, 3));
    expect((await read({ code: "C63" }, { db })).tumor).toMatchObject({ icd10: "C61", reasons: ["code-disputed"] });
  });

  test("beside weakened rules, a better simulated reader gives a better result, and none a worse one", async () => {
    const rows = readLines(`${ROOT}fixtures/tuning.jsonl`);
    const halves = [0, 1].map((half) => writeLines(rows.filter((_row, index) => index % 4 === half)));
    const [rules, poor, strong] = (await simulate(...halves, [null, 0.3, 0.98])).map(
      ({ fullyRight }) => fullyRight.value,
    );
    expect(poor).toBeGreaterThanOrEqual(rules);
    expect(strong).toBeGreaterThan(rules + 0.05);
  });
});
