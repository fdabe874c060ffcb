import type { Ask, Method } from "../extraction/method.js";
import { loadPart, openPromptFolder } from "../extraction/prompt-folder.js";
import type { Findings } from "../fields/result.js";
import type { LanguageModel, Question } from "../model/language-model.js";
import { fillPart, type PromptTemplate } from "../model/prompt-template.js";
import type { Reading } from "../text/reading.js";
import type { Entry } from "./entry.js";
import type { Memory } from "./memory.js";

export async function loadExamplePrompt(prompts: string | undefined): Promise<PromptTemplate> {
  const folder = await openPromptFolder(prompts);
  return loadPart(folder, "memory/example.txt", { required: ["SNIPPET-TEXT", "DIAGNOSIS-LABEL"] });
}

function describe(template: PromptTemplate, { excerpt, answers }: Entry): string {
  const lines = answers.map(({ wording, icd10, date, reasoning }, at) => {
    const dated = date === undefined ? "" : `, Erstdiagnose ${date ?? "unbekannt"}`;
    const isNew = reasoning && reasoning !== answers[at - 1]?.reasoning;
    return `${wording} (${icd10}${dated})${isNew ? `. Begründung: ${reasoning}` : ""}`;
  });
  const values = { "SNIPPET-TEXT": excerpt, "DIAGNOSIS-LABEL": lines.join("\n") || "keine" };
  return `${fillPart(template, values)}\n\n`;
}

/**
 * Puts the examples at the head of each question's last message, the most similar nearest to the letter. All that
 * precedes is still shared by every letter, and the constraints still hold the model to the letter alone. Examples that
 * do not fit the context are left out, the least similar first.
 */
export function askWithExamples(
  template: PromptTemplate,
  model: LanguageModel,
  examples: Entry[],
  askShowing: (shown: Entry[]) => Ask,
): Ask {
  return async (question) => {
    // Only questions about the letter have `sharedUpTo`, and only they get examples.
    const takesExamples = question.sharedUpTo && !question.withoutExamples;
    for (let shown = takesExamples ? examples : []; shown.length > 0; shown = shown.slice(0, -1)) {
      const preface = shown.map((entry) => describe(template, entry)).reverse();
      const longer = withPreface(question, preface.join(""));
      const tokens = (await model.countTokens(longer.messages)) + longer.maxTokens;
      if (tokens <= model.capabilities.contextSize) return askShowing(shown)(longer);
    }
    return askShowing([])(question);
  };
}

function withPreface({ messages, sharedUpTo = [], ...question }: Question, preface: string): Question {
  return {
    ...question,
    messages: messages.with(-1, { role: "user", content: preface + messages.at(-1)?.content }),
    sharedUpTo: [0, ...sharedUpTo.slice(1).map((offset) => offset + preface.length)],
  };
}

/** `askAbout` links an answer to the examples' contents too, so that `forget` of either reaches it. */
export async function readWithMemory(
  { memory, method, model }: { memory: Memory; method: Method; model: LanguageModel },
  reading: Reading,
  { documentId, patient }: { documentId: number; patient: string | null },
  askAbout: (contentIds: number[]) => Ask,
): Promise<Findings> {
  const { learnt, examples } = await memory.recall(reading, documentId, patient);
  const seen = new Set<Entry>();
  const ask = askWithExamples(memory.prompt, model, examples, (shown) => {
    for (const entry of shown) seen.add(entry);
    // A question that has no room for an example may still hold the model's notes on it.
    return askAbout([...seen].map(({ contentId }) => contentId));
  });
  const findings = await method.read(reading, ask, learnt);
  return { ...findings, examples: examples.filter((entry) => seen.has(entry)).map(({ source }) => source) };
}
