// Parses cells exported by a tumor documentation system. An unclear value gives undefined.
import type { KnownTumor } from "../../cases/patient.js";

const SIDE_WORDS: [RegExp, NonNullable<KnownTumor["side"]>][] = [
  [/^(?:l|li|links|linksseitig|left)$/, "L"],
  [/^(?:r|re|rechts|rechtsseitig|right)$/, "R"],
  [/^(?:b|bds|beide|beidseits|beiderseits|beidseitig|bilateral|both)$/, "B"],
  [/^(?:m|mitte|mittig|mittellinie|mittellinie\/mittig|median|midline)$/, "M"],
  [/^(?:u|unbekannt|unknown)$/, "U"],
  [/^(?:t|trifft nicht zu|entfällt|not applicable)$/, "T"],
];

export function readSide(cell: string): KnownTumor["side"] | undefined {
  // Some systems write the code with its meaning: "L - links", "R (rechts)".
  const words = cell
    .toLowerCase()
    .replaceAll(".", "")
    .split(/\s*[-–=:()]\s*/)
    .filter(Boolean);
  const [only, ...others] = new Set(words.map((word) => SIDE_WORDS.find(([pattern]) => pattern.test(word))?.[1]));
  return others.length === 0 ? only : undefined;
}

/** `c509`, `C50.9 L`, `C50.-` or `C50.9 Mamma`. A suspicion (V) or an exclusion (A) is no documented tumor. */
export function readCode(cell: string): { code: string; side: KnownTumor["side"] } | undefined {
  const [, category, subsite, rest = ""] = /^([CD] ?\d\d)(?:[.,]?(\d\d?))?(?![.,]?\d)[-.+†*!]*(.*)$/is.exec(cell) ?? [];
  const suffix = /^[\sGZVALRB]*$/.test(rest) ? rest : "";
  if (!category || /[VA]/.test(suffix) || /\b[CD]\d\d/i.test(rest)) return undefined;
  const code = category.replace(" ", "").toUpperCase() + (subsite ? `.${subsite}` : "");
  return { code, side: readSide(suffix.replace(/[\sGZ]/g, "")) ?? null };
}
