import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { forget, measureSensitivity, optimizePrompts } from "../../../src/index.js";
import { cliIn, ON_CPU } from "../../support/cli.js";
import { scratch } from "../../support/scratch.js";
import { scriptedModel } from "../../support/scripted-model.js";
import { writeScriptedGguf } from "../../support/tiny-gguf.js";
import { letters, reader } from "./letters.js";

const { folder, path, write, writeLines, newDb } = scratch();
const file = writeLines(letters(48, (number) => ({ patient: `p${number >> 1}` })));
const ASKING = '[CANDIDATES]\nWelcher Code passt zu "[DIAGNOSIS-LABEL]"?';
const BETTER = `${ASKING} Beachten Sie das Organ.`;

function critic(instruction, system = "Seien Sie genau.") {
  const reply = (last) =>
    !last.includes("Kritik:") ? "Zu vage." : last.includes("Systemnachricht") ? system : instruction;
  return scriptedModel(reply, { name: "critic" });
}
function optimize(model, optimizerModel, options = {}) {
  const db = newDb();
  return optimizePrompts(file, { step: 2, rounds: 2, model, optimizerModel, db, out: `${db}-out`, ...options });
}
/** Right on a quarter of the letters, and on those that the prompt helps with. */
const helpedBy = (helps) =>
  reader((_, number, prompt) => (number % 4 === 0 || helps(prompt, number) ? "Prostata" : "Penis"));
const planted = () => helpedBy((prompt) => prompt.includes("das Organ"));
const numbersIn = ({ asked }) => asked.map(({ messages }) => `d${/PSA (\d+)/.exec(messages.at(-1).content)[1] - 100}`);

test("a planted gain is found, shown on held-out patients, and written as a folder for --prompts", async () => {
  const [model, optimizer] = [planted(), critic(`"""\n${BETTER}\n"""`)];
  const { gain, heldOut, winner, parts, candidates } = await optimize(model, optimizer, { out: path("found") });
  expect([gain, winner.instruction, heldOut.b.value]).toEqual([true, BETTER, 1]);
  expect(candidates.map(({ origin }) => origin).slice(0, 5)).toEqual([
    "start",
    "chain-of-thought",
    "plan-and-solve",
    "thread-of-thought",
    "instruction",
  ]);
  expect(JSON.parse(readFileSync(path("found/candidates.json"), "utf8"))).toEqual(candidates);

  const patients = (ids) => new Set(ids.map((id) => id.slice(1) >> 1));
  expect([patients(parts.search).size, patients(parts.heldOut).size]).toEqual([12, 12]);
  expect(parts.search).toEqual(expect.arrayContaining(numbersIn(optimizer)));
  expect(optimizer.asked[0].messages[0].content).toMatch(
    /Falsche Antwort: Penis\nRichtige Antwort: Prostata\n.* 6 von 24/,
  );
  expect(numbersIn(model).slice(-48)).toEqual(parts.heldOut.flatMap((id) => [id, id]));
  expect(parts.search).toEqual(expect.arrayContaining(numbersIn(model).slice(0, -48)));

  const again = await measureSensitivity(file, {
    step: 2,
    limit: 4,
    models: [model],
    prompts: path("found"),
    db: newDb(),
  });
  expect(again.models[0].questions[0].wordings[0]).toMatchObject({ text: BETTER, accuracy: { value: 1 } });
});

test("a gain in the system message or in a style is found too", async () => {
  const bySystem = await optimize(
    helpedBy((prompt) => prompt.startsWith("Seien Sie genau.\n\nAuszug:")),
    critic(ASKING),
    { out: path("system") },
  );
  expect(bySystem).toMatchObject({ gain: true, winner: { system: "Seien Sie genau." } });
  expect(readFileSync(path("system/guided/letter.txt"), "utf8")).toMatch(/^User: Seien Sie genau.\n\nAuszug:/);
  const byStyle = await optimize(
    helpedBy((prompt) => prompt.includes("einen Plan")),
    critic(ASKING),
  );
  expect(byStyle.gain).toBe(true);
  expect(byStyle.candidates.findLast(({ verdict }) => verdict === "kept").origin).toBe("plan-and-solve");
});

