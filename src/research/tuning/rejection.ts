import { findMentions } from "../../oncology/find-mentions.js";
import { fold } from "../../text/spelling.js";

export type Rejection =
  | "quotes-patient"
  | "cut-off"
  | "empty"
  | "loses-placeholder"
  | "adds-placeholder"
  | "breaks-notation"
  | "tried-before";

const PLACEHOLDER = /\[[^\]\n]*\]|\{[^}\n]*\}/g;
/** Not after `Dr.` or `Hr.`. */
const OPENING_WORD = /(?<=^|[\p{L}\p{N}]{5}[.!?] )\p{Lu}\p{Ll}+/gmu;
const QUOTED_WORDS = 4;

/** What is wrong with a rewritten text, as far as the text that it replaces shows. */
export function faultOf(text: string, before: string): Rejection | null {
  const placeholders = (source: string): string[] =>
    (source.match(PLACEHOLDER) ?? []).filter((name) => name !== "[EMPTY]");
  const [now, then] = [placeholders(text), placeholders(before)];
  if (text === "") return "empty";
  if (then.some((name) => !now.includes(name))) return "loses-placeholder";
  return now.some((name) => !then.includes(name)) ? "adds-placeholder" : null;
}

/**
 * Tells whether a text takes anything from a patient: a run of words from any of `letters`, or a number or a
 * capitalised word from the letter that was shown. German writes names like nouns, so only the nouns of `ownTexts`
 * and the names of tumors pass, and a word that only begins sentences there and that some letter writes small.
 */
export function quoteGuard(letters: string[], ownTexts: string[]): (text: string, shown: string) => boolean {
  const ownWords = new Set(ownTexts.flatMap(words).map(stem));
  const ownRuns = new Set(ownTexts.flatMap(runs));
  const quoted = new Set(letters.flatMap(runs).filter((run) => !ownRuns.has(run)));
  const small = new Set(letters.flatMap(words).filter((word) => /^\p{Ll}/u.test(word)));
  return (text, shown) => {
    const used = new Set(words(text).map(stem));
    const isTaken = (word: string): boolean =>
      word.length > 1 &&
      /[\p{Lu}\p{N}]/u.test(word) &&
      used.has(stem(word)) &&
      !ownWords.has(stem(word)) &&
      findMentions(word).length === 0;
    const lowered = shown.replace(OPENING_WORD, (word) => (small.has(word.toLowerCase()) ? word.toLowerCase() : word));
    return runs(text).some((run) => quoted.has(run)) || words(lowered).some(isTaken);
  };
}

function words(text: string): string[] {
  return text.normalize("NFC").match(/\p{L}+|\p{N}+/gu) ?? [];
}

/** Without the s of a genitive. */
function stem(word: string): string {
  return fold(word).replace(/s$/, "");
}

function runs(text: string): string[] {
  const all = words(text).map(stem);
  return all.slice(QUOTED_WORDS - 1).map((_, at) => all.slice(at, at + QUOTED_WORDS).join(" "));
}
