import { flatMap } from "./flat-map.js";
import { findLines, type Line, type LineStart } from "./lines.js";
import type { Section } from "./reading.js";
import { findRunIns } from "./run-in.js";
import type { Span } from "./spans.js";
import { has, isAbbreviated, isLowerCase, isMark, isSmallWord, type Token } from "./tokens.js";
import { isProse, wraps } from "./wraps.js";

/** A sentence of prose, or a line of a list with the lines that it wraps into. */
export interface Sentence extends Span {
  /** Without list markers and full stops. */
  tokens: Token[];
  section: Section | undefined;
  /** How its line begins; null if another sentence stands before it on that line. */
  line: LineStart | null;
  prose: boolean;
}

/** `unbroken` are phrases, in text order, that no line break ends. */
export function findSentences(text: string, tokens: Token[], sections: Section[], unbroken: Span[] = []): Sentence[] {
  const joined: Line[] = [];
  for (const line of findLines(text, tokens, sections, unbroken)) {
    const previous = joined.at(-1);
    if (previous && wraps(previous, line, joined.at(-2))) {
      for (const token of line.tokens) previous.tokens.push(token);
    } else joined.push(line);
  }
  return flatMap(joined, (line) => sentencesOf(text, line));
}

function sentencesOf(text: string, line: Line): Sentence[] {
  const { tokens, section } = line;
  const runIns = findRunIns(text, tokens, line);
  const parts: { tokens: Token[]; line: LineStart | null }[] = [{ tokens: [], line }];
  let depth = 0;
  for (const [at, token] of tokens.entries()) {
    const runIn = runIns.get(at);
    if (runIn === null) continue;
    if (runIn) {
      parts.push({ tokens: [], line: runIn });
      depth = 0;
    }
    if (isMark(token, "([")) depth++;
    else if (isMark(token, ")]")) depth = Math.max(0, depth - 1);
    if (!isMark(token, ".")) parts.at(-1)?.tokens.push(token);
    if (isMark(token, ".") ? endsSentence(tokens, at) : isMark(token, ";!?") && depth === 0) {
      parts.push({ tokens: [], line: null });
      depth = 0;
    }
  }
  return parts
    .filter((part) => part.tokens.length > 0)
    .map(({ tokens: part, line: start }, index) => ({
      start: part[0]?.start ?? 0,
      end: part.at(-1)?.end ?? 0,
      tokens: part,
      section,
      line: start ?? (index === 0 ? line : null),
      prose: isProse(part),
    }));
}

function endsSentence(tokens: Token[], stop: number): boolean {
  const [last, next] = [tokens[stop - 1], tokens[stop + 1]];
  if (!last || !next || next.kind === "mark" || isLowerCase(next)) return false;
  if (has(last, "companion") && last.text.length <= 3) return false;
  const opensSentence = isSmallWord(next) || has(next, "verb", "negation", "relative");
  if (opensSentence && next.text.length > 1) return true;
  if (has(next, "detail") || next.kind === "stage") return false;
  // An ordinal: "3. Rezidiv".
  if (last.kind === "number") return last.text.length > 2;
  return !isAbbreviated(tokens, stop - 1) || (has(last, "verb", "shown", "preposition") && last.text !== "ca");
}