test("no gain is claimed where there is none, and a candidate that cannot win is asked no more", async () => {
  const { gain, candidates, heldOut } = await optimize(
    helpedBy(() => false),
    critic(BETTER),
  );
  expect([gain, heldOut.difference.value]).toEqual([false, 0]);
  expect(candidates[4]).toMatchObject({ verdict: "no-better", score: { right: 0, asked: 18, of: 24 } });
  expect(candidates.at(-1).verdict).toBe("tried-before");
});

test.each([0, 1, 5])("a gain on the search part and %i held-out letters is not claimed", async (extra) => {
  const { parts } = await optimize(planted(), critic(BETTER), { rounds: 0 });
  const helped = [...parts.search, ...parts.heldOut.filter((id) => id.slice(1) % 4).slice(0, extra)];
  const model = helpedBy((prompt, number) => prompt.includes("das Organ") && helped.includes(`d${number}`));
  const out = path(`unproven-${extra}`);
  const result = await optimize(model, critic(BETTER), { out });
  expect(readdirSync(out)).toEqual(["candidates.json", "result.json"]);
  expect(result).toMatchObject({
    gain: false,
    best: { instruction: BETTER },
    winner: null,
    heldOut: { difference: { count: extra } },
  });
});

test("an interrupted search asks nothing twice and ends the same; another seed splits otherwise", async () => {
  const [model, optimizer] = [planted(), critic(BETTER)];
  const whole = await optimize(model, optimizer);
  const [resumed, resumedOptimizer, db] = [planted(), critic(BETTER), newDb()];
  for (const after of [10, 90, 110]) {
    const stop = new AbortController();
    const onProgress = () => resumed.asked.length >= after && stop.abort();
    await expect(optimize(resumed, resumedOptimizer, { db, onProgress, signal: stop.signal })).rejects.toThrow(
      "aborted",
    );
  }
  expect({ ...(await optimize(resumed, resumedOptimizer, { db })), cost: null }).toEqual({ ...whole, cost: null });
  expect([resumed.asked, resumedOptimizer.asked]).toEqual([model.asked, optimizer.asked]);
  expect((await optimize(model, optimizer, { seed: 2, rounds: 0 })).parts).not.toEqual(whole.parts);
});

test("several questions at once give the same search", async () => {
  const parallel = planted();
  parallel.capabilities.concurrency = 4;
  expect((await optimize(parallel, critic(BETTER))).candidates).toEqual(
    (await optimize(planted(), critic(BETTER))).candidates,
  );
});

test.each([
  ["loses-placeholder", "[CANDIDATES]\nBeachten Sie das Organ."],
  ["adds-placeholder", `${BETTER} [ORGAN]`],
  ["breaks-notation", `${BETTER}\nAssistant: C61`],
  ["cut-off", { text: BETTER, finish: "cut-off" }],
  ["empty", " "],
  ["quotes-patient", `${BETTER} Wie bei Quendolins Brief.`],
  ["quotes-patient", `${BETTER} Etwa im März 2019.`],
  ["quotes-patient", { text: "V.a. Basaliom, Asthma seit", finish: "cut-off" }],
])("a candidate is rejected as %s: %j", async (verdict, text) => {
  const out = `${newDb()}-out`;
  const { candidates, gain } = await optimize(planted(), critic(text), { rounds: 1, limit: 8, out });
  expect([candidates[4].verdict, candidates[4].score, gain]).toEqual([verdict, null, false]);
  const files = readdirSync(out, { recursive: true }).filter((name) => name.includes("."));
  expect(files.map((name) => readFileSync(join(out, name), "utf8")).join()).not.toMatch(/Quendolin|2019|Asthma seit/);
});

test("the name of a tumor is no quote", async () => {
  const { candidates } = await optimize(planted(), critic(`${BETTER} Auch beim Prostatakarzinom.`), { limit: 8 });
  expect(candidates[4].verdict).toBe("kept");
});

