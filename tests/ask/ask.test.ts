import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { answerTopic } from "../../src/ask/answer-topic.js";
import { loadAskPrompts } from "../../src/ask/prompts.js";
import { toRecordDocument } from "../../src/ask/record.js";
import { TOPICS } from "../../src/ask/topics.js";
import { openPromptFolder } from "../../src/extraction/prompt-folder.js";
import { askRecord, extract, ModelUnavailableError, takeHistories } from "../../src/index.js";
import { readingOf } from "../../src/store/documents.js";
import { openStore } from "../../src/store/open.js";
import { loadPatient } from "../../src/store/patient-list.js";
import { letter } from "../cases/clinic.js";
import { openDesk } from "../review/desk.js";
import { scratch } from "../support/scratch.js";
import { collect, scriptedModel } from "../support/scripted-model.js";
import { excerptOf, readerOf } from "./reader.js";

const { newDb, write, path } = scratch();
const db = newDb();
const dated = (day: string, text: string) => `Wernstadt, ${day}\n\n${text}`;
const filler = (count: number) =>
  Array.from({ length: count }, (_, day) => `Am Tag ${day + 100} war die Visite ohne Besonderheit.`).join("\n");
const FACTS = "Langjähriger Nikotinabusus.\n\nAllergie gegen Penicillin.\n\nSeit 2021 Trenantone.\n\nIm Echo EF 55 %.";
const LETTERS = {
  first: dated("04.05.2021", letter("1", "Prostatakarzinom, ED 03/2019", "Keine Allergien bekannt.")),
  second: `Ambulanzbericht vom 10.09.2021\n${letter("1", "Prostatakarzinom", "Bekannte Kontrastmittelallergie.\n\nEr hält Tauben.")}`,
  long: letter("2", "Prostatakarzinom", `${filler(250)}\n\n${FACTS}\n\n${filler(250)}\n\nBlutgruppe A.`),
  own: `Muster, Max, geb. 01.02.1950\n${letter("3", "Magenkarzinom")}`,
  foreign: `Anders, Eva, geb. 05.06.1971\n${letter("3", "Magenkarzinom", "Blutgruppe B.")}`,
  stomach: letter("4", "Magenkarzinom, ED 05/2020", "Die Biopsie vom 12.05.2020 zeigt mäßig differenziertes Gewebe."),
  colon: letter("4", "Sigmakarzinom, ED 02.03.2015, cT3 cN1 cM0, G3"),
  breasts: letter("5", "Mammakarzinom rechts, ED 2015, cT3 cN1 cM0, G3\n\nMammakarzinom links, ED 2020"),
  kin: letter(
    "8",
    "Magenkarzinom",
    "Der Vater hatte einen Schlaganfall.\n\nDie Tochter berichtet von einer Thrombose im Mai.\n\nVorsorgevollmacht: Sohn.\n\nRentner, 2 Söhne, Raucher.\n\nDie Ehefrau bemerkte einen Gewichtsverlust.\n\nFamilienanamnese:\nDiabetes",
  ),
  bowels: letter("6", "Sigmakarzinom, ED 2015, cT3 cN1 cM0, G3\n\nZökumkarzinom, ED 2020"),
};

beforeAll(async () => {
  for (const [name, text] of Object.entries(LETTERS)) write(`letters/${name}.txt`, text);
  await collect(extract(path("letters"), { db, method: "rules" }));
});

