// Measures one way of reading, as main.ts describes it in the argument, and prints the figures as JSON.
import assert from "node:assert";
import { writeFileSync } from "node:fs";
import { performance } from "node:perf_hooks";
import { readAnnotations } from "../../../dist/evaluation/annotations.js";
import { hashJson } from "../../../dist/files/hash.js";
import {
  type Answer,
  backUp,
  evaluate,
  type LanguageModel,
  listRuns,
  openModel,
  runStudy,
} from "../../../dist/index.js";
import { withRightAnswers } from "./right-answers.js";
import type { Figures, Task } from "./ways.js";

const way: Task = JSON.parse(process.argv[2] ?? "");
const { file, db, method } = way;
const documents = await readAnnotations(file);
const answers: Figures["answers"] = {};

/** It takes each method through all its instructions. */
const FIRST_LETTER = { id: "first", text: "Diagnosen: Mammakarzinom links, ED 05/2017", label: [] };
/** An answer outside the choices leaves the rules' reading of an event as it is. */
const UNASKED: Answer = {
  ...{ text: "", finish: "complete", probabilities: null },
  tokens: { prompt: 0, evaluated: 0, generated: 0 },
};

async function open(): Promise<LanguageModel> {
  const model = await openModel(way.model, way.options);
  await model.countTokens([{ role: "user", content: "a" }]);
  if (!way.whole) {
    writeFileSync(`${db}.jsonl`, JSON.stringify(FIRST_LETTER));
    await evaluate(`${db}.jsonl`, { model, db: `${db}-first`, method: method === "guided" ? method : "paper" });
  }
  const recorded: LanguageModel = {
    ...model,
    answer: async (question, signal) => {
      if (question.withoutExamples && !way.withEvents) return UNASKED;
      const answer = await model.answer(way.whole ? { ...question, sharedUpTo: [] } : question, signal);
      if (!way.rightAnswers) answers[hashJson(question.messages)] = answer.text.trim();
      return answer;
    },
  };
  return way.rightAnswers ? withRightAnswers(recorded, documents) : recorded;
}

const started = performance.now();
const model = method === "rules" ? undefined : await open();
const startSeconds = (performance.now() - started) / 1000;
if (way.calibrated) await backUp(db, { db: way.calibration });
const before = performance.eventLoopUtilization();
let fullyRight: number | null = null;
if (method === "study") {
  assert(model);
  await runStudy({ db, annotations: file, models: [model], variants: ["1:6-uro", "2:0-uro-ctx", "3:3"] });
} else {
  const { scores, results } = await evaluate(file, { db, method, model, fresh: true });
  for (const result of results) if (result.status === "failed") throw new Error(result.error);
  if (!way.rightAnswers) fullyRight = Math.round((scores.fullyRight.value ?? 0) * documents.length);
}
// llama.cpp works in threads of its own, so this thread is busy only with what is not llama.cpp.
const { active, idle, utilization } = performance.eventLoopUtilization(before);
await model?.close();

const run = listRuns({ db }).at(-1);
assert(run);
if (way.calibrated && !run.settings.calibration)
  throw new Error(`${way.calibration} has no calibration of this model.`);
const figures: Figures = {
  backend: model?.identity.backend ?? null,
  startSeconds,
  lettersAnHour: (3_600_000 * documents.length) / (active + idle),
  promptTokens: run.promptTokens / documents.length,
  evaluatedTokens: run.evaluatedTokens / documents.length,
  generatedTokens: run.generatedTokens / documents.length,
  peakMb: process.resourceUsage().maxRSS / 1024,
  fullyRight,
  outside: model ? utilization : null,
  answers,
};
console.log(JSON.stringify(figures));
