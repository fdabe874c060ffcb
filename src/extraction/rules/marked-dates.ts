import { has, isLowerCase, isMark, type Token } from "../../text/tokens.js";
import type { Letter, TokenPosition } from "../letter.js";
import { chronologyOwner } from "./chronology.js";
import { isNamedTumor } from "./entries.js";
import { speaksOfDisease, subjectBehind } from "./marker-subject.js";
import {
  isEvent,
  isMarker,
  isStrange,
  isTreatment,
  neighbour,
  REACH,
  sightingsIn,
  tokensAfter,
  tokensBefore,
  until,
} from "./neighbours.js";
import { contestedIf, type Owner, own } from "./owner.js";

/** For a date that a word such as `ED` marks: the tumor that was diagnosed then, or null if it was something else. */
export function markedOwner(letter: Letter, date: TokenPosition): Owner | null | "unmarked" {
  const marker = markerBefore(letter, date);
  if (marker) {
    // "HCC-Erstdiagnose 12/2022".
    const compound = letter.sightingAt.get(marker.sentence.tokens[marker.at] as Token);
    if (compound) return own(compound, "marked");
    const between = date.sentence.tokens.slice(marker.at, date.at);
    const passesEvent = between.some((token) => isTreatment(token) || has(token, "disease"));
    return contestedIf(
      passesEvent || isVague(letter, marker, date),
      chronologyOwner(letter, marker, date) ?? subjectOf(letter, marker, date),
    );
  }

  const left = neighbour(letter, date, -1);
  const [opening, gloss, closing] = tokensAfter(date, 3);
  // "Biopsie 11.09.18 (= ED)".
  const isGlossed = isMark(opening, "(") && has(gloss, "first-diagnosis") && isMark(closing, ")");
  if (isEvent(left.token) && !date.sentence.prose && !isGlossed) return "unmarked";
  const clause = until(tokensAfter(date), (token) => token.kind === "date" || isMark(token, ",;)"));
  const isSince = has(tokensBefore(date, 1)[0], "since");
  const offset = clause.findIndex((token) => isMarker(token) || (isSince && /^(?:vor)?bek/.test(token.text)));
  const later = { sentence: date.sentence, at: date.at + 1 + offset };
  const isTreated = isTreatment(left.token) || clause.slice(0, offset).some(isTreatment);
  if (offset < 0 || neighbour(letter, later, 1).token?.kind === "date") return "unmarked";
  if (
    !has(clause[offset], "first-diagnosis") &&
    !date.sentence.prose &&
    clause.slice(0, offset).some(({ kind }) => kind !== "mark")
  )
    return "unmarked";
  return contestedIf(isTreated, chronologyOwner(letter, later, date) ?? subjectOf(letter, later, later));
}

/** `ED 2004/2005` and `ED 03-04/2005` are periods, and `ED seit 2012` may be an erectile dysfunction. */
function isVague({ reading: { text } }: Letter, marker: TokenPosition, date: TokenPosition): boolean {
  const [from, to] = [marker.sentence.tokens[marker.at] as Token, date.sentence.tokens[date.at] as Token];
  const before = text.slice(from.start, to.start);
  return (
    /^ED\s+seit|\d\s?[-–]\s?$/.test(before) || /^(?:\/|-|\s+(?:oder|bzw\.?)\s+)\d/.test(text.slice(to.end, to.end + 10))
  );
}

/** Looks past the means or occasion of the diagnosis: `ED durch Stanzbiopsie 03/2019`, `ED bei Ileus 03/2019`. */
function markerBefore(letter: Letter, date: TokenPosition): TokenPosition | null {
  if (has(tokensBefore(date, 1)[0], "and")) return null;
  let left = neighbour(letter, date, -1);
  if (isMarker(left.token)) return (left.strange || left.linked) && !has(left.token, "first-diagnosis") ? null : left;
  const isOccasion = (): boolean => has(left.token, "disease") && has(tokensBefore(left, 1)[0], "link");
  const isMeans = (): boolean => has(left.token, "biopsy", "examination") || isTreatment(left.token);
  for (let passed = 0; passed < 3 && (isMeans() || isOccasion()); passed++) {
    left = neighbour(letter, left, -1);
  }
  return has(left.token, "first-diagnosis") ? left : null;
}

