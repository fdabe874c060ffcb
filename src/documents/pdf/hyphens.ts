import { BULLET, headingOf } from "../../text/headings.js";
import { CONJUNCTIONS, HYPHENATED } from "./layout-words.js";

/** If a word is split across the two lines, gives the first line ready for joining; otherwise null. */
export function joinWrapped(line: string, next: string): string | null {
  if (line.endsWith("\u00AD")) return line.slice(0, -1);
  const stem = /[\p{L}\d]+(?=-$)/u.exec(line.slice(-60))?.[0];
  const word = /^\p{L}+/u.exec(next)?.[0];
  if (!stem || !word || BULLET.test(next)) return null;
  if (CONJUNCTIONS.test(word)) return `${line} `;
  if (/^\p{Ll}/u.test(word)) return /\p{Ll}$/u.test(stem) && !HYPHENATED.test(word) ? line.slice(0, -1) : line;
  // After an abbreviation the hyphen may be a minus ("HER2-"), and the next line an entry of its own.
  return /\p{Ll}$/u.test(stem) && !headingOf(next) ? line : null;
}
