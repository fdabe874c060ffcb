import { readFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { calibrate, extract, listRuns } from "../../src/index.js";
import { PromptTooLongError } from "../../src/model/language-model.js";
import { ROOT, scratch } from "../support/scratch.js";
import { collect, scriptedModel } from "../support/scripted-model.js";

// What the rules doubt changes with their weights. Here they doubt each radiotherapy and metastasis, and nothing else.
vi.mock("../../src/extraction/events/read-events.js", async (original) => {
  const { readEvents } = await original();
  const withDoubts = (event) => {
    const needsReview = ["radiotherapy", "metastasis"].includes(event.kind);
    return { ...event, needsReview, reasons: needsReview ? ["event-doubtful", "event-date-doubtful"] : [] };
  };
  return { readEvents: (...given) => readEvents(...given).map(withDoubts) };
});

const { newDb, path, write, writeLines } = scratch();
const HEAD = "Diagnosen:\nProstatakarzinom, ED 03/2019\n\n";
const DOUBTED = "05/2020 Radiatio der Prostata, Kontrolle 08/2020.";
const METASTASIS = "06/2020 neue Lebermetastasen.";
const UNREAD = "06/2020 Beginn der Studienmedikation mit XY-123.";
const DRUG = "Medikamentöse Tumortherapie";

/** It agrees with the rules about the tumor. A reply about events may be a function; `status` is its first choice unless given. */
function eventModel({ status = undefined, date = "05/2020", kind = "Nichts davon" }) {
  const model = scriptedModel((_, { constraint: { choices }, withoutExamples }) => {
    if (!withoutExamples) return choices?.[0] ?? "Prostatakarzinom";
    const reply = choices.includes("Tod") ? kind : choices.includes("unbekannt") ? date : (status ?? choices[0]);
    const text = typeof reply === "function" ? reply() : reply;
    return { text, probabilities: { [text]: 0.9 } };
  });
  return { ...model, fingerprint: "weights" };
}

async function read(text, replies, { db = newDb(), head = HEAD, ...options } = {}) {
  const model = eventModel(replies);
  const [result] = await collect(extract(writeLines([{ text: head + text }]), { model, db, ...options }));
  const asked = model.asked.filter(({ withoutExamples }) => withoutExamples);
  return { ...result, event: result.events[0], asked, all: model.asked };
}

const byRules = async (text) => (await read(text, {}, { method: "rules" })).events;

describe("a model that is not calibrated", () => {
  test.each([
    "05/2019 Prostatektomie, R0.",
    "Keine Metastasen 06/2020. Vater 2020 verstorben. Eine Bestrahlung ist für 08/2020 geplant.",
    "Z.n. Strumaresektion 2003. Physiotherapie 06/2020.",
  ])("is asked nothing where the rules are sure: %s", async (text) => {
    expect((await read(text, {})).asked).toEqual([]);
  });

  test("its agreement takes no flag away", async () => {
    const { events, asked } = await read(DOUBTED, {});
    expect(asked).toHaveLength(2);
    expect(asked[1].constraint.choices).toEqual(["05/2020", "08/2020", "unbekannt"]);
    expect(events).toEqual(await byRules(DOUBTED));
  });

  test.each([
    [{ status: "Nur geplant" }, "event-disputed"],
    [{ date: "08/2020" }, "event-date-disputed"],
    [{ date: "unbekannt" }, "event-date-disputed"],
  ])("its dissent %j flags, and the rules' event stands", async (replies, reason) => {
    const [event] = await byRules(DOUBTED);
    expect((await read(DOUBTED, replies)).events).toEqual([{ ...event, reasons: [...event.reasons, reason] }]);
  });

  test("adds a flagged event where the rules are silent", async () => {
    expect((await read(UNREAD, { kind: DRUG })).events).toMatchObject([
      {
        ...{ kind: "systemic-therapy", tumor: 0, date: "2020-06", confidence: null, needsReview: true },
        reasons: expect.arrayContaining(["event-model-only"]),
        evidence: { event: { text: "Studienmedikation" }, date: { text: "06/2020" } },
      },
    ]);
  });

  test("adds nothing that it takes back, or that the rules have already", async () => {
    expect((await read(UNREAD, { kind: DRUG, status: "Abgelehnt" })).events).toEqual([]);
    const text = `${UNREAD}\n\n${METASTASIS.replace("06", "09")}`;
    expect((await read(text, { kind: "Fernmetastase", date: "09/2020" })).events).toEqual(await byRules(text));
  });

  test("is asked about a plan only if its date is past", async () => {
    const plan = (month) => `Musterstadt, den 10.07.2020\n\n${HEAD}Prostatektomie ${month}/2020 geplant.`;
    expect((await read(plan("05"), {}, { head: "" })).asked).toHaveLength(1);
    expect((await read(plan("08"), {}, { head: "" })).asked).toEqual([]);
  });

  test("a sign of death needs no date, and gives one death", async () => {
    const { events } = await read("Die Bestattung ist erfolgt.\n\nDie Bestattung war im Familienkreis.", {
      kind: "Tod",
    });
    expect(events).toMatchObject([{ kind: "death", tumor: null, date: null, needsReview: true }]);
  });

  test("reads a short passage under its label, after the beginning that the tumors' questions have", async () => {
    const filler = "Der Patient war wach und orientiert. ".repeat(20);
    const { asked, all } = await read(`Verlauf: ${filler}${UNREAD} ${filler}`, {});
    expect(asked[0].messages.at(-1).content).toMatch(
      /"""\nVerlauf:\n\n06\/2020 Beginn der Studienmedikation mit XY-123\.?\n"""/,
    );
    expect(asked[0].messages.slice(0, -1)).toEqual(all[0].messages.slice(0, -1));
    expect(asked[0].sharedUpTo[0]).toBe(all[0].sharedUpTo[0]);
  });

  test("is asked about three sentences at most, a sign of death first", async () => {
    const lines = Array.from({ length: 9 }, (_, at) => UNREAD.replace("06/2020", `0${at + 1}/2021`));
    const { asked } = await read([...lines, "Die Bestattung war im Familienkreis."].join("\n\n"), {});
    expect(asked).toHaveLength(3);
    expect(asked[0].messages.at(-1).content).toContain("Bestattung");
  });

  test.each([
    ["nonsense", "Quatsch"],
    [
      "nothing, for lack of room",
      () => {
        throw new PromptTooLongError(2, 1);
      },
    ],
  ])("loses no event and fails no document if it answers %s", async (_, reply) => {
    const text = `${DOUBTED}\n\n${UNREAD.replace("2020", "2021")}`;
    const { status, events } = await read(text, { status: reply, date: reply, kind: reply });
    expect({ status, events }).toEqual({ status: "done", events: await byRules(text) });
  });
});

describe("calibration", () => {
  const label = [{ diagnosis: "C61", date: "2019-03" }];
  const cases = (text, events) =>
    writeLines(Array.from({ length: 14 }, (_, at) => ({ text: `${HEAD}${text}\n\nFall Nr. ${at}a`, label, events })));
  async function calibrated(text, events, replies, options = {}) {
    const [db, annotations] = [newDb(), cases(text, events)];
    await calibrate({ model: eventModel(replies), annotations, db, only: "events", ...options });
    return { db };
  }
  const radiotherapy = (date) => [{ kind: "radiotherapy", date, quote: "Radiatio" }];

  test("what has proved to be noise is not asked any more", async () => {
    const wrong = { status: "Nur geplant" };
    const { events, asked } = await read(DOUBTED, wrong, await calibrated(DOUBTED, radiotherapy("2020-05"), wrong));
    expect(asked.map(({ constraint }) => constraint.choices.at(-1))).toEqual(["unbekannt"]);
    expect(events).toEqual(await byRules(DOUBTED));
    const invents = { kind: DRUG };
    expect(await read(UNREAD, invents, await calibrated(UNREAD, [], invents))).toMatchObject({ events: [], asked: [] });
  });

  test("a proven lead overrules a date, and the event stays flagged", async () => {
    const replies = { date: "08/2020" };
    const { event } = await read(DOUBTED, replies, await calibrated(DOUBTED, radiotherapy("2020-08"), replies));
    expect(event).toMatchObject({ date: "2020-08", needsReview: true, evidence: { date: { text: "08/2020" } } });
    expect(event.reasons).toContain("event-date-overruled");
  });

  test("a proven lead removes an event and says so, but never a metastasis", async () => {
    const denies = { status: "Betrifft Angehörige" };
    const proven = await calibrated(DOUBTED, [], denies);
    expect(await read(DOUBTED, denies, proven)).toMatchObject({
      ...{ events: [], warnings: ["event-rejected"] },
      inDoubt: { "event-rejected": { text: "Radiatio" } },
    });
    const { event } = await read(METASTASIS, denies, proven);
    expect(event).toMatchObject({ kind: "metastasis", reasons: expect.arrayContaining(["event-disputed"]) });
  });

  test("the counts of events and of tumors do not replace each other", async () => {
    const out = path("calibration.json");
    await calibrated(DOUBTED, radiotherapy("2020-05"), {}, { out, only: undefined });
    const both = readFileSync(out, "utf8");
    const { tallies, events } = JSON.parse(both);
    expect([tallies[0].step, events.tallies.at(-1).step]).toEqual(["date", "event-date"]);
    await calibrated(DOUBTED, radiotherapy("2020-05"), {}, { out });
    await calibrated(DOUBTED, undefined, {}, { out, only: undefined });
    expect(readFileSync(out, "utf8")).toBe(both);
  });

  test("a reworded question about events leaves the tumors' hash, and drops the events' counts", async () => {
    const denies = { status: "Betrifft Angehörige" };
    const { db } = await calibrated(DOUBTED, [], denies);
    const builtIn = readFileSync(`${ROOT}prompts-de/guided/event-kind.txt`, "utf8");
    write("own/guided/event-kind.txt", `${builtIn} Bitte.`);
    expect((await read(DOUBTED, denies, { db, prompts: path("own") })).events).toHaveLength(1);
    expect(new Set(listRuns({ db }).map(({ promptHash }) => promptHash)).size).toBe(1);
  });

  test("annotations without events cannot calibrate them", async () => {
    await expect(calibrated(DOUBTED, undefined, {})).rejects.toThrow("has `events`");
  });
});
