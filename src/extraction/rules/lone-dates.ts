import { countsBySubsite } from "../../oncology/registry.js";
import { has, isLowerCase, isMark, type Token } from "../../text/tokens.js";
import type { Letter, TokenPosition } from "../letter.js";
import { besideMention, datesLaterState, isAfterResection } from "./date-beside.js";
import { isNamedTumor } from "./entries.js";
import {
  isAdjective,
  isUnknownName,
  type Neighbour,
  neighbour,
  REACH,
  sightingsIn,
  tokensBefore,
  until,
} from "./neighbours.js";
import { type Owner, own } from "./owner.js";
import { sideIn } from "./sides.js";

/** The date is a clause or a line by itself: `Melanom, Level IV, Oberschenkel, 1/26`. */
export function standingAlone(letter: Letter, date: TokenPosition, left: Neighbour): Owner | null {
  const clause = until(tokensBefore(date).reverse(), (token) => isMark(token, ",;"));
  const isProved =
    clause.some((token) => has(token, "proof")) && !clause.some((token) => has(token, "not", "negation"));
  if (clause.some((token) => has(token, "verb", "turn") || (has(token, "known") && !has(token, "proof")))) return null;
  const isNamed = clause.some((token) => isUnknownName(token) || (has(clause[0], "since") && isUnlisted(token)));
  let further = left;
  let strange = left.strange;
  while (isMark(further.token, ",;") && date.at - further.at < REACH) {
    further = neighbour(letter, further, -1);
    strange ||= further.strange;
  }
  const passed = date.sentence.tokens.slice(further.at + 1, date.at);
  if (further.sighting && (isNamed || passed.some((token) => has(token, "known") && !isLowerCase(token))))
    return own(further.sighting, "unclear");
  if (further.sighting && datesLaterState(date, further.sighting)) return own(further.sighting, "unclear");
  if (further.sighting && isProved) return own(further.sighting, "biopsy", strange);
  if (further.sighting)
    return besideMention(letter, further.sighting, strange || clause.some(isDose) || isAfterResection(date));
  if (has(further.token, "examination", "biopsy") && !left.strange) {
    return own(sightingsIn(letter, tokensBefore(date)).findLast(isNamedTumor), "unclear");
  }
  if (further.token?.kind === "date" && clause.some(sideIn)) {
    // "Basaliom Wange links 2012, Stirn rechts 2019": a second place may be a second tumor.
    const first = neighbour(letter, further, -1).sighting;
    if (first && countsBySubsite(first.coding.icd10)) return own(first, "adjacent", true);
  }
  return further.token || strange ? null : own(letter.contexts.get(date.sentence)?.topic, "unclear");
}

function isUnlisted(token: Token): boolean {
  return token.kind === "word" && token.roles.size === 0 && !isAdjective(token);
}

function isDose(token: Token): boolean {
  return has(token, "unit");
}
