import type { Message } from "../language-model.js";

/**
 * The first character of what may be a control token: `<|im_end|>`, `</think>`, `<start_of_turn>`, `[INST]`, `[gMASK]`,
 * `]~b]`. A server finds these in a message's text, and does not say which ones its model has.
 */
const OPENER = /<(?=[|｜]|[^\s<>]{1,80}>)|\[(?=\/?[a-z]?[A-Z][A-Z_\d]{2,40}\]|e~\[)|\](?=~!?[a-z][[\]])/gu;
/** A Unicode noncharacter, for the places where a space is put in. */
const SPACER = "\uFDD0";

function withSpacers(text: string): string {
  // llama-server refuses JSON with half of a surrogate pair.
  return text.replace(/\p{Surrogate}/gu, "\uFFFD").replace(OPENER, `$&${SPACER}`);
}

export function defuse(text: string): string {
  return withSpacers(text).replaceAll(SPACER, " ");
}

export function defuseMessages(messages: Message[]): Message[] {
  return messages.map(({ role, content }) => ({ role, content: defuse(content) }));
}

/** A quote from the defused text, as the original has it. */
export function restore(quote: string, original: string): string {
  const at = defuse(original).indexOf(quote);
  return at < 0
    ? quote
    : withSpacers(original)
        .slice(at, at + quote.length)
        .replaceAll(SPACER, "");
}
