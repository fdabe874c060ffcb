import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { evaluate, forget, readResults } from "../../src/index.js";
import { openDesk } from "../review/desk.js";
import { scriptedModel } from "../support/scripted-model.js";
import { memoryScratch, prompts, row } from "./support.js";

const { newDb, read, seeded, writeLines } = memoryScratch();
const SECRET = row("secret", "Prostatakarzinom, Xylophonbauer", "Prostatakarzinom", "C61", "0", "p1");

/** Places a tumor in the prostate or else wrongly, and repeats the secret wherever it has seen it. */
const gossip = (verdict = "beibehalten", onAsk = () => {}) =>
  scriptedModel((last, { constraint: { kind, choices } }) => {
    onAsk();
    if (kind === "free") return `Weil ${/Xylophon\w+/.exec(last)?.[0] ?? "es dasteht"}`;
    return kind === "span"
      ? "keine"
      : (["Prostata", "Ja", verdict].find((one) => choices.includes(one)) ?? choices.at(-1));
  });
const reasoned = (model, more = {}) => ({ method: "guided", model, reason: true, memoryExamples: 1, ...more });

async function close(db, id) {
  const desk = await openDesk({ db });
  await desk.act(await desk.get(`cases/${id}`), { kind: "close" });
}

test.each([
  ["Prostatakarzinom", true],
  ["Prostatakarzinom\nMammakarzinom, Haut reizlos", false],
])("reasoning goes in only where the model read every tumor rightly: %j", async (text, isKept) => {
  const [db, model] = [newDb(), gossip()];
  await read(db, text, reasoned(gossip()));
  await close(db, 1);
  await read(db, "Z.n. Prostatakarzinom", reasoned(model));
  expect(prompts(model)[0]).toContain("(C61");
  expect(prompts(model)[0].includes("Begründung: Weil es dasteht")).toBe(isKept);
});

test.each(["beibehalten", "verwerfen"])("forget reaches reasoning that quotes an example (%s)", async (verdict) => {
  const db = await seeded([SECRET]);
  const result = await read(db, "Prostatakarzinom", reasoned(gossip(verdict), { reflect: true }));
  expect(JSON.stringify(result)).toContain("Xylophon");
  forget({ db, documents: ["secret"] });
  expect(readFileSync(db, "latin1")).not.toContain("Xylophon");
  const [{ tumors, setAside }] = readResults(1, { db });
  expect([...tumors, ...setAside]).toMatchObject([{ label: "Prostatakarzinom" }]);
});

/** The second case's reasoning quotes the first. */
async function passedOn() {
  const db = await seeded([SECRET]);
  await read(db, "Prostatakarzinom, Verlauf stabil", reasoned(gossip()));
  await close(db, 2);
  return db;
}
const THIRD = "Prostatakarzinom, Verlauf stabil bis heute";

test("forget follows a quote from example to example", async () => {
  const db = await passedOn();
  const third = await read(db, THIRD, reasoned(gossip()));
  expect([third.examples[0].case, third.tumors[0].reasoning[0].text]).toEqual([2, "Weil Xylophonbauer"]);
  forget({ db, patients: ["p1"] });
  expect(readFileSync(db, "latin1")).not.toContain("Xylophon");
  expect((await read(db, THIRD, reasoned(gossip()))).examples).toMatchObject([{ case: 2 }]);
});

test.each([
  ["p1", false],
  ["p2", true],
])("in an evaluation, %s sees reasoning that may quote p1: %s", async (patient, isShown) => {
  const model = gossip();
  const file = writeLines([row("third", THIRD, null, "C61", "0", patient)]);
  const { results } = await evaluate(file, { db: await passedOn(), memory: true, ...reasoned(model) });
  expect(results[0].examples).toMatchObject([{ case: 2 }]);
  expect(prompts(model).join().includes("Xylophon")).toBe(isShown);
});

test("an example that is forgotten while a letter is read leaves no trace, and the letter gets its result", async () => {
  const db = await seeded([SECRET]);
  const model = gossip("beibehalten", () => model.asked.length === 2 && forget({ db, patients: ["p1"] }));
  expect(await read(db, "Prostatakarzinom", reasoned(model))).toMatchObject({ status: "done" });
  expect(readFileSync(db, "latin1")).not.toContain("Xylophon");
});
