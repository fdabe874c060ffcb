/** Text with its spelling evened out, and for each of its characters the offset that it came from. */
export interface Folded {
  text: string;
  /** One longer than `text`: the last entry is the original's length. */
  origin: number[];
}

/**
 * In characters. A longer run of letters is read as several words, and nothing is joined across a longer gap. This
 * bounds the work on each word and wording, however often it is looked at.
 */
export const LONGEST_RUN = 300;

const LETTERS: Record<string, string> = { ß: "ss", k: "c", z: "c" };

/**
 * Evens out what German doctors spell either way: case, umlauts (`ä`, `ae`), accents, and c, k and z. A run of
 * white space becomes one space, or one line break if it holds any; dashes become hyphens.
 */
export function foldWithOrigin(original: string): Folded {
  const chars: string[] = [];
  const origin: number[] = [];
  let previous = "";
  for (let index = 0; index < original.length; index++) {
    for (const char of foldChar(original.charCodeAt(index))) {
      if ((char === " " || char === "\n") && (previous === " " || previous === "\n")) {
        if (char === "\n") chars[chars.length - 1] = char;
      } else if (
        !(char === "e" && (previous === "a" || previous === "o" || previous === "u") && origin.at(-1) === index - 1)
      ) {
        chars.push(char);
        origin.push(index);
        previous = char;
      }
    }
  }
  origin.push(original.length);
  return { text: chars.join(""), origin };
}

export function fold(original: string): string {
  return foldWithOrigin(original).text;
}

/** Justified type doubles spaces, and word processors set ones that do not break. */
export function evenSpaces(text: string): string {
  return text.replace(/[ \u00A0\u2000-\u200A\u202F]{2,}|[\u00A0\u2000-\u200A\u202F]/g, " ");
}

/** Likewise, but every offset stays as it is. */
export function plainSpaces(text: string): string {
  return text.replace(/[\u00A0\u2000-\u200A\u202F]/g, " ");
}

/** By UTF-16 code unit. */
const folds = new Array<string[] | undefined>(0x10000);

function foldChar(unit: number): string[] {
  let folded = folds[unit];
  if (folded === undefined) {
    folded = Array.from(
      String.fromCharCode(unit)
        .toLowerCase()
        .normalize("NFKD")
        .replace(/[\p{M}\p{Cf}]/gu, "")
        .replace(/[\r\n\f\v\u2028\u2029]/g, "\n")
        .replace(/[^\S\n]/g, " ")
        .replace(/\p{Pd}/gu, "-")
        .replace(/./g, (letter) => LETTERS[letter] ?? letter),
    );
    folds[unit] = folded;
  }
  return folded;
}
