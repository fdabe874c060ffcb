// What to look for in a record, given a question. All patterns are for folded text.
import { SHORTEST_STEM } from "../oncology/lexicon/stem.js";
import { wordingPattern } from "../text/listed-values.js";
import { fold } from "../text/spelling.js";
import { cell, list, readTable } from "../text/word-list.js";

/** One thing that the question names. Of its ways of being written, the best that a statement has counts. */
export type SearchTerm = { pattern: RegExp; weight: number }[];

interface Synonyms {
  asked: RegExp;
  written: RegExp;
}

const [SYNONYM_WEIGHT, MOST_OF_A_WORD] = [0.9, 0.7];

export function anyWording(wordings: string[]): RegExp {
  return wordingPattern(
    wordings.map((wording) => fold(wording).replace(/[?!]/g, "")),
    "u",
  );
}

/** How a question names a type of drug in `events/substances.tsv`. */
const DRUG_TYPES: Record<string, string[]> = {
  CH: ["*chemo*", "Zytostati*", "CTx", "Systemtherapie*"],
  HO: ["*hormontherapie*", "*hormonell*", "Hormonentzug*", "endokrin*", "ADT"],
  IM: ["*immuntherapie*", "Antikörper*", "Checkpoint*"],
  ZS: ["zielgerichtet*", "Antikörper*", "TKI"],
};
const TREATMENTS: Record<string, string[]> = {
  operation: ["*operation*", "*operiert*", "OP", "Eingriff*"],
  radiotherapy: ["*bestrahl*", "Strahlentherapie*", "Radiatio", "Radiotherapie*", "RT", "RTx", "RCT", "RCTx"],
};

function loadSynonyms(): Synonyms[] {
  const [drugs, regimens, treatments] = [
    readTable("events/substances"),
    readTable("events/regimens"),
    readTable("events/treatments"),
  ];
  const namesOf = (row: (typeof drugs)[number]): string[] => [cell(row, 0), ...list(row, 2)];
  const groups: [same: string[], also: string[]][] = [
    ...readTable("ask/synonyms").map((row): [string[], string[]] => [list(row, 0), list(row, 1)]),
    ...drugs.map((row): [string[], string[]] => [
      namesOf(row),
      regimens.filter((regimen) => cell(regimen, 1).includes(cell(row, 0))).flatMap(namesOf),
    ]),
    ...Object.entries(DRUG_TYPES).map(([type, same]): [string[], string[]] => [
      same,
      [...drugs.filter((row) => cell(row, 1) === type), ...(type === "CH" ? regimens : [])].flatMap(namesOf),
    ]),
    ...Object.entries(TREATMENTS).map(([role, same]): [string[], string[]] => [
      same,
      treatments.filter((row) => cell(row, 0) === role).flatMap((row) => list(row, 2)),
    ]),
  ];
  return groups.map(([same, also]) => ({ asked: anyWording(same), written: anyWording([...same, ...also]) }));
}

let lists: { synonyms: Synonyms[]; smallWords: Set<string> } | undefined;

/** The question's telling words, and the synonyms of each wording in it. */
function parse(question: string): { words: string[]; synonyms: { wording: string; written: RegExp }[] } {
  lists ??= {
    synonyms: loadSynonyms(),
    smallWords: new Set(readTable("ask/small-words").flatMap((row) => list(row, 0).map(fold))),
  };
  const { smallWords } = lists;
  // `ER` is a receptor, and `er` a pronoun.
  const words = (question.normalize("NFC").match(/[\p{L}\d]+/gu) ?? [])
    .filter((word) => /^\p{Lu}{2,3}$/u.test(word) || !smallWords.has(fold(word)))
    .map(fold);
  const synonyms = lists.synonyms.flatMap(({ asked, written }) =>
    (words.join(" ").match(new RegExp(asked, "gu")) ?? []).map((wording) => ({ wording, written })),
  );
  return { words: [...new Set(words)], synonyms };
}

export function searchTerms(question: string): SearchTerm[] {
  const { words, synonyms } = parse(question);
  const patterns = new Set(synonyms.map(({ written }) => written));
  return [...words.map(formsOf), ...[...patterns].map((pattern) => [{ pattern, weight: SYNONYM_WEIGHT }])];
}

/** How many of the question's telling words the text has: whole, for the most part, or as a synonym. */
export function wordsNamed(question: string, text: string): "all" | "some" | "none" {
  const [{ words, synonyms }, folded] = [parse(question), fold(text)];
  const named = words.filter(
    (word) =>
      formsOf(word).some(({ pattern, weight }) => weight > MOST_OF_A_WORD && pattern.test(folded)) ||
      synonyms.some(({ wording, written }) => wording.split(" ").includes(word) && written.test(folded)),
  );
  return named.length === 0 ? "none" : named.length < words.length ? "some" : "all";
}

/**
 * A stem is found inside any compound. A compound is also found by its beginning or its end, as `Penicillinallergie` is
 * in `Allergie gegen Penicillin`, each weighted by its length.
 */
function formsOf(word: string): SearchTerm {
  const bare = word.replace(/(?:ungen|ung|iert(?:e[mnrs]?)?|e[mnrst]?|[st])$/, "");
  const stem = bare.length >= SHORTEST_STEM ? bare : word;
  if (stem.length < SHORTEST_STEM) return [{ pattern: anyWording([stem]), weight: 1 }];
  const parts = [stem];
  for (let length = stem.length - 2; length > SHORTEST_STEM; length--)
    parts.push(stem.slice(0, length), stem.slice(-length));
  // A word holds only letters and digits, so it is its own pattern.
  return parts.map((part) => ({ pattern: new RegExp(part), weight: part.length / stem.length }));
}
