import type { LlamaModel, Token } from "node-llama-cpp";
import type { ChatTemplate } from "../chat-template.js";
import type { Message } from "../language-model.js";

/** A Unicode noncharacter. It marks the places where the tokenizer has to start anew. */
const BREAK = "\uFDD0";

/** A chat template whose output keeps a message's text from ever becoming a control token. */
export function guardTemplate(template: ChatTemplate, specialTokens: string[]): ChatTemplate {
  // Only a special token's own text is broken up: a break elsewhere would cost SentencePiece a space.
  const guarded = specialTokens.filter((token) => [...token.trim()].length > 1);
  const special = new RegExp(
    guarded.map((token) => token.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|") || "(?!)",
    "g",
  );
  const guard = (content: string): string =>
    content.replaceAll(BREAK, "").replace(special, (token) => [...token, ""].join(BREAK));
  return (messages) => template(messages.map(({ role, content }) => ({ role, content: guard(content) })));
}

export function withoutBreaks(prompt: string): string {
  return prompt.replaceAll(BREAK, "");
}

export function tokenizePrompt(model: LlamaModel, prompt: string): Token[] {
  const tokens = prompt
    .split(BREAK)
    .flatMap((piece, index) => model.tokenize(piece, true, index > 0 ? "trimLeadingSpace" : undefined));
  const { bos, shouldPrependBosToken } = model.tokens;
  return shouldPrependBosToken && bos !== null && tokens[0] !== bos ? [bos, ...tokens] : tokens;
}

/**
 * A prompt's tokens, cut where other prompts stop being the same. A cut depends on what precedes it alone,
 * and the last segment is never empty.
 */
export function segmentPrompt(
  model: LlamaModel,
  template: ChatTemplate,
  messages: Message[],
  sharedUpTo: number[],
): Token[][] {
  const prompt = template(messages);
  const tokens = tokenizePrompt(model, prompt);
  const cuts = sharedUpTo.map((offset) => {
    const last = messages.at(-1)?.content ?? "";
    const beginning = template(messages.with(-1, { role: "user", content: `${last.slice(0, offset)}\uFFFF` }));
    const shared = tokenizePrompt(model, prompt.slice(0, commonLength(prompt, beginning)).trimEnd());
    // The last shared token may merge with what follows.
    return Math.min(shared.length - 1, commonLength(shared, tokens));
  });
  const ends = [...new Set(cuts.filter((cut) => cut > 0))].sort((a, b) => a - b).concat(tokens.length);
  return ends.map((end, index) => tokens.slice(ends[index - 1] ?? 0, end));
}

function commonLength<T>(a: ArrayLike<T>, b: ArrayLike<T>): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
