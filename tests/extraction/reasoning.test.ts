import { describe, expect, test } from "vitest";
import { calibrate, extract, listRuns } from "../../src/index.js";
import { scratch } from "../support/scratch.js";
import { collect, scriptedModel } from "../support/scripted-model.js";

const { newDb, writeLines } = scratch();
const TEXT = "Diagnosen:\nProstatakarzinom, ED 03/2019\nZ.n. Radiatio 2020\nHarnblase o.B.";

/** Its free answers name their stage. Code and date may be functions of the prompt. */
function thinker({ verdict = "beibehalten", code = () => "Prostata", date = () => "03/2019" }) {
  return scriptedModel((last, { constraint: { kind, choices } }) => {
    const question = last.split("\n\n").at(-1);
    if (kind === "span") return "Prostatakarzinom";
    if (kind === "free") return `<${/Überlegen|Ordnen|Angenommen|belegt/.exec(question)[0]}>`;
    if (choices.includes("Ja")) return "Ja";
    return choices.includes("ändern") ? verdict : choices.includes("Prostata") ? code(last) : date(last);
  });
}

async function read(options, script = {}) {
  const [model, db] = [thinker(script), options.db ?? newDb()];
  const [result] = await collect(extract(writeLines([{ text: TEXT }]), { model, db, ...options }));
  const prompts = model.asked.map(({ messages }) => messages.at(-1).content);
  return { ...result, tumor: result.tumors[0], prompts, asked: model.asked, run: listRuns({ db }).at(-1) };
}

const steps = ({ reasoning }) => reasoning.map(({ step }) => step);

describe("--reason", () => {
  test("the model answers with its own notes before it, and the result keeps them", async () => {
    const code = (prompt) => (prompt.includes("<Überlegen>") && prompt.includes("<Ordnen>") ? "Prostata" : "Harnblase");
    expect((await read({}, { code })).tumor).not.toHaveProperty("reasoning");
    const { tumor, run } = await read({ reason: true }, { code });
    expect(tumor).toMatchObject({
      needsReview: false,
      reasoning: [
        { step: "findings", text: "<Überlegen>" },
        { step: "ranking", text: "<Ordnen>" },
      ],
    });
    expect(run.settings.reason).toEqual(["findings", "ranking"]);
  });

  test("the letter and the notes are shared by the questions that follow", async () => {
    const { asked, prompts } = await read({ reason: true });
    const beginnings = asked.slice(2).map(({ sharedUpTo }, index) => prompts[index + 2].slice(0, sharedUpTo.at(-1)));
    expect([...new Set(beginnings)]).toEqual([expect.stringMatching(/Radiatio.*<Ordnen>\n\n$/s)]);
  });

  test("it needs a calibration of its own", async () => {
    const db = newDb();
    const annotations = writeLines([{ text: TEXT, label: [{ diagnosis: "C61", date: "2019-03" }] }]);
    await calibrate({ db, annotations, model: thinker({}), reason: true });
    expect((await read({ db })).run.settings.calibration).toBeNull();
    expect((await read({ db, reason: true, reflect: true })).run.settings.calibration).not.toBeNull();
  });
});

describe("--reflect", () => {
  const disputed = { date: () => "2020" };

  test("a tumor that is not flagged costs no question", async () => {
    expect((await read({ reflect: true })).prompts).toEqual((await read({})).prompts);
  });

  test("a kept tumor stays flagged, and what is expected is asked without the letter", async () => {
    const { tumor, prompts } = await read({ reflect: true }, disputed);
    expect(tumor).toMatchObject({ firstDiagnosis: "2019-03", reasons: ["date-disputed"] });
    expect(steps(tumor)).toEqual(["expectation", "check", "verdict"]);
    expect(prompts.slice(-3).map((prompt) => prompt.includes("Radiatio"))).toEqual([false, true, true]);
    expect(prompts.at(-1)).toMatch(/<Angenommen>.*<belegt>/s);
  });

  test("a revised tumor has the new values with their evidence, and both readings", async () => {
    const code = (prompt) => (prompt.includes("<belegt>") ? "Harnblase" : "Prostata");
    expect((await read({ reflect: true }, { ...disputed, code, verdict: "ändern" })).tumor).toMatchObject({
      icd10: "C67",
      icd10Full: null,
      firstDiagnosis: "2020",
      evidence: { date: { text: "2020" } },
      needsReview: true,
      reasons: expect.arrayContaining(["revised"]),
      readings: { rules: { icd10: "C61", firstDiagnosis: "2019-03" }, model: { icd10: "C67" } },
    });
  });

  test("a dropped tumor stays visible, and its document is flagged", async () => {
    const result = await read({ reflect: true }, { ...disputed, verdict: "verwerfen" });
    expect(result).toMatchObject({
      tumors: [],
      needsReview: true,
      setAside: [{ label: "Prostatakarzinom", reason: "model-rejected", readings: { rules: { icd10: "C61" } } }],
    });
    expect(result.setAside[0].reasoning.at(-1)).toEqual({ step: "verdict", text: "verwerfen" });
  });

  test("a verdict outside the choices fails the document", async () => {
    expect((await read({ reflect: true }, { ...disputed, verdict: "vielleicht" })).status).toBe("failed");
  });

  test.each(["findings", "ranking", "expectation", "check", "verdict"])(
    "the stage %s can be left out",
    async (stage) => {
      const { tumor, run } = await read({ reason: true, reflect: true, without: [stage] }, disputed);
      expect(steps(tumor)).toEqual([...run.settings.reason, ...run.settings.reflect]);
      expect(steps(tumor)).toHaveLength(4);
      expect(steps(tumor)).not.toContain(stage);
    },
  );
});

test.each([
  [{ reason: true, method: "rules" }, "belong to the method guided"],
  [{ reason: true, without: ["check"] }, "no stage of this run"],
])("%j is wrong usage", async (options, cause) => {
  await expect(read(options)).rejects.toThrow(cause);
});