describe("a question", () => {
  test("is answered with a quote, its document and its date", async () => {
    const reply = await askRecord("1", "Wann war die Erstdiagnose?", { db, model: readerOf(/03\/2019/) });
    expect(reply).toMatchObject({ status: "answered", quotes: [{ document: { date: "2021-05-04" }, page: 1 }] });
    const [{ words, document }] = reply.quotes;
    expect([document.file, LETTERS.first.slice(words.start, words.end)]).toEqual(["letters/first.txt", "03/2019"]);
  });

  test.for([
    ["Raucht er?", /Nikotinabusus/],
    ["Penicillinallergie?", /Penicillin/],
    ["Bekommt er Leuprorelin?", /Trenantone/],
    ["Seit wann läuft die Hormontherapie?", /Trenantone/],
    ["Wie ist die Pumpfunktion?", /EF 55/],
  ])("%s finds its passage in a long record with a few short prompts", async ([question, answer]) => {
    const model = readerOf(answer);
    expect((await askRecord("2", question, { db, model })).quotes[0]?.text).toMatch(answer);
    expect(model.asked.map(({ messages }) => excerptOf(messages.at(-1).content)).join("").length).toBeLessThan(500);
  });

  test("is answered by reading on where the search knows no synonym", async () => {
    const { quotes } = await askRecord("1", "Haustiere?", { db, model: readerOf(/Tauben/) });
    expect(quotes.map(({ text }) => text)).toEqual(["Er hält Tauben"]);
  });

  test("is answered in a long record with a synonym that the model suggests", async () => {
    const model = readerOf(/Blutgruppe A/, undefined, "Blutgruppe, Rhesusfaktor");
    expect((await askRecord("2", "AB0?", { db, model })).quotes[0]?.text).toContain("Blutgruppe A");
    expect(model.asked.length).toBeLessThan(5);
  });

  test("shows both quotes of a conflict, and of two answers that agree", async () => {
    for (const [said, status] of [
      [/Verschiedenes/, "conflict"],
      [/dasselbe/, "answered"],
    ]) {
      const reply = await askRecord("1", "Allergien?", { db, model: readerOf(/Keine Allergien|\w+allergie/, said) });
      expect(reply.status).toBe(status);
      expect(reply.quotes.map(({ document }) => document.date).sort()).toEqual(["2021-05-04", "2021-09-10"]);
    }
  });

  test("is not documented if only another patient's letter answers it, and the model never sees that", async () => {
    const model = readerOf(/Blutgruppe \w/);
    expect(await askRecord("1", "Blutgruppe?", { db, model })).toMatchObject({ status: "not-documented", quotes: [] });
    expect(await askRecord("3", "Blutgruppe?", { db, model })).toMatchObject({
      status: "incomplete",
      unread: expect.arrayContaining([expect.objectContaining({ reason: "other-person" })]),
    });
    expect(JSON.stringify(model.asked)).not.toMatch(/Blutgruppe [AB]/);
  });

  test("is answered by a passage that the model doubts only if that names all that was asked", async () => {
    const probabilities = { beantwortet: 0.4, offen: 0.6 };
    const model = scriptedModel((_, { constraint }) => ({
      text: constraint.choices?.[1] ?? constraint.none,
      probabilities,
    }));
    expect((await askRecord("1", "Hält er Tauben?", { db, model })).status).toBe("answered");
    expect((await askRecord("1", "Tauben geimpft?", { db, model })).status).toBe("unclear");
  });

  test("is unclear where the model finds no answer in passages that touch on it, and shows them", async () => {
    const ask = (answer) => askRecord("1", "Tauben geimpft?", { db, model: readerOf(answer) });
    expect(await ask(/nichts/)).toMatchObject({ status: "unclear", related: [{ text: "Er hält Tauben" }] });
    expect(await ask(/Tauben/)).toMatchObject({ status: "answered", related: [] });
  });

  test.for([
    ["Hatte er einen Schlaganfall?", /Schlaganfall/, "unclear"],
    ["Schlaganfall?", /Vater hatte einen Schlaganfall/, "unclear"],
    ["Hat er Diabetes?", /Diabetes/, "unclear"],
    ["Hatte sein Vater einen Schlaganfall?", /Schlaganfall/, "answered"],
    ["Gibt es Diabetes in der Familie?", /Diabetes/, "answered"],
    ["Hatte er eine Thrombose?", /Thrombose im Mai/, "answered"],
    ["Raucht er?", /Raucher/, "answered"],
    ["Gewichtsverlust?", /Gewichtsverlust/, "answered"],
    ["Hat er Begleiterkrankungen?", /Schlaganfall/, "unclear"],
    ["Gibt es eine Vorsorgevollmacht?", /Vorsorgevollmacht: Sohn/, "answered"],
  ])("what is said of a relative answers only a question about them: %s", async ([question, answer, status]) => {
    const reply = await askRecord("8", question, { db, model: readerOf(answer) });
    expect(reply.status).toBe(status);
    expect([...reply.quotes, ...reply.related][0].text).toMatch(answer);
  });

  test("is never not documented after a failure, an answer outside the choices, or with a part unread", async () => {
    const ask = (patient, model, more = {}) => askRecord(patient, "Haustiere?", { db, model, ...more });
    const broken = scriptedModel(() => {
      throw new ModelUnavailableError("gone");
    });
    await expect(ask("1", broken)).rejects.toThrow("gone");
    const unruly = scriptedModel(() => "Ein Hund");
    await expect(ask("1", unruly)).rejects.toThrow("outside its choices");
    expect(await ask("2", readerOf(/Hund/))).toMatchObject({
      status: "incomplete",
      unread: [{ reason: "not-reached" }],
    });
    expect((await ask("2", readerOf(/Hund/), { whole: true })).status).toBe("not-documented");
  });

  test("gets no quote from a passage in which the model cannot point to the words", async () => {
    const model = scriptedModel((_, { constraint }) => (constraint.kind === "span" ? "Ein Hund" : "beantwortet"));
    const { status, unread } = await askRecord("1", "Allergien?", { db, model });
    expect([status, ...unread.map(({ reason }) => reason)]).toEqual([
      "incomplete",
      "unusable-answer",
      "unusable-answer",
    ]);
  });

  test("gets no quote from a failed letter, which may hold another patient", async () => {
    const db = newDb();
    const file = write(
      "failed/two.txt",
      `${letter("7", "Magenkarzinom")}\n\n${letter("8", "Lymphom", "Blutgruppe B.")}`,
    );
    await collect(
      extract(file, {
        db,
        model: scriptedModel(() => {
          throw new Error("broken");
        }),
      }),
    );
    const desk = await openDesk({ db });
    await desk.act(await desk.get(`cases/${(await desk.get("cases")).rows[0].id}`), { kind: "patient", patient: "7" });
    expect(await askRecord("7", "Blutgruppe?", { db, model: readerOf(/Blutgruppe B/) })).toMatchObject({
      status: "incomplete",
      unread: [{ reason: "failed" }],
    });
  });

  test("is refused if it is empty, or its patient unknown", async () => {
    await expect(askRecord("1", " ? ", { db })).rejects.toThrow("needs words");
    await expect(askRecord("99", "Allergien?", { db })).rejects.toThrow("no letter of this patient");
  });

  test("gives only quotes that stand in the text, whatever is asked and whatever the model says", async () => {
    const words = fc.array(fc.oneof(fc.string(), fc.constantFrom("Allergien", "(", "*", "[QUESTION]", "ED", "ß")));
    const check = fc.asyncProperty(words, words, async (asked, said) => {
      const model = scriptedModel((_, { constraint }) => constraint.choices?.[0] ?? said.join(" "));
      const { quotes } = await askRecord("1", `Prostata ${asked.join(" ")}`, { db, model });
      for (const { document, start, end, text } of quotes)
        expect(LETTERS[/(\w+)\.txt/.exec(document.file)[1]].slice(start, end)).toBe(text);
    });
    await fc.assert(check, { seed: 1, numRuns: 25 });
  });
});