test("a word that only begins a sentence of the letter is no quote", async () => {
  const rows = letters(8).map((one) => ({ ...one, text: `${one.text}\nBitte kommen. Wir bitten: bitte bald.` }));
  const options = { step: 2, rounds: 1, model: planted(), db: newDb(), out: path("polite") };
  const { candidates } = await optimizePrompts(writeLines(rows), {
    ...options,
    optimizerModel: critic(`Bitte: ${BETTER}`),
  });
  expect(candidates[4].verdict).toBe("kept");
});

test("forget reaches a rewritten prompt that has a word of the case shown", async () => {
  const [db, optimizer] = [newDb(), critic(`${BETTER} Auch wenn er xylophon spielt.`)];
  await optimize(planted(), optimizer, { db, rounds: 1, limit: 8 });
  expect(readFileSync(db, "latin1")).toContain("xylophon");
  forget({ db, documents: [numbersIn(optimizer)[0]] });
  expect(readFileSync(db, "latin1")).not.toContain("xylophon");
});

test("a text that is searched on is not held out, and rows without a patient are pointed out", async () => {
  const [notes, rows] = [[], letters(8, () => ({ patient: null }))];
  const doubled = writeLines([...rows, ...rows.map((one) => ({ ...one, id: `${one.id}'` }))]);
  const options = { step: 2, rounds: 0, model: planted(), db: newDb(), out: path("doubled") };
  const { parts } = await optimizePrompts(doubled, { ...options, onNote: (note) => notes.push(note) });
  const searched = parts.search.map((id) => id[1]);
  expect(parts.heldOut.filter((id) => searched.includes(id[1]))).toEqual([]);
  expect(parts.heldOut.length).toBeGreaterThan(0);
  expect(notes.join()).toContain("without a patient");
});

test("a winner's folder keeps the user's other prompts, and a later search without a gain leaves no winner there", async () => {
  write("mine/reason/ranking.txt", "User: Ordnen Sie.");
  write("kept/guided/notes.md", "Mine.");
  const options = { prompts: path("mine"), out: path("kept") };
  await optimize(planted(), critic(BETTER), options);
  expect(readFileSync(path("kept/reason/ranking.txt"), "utf8")).toBe("User: Ordnen Sie.");
  const faultless = helpedBy(() => true);
  const { candidates } = await optimize(faultless, critic(BETTER), { ...options, limit: 8 });
  expect(candidates).toMatchObject([{ origin: "start" }]);
  expect(readdirSync(path("kept"), { recursive: true }).sort()).toEqual([
    "candidates.json",
    "guided",
    "guided/notes.md",
    "result.json",
  ]);
});

test("a search that cannot work is refused with its remedy", async () => {
  const refused = (options) => expect(optimize(planted(), critic(BETTER), options)).rejects;
  await refused({ limit: 2 }).toThrow("under two patients");
  await refused({ step: 4 }).toThrow("--step 1, 2 or 3");
  await refused({ prompts: folder, out: folder }).toThrow("would overwrite");
});

test("both commands run from the command line, with one GGUF reading and another rewriting", async () => {
  const cli = cliIn(folder);
  const model = writeScriptedGguf(path("reader.gguf"), [["Auszug", "Penis"]]);
  const optimizer = writeScriptedGguf(path("critic.gguf"), [["Auszug", "Genauer"]]);
  const flags = [writeLines(letters(2)), "--step", "2", "--model", model, ...ON_CPU];
  const searched = await cli(
    "prompts",
    "optimize",
    ...flags,
    "--optimizer-model",
    optimizer,
    "--rounds",
    "1",
    "--out",
    "best",
  );
  expect(searched.stdout).toMatch(/instruction +- +loses-placeholder[\s\S]*No gain[\s\S]*No prompts were written/);
  expect(searched.stderr).not.toContain("karzinom");
  const measured = await cli("prompts", "sensitivity", ...flags, "--limit", "1", "--prompts", "best");
  expect(measured.stdout).toMatch(/2 code +(0.0% +){5}8 +1 +0 of 1/);
  expect([searched.code, measured.code]).toEqual([0, 0]);
});