/** The thing before the marker in its clause, else the thing after it, else one further back. */
function subjectOf(letter: Letter, marker: TokenPosition, last: TokenPosition): Owner | null {
  const token = marker.sentence.tokens[marker.at];
  const clause = until(tokensBefore(marker).reverse(), (other) => isMark(other, ",;") || has(other, "and"));
  // "ein 2019 erstmals gesichertes Karzinom"
  const [next] = tokensAfter(marker, 1);
  const isAttribute = isParticiple(token) || (has(next, "proof") && isParticiple(next) && !has(next, "verb"));
  if (isAttribute || !clause.some((other) => other.kind === "mention" || has(other, "disease", "course"))) {
    let ahead = neighbour(letter, last, 1);
    const isMeans = (): boolean => has(ahead.token, "biopsy", "examination") || isMarker(ahead.token);
    const closesDate = (): boolean => isMark(ahead.token, ")") && last.at === marker.at + 2 && clause.length === 0;
    const joinsAttributes = (): boolean =>
      isAttribute && isMark(ahead.token, ",") && isLowerCase(tokensAfter(ahead, 1)[0]) && ahead.at === marker.at + 1;
    while ((isMeans() || closesDate() || joinsAttributes()) && ahead.at - last.at < REACH)
      ahead = neighbour(letter, ahead, 1);
    const isNext = !isAttribute && beginsNextItem(letter, marker, last, ahead);
    if (ahead.sighting && !ahead.linked && !isNext) return own(ahead.sighting, "marked", ahead.strange);
    if (has(ahead.token, "disease", "course", "later-state") && !ahead.linked && !isNext) return null;
    if (isAttribute || (!has(token, "first-diagnosis") && (ahead.strange || isTreatment(ahead.token)))) return null;
  }
  const owner = subjectBehind(letter, marker);
  return owner && marker.sentence.prose && isLowerCase(token) ? ifSubjectOfVerb(owner, marker) : owner;
}

function isParticiple(token: Token | undefined): boolean {
  return isLowerCase(token) && /te[mnrs]?$/.test(token?.text ?? "");
}

/** In `Karzinom, G2, ED 03/24 - Z.n. Melanom` the marker closes one item, and what follows is the next. */
function beginsNextItem(letter: Letter, marker: TokenPosition, last: TokenPosition, ahead: TokenPosition): boolean {
  const between = last.sentence.tokens.slice(last.at + 1, ahead.at + 1);
  if (marker.sentence.prose || last.at <= marker.at) return false;
  if (between.some((token) => has(token, "first-diagnosis") || (has(token, "known") && !isLowerCase(token))))
    return true;
  const isGoverned = has(between[0], "definite", "indefinite") || isMark(between[0], ":");
  const before = tokensBefore(marker);
  const markersLead = until(before, ({ kind }) => kind === "mention").some((token) => has(token, "first-diagnosis"));
  return !isGoverned && !markersLead && sightingsIn(letter, before).some(isNamedTumor);
}

/** Anything can be `festgestellt`. A noun that an indefinite article introduces after the tumor is the likelier one. */
function ifSubjectOfVerb(owner: Owner, marker: TokenPosition): Owner | null {
  const since = tokensBefore(marker).filter(({ start }) => start >= owner.sighting.end);
  const article = since.findIndex((token) => has(token, "indefinite") && /^eine?$/i.test(token.text));
  if (article >= 0 && since.slice(article).some(isStrange)) return null;
  if (owner.sighting.sentence === marker.sentence) return owner;
  if (speaksOfDisease(marker)) return contestedIf(true, owner);
  return has(marker.sentence.tokens[marker.at], "first-diagnosis") ? contestedIf(true, owner) : null;
}