describe("taking the history", () => {
  const model = () => readerOf(/Biopsie|cT3|G3/, /mäßig/);

  test("proposes only a tumor's own values, names the reports to request, and decides nothing", async () => {
    const desk = await openDesk({ db });
    const before = await desk.get("patient?id=4");
    const { tumors } = await takeHistories("4", { db, model: model() });
    const { turns, requests, stop } = tumors.find(({ code }) => code.startsWith("C16"));
    const proposed = Object.fromEntries(
      turns.flatMap(({ proposals }) => proposals.map((one) => [one.field, one.value])),
    );
    expect(proposed).toMatchObject({ firstDiagnosis: "2020-05-12", grading: "G2" });
    expect(proposed).not.toHaveProperty("tnm");
    expect(requests).toContainEqual({
      report: expect.stringContaining("Tumorkonferenz"),
      topics: ["Klinisches TNM", "ECOG bei Diagnose"],
    });
    expect([stop, new Set(turns.map(({ question }) => question)).size]).toEqual(["repeated", turns.length]);
    expect(await desk.get("patient?id=4")).toEqual(before);
  });

  test.for(["5", "6"])("proposes nothing of a twin on the other side or in another subsite: %s", async (patient) => {
    const { tumors } = await takeHistories(patient, { db, model: readerOf(/cT3|G3/, /Grading|Klinisches/) });
    const turns = tumors.flatMap(({ turns }) => turns).filter(({ topic }) => /Grading|Klinisches/.test(topic));
    expect(turns.map(({ status }) => status)).toEqual(["not-found", "not-found"]);
  });

  test("requests no report while a letter is unread", async () => {
    const [{ turns, requests }] = (await takeHistories("3", { db, model: model() })).tumors;
    expect([turns[0].status, requests]).toEqual(["incomplete", []]);
  });

  test.for([
    ["pT2", "ypT0 ypN0", "answered", "\n\n"],
    ["pT1", "ypT1", "answered", "\n"],
    ["pT1", "pT2", "conflict", "\n\n"],
  ])("proposes both %s and %s: %s", async ([one, other, status, gap]) => {
    const db = newDb();
    const file = write(
      `staged/${one}${other}.txt`,
      letter("9", "Magenkarzinom", `Das Stadium war ${one}.${gap}Es ist jetzt ${other}.`),
    );
    await collect(extract(file, { db, method: "rules" }));
    const store = openStore({ db });
    const { cases, tumors } = loadPatient(store, "9");
    const documents = cases.map((found) => toRecordDocument(found, readingOf(store, found.document, found.run)));
    store.close();
    const reader = { ask: readerOf(/pT/).answer, prompts: await loadAskPrompts(await openPromptFolder()) };
    const topic = TOPICS.find(({ name }) => name === "Pathologisches TNM");
    const turn = await answerTopic(reader, { documents, unread: [] }, topic, tumors[0], []);
    expect([turn.status, ...turn.proposals.map(({ value }) => value)]).toEqual([status, one, other]);
  });

  test("with reasoning, shows the asker its notes and none of the record", async () => {
    const asker = model();
    const { tumors } = await takeHistories("1", { db, model: asker, reason: true });
    expect(tumors[0].turns[0].reasoning).toBe("Belegt: nichts");
    const choosing = asker.asked.map(({ messages }) => messages.at(-1).content).filter((text) => /Nächstes/.test(text));
    expect(choosing[0]).toContain("Belegt: nichts");
    expect(choosing.join()).not.toContain("Allergien");
  });

  test("lets the model reuse the dialogue of the turn before", async () => {
    const asker = model();
    await takeHistories("1", { db, model: asker });
    const shared = asker.asked
      .filter(({ messages }) => /Nächstes/.test(messages.at(-1).content))
      .map(({ messages, sharedUpTo }) => sharedUpTo.map((end) => messages.at(-1).content.slice(0, end).trimEnd()));
    expect(shared[2].slice(0, -1)).toEqual(shared[1]);
  });
});
