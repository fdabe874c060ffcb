// Measures one way of reading, as main.ts describes it in the argument, and prints the figures as JSON.
import assert from "node:assert";
import { performance } from "node:perf_hooks";
import { readAnnotations } from "../../../dist/evaluation/annotations.js";
import { hashJson } from "../../../dist/files/hash.js";
import { backUp, evaluate, type LanguageModel, listRuns, openModel, runStudy } from "../../../dist/index.js";
import { withRightAnswers } from "./right-answers.js";
import type { Figures, Task } from "./ways.js";

const way: Task = JSON.parse(process.argv[2] ?? "");
const { file, db, method } = way;
const documents = await readAnnotations(file);
const answers: Figures["answers"] = {};

async function open(): Promise<LanguageModel> {
  const options = way.server ? { server: way.server, parallel: 1 } : { threads: way.threads };
  const model = await openModel(way.server ? undefined : way.model, options);
  // Loading the weights is not what is measured.
  await model.countTokens([{ role: "user", content: "a" }]);
  const recorded: LanguageModel = {
    ...model,
    answer: async (question, signal) => {
      const answer = await model.answer(way.whole ? { ...question, sharedUpTo: [] } : question, signal);
      if (!way.rightAnswers) answers[hashJson(question.messages)] = answer.text.trim();
      return answer;
    },
  };
  return way.rightAnswers ? withRightAnswers(recorded, documents) : recorded;
}

const model = method === "rules" ? undefined : await open();
if (way.calibrated) await backUp(db, { db: way.calibration });
const before = performance.eventLoopUtilization();
let fullyRight: number | null = null;
if (method === "study") {
  assert(model);
  await runStudy({ db, annotations: file, models: [model], variants: ["1:6-uro", "2:0-uro-ctx", "3:3"] });
} else {
  const { scores, results } = await evaluate(file, {
    db,
    method,
    model,
    fresh: true,
    calibration: way.calibrated ?? false,
  });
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
