// Signs that are too weak to flag a letter, but enough to keep it from being confirmed unseen.
import type { Outcome } from "../fields/result.js";
import { codes } from "../oncology/registry.js";
import { wordingPattern } from "../text/listed-values.js";
import { matchesOf } from "../text/matches.js";
import type { Reading } from "../text/reading.js";
import { overlapsAny, type Span } from "../text/spans.js";
import { has, isMark, type Token } from "../text/tokens.js";
import { cell, choice, list, readTable } from "../text/word-list.js";
import { analyse, isAffirmed, type Letter, positioned, type TokenPosition } from "./letter.js";
import { isOfPatient, tokensAfter, tokensBefore, until } from "./rules/neighbours.js";

const CAUTIONS = ["death", "cancer-words"] as const;
export type Caution = (typeof CAUTIONS)[number];

interface Sign {
  caution: Caution;
  isAccountedFor(code: string): boolean;
  pattern: RegExp;
}

let signs: Sign[] | undefined;

function loadSigns(): Sign[] {
  return readTable("cues/cautions").map((row) => ({
    caution: choice(row, 0, CAUTIONS),
    isAccountedFor: cell(row, 1) ? codes(cell(row, 1)) : () => false,
    pattern: wordingPattern(list(row, 2), "giu"),
  }));
}

/** Whether the letter tells of the patient's death, or has words of cancer that none of the tumors accounts for. */
export function cautionsOf(reading: Reading, { tumors }: Pick<Outcome, "tumors">): Caution[] {
  signs ??= loadSigns();
  const found = tumors.flatMap(({ icd10, icd10Full }) => icd10Full ?? icd10 ?? []);
  const words = signs
    .filter(({ isAccountedFor }) => !found.some(isAccountedFor))
    .flatMap(({ caution, pattern }) =>
      matchesOf(pattern, reading.text).map(({ 0: word, index }) => ({
        caution,
        start: index,
        end: index + word.length,
      })),
    );
  if (words.length === 0) return [];
  const letter = analyse(reading);
  const counts = { death: isPatientsDeath, "cancer-words": isAffirmedIn(letter) };
  const placed = positioned(letter.sentences, words).filter(isOfPatient);
  return CAUTIONS.filter((caution) => placed.some((word) => word.caution === caution && counts[caution](word)));
}

/** A tumor's name has been asserted with more knowledge than any other word is. */
function isAffirmedIn({ mentions }: Letter): (word: Span & TokenPosition) => boolean {
  const isSetAside = overlapsAny(mentions.filter(({ status }) => status !== "affirmed"));
  return (word) => !isSetAside(word) && isAffirmed(word);
}

/** A death is the patient's unless its sentence names a relative who is not merely present or told. */
function isPatientsDeath(word: TokenPosition): boolean {
  const tokens = [...tokensBefore(word), ...until(tokensAfter(word, 3), (token) => isMark(token, ",;"))];
  const isKin = (token: Token, at: number): boolean =>
    has(token, "relative") && !tokens.slice(Math.max(0, at - 3), at + 3).some((near) => has(near, "companion"));
  const isPatient = (token: Token, at: number): boolean =>
    /^(?:Patient|Patientin|Pat|Herr|Frau)$/.test(token.text) && !has(tokens[at - 2], "relative");
  return !tokens.some(isKin) || tokens.findLastIndex(isPatient) > tokens.findLastIndex(isKin);
}
