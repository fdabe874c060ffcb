// The lists of `words.tsv` and `acute.tsv` in `data/comorbidities/`, which explain them.
import { words } from "../../text/heading-words.js";
import { oncePerWord } from "../../text/remember.js";
import { cell, choice, list, readTable } from "../../text/word-list.js";
import { evenWord, stem } from "./stems.js";

const ROLES = [
  "list",
  "label",
  "examination",
  "disease",
  "no-list",
  "tail",
  "undoing",
  "past",
  "healed",
  "earlier",
  "procedure",
  "filler",
  "unspecific",
  "foreseen",
  "guarded",
  "vaccinated",
  "condition",
  "denied",
  "sign",
] as const;
type Role = (typeof ROLES)[number];

let patterns: [Role, RegExp][] | undefined;

function load(): [Role, RegExp][] {
  const rows = readTable("comorbidities/words").filter((row) => cell(row, 1));
  const toPattern = (word: string): string => (word.includes("*") ? `${evenWord(word)}e?[nrs]?` : stem(word));
  return ROLES.map((role) => {
    const own = rows.filter((row) => choice(row, 0, ROLES) === role).flatMap((row) => list(row, 1));
    return [role, words(own.map(toPattern).join(" "))];
  });
}

const rolesOf = oncePerWord((word) => {
  patterns ??= load();
  return patterns
    .filter(([, pattern]) => pattern.test(stem(word)) || pattern.test(evenWord(word)))
    .map(([role]) => role);
});

export function isWord(word: string, role: Role): boolean {
  return rolesOf(word).includes(role);
}

let acute: string[] | undefined;

export function isAcute(code: string): boolean {
  acute ??= readTable("comorbidities/acute").flatMap((row) => list(row, 0));
  return acute.some((beginning) => code.startsWith(beginning));
}
