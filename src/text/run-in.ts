import type { LineStart } from "./lines.js";
import { has, isLowerCase, isMark, isSmallWord, type Token } from "./tokens.js";

const BULLET = /[•▪■◦●►➢\uF0A7\uF0B7]|\s--+\s/;

/**
 * Where a list has lost its line breaks: the tokens that begin an item or a heading, each with how its line would
 * have begun. A token that is only an item's number maps to null.
 */
export function findRunIns(text: string, tokens: Token[], line: LineStart): Map<number, LineStart | null> {
  const starts = new Map<number, LineStart | null>();
  const start = (marker: string | null, apart = false): LineStart => ({
    marker,
    apart,
    indent: line.indent,
    afterFull: false,
  });
  let expected = line.marker === "#" ? 2 : 1;
  for (let at = 1; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    const gap = text.slice(tokens[at - 1]?.end, token.start);
    const bullet = gap === " " || gap === "" ? undefined : BULLET.exec(gap)?.[0].trim();
    if (bullet) starts.set(at, start(bullet));
    else if (isHeading(tokens, at)) starts.set(at, start(null, true));
    else if (token.kind === "number" && token.text === String(expected) && isItemNumber(text, tokens, at, expected)) {
      starts
        .set(at, null)
        .set(at + 1, null)
        .set(at + 2, start("#"));
      expected++;
    }
  }
  return starts;
}

function isHeading(tokens: Token[], at: number): boolean {
  if (!has(tokens[at], "heading") || !isMark(tokens[at + 1], ":")) return false;
  const previous = tokens[at - 1];
  const isQualified = previous?.kind === "word" && (isSmallWord(previous) || /(?:[^ims]e|er)$/.test(previous.text));
  return !isQualified && !isLowerCase(tokens[at]);
}

/** Not an ordinal such as `2. Rezidiv`, nor the `Typ 2.` that ends a sentence. */
function isItemNumber(text: string, tokens: Token[], at: number, number: number): boolean {
  const [previous, mark, next] = [tokens[at - 1], tokens[at + 1], tokens[at + 2]];
  if (!mark || !next || !isMark(mark, ".)") || text[mark.end] !== " " || (number === 1 && !isMark(previous, ":")))
    return false;
  const isCounted = has(next, "course", "therapy", "tumor-therapy") || isLowerCase(next) || next.kind === "number";
  return (
    !isCounted &&
    !isSmallWord(previous) &&
    !has(previous, "detail") &&
    /\s/.test(text.charAt((tokens[at]?.start ?? 0) - 1))
  );
}
