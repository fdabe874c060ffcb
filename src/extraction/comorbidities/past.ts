// The words that put a disease in the past.
import { has, isLowerCase, isMark, type Token } from "../../text/tokens.js";
import { AFTER, BEFORE } from "./name.js";
import { isWord } from "./vocabulary.js";

export function isOver(before: Token[]): boolean {
  return before.some(({ text }) => isWord(text.replace(/[.\s]/g, ""), "past"));
}

/** `Hepatitis A, ausgeheilt` or `Meningitis in der Kindheit`, with no other disease between. */
export function isHealed(after: Token[]): boolean {
  const at = after.slice(0, BEFORE).findIndex(({ text }) => isWord(text, "healed"));
  const [between, word] = [after.slice(0, at), after[at]];
  if (!word) return false;
  if (!isLowerCase(word)) return /^(?:in der|im)$/.test(between.map(({ text }) => text).join(" "));
  return word.text.endsWith("t") && between.every((token) => token.kind !== "word" || token.text.length < 3);
}

/** `Als Kind` or `damals` stands before this position, and no turn to the present. */
export function isOfEarlier(tokens: Token[], at: number): boolean {
  const first = Math.max(0, at - AFTER);
  const before = tokens.slice(first, at);
  const from = before.findLastIndex(
    (token, place) =>
      isWord(token.text, "earlier") &&
      (isLowerCase(token) || /^(?:als|im)$/i.test(tokens[first + place - 1]?.text ?? "")),
  );
  return from >= 0 && !before.slice(from).some((token) => isMark(token, ",;") || has(token, "turn"));
}

/** `Z.n. Cholezystektomie bei` stands before this position. */
export function wasTreated(tokens: Token[], at: number): boolean {
  const before = tokens.slice(Math.max(0, at - BEFORE), at);
  return has(before.at(-1), "link") && isOver(before) && before.some(({ text }) => isWord(text, "procedure"));
}
