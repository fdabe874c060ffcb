import { cell, list, readTable } from "../../text/word-list.js";

let table: { pattern: RegExp; spelled: string }[] | undefined;

function toPattern(wording: string): string {
  const escaped = wording.replace(/[^\p{L}\d* ]/gu, (sign) => `[${sign}]`);
  const body = escaped.replaceAll(" ", " ?").replaceAll("*", "[a-z]*");
  // A formula may run on without spaces, as `pT2pN0M0` does.
  if (/\d|\+/.test(wording)) return `(?<!\\p{L})${body}(?![\\d\\p{Ll}]|[.,]\\d)`;
  return `(?<![\\p{L}\\d])${body}${wording.endsWith(".") ? "" : "(?![\\p{L}\\d])"}`;
}

/** The text with the shorthand of `data/fields/shorthand.tsv` spelled out. */
export function spelledOut(text: string): string {
  table ??= readTable("fields/shorthand").map((row) => ({
    pattern: new RegExp(list(row, 0).map(toPattern).join("|"), "gu"),
    spelled: cell(row, 1),
  }));
  const spaced = text.replace(/(?<=[TNM][0-4X][a-d]?)(?=y?[cp][NM]\d)/g, " ");
  const spell = (written: string, { pattern, spelled }: NonNullable<typeof table>[number]): string =>
    written.replace(pattern, (wording, at: number) => {
      const isGlued = /[\p{L}\d]/u.test(written.charAt(at + wording.length));
      return spelled.replace("…", wording) + (isGlued ? " " : "");
    });
  return table.reduce(spell, spaced);
}
