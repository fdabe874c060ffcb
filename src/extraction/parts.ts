import { type LanguageModel, ModelUnavailableError, type Question } from "../model/language-model.js";
import { splitPassage } from "../text/passages.js";
import type { Span } from "../text/spans.js";

/** The passages, cut into overlapping parts where the longest questions about one would not fit the context. */
export async function partsThatFit(
  model: LanguageModel,
  text: string,
  passages: Span[],
  questionsAbout: (part: string) => Question[],
): Promise<Span[]> {
  const { contextSize } = model.capabilities;
  const fits = async (part: string): Promise<boolean> => {
    for (const { messages, maxTokens } of questionsAbout(part)) {
      if ((await model.countTokens(messages)) + maxTokens > contextSize) return false;
    }
    return true;
  };
  const parts: Span[][] = [];
  for (const passage of passages) {
    if (await fits(text.slice(passage.start, passage.end))) parts.push([passage]);
    else if (await fits("Text ".repeat(20))) parts.push(await splitPassage(text, passage, fits));
    else {
      throw new ModelUnavailableError(
        `The prompts leave no room for a letter in a context of ${contextSize} tokens. ` +
          "Raise --context-size, or use shorter prompts.",
      );
    }
  }
  return parts.flat();
}
