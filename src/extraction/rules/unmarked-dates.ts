import { has, isLowerCase, isMark } from "../../text/tokens.js";
import type { Letter, Sighting, TokenPosition } from "../letter.js";
import { besideMention, datesLaterState, isAfterResection, isBareYear } from "./date-beside.js";
import { eventOwner } from "./event-dates.js";
import { standingAlone } from "./lone-dates.js";
import {
  isEvent,
  isMarker,
  isTreatment,
  isUnknownName,
  type Neighbour,
  neighbour,
  sightingsIn,
  tokensAfter,
  tokensBefore,
} from "./neighbours.js";
import { type Owner, own } from "./owner.js";

/** A date without a marker belongs to its nearest neighbour, the left one first. */
export function unmarkedOwner(letter: Letter, date: TokenPosition): Owner | null {
  const [left, right] = [neighbour(letter, date, -1), neighbour(letter, date, 1)];
  const eventFollows = isEvent(right.token) && !right.sighting;
  // "Wegen einer Blutung erfolgte 03/2022 die Abrasio".
  if (eventFollows && has(left.token, "disease") && left.at < date.at - 1 && followsVerb(date))
    return eventOwner(letter, date, right);
  if (isEvent(left.token) && !left.sighting && !isAttribute(letter, left)) return eventOwner(letter, date, left);
  const isPeriod = [...tokensBefore(date, 1), ...tokensAfter(date, 1)].some(
    (token) => token.kind === "date" || has(token, "until"),
  );
  const firstSide = isPeriod ? undefined : namedWithOtherSide(letter, date);
  if (firstSide) return besideMention(letter, firstSide, false);
  if (left.sighting) return isPeriod ? null : afterMention(letter, date, left, right);
  if (eventFollows && !isAttribute(letter, right)) return eventOwner(letter, date, right);
  if (isPeriod) return null;
  const named = eventFollows ? neighbour(letter, right, 1) : right;
  if (named.sighting)
    return beforeMention(letter, date, { ...named, strange: named.strange || (left.strange && !followsVerb(date)) });
  return right.strange ? null : standingAlone(letter, date, left);
}

/** In `Herr Probe leidet seit 2015 an`, the noun on the left is only the subject. */
function followsVerb(date: TokenPosition): boolean {
  return has(
    tokensBefore(date, 4).findLast((token) => !has(token, "preposition", "detail")),
    "verb",
  );
}

/** The second date of `Mamma-Ca links 1998 und rechts 2004`. */
function namedWithOtherSide(letter: Letter, date: TokenPosition): Sighting | undefined {
  const before = tokensBefore(date, 8);
  const at = before.findLastIndex(({ kind }) => kind === "mention");
  const between = before.slice(at + 1);
  const isBare = between.every((token) => token.kind !== "word" || has(token, "and", "left", "right", "both"));
  const hasSides = (["left", "right"] as const).every((side) =>
    [...between, ...tokensAfter(date, 1)].some((token) => has(token, side)),
  );
  return isBare && hasSides && between.some(({ kind }) => kind === "date")
    ? sightingsIn(letter, before).at(-1)
    : undefined;
}

/** `03/2019 bioptisch gesichertes Karzinom`, `2019 metastasiertes Karzinom`: the word only describes the tumor. */
function isAttribute(letter: Letter, event: Neighbour): boolean {
  const next = neighbour(letter, event, 1);
  return (
    isLowerCase(event.token) &&
    !isTreatment(event.token) &&
    !has(event.token, "later-state") &&
    (next.sighting?.start ?? Infinity) <= (event.token?.start ?? 0)
  );
}

function afterMention(letter: Letter, date: TokenPosition, left: Neighbour, right: Neighbour): Owner | null {
  const between = date.sentence.tokens.slice(left.at + 1, date.at);
  if (between.some((token) => has(token, "known") && !isLowerCase(token))) return null;
  if (between.some((token) => has(token, "verb"))) {
    // "Die Diagnose eines Karzinoms wurde 2011 gestellt."
    const governor = neighbour(letter, left, -1);
    if (isMarker(governor.token) && !isMark(tokensAfter(governor, 1)[0], ":"))
      return own(left.sighting, "marked", left.strange);
    return left.sighting?.footing === "known" || isEvent(right.token) ? null : own(left.sighting, "unclear");
  }
  const isSince = has(tokensBefore(date, 1)[0], "since");
  // "Karzinom 03/2019 Prostatektomie": the date may as well open the next statement.
  const leads =
    isEvent(right.token) &&
    !right.sighting &&
    !right.linked &&
    !isMark(tokensAfter(date, 1)[0], "-–:") &&
    neighbour(letter, right, 1).token?.kind !== "date";
  if (leads && has(right.token, "biopsy")) return eventOwner(letter, date, right);
  if (leads && !has(right.token, "examination")) {
    return isSince || isLowerCase(right.token) || date.sentence.prose ? null : own(left.sighting, "unclear");
  }
  if ((left.linked && left.strange) || datesLaterState(date, left.sighting)) return own(left.sighting, "unclear");
  // "Basaliome 2005 und 2009".
  const [next, afterNext] = tokensAfter(date, 5).filter((token) => !isMark(token, ",") && !has(token, "and"));
  const isFirstOfSeveral = next?.kind === "date" && (afterNext === undefined || isMark(afterNext, ",;)"));
  // A date on a line of its own may head the line below it.
  const gap = letter.reading.text.slice(tokensBefore(date, 1)[0]?.end, date.sentence.tokens[date.at]?.start);
  const isOwnLine = next === undefined && /[\r\n]/.test(gap);
  const isUnknown = between.some((token) => token.start >= (left.sighting?.end ?? 0) && isUnknownName(token));
  return besideMention(
    letter,
    left.sighting,
    isUnknown || left.linked || isFirstOfSeveral || isOwnLine || isBareYear(date) || isAfterResection(date),
  );
}

function beforeMention(letter: Letter, date: TokenPosition, right: Neighbour): Owner | null {
  if (right.linked) return right.strange ? null : own(right.sighting, "unclear");
  const between = date.sentence.tokens.slice(date.at + 1, right.at);
  const endsItem =
    has(tokensBefore(date, 1)[0], "since") &&
    date.at > 1 &&
    between.some((token) => has(token, "known") && !isLowerCase(token));
  if (endsItem) return own(right.sighting, "unclear");
  // "2015 wurde ein Meningeom operiert".
  const predicate = neighbour(letter, right, 1);
  if (isTreatment(predicate.token) && !predicate.linked && isLowerCase(predicate.token)) return null;
  if (right.strange) return own(right.sighting, "unclear");
  const isFinding = date.sentence.prose && right.sighting?.footing !== "known";
  return besideMention(letter, right.sighting, isFinding);
}
