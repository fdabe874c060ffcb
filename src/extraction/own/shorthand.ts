import { cell, list, readTable } from "../../text/word-list.js";

interface Entry {
  pattern: RegExp;
  spelled: string;
  isForPresent: boolean;
}

let table: Entry[] | undefined;

const SIGNS: Record<string, string> = {
  " ": " ?",
  "*": String.raw`\p{Ll}*`,
  "#": String.raw`(?:\d\d?[./]){0,2}(?:19|20)\d\d`,
  "~": String.raw`:? (?:[^\s,;]+ ){0,3}`,
  _: String.raw`(?:[\p{Ll}.]+ ){0,3}\p{Lu}(?:[\p{L}\d]|-(?:, | und | u\. )?(?=\p{L}))*`,
};

/** A part of a TNM has a prefix, or follows another part, perhaps without a space. A bare `N2` may be a pack's size. */
const IN_TNM = String.raw`(?:(?=[cpyru])|(?<=[TN](?:[\dXx+][a-d]?|is|a)(?:\(\w+\))?[ ,]{0,2}))`;

function toPattern(wording: string): string {
  const body = wording.replace(/[^\p{L}\d]/gu, (sign) => SIGNS[sign] ?? `[${sign}]`);
  if (/^\*?[A-Z][\d+]\*?$/.test(wording))
    return `(?<!\\p{L})${wording.startsWith("*") ? IN_TNM : ""}${body}(?![\\d\\p{Ll}]|[.,]\\d)`;
  return `(?<![\\p{L}\\d])${body}${wording.endsWith(".") ? "" : "(?![\\p{L}\\d])"}`;
}

/** To `Hatte er eine Thrombose?`, what has ended is a yes, and "no longer" would make it a no. */
const ABOUT_THE_PAST =
  /(?<!\p{L})(?:hatten?|waren?|wurden?|gab|lag(?:en)?|bestand(?:en)?|erfolgten?|erhielt|je|jemals|früher\p{L}*|schon|bereits|wann|vorgeschichte|anamnes\p{L}*|\p{Ll}*ge\p{Ll}{3,}(?:t|en)(?=\?)|\p{Ll}+iert(?=\?)|erhalten|bekommen|worden)(?!\p{L})/u;

export const isAboutThePast = (question: string): boolean => ABOUT_THE_PAST.test(question.toLowerCase());

function entriesFor(question: string): Entry[] {
  table ??= readTable("fields/shorthand").map((row) => ({
    pattern: new RegExp(list(row, 0).map(toPattern).join("|"), "gu"),
    spelled: cell(row, 1),
    isForPresent: cell(row, 2) === "present",
  }));
  return isAboutThePast(question) ? table.filter(({ isForPresent }) => !isForPresent) : table;
}

/** For a question about the present: the text without what it says has ended. */
export function withoutEnded(text: string, question: string): string {
  const ended = entriesFor(question).filter(({ isForPresent }) => isForPresent);
  return ended.reduce((rest, { pattern }) => rest.replace(pattern, ""), text);
}

/** The text with the shorthand of `data/fields/shorthand.tsv` spelled out, for a model that is asked this question. */
export function spelledOut(text: string, question: string): string {
  const spaced = text.replace(/(?<=[TNM][0-4X][a-d]?)(?=y?[cp][NM]\d)/g, " ");
  const spell = (written: string, { pattern, spelled }: Entry): string =>
    written.replace(pattern, (wording, at: number) => {
      const isGlued = /[\p{L}\d]/u.test(written.charAt(at + wording.length));
      return spelled.replace("…", () => wording) + (isGlued ? " " : "");
    });
  return entriesFor(question).reduce(spell, spaced);
}
