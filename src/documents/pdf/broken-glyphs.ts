// Fonts often give no character, or a wrong one, for a ligature such as `ti`. The rendered page shows what it is.
import { rollup } from "d3-array";
import { wordsOf } from "./covered.js";
import type { Glyph } from "./drawing.js";
import { holdsCentre, union } from "./geometry.js";

/** No character, or one of the Latin extensions in which Calibri's ligatures land. */
const UNKNOWN = /^[\uFFFD\p{Cc}\p{Co}\u014C\u0180-\u01BF]$/u;
/** A font's own number for the glyph, taken for a character: `Pa5ent`, `Pla@enepithel`. */
const MISTAKEN = /^[\d!"#$%?@[\\\]^`{|}~]$/;
const LIGATURES = "ffi|ffl|fft|tti|ttf|ff|fi|fl|ft|tf|ti|tt|st|tz|ch|ck|Th";

function brokenIn(word: Glyph[]): Glyph[] {
  if (!word.some(({ text }) => UNKNOWN.test(text) || MISTAKEN.test(text))) return [];
  const text = word.map((glyph) => glyph.text).join("");
  if (!/\p{L}{2}/u.test(text) || word[0]?.confidence !== undefined) return [];
  const isAmongLetters = (at: number): boolean =>
    [at - 1, at + 1, at + 2].every((near) => /^\p{Ll}+$/u.test(word[near]?.text ?? "")) &&
    /\p{L}/u.test(word[at - 2]?.text ?? "") &&
    !/[./_]\p{L}/u.test(text);
  return word.filter(({ text }, at) => UNKNOWN.test(text) || (MISTAKEN.test(text) && isAmongLetters(at)));
}

export function brokenGlyphs(glyphs: Glyph[]): Glyph[] {
  return wordsOf(glyphs).flatMap(brokenIn);
}

/** Fills in each broken glyph from the recognized word at its place, if that agrees in all the other letters. */
export function withMendedGlyphs(glyphs: Glyph[], recognized: Glyph[]): Glyph[] {
  const mended = new Map<Glyph, string>();
  for (const word of wordsOf(glyphs)) {
    const broken = brokenIn(word);
    if (broken.length === 0 || broken.length > 5) continue;
    const box = word.map((glyph) => glyph.box).reduce(union);
    const pattern = word.map((glyph) =>
      broken.includes(glyph)
        ? `(${LIGATURES}${UNKNOWN.test(glyph.text) ? "|\\p{L}" : ""})`
        : glyph.text.replace(/[^\p{L}\d]/gu, ".?"),
    );
    const read = recognized.filter((one) => holdsCentre(box, one.box)).map(({ text }) => text.trim());
    const match = new RegExp(`^${pattern.join("")}$`, "u").exec(read.join(""));
    for (const [at, glyph] of broken.entries()) if (match?.[at + 1]) mended.set(glyph, match[at + 1] as string);
  }
  // The same glyph, told by its width, is the same letters in a word that was not recognized.
  const shapeOf = ({ text, left, right, size }: Glyph): string => `${text} ${((right - left) / size).toFixed(4)}`;
  const known = rollup(
    mended,
    (all) => new Set(all.map(([, text]) => text)),
    ([glyph]) => shapeOf(glyph),
  );
  for (const glyph of brokenGlyphs(glyphs)) {
    const [text, other] = known.get(shapeOf(glyph)) ?? [];
    if (text && !other) mended.set(glyph, text);
  }
  return glyphs.map((glyph) => ({ ...glyph, text: mended.get(glyph) ?? glyph.text }));
}
