import { fold } from "../../text/spelling.js";
import { has, isLowerCase, isMark, type Token } from "../../text/tokens.js";
import type { Letter } from "../letter.js";
import { statusOfCue } from "./cues-before.js";
import { isStrange, REACH, sightingsIn } from "./neighbours.js";

const SHORTEST_NAME = 6;

/** Whether a word looks like a cancer's name, although the lexicon made no mention of it. */
export function hasUnreadName(letter: Letter): boolean {
  return letter.sentences.some(({ tokens, section }) => {
    if (section?.kind === "margin" || section?.kind === "family-history") return false;
    return tokens.some((token, at) => {
      const hasEnding =
        section?.kind === "diagnosis" && has(token, "tumor-ending") && token.text.length >= SHORTEST_NAME;
      if (token.kind !== "word" || !(hasEnding || has(token, "cancer-name") || isShortForm(tokens, at))) return false;
      const isSetAside = tokens
        .slice(Math.max(0, at - 5), at)
        .some((other) => statusOfCue(other) || has(other, "relative"));
      const near = sightingsIn(letter, tokens.slice(Math.max(0, at - REACH), at + REACH));
      return (
        !isSetAside &&
        !tokens[at + 1]?.glued &&
        !near.some(({ start, end }) => start <= token.start && token.start < end)
      );
    });
  });
}

/** `Ca` after an unknown noun. Calcium and circa come with a figure. */
function isShortForm(tokens: Token[], at: number): boolean {
  const [previous, token, next] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (!previous || token?.text.length !== 2 || fold(token.text) !== "ca" || isLowerCase(token)) return false;
  const figure = isMark(next, ":") ? tokens[at + 2] : next;
  return isStrange(previous) && figure?.kind !== "number";
}
