import { type LanguageModel, PromptTooLongError, type Question } from "../../src/index.js";

type Reply = string | { text: string; finish?: "complete" | "cut-off"; probabilities?: Record<string, number> };

/** A model for testing logic. `reply` gets the last message. A token is four characters. */
export function scriptedModel(
  reply: (last: string, question: Question) => Reply,
  { name = "scripted", contextSize = 100_000 } = {},
): LanguageModel & { asked: Question[] } {
  const render = (messages) => messages.map(({ role, content }) => `${role}: ${content}\n`).join("");
  const count = (messages) => Math.ceil(render(messages).length / 4);
  const asked: Question[] = [];
  return {
    asked,
    identity: { name, hash: name, backend: "script", engine: "script", settings: { contextSize } },
    capabilities: {
      constraints: ["free", "choice", "span"],
      probabilities: true,
      concurrency: 1,
      contextSize,
      repeatable: true,
    },
    render,
    countTokens: async (messages) => count(messages),
    answer: async (question) => {
      const prompt = count(question.messages);
      if (prompt + question.maxTokens > contextSize) throw new PromptTooLongError(prompt, contextSize);
      asked.push(question);
      const given = reply(question.messages.at(-1).content, question);
      const tokens = { prompt, evaluated: prompt, generated: 1 };
      return {
        finish: "complete",
        probabilities: null,
        tokens,
        ...(typeof given === "string" ? { text: given } : given),
      };
    },
    close: async () => {},
  };
}

type StepReply = Reply | ((last: string) => Reply);

/** Answers the `paper` prompts by step. */
export function paperModel(steps: { diagnoses: StepReply; code?: StepReply; date?: StepReply }, options = {}) {
  return scriptedModel((last, { maxTokens }) => {
    const step =
      maxTokens === 80 ? steps.diagnoses : last.includes("ICD") ? (steps.code ?? "C61") : (steps.date ?? "Nein");
    return typeof step === "function" ? step(last) : step;
  }, options);
}

export async function collect<T>(items: AsyncIterable<T>) {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}
