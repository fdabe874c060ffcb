import { codeWording } from "../../oncology/code-wording.js";
import { shareOrgan } from "../../oncology/registry-organs.js";
import { has, isNoun, type Token } from "../../text/tokens.js";
import type { Letter, Sighting } from "../letter.js";
import { clausesOf } from "./clauses.js";
import type { Group } from "./groups.js";
import { REACH, tokensAfter, tokensBefore } from "./neighbours.js";
import { type StatedSide, sideIn, toSide } from "./sides.js";

/** `Verlust der rechten Niere wegen eines Hypernephroms`: the organ has a side in the sentence or the one before. */
export function sideOfOrgan({ members: [{ sighting }], coding }: Group, letter: Letter): StatedSide | null {
  const isOrgan = (token: Token | undefined): boolean => {
    const site = token && isNoun(token) ? codeWording(`Karzinom ${token.text}`) : null;
    return site ? !site.doubts.includes("site-unknown") && shareOrgan(site, coding) : false;
  };
  const sides = leadingUpTo(sighting, letter)
    .flatMap((tokens) => clausesOf(tokens, letter.reading.text))
    .filter((clause) => clause.filter(sideIn).length === 1)
    .map((clause) => clause.slice(clause.findLastIndex((token) => has(token, "and")) + 1))
    .filter((clause) => !clause.some((token) => has(token, "disease", "negation", "not", "free", "course", "healthy")))
    .flatMap((clause) =>
      clause.filter((token, at) => /^(?:link|recht)e[mnrs]?$/i.test(token.text) && isOrgan(clause[at + 1])),
    );
  return ifOneSide(sides);
}

/** `Tinnitus rechts bei einem Neurinom derselben Seite`. */
export function sameSide({ members: [{ sighting }] }: Group, letter: Letter): StatedSide | null {
  const phrase = [...tokensBefore(sighting, 2), ...tokensAfter(sighting, 2)];
  if (!phrase.some((token) => has(token, "same-side"))) return null;
  return ifOneSide(leadingUpTo(sighting, letter).flat().filter(sideIn).slice(-1));
}

/** In a list, the line above is another diagnosis. */
function leadingUpTo(sighting: Sighting, { contexts }: Letter): Token[][] {
  const { sentence } = sighting;
  const previous = sentence.prose || !sentence.line ? contexts.get(sentence)?.previous : undefined;
  return [previous?.tokens.slice(-REACH) ?? [], tokensBefore(sighting)];
}

function ifOneSide(tokens: Token[]): StatedSide | null {
  return new Set(tokens.map(sideIn)).size === 1 ? toSide(tokens.slice(0, 1)) : null;
}
