import { sum } from "d3-array";
import type { Bench } from "../../evaluation/bench.js";
import type { GuidedPrompts, QuestionName } from "../../extraction/guided/prompts.js";
import type { LanguageModel } from "../../model/language-model.js";
import { countRight, type Outcome, putItems, type Subject } from "./bench.js";

export interface Track {
  bench: Bench;
  model: LanguageModel;
  question: QuestionName;
  subjects: Subject[];
}

/**
 * Scores prompts side by side, so that a letter is evaluated once. One that has made as many mistakes as `leader`
 * cannot win and is asked no more; the leader's mistakes come first, since they show that soonest.
 */
export async function race(
  { bench, model, question, subjects }: Track,
  entrants: GuidedPrompts[],
  leader?: Outcome[],
): Promise<Outcome[][]> {
  const mistakes = leader?.filter(({ right }) => !right);
  const hard = new Set(mistakes?.map(({ subject }) => subject));
  const order = subjects.toSorted((a, b) => Number(hard.has(b)) - Number(hard.has(a)));
  const isOut = (done: Outcome[][]): boolean =>
    mistakes !== undefined && sum(done, (some) => (some ? some.length - countRight(some) : 0)) >= mistakes.length;
  const lanes = entrants.map((prompts) => ({ prompts, done: [] as Outcome[][] }));
  await bench.visit(model, order, async (subject, at) => {
    for (const { prompts, done } of lanes) {
      // Only earlier documents count, so that the result does not depend on which finished first.
      if (isOut(done.slice(0, at))) continue;
      done[at] = await putItems(bench.ask(model, subject), prompts, subject, subject.items[question]);
    }
  });
  return lanes.map(({ done }) => {
    const end = done.findIndex((_, at) => isOut(done.slice(0, at + 1)));
    return done.slice(0, end < 0 ? undefined : end + 1).flat();
  });
}
