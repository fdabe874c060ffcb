import { expect, test } from "vitest";
import { forget, scoreHistory, scoreQuestions } from "../../src/index.js";
import { withStore } from "../../src/store/open.js";
import { scratch } from "../support/scratch.js";
import { scriptedModel } from "../support/scripted-model.js";
import { readerOf } from "./reader.js";

const { newDb, write } = scratch();
const jsonLines = (name: string, rows: object[]) => write(name, rows.map((row) => JSON.stringify(row)).join("\n"));
const quote = (document: string, text: string) => ({ document, text });
const PATIENT = {
  patient: "7",
  documents: [
    { id: "a", date: "2021-05-04", text: "Keine Allergien.\n\nGewicht 80 kg." },
    { id: "b", date: "2021-09-10", text: "Bekannte Jodallergie." },
  ],
  questions: [
    { question: "Allergien?", expect: "conflict", quotes: [quote("a", "Keine Allergien"), quote("b", "Jodallergie")] },
    { question: "Gewicht?", expect: "answer", quotes: [quote("a", "80 kg")] },
  ],
};

test("questions are scored by their quotes, the answers are reused, and forget removes them", async () => {
  const [db, file, model] = [newDb(), jsonLines("asked.jsonl", [PATIENT]), readerOf(/Keine Allergien|Jodallergie/)];
  const { scores } = await scoreQuestions(file, { db, model });
  expect(scores).toMatchObject({ calledConflict: { count: 1, of: 1 }, quotesInText: { value: 1 } });
  const asked = model.asked.length;
  const missing = await scoreQuestions(file, { db, model: readerOf(/nichts/), fresh: true });
  expect(missing.scores).toMatchObject({
    rightQuote: { count: 0, of: 1 },
    wronglyNotDocumented: { count: 0 },
    rightOrRelated: { count: 1 },
  });
  await scoreQuestions(file, { db, model });
  expect(model.asked).toHaveLength(asked);
  await forget({ db, patients: ["7"] });
  expect(withStore({ db }, (store) => store.value("SELECT count(*) FROM answers"))).toBe(0);
});

test("a label whose quote is not in its document is refused with its line", async () => {
  const questions = [{ question: "Gewicht?", expect: "answer", quotes: [quote("b", "80 kg")] }];
  const file = jsonLines("bad.jsonl", [PATIENT, { ...PATIENT, questions }]);
  await expect(scoreQuestions(file)).rejects.toThrow(/Line 2 .* does not stand in its document/);
});

test("the history is scored turn by turn, with a paired interval, from the bare tumor or from the rules", async () => {
  const rows = Array.from({ length: 10 }, (_, patient) => ({
    patient,
    text: `Diagnosen:\nMagenkarzinom, ED 05/201${patient}, G2`,
    label: [{ diagnosis: "C16", date: `201${patient}-05`, grading: "G2" }],
  }));
  // Without its notes, it asks for the grading last.
  const model = scriptedModel((last, { constraint: { choices } }) =>
    !choices
      ? "Rangfolge: Grading"
      : (choices.find((one) => (one === "Grading") === /Notizen/.test(last)) ?? choices[0]),
  );
  const [db, file] = [newDb(), jsonLines("tumors.jsonl", rows)];
  const { turns, histories } = await scoreHistory(file, { db, model });
  expect(turns.slice(0, 3).map(({ plain, reasoned }) => [plain.count, reasoned.count])).toEqual([
    [0, 0],
    [10, 10],
    [10, 20],
  ]);
  expect(turns[2].gain.value).toBe(0.5);
  expect(turns[2].gain.interval[0]).toBeGreaterThan(0);
  expect([histories[0].plain.stop, histories[0].plain.turns.length]).toEqual(["turn-limit", 8]);
  expect((await scoreHistory(file, { db, model, start: "rules", limit: 2 })).turns[0].plain).toMatchObject({
    count: 4,
    of: 4,
  });
});
