// Staff decide at random while letters arrive, move and are read again, and deliveries go out.
import { cpSync, renameSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { importKnownTumors } from "../../src/index.js";
import { scratch } from "../support/scratch.js";
import { paperModel } from "../support/scripted-model.js";
import { clinic, letter } from "./clinic.js";

const place = scratch();
const PATIENTS = ["00123", "4711"];
const DIAGNOSES = [
  "Rektumkarzinom, ED 03/2019\n04/2019 Rektumresektion",
  "Rektumkarzinom, ED 2019, pT2 pN0\n12.04.2019 Rektumresektion, R0",
  "Nierenzellkarzinom links, ED 05/2021\n06/2021 Tumornephrektomie",
  "Nierenzellkarzinom, ED 2020\nMagenkarzinom, ED 2018",
  "Nierenzellkarzinom rechts, ED 05/2021",
];
const at = (list, index) => list[index % list.length];

const step = fc.record({
  kind: fc.constantFrom(
    ...["letter", "close", "close", "correct", "correct", "reject", "answer", "answer", "undo", "assign"],
    ...["add-event", "correct-event", "correct-event", "reject-event", "confirm-events"],
    ...["move", "copy", "overwrite", "rerun", "paper", "import", "trial", "deliver", "deliver"],
  ),
  one: fc.nat(99),
  two: fc.nat(99),
});

/** What a person has said, by the mention. Each entry is checked after every step, until a person says otherwise. */
class Work {
  dates = new Map();
  verdicts = new Map();
  ids = new Map();
  /** By the event's id: the wording that a person gave it, or null where they have rejected it. */
  events = new Map();
  texts = {};
  serial = 0;

  constructor(readonly desk) {
    this.folder = desk.folder;
  }

  async cases() {
    return Promise.all(
      (await this.desk.get("cases")).rows.sort((a, b) => a.id - b.id).map(({ id }) => this.desk.get(`cases/${id}`)),
    );
  }

  async put(name, text) {
    this.texts[name] = text;
    place.write(`${this.folder}/${name}.txt`, text);
    await this.desk.read(place.path(this.folder));
  }

  async act(found, action) {
    const { status, body } = await this.desk.act(found, action);
    expect(status, `${action.kind}: ${body.error}`).toBe(200);
    return body;
  }

  async take({ kind, one, two }) {
    const { desk } = this;
    const name = `l${++this.serial}`;
    if (kind === "letter")
      return this.put(
        name,
        letter(at(PATIENTS, one), at(DIAGNOSES, two), `Wir berichten über den Verlauf, Besuch ${name}.`),
      );
    if (kind === "overwrite") {
      const [old, text] = at(Object.entries(this.texts), one);
      return this.put(
        old,
        two % 2 ? text.replace(/links|rechts/, (side) => (side === "links" ? "rechts" : "links")) : `${text} ${name}`,
      );
    }
    if (kind === "move" || kind === "copy") {
      const [from, to] = [this.folder, `${desk.folder}-${name}`];
      (kind === "move" ? renameSync : cpSync)(place.path(from), place.path(to), { recursive: true });
      this.folder = to;
    }
    if (["move", "copy", "rerun"].includes(kind))
      return desk.read(place.path(this.folder), { fresh: kind === "rerun" });
    if (kind === "paper")
      return desk.read(place.path(this.folder), { method: "paper", model: paperModel({ diagnoses: "[]" }) });
    if (kind === "import")
      return importKnownTumors(
        place.write("known.csv", `Patient;Code;Tumor-ID\n${at(PATIENTS, one)};${at(["C20", "C64"], two)};H-${two % 2}`),
        desk,
      );
    if (kind === "trial" || kind === "deliver") return this.export(at(["xml", "json", "csv"], one), kind === "deliver");
    if (kind.includes("event")) return this.decideEvent(kind, at(await this.cases(), one), two);
    return this.decide(kind, at(await this.cases(), one), two);
  }

  async decide(kind, found, choice) {
    const mention = at(found.tumors, choice);
    const tumor = found.among.tumors.find(({ sources }) => sources.some((source) => source.tumor.id === mention.id));
    const together = tumor?.sources.map((source) => source.tumor.id) ?? [mention.id];
    const regrouped = () => found.among.tumors.flatMap(({ sources }) => sources.map((source) => source.tumor.id));
    if (kind === "close") {
      const { tumors } = await this.act(found, { kind, restUnknown: true });
      for (const { id, decision } of tumors) this.verdicts.set(id, decision.verdict === "rejected");
    } else if (kind === "reject") {
      await this.act(found, { kind, tumor: mention.id });
      this.verdicts.set(mention.id, true);
    } else if (kind === "correct" && tumor) {
      const firstDiagnosis = `${1950 + this.serial}`;
      await this.act(found, { kind, tumor: mention.id, values: { ...mention.values, firstDiagnosis, dateNote: null } });
      for (const id of together) this.dates.set(id, firstDiagnosis);
      this.verdicts.set(mention.id, false);
    } else if (kind === "answer" && tumor?.questions.length) {
      const action = answerTo(at(tumor.questions, choice), mention.id, found.among, choice);
      await this.act(found, action);
      if (action.kind === "same") this.release(regrouped(), [this.dates, this.ids]);
      if (action.kind === "different" || action.kind === "documented") this.release(regrouped(), [this.ids]);
      if (action.field === "firstDiagnosis") for (const id of together) this.dates.set(id, action.value);
    } else if (kind === "assign") {
      await this.act(found, { kind: "patient", patient: at(PATIENTS, choice) });
      if (at(PATIENTS, choice) !== found.patient)
        this.release(
          found.tumors.map(({ id }) => id),
          [this.dates, this.ids],
        );
    } else if (kind === "undo") {
      const before = await this.cases();
      const { lastAction } = await this.act(
        found,
        at([{ kind: "reject", tumor: mention.id }, { kind: "close" }, { kind: "patient", patient: "99" }], choice),
      );
      await this.desk.call("POST", "undo", { actions: [lastAction.id] });
      const state = (cases) =>
        cases.map(({ tumors, closed, patient, among }) => [tumors, closed, patient, among.tumors, among.events]);
      expect(state(await this.cases())).toEqual(state(before));
    }
  }

  async decideEvent(kind, found, choice) {
    const procedure = `Eingriff ${this.serial}`;
    const [event, of] = [at(found.among.events, choice), found.among.tumors[0]?.sources[0].tumor.id ?? null];
    if (kind === "add-event") {
      const facts = { kind: "operation", date: `${1950 + this.serial}`, end: null, values: { procedure } };
      const { among } = await this.act(found, { kind, facts, of });
      this.events.set(among.events.find(({ values }) => values.procedure === procedure).id, procedure);
    } else if (kind === "reject-event" && event) {
      await this.act(found, { kind, event: event.id });
      this.events.set(event.id, null);
    } else if (kind === "correct-event" && event?.kind === "operation") {
      const facts = { kind: event.kind, date: event.date, end: null, values: { ...event.values, procedure } };
      await this.act(found, { kind, event: event.id, facts, of });
      this.events.set(event.id, procedure);
    } else if (kind === "confirm-events" && event) {
      await this.act(found, { kind, events: [event.id], restUnknown: true });
      if (this.events.get(event.id) === null) this.events.delete(event.id);
    }
  }

  release(mentions, maps) {
    for (const map of maps) for (const id of mentions) map.delete(id);
  }

  async export(extension, changed) {
    const { text } = await this.desk.save(extension, { changed });
    if (!changed) return;
    for (const { among } of await this.cases()) {
      for (const { tumorId, sources } of among.tumors.filter((one) => text.includes(one.tumorId))) {
        const decided = sources.filter(({ tumor }) => tumor.decision);
        for (const { tumor } of decided) this.ids.set(tumor.id, tumorId);
      }
    }
    expect((await this.desk.save(extension, { changed })).written).toBe(0);
  }

  async check() {
    const cases = await this.cases();
    expect(cases).toHaveLength(Object.keys(this.texts).length);
    const mentions = new Map(cases.flatMap(({ tumors }) => tumors.map((one) => [one.id, one])));
    const tumorOf = new Map(
      cases.flatMap(({ among }) =>
        among.tumors.flatMap((tumor) => tumor.sources.map((source) => [source.tumor.id, tumor])),
      ),
    );
    for (const [id, isRejected] of this.verdicts) {
      expect(mentions.get(id)?.decision, `verdict of ${id}`).toBeTruthy();
      expect(mentions.get(id).decision.verdict === "rejected", `verdict of ${id}`).toBe(isRejected);
    }
    const events = new Map(cases.flatMap(({ among }) => among.events.map((event) => [event.id, event])));
    for (const [id, procedure] of this.events) {
      expect(events.get(id)?.decision, `decision on ${id}`).toBeTruthy();
      expect(events.get(id).confirmed?.values.procedure ?? null, `event ${id}`).toBe(procedure);
    }
    // Where two corrected tumors have become one, the later correction stands, and a later year is a later correction.
    for (const [id, date] of this.dates) {
      const tumor = tumorOf.get(id);
      const rivals = tumor?.sources
        .map((source) => source.tumor.decided.firstDiagnosis)
        .filter((one) => one?.isCorrection);
      if (tumor)
        expect(tumor.values.firstDiagnosis, `date of ${id}`).toBe(rivals.sort((a, b) => b.action - a.action)[0]?.value);
      if (tumor) expect(mentions.get(id).decided.firstDiagnosis.value, `date of ${id}`).toBe(date);
    }
    for (const [id, tumorId] of this.ids) {
      const tumor = tumorOf.get(id);
      if (tumor) expect([tumor.tumorId, ...tumor.formerIds], `id of ${id}`).toContain(tumorId);
    }
  }
}

function answerTo(question, tumor, { tumors }, choice) {
  if (question.kind === "value")
    return { kind: "choose", tumor, field: question.field, value: at(question.options, choice).value };
  if (question.kind === "documented")
    return { kind: "documented", tumor, id: question.known.id, isSame: choice % 3 > 0 };
  const other = tumors.find(({ tumorId }) => tumorId === question.other).sources[0].tumor.id;
  return { kind: choice % 3 ? "same" : "different", tumor, other };
}

const RUNS = Number(process.env.TUMORDOKU_TEST_RUNS ?? 8);
const START = [0, 1, 2].map((two) => ({ kind: "letter", one: 0, two }));

test.for(
  fc
    .sample(fc.array(step, { minLength: 36, maxLength: 36 }), { seed: 16, numRuns: RUNS })
    .map((steps, index) => [index, steps]),
)("random work %i loses no decision and changes no delivered id", async ([, steps]) => {
  const work = new Work(await clinic(place));
  const taken = [];
  for (const next of [...START, ...steps]) {
    taken.push(`${next.kind} ${next.one} ${next.two}`);
    await work
      .take(next)
      .then(() => work.check())
      .catch((error) => {
        error.message += `\nafter: ${taken.join(", ")}`;
        throw error;
      });
  }
});
