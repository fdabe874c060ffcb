import { rolesOf } from "../../text/cues.js";
import type { Reading } from "../../text/reading.js";
import { oncePerWord } from "../../text/remember.js";
import { lastFrom } from "../../text/spans.js";
import { wordingsOf } from "../../text/wordings.js";

/** `data/documents/person.tsv` explains these. */
// biome-ignore format: a word list
export type Role =
  | "patient" | "number" | "patient-number" | "foreign" | "other-number" | "markable" | "qualifier"
  | "name" | "surname" | "first-names" | "birth" | "sex" | "female" | "male"
  | "woman" | "man" | "title" | "particle" | "no-name" | "other-person";

export const WITHIN_LABEL = "[.,/_ -]{0,3}";

export function wordings(role: Role): string[] {
  return wordingsOf("documents/person", role);
}

/** The source of a pattern for a role's wordings, the longest first. It needs the flags `i` and `u`. */
export function anyOf(role: Role): string {
  const each = wordings(role)
    .sort((a, b) => b.length - a.length)
    .map((wording) => wording.replaceAll("*", "\\p{L}{0,25}").replaceAll(" ", WITHIN_LABEL));
  return `(?:${each.join("|")})`;
}

const wholeWord = oncePerWord((role) => new RegExp(`^${anyOf(role as Role)}\\.?$`, "iu"));

export function is(word: string | undefined, ...roles: Role[]): boolean {
  return word !== undefined && roles.some((role) => wholeWord(role).test(word.normalize("NFC")));
}

export function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\p{M}]+/gu) ?? [];
}

/** In characters: how far before a name or a date the words may stand that say whose it is. */
export const REACH = 120;

/** The line up to an offset, as far as `REACH`. */
export function lineBefore(text: string, offset: number): string {
  const before = text.slice(Math.max(0, offset - REACH), offset);
  return before.slice(before.lastIndexOf("\n") + 1);
}

/** Whether what stands at the offset is said of a relative or a doctor: by its section, its sentence or the heading above. */
export function isOfAnother({ text, sections }: Reading, offset: number): boolean {
  if (lastFrom(sections, offset)?.kind === "family-history") return true;
  const line = lineBefore(text, offset);
  const above = wordsIn(lineBefore(text, Math.max(0, offset - line.length - 1)));
  const sentence = wordsIn(line.split(/(?<=\p{Ll}{5})\. |\t|\|/u).at(-1) ?? "");
  const own = sentence.findLastIndex((word) => is(word, "patient"));
  // In `Tochter der Patientin` the word for the patient does not begin anew.
  const isAnew = own >= 0 && !/^de[rs]$/.test(sentence[own - 1] ?? "");
  const words = isAnew ? sentence.slice(own) : [...(above.length === 1 ? above : []), ...sentence];
  return words.some((word) => is(word, "other-person") || rolesOf(word).has("relative"));
}
