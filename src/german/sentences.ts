import type { Section, Span } from "../documents/document.js";
import { BULLET } from "../documents/headings.js";
import { has, isAbbreviated, isMark, isNoun, isSmallWord, type Token } from "./tokens.js";

/** A sentence of prose, or a line of a list with the lines that it wraps into. */
export interface Sentence extends Span {
  /** Without headings, list markers and full stops. */
  tokens: Token[];
  section: Section | undefined;
  /** How its line begins; null if another sentence stands before it on that line. */
  line: LineStart | null;
  prose: boolean;
}

export interface LineStart {
  /** `#` for a number, else the bullet. */
  marker: string | null;
  indent: number;
  /** It follows a blank line or begins a section. */
  apart: boolean;
}

interface Line extends LineStart {
  tokens: Token[];
  section: Section | undefined;
  width: number;
}

const NUMBER = /^(?:\(?(?:\d{1,2}|[a-h])\.?\)|\d{1,2}\.(?!\d|\s?\d\d?\.)|[IVX]{1,4}\.(?=\s\p{Lu}\p{Ll}))\s*/u;
/** A shorter line was ended by its writer, not by the margin. */
const FULL_WIDTH = 58;

export function findSentences(text: string, tokens: Token[], sections: Section[]): Sentence[] {
  const joined: Line[] = [];
  for (const line of linesOf(text, tokens, sections)) {
    const previous = joined.at(-1);
    if (previous && wraps(previous, line)) {
      for (const token of line.tokens) previous.tokens.push(token);
      previous.width = line.width;
    } else joined.push(line);
  }
  return joined.flatMap(sentencesOf);
}

function linesOf(text: string, tokens: Token[], sections: Section[]): Line[] {
  const lines: Line[] = [];
  let [nextToken, nextSection, previousEnd] = [0, 0, 0];
  let bulletAlone: string | null = null;
  for (const match of text.matchAll(/\S[^\n\r\v\f\u2028\u2029]*/g)) {
    const end = match.index + match[0].trimEnd().length;
    const gap = text.slice(previousEnd, match.index).split(/\r\n|[\n\r\v\f\u2028\u2029]/);
    previousEnd = end;
    while ((sections[nextSection]?.end ?? Infinity) <= match.index) nextSection++;
    const section = sections[nextSection];
    const opening = text.slice(match.index, match.index + 12);
    const number = NUMBER.exec(opening)?.[0];
    const bullet = BULLET.exec(opening)?.[0];
    const marker: string | null = number ? "#" : (bullet?.trim() ?? bulletAlone);
    const own: Token[] = [];
    for (let token = tokens[nextToken]; token && token.start < end; token = tokens[++nextToken]) {
      if (token.end > match.index + (number ?? bullet ?? "").trimEnd().length) own.push(token);
    }
    const previous = lines.at(-1);
    bulletAlone = own.length === 0 && (number || bullet) ? marker : null;
    const indent = gap.at(-1)?.replaceAll("\t", "    ").length ?? 0;
    const apart = !previous || gap.length > 2 || previous.section !== section;
    // A date or a cue that is broken over two lines holds them together.
    if (previous && (previous.tokens.at(-1)?.end ?? 0) > match.index) {
      for (const token of own) previous.tokens.push(token);
    } else if (own.length > 0) lines.push({ tokens: own, section, marker, indent, apart, width: end - match.index });
  }
  return lines;
}

function wraps(line: Line, next: Line): boolean {
  if (next.apart || next.marker !== null) return false;
  const { tokens } = line;
  const abbreviated = isAbbreviated(tokens, tokens.length - 2);
  const [last, first] = [tokens.at(abbreviated ? -2 : -1), next.tokens[0]];
  if (!last || !first || isMark(last, ".!?;")) return false;
  if (isMark(last, ":")) return has(tokens.at(-2), "first-diagnosis", "biopsy");
  if (isMark(last, ",([/") || isMark(first, ",([)]") || isOpenEnded(last, tokens.at(-2), first)) return true;
  const recent = tokens.slice(-30);
  if (recent.findLastIndex((token) => isMark(token, "(")) > recent.findLastIndex((token) => isMark(token, ")")))
    return true;
  const lowerCase = /^\p{Ll}/u.test(first.text);
  if (lowerCase && (isSmallWord(first) || has(first, "verb", "ruled-out", "not", "left", "right"))) {
    return !has(first, "since", "until", "turn") || line.width >= FULL_WIDTH;
  }
  if (line.width < FULL_WIDTH) return false;
  if (first.kind === "date") return next.tokens.length === 1 || isMark(next.tokens[1], ",.;)") || isProse(recent);
  return isProse(recent) || (line.section?.kind !== "diagnosis" && (lowerCase || isProse(next.tokens)));
}

function isOpenEnded(last: Token, beforeLast: Token | undefined, next: Token): boolean {
  if (last.kind !== "word") return false;
  if (has(last, "first-diagnosis")) return next.kind === "date";
  if (has(last, "denial") && isMark(beforeLast, ":")) return false;
  if (isSmallWord(last) || has(last, "negation", "not")) return !/^\p{Lu}{1,2}$/u.test(last.text);
  if (has(last, "suspicion", "known", "hypothesis") && /[. ]|^DD$/.test(last.text)) return true;
  const inflected = /^\p{Ll}{3,}(?:isch|lich|ig|iv|är|al|ert|end|ös|nt|gn)e[mnrs]?$/u.test(last.text);
  return inflected && (isNoun(next) || next.kind === "mention" || /^\p{Ll}/u.test(next.text));
}

function isProse(tokens: Token[]): boolean {
  return tokens.some((token) => has(token, "verb"));
}

function sentencesOf({ tokens, section, marker, indent, apart }: Line): Sentence[] {
  const parts: Token[][] = [[]];
  let depth = 0;
  for (const [at, token] of tokens.entries()) {
    if (isMark(token, "([")) depth++;
    else if (isMark(token, ")]")) depth = Math.max(0, depth - 1);
    if (!isMark(token, ".")) parts.at(-1)?.push(token);
    if (isMark(token, ".") ? endsSentence(tokens, at) : isMark(token, ";!?") && depth === 0) {
      parts.push([]);
      depth = 0;
    }
  }
  return parts
    .filter((part) => part.length > 0)
    .map((part, index) => ({
      start: part[0]?.start ?? 0,
      end: part.at(-1)?.end ?? 0,
      tokens: part,
      section,
      line: index === 0 ? { marker, indent, apart } : null,
      prose: isProse(part),
    }));
}

function endsSentence(tokens: Token[], at: number): boolean {
  const [last, next] = [tokens[at - 1], tokens[at + 1]];
  if (!last || !next || next.kind === "mark" || /^\p{Ll}/u.test(next.text)) return false;
  const isOpener = isSmallWord(next) || has(next, "verb", "negation", "relative");
  if (isOpener && next.text.length > 1) return true;
  if (has(next, "detail") || next.kind === "stage") return false;
  if (last.kind === "number") return last.text.length > 2;
  return !isAbbreviated(tokens, at - 1) || (has(last, "verb", "shown", "preposition") && last.text !== "ca");
}
