import { assert } from "../../text/assertion.js";
import { overlapsAny } from "../../text/spans.js";
import { fold } from "../../text/spelling.js";
import { has, isLowerCase, isMark, type Token } from "../../text/tokens.js";
import type { Letter } from "../letter.js";
import { isOfPatient, isStrange } from "./neighbours.js";

const SHORTEST_NAME = 6;

/** A word that looks like a cancer's name, although the lexicon made no mention of it. */
export function unreadName(letter: Letter): Token | undefined {
  const isMentioned = overlapsAny(letter.mentions);
  for (const sentence of letter.sentences.filter((sentence) => isOfPatient({ sentence }))) {
    const { tokens, section } = sentence;
    const unread = tokens.find((token, at) => {
      const hasEnding =
        section?.kind === "diagnosis" && has(token, "tumor-ending") && token.text.length >= SHORTEST_NAME;
      if (token.kind !== "word" || !(hasEnding || has(token, "cancer-name") || isShortForm(tokens, at))) return false;
      const { assertion } = assert({ start: token.start, end: token.end, sentence, at });
      return ["affirmation", "history", "unclear"].includes(assertion) && !tokens[at + 1]?.glued && !isMentioned(token);
    });
    if (unread) return unread;
  }
  return undefined;
}

/** `Ca` after an unknown noun. Calcium and circa come with a figure. */
function isShortForm(tokens: Token[], at: number): boolean {
  const [previous, token, next] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (!previous || token?.text.length !== 2 || fold(token.text) !== "ca" || isLowerCase(token)) return false;
  const figure = isMark(next, ":") ? tokens[at + 2] : next;
  return isStrange(previous) && figure?.kind !== "number";
}
