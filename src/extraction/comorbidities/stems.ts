import { evenOut } from "../../text/cue-lists.js";
import { oncePerWord } from "../../text/remember.js";
import { unwrapped } from "../../text/split.js";

/** `em` is an ending, except in Ödem, Ekzem, Emphysem, Erythem and Empyem. */
const ENDING = /(?<=.{3})(?:e[nr]?s?|(?<!od|cc|ys|th|py)em|(?<![saiou])s)$/;

/** Pneumonia, Arthrosis, Obstipatio and Bronchitiden. */
const LATIN: [RegExp, string][] = [
  [/(?<=.{4})ia$/, "ie"],
  [/osis$/, "ose"],
  [/(?<=[st])io$/, "ion"],
  [/itiden$/, "itis"],
];

export const evenWord = oncePerWord((word) => evenOut(unwrapped(word)));

/** The spelling in which `Hernie` and `Hernien`, or `chronische` and `chronischer`, are one word. */
export function withoutEnding(even: string): string {
  return LATIN.reduce((word, [ending, german]) => word.replace(ending, german), even).replace(ENDING, "");
}

export function stem(word: string): string {
  return withoutEnding(evenWord(word));
}

/** Such as `KHK` or `aHT`, which means something else in other capitals. */
export function isAbbreviation(word: string): boolean {
  return word.length <= 6 && /^.+\p{Lu}/u.test(word);
}
