import type { DateMention } from "../../german/dates.js";
import { has, isMark, isNoun, type Token } from "../../german/tokens.js";
import { openingOf, REACH } from "./assertion.js";
import { isAdjective, isNamedTumor } from "./entries.js";
import type { Letter, Place, Sighting } from "./letter.js";

/** How a date is tied to a tumor, from the strongest tie to the weakest. The last two give no diagnosis date. */
export type Tie = "marked" | "adjacent" | "biopsy" | "unclear" | "treatment";

export interface DateTie {
  date: DateMention;
  sighting: Sighting;
  tie: Tie;
  /** Something else near it could own the date as well. */
  contested: boolean;
}

type Owner = Omit<DateTie, "date"> | null;

/** The first thing on one side of a token that can own a date. */
interface Neighbour {
  token: Token | undefined;
  at: number;
  sighting: Sighting | undefined;
  /** A noun that no list knows stands in between. */
  strange: boolean;
  /** So does a word such as `bei` or `mit`. */
  linked: boolean;
}

export function tieDates(letter: Letter): DateTie[] {
  return letter.datePlaces.flatMap((place) => {
    const owner = markedOwner(letter, place);
    const tied = owner === undefined ? unmarkedOwner(letter, place) : owner;
    return tied ? [{ ...tied, date: { start: place.start, end: place.end, value: place.value } }] : [];
  });
}

const isEvent = (token: Token | undefined): boolean =>
  has(token, "biopsy", "tumor-therapy", "therapy", "course", "later-state", "examination", "disease");
const isTreatment = (token: Token | undefined): boolean => has(token, "tumor-therapy", "therapy");
const isMarker = (token: Token | undefined): boolean => has(token, "first-diagnosis");
const isStrange = (token: Token): boolean =>
  isNoun(token) && token.roles.size === 0 && !isAdjective(token) && !token.glued;
const own = (sighting: Sighting | null | undefined, tie: Tie, contested = false): Owner =>
  sighting ? { sighting, tie, contested } : null;

/** Looks to the end of the clause. A date in brackets looks out of them to the left. */
function neighbour({ sightingAt }: Letter, { sentence: { tokens }, at: from }: Place, step: 1 | -1): Neighbour {
  const passed: Token[] = [];
  let at = from + step;
  for (; Math.abs(at - from) < REACH; at += step) {
    const token = tokens[at];
    if (!token || token.kind === "date" || token.kind === "mention" || isMarker(token) || isEvent(token)) break;
    if (isMark(token, step === 1 ? ",;)" : ",;") || (has(token, "and") && step === 1)) break;
    if (isMark(token, ")")) at = openingOf(tokens, at);
    else passed.push(token);
  }
  // "Bioptisch gesichertes Karzinom", "erstdiagnostiziertes Karzinom": the word is part of the tumor's phrase.
  const token = tokens[at];
  const sighting = token && sightingAt.get(token);
  const outside = passed.filter(({ start }) => !sighting || start < sighting.start || start >= sighting.end);
  return { token, at, sighting, strange: outside.some(isStrange), linked: outside.some((other) => has(other, "link")) };
}

/** Undefined if no word such as `ED` marks the date. */
function markedOwner(letter: Letter, place: Place): Owner | undefined {
  const { sentence, at } = place;
  const { tokens } = sentence;
  const left = neighbour(letter, place, -1);
  const previous = tokens[at - 1];
  if (isMarker(left.token) && !left.strange && !left.linked) return subjectOf(letter, { sentence, at: left.at }, at);
  // "ED durch Stanzbiopsie 03/2019"
  if (has(left.token, "biopsy", "examination", "therapy", "tumor-therapy") && !isMark(previous, ",")) {
    const further = neighbour(letter, { sentence, at: left.at }, -1);
    if (isMarker(further.token) && !has(further.token, "detail"))
      return subjectOf(letter, { sentence, at: further.at }, at);
  }
  if (isEvent(left.token) && !sentence.prose) return undefined;

  for (let ahead = at + 1; ahead < Math.min(tokens.length, at + REACH); ahead++) {
    const token = tokens[ahead];
    if (token?.kind === "date" || isMark(token, ",;)") || (isTreatment(token) && !sentence.prose)) break;
    const isKnownSince = has(previous, "since") && has(token, "known") && /^(?:vor)?bek/.test(token?.text ?? "");
    if (!isMarker(token) && !isKnownSince) continue;
    if (neighbour(letter, { sentence, at: ahead }, 1).token?.kind === "date") break;
    const owner = subjectOf(letter, { sentence, at: ahead }, ahead);
    const competes = isTreatment(left.token) || tokens.slice(at, ahead).some(isTreatment);
    return owner && { ...owner, contested: owner.contested || competes };
  }
  return undefined;
}

/** What was first diagnosed: the thing before the marker in its clause, else after it, else further back. */
function subjectOf(letter: Letter, marker: Place, last: number): Owner {
  const { sentence } = marker;
  const { tokens } = sentence;
  let start = marker.at;
  while (start > 0 && marker.at - start < REACH && !isMark(tokens[start - 1], ",;")) start--;
  const clause = tokens.slice(start, marker.at);
  if (!clause.some((token) => token.kind === "mention" || has(token, "disease", "course"))) {
    let ahead = neighbour(letter, { sentence, at: last }, 1);
    while (has(ahead.token, "biopsy", "examination", "first-diagnosis") && ahead.at - last < REACH) {
      ahead = neighbour(letter, { sentence, at: ahead.at }, 1);
    }
    if (ahead.sighting && !ahead.linked) return own(ahead.sighting, "marked", ahead.strange);
    if (has(ahead.token, "disease", "course", "later-state") && !ahead.linked) return null;
    if (ahead.strange && !ahead.linked && !/^E/.test(tokens[marker.at]?.text ?? "")) return null;
  }
  return subjectBehind(letter, marker, start);
}

function subjectBehind(
  { sightingAt, contexts, sightings }: Letter,
  { sentence, at: from }: Place,
  clauseStart: number,
): Owner {
  const { tokens } = sentence;
  let rival: { token: Token; near: boolean; linked: boolean } | null = null;
  let strange: Token[] = [];
  let unnamed: Sighting | undefined;
  for (let at = from - 1; at >= Math.max(0, from - 3 * REACH); at--) {
    const token = tokens[at] as Token;
    const sighting = sightingAt.get(token);
    const near = at >= clauseStart;
    if (
      isMark(token, ")") &&
      !tokens.slice(openingOf(tokens, at), at).some((inner) => isNamedTumor(sightingAt.get(inner)))
    ) {
      at = openingOf(tokens, at);
    } else if (sighting && (isNamedTumor(sighting) || (near && !rival && sighting.kind === "entity"))) {
      const doubt = strange.some(({ start }) => start >= sighting.end);
      if (!rival) return own(sighting, "marked", doubt);
      const isDisease = has(rival.token, "disease");
      if (rival.linked) {
        const together = tokens.slice(at, from).some((other) => has(other, "synchronous"));
        return own(sighting, rival.near && !together ? "adjacent" : "marked", rival.near && !together);
      }
      if (rival.near) return null;
      return isDisease ? own(sighting, "unclear") : own(sighting, "marked", true);
    } else if (sighting && sighting.status !== "affirmed") continue;
    else if (
      sighting?.kind === "metastasis" ||
      has(token, "course", "disease") ||
      (near && has(token, "later-state"))
    ) {
      rival ??= { token, near, linked: false };
      unnamed ??= sighting;
    } else if (sighting) unnamed ??= sighting;
    else if (rival && has(token, "link")) rival.linked = true;
    else if (isStrange(token) && (at === 0 || (near && at <= clauseStart + 1))) strange = [...strange, token];
  }
  if (rival) return unnamed?.kind === "metastasis" ? own(unnamed, "marked") : null;
  const context = contexts.get(sentence);
  if (strange.length > 0 && !sentence.prose) return context?.nested ? own(context.topic, "unclear") : null;
  if (context?.topic) return own(context.topic, "marked");
  if (unnamed) return own(unnamed, "marked");
  // "Die Erstdiagnose erfolgte 2019", far from the diagnosis.
  const isExplicit = /^E(?:D|rstd)/.test(tokens[from]?.text ?? "");
  return isExplicit
    ? own(sightings.slice(0, REACH).find(isNamedTumor), sentence.prose ? "adjacent" : "unclear", true)
    : null;
}

function unmarkedOwner(letter: Letter, place: Place): Owner {
  const { sentence, at } = place;
  const { tokens } = sentence;
  const [left, right] = [neighbour(letter, place, -1), neighbour(letter, place, 1)];
  const isPeriod =
    has(tokens[at - 1], "until") ||
    tokens[at - 1]?.kind === "date" ||
    tokens[at + 1]?.kind === "date" ||
    has(tokens[at + 1], "until");
  const eventFollows = isEvent(right.token) && !right.linked && !right.sighting;

  if (isEvent(left.token) && !left.sighting && !(eventFollows && left.strange))
    return eventOwner(letter, place, left.at);
  if (left.sighting) {
    if (isPeriod) return null;
    const leads =
      eventFollows &&
      !has(right.token, "examination") &&
      !isMark(tokens[at + 1], "(-–") &&
      neighbour(letter, { sentence, at: right.at }, 1).token?.kind !== "date";
    if (leads && has(right.token, "biopsy")) return eventOwner(letter, place, right.at);
    if (leads)
      return isTreatment(right.token) &&
        !sentence.prose &&
        !/^\p{Ll}/u.test(right.token?.text ?? "") &&
        !has(tokens[at - 1], "since")
        ? own(left.sighting, "unclear")
        : null;
    return besideMention(letter, left.sighting, left.strange || left.linked ? "unclear" : "adjacent");
  }
  if (eventFollows || (isEvent(right.token) && !right.sighting)) return eventOwner(letter, place, right.at);
  if (isPeriod) return null;
  if (right.sighting) {
    if (right.linked && right.strange) return null;
    return besideMention(
      letter,
      right.sighting,
      right.strange || right.linked || left.strange ? "unclear" : "adjacent",
    );
  }
  if (left.strange || right.strange) return null;

  // The date is a clause or a line by itself.
  let further = left;
  let strange = false;
  while (isMark(further.token, ",;") && at - further.at < REACH) {
    further = neighbour(letter, { sentence, at: further.at }, -1);
    strange ||= further.strange;
  }
  if (further.sighting) return besideMention(letter, further.sighting, strange ? "unclear" : "adjacent");
  return further.token ? null : own(letter.contexts.get(sentence)?.topic, "unclear");
}

/** A date directly beside a mention is the diagnosis's, unless the mention itself depends on an event. */
function besideMention(letter: Letter, sighting: Sighting, tie: Tie): Owner {
  const { sentence, at } = sighting;
  const { tokens } = sentence;
  if (sighting.kind === "metastasis" || sighting.kind === "mass") return own(sighting, tie);
  const word = tokens[at + 1]?.glued ? [tokens[at], tokens[at + 1]] : [tokens[at]];
  if (word.some((part) => isTreatment(part) || has(part, "course"))) return null;
  const governor = neighbour(letter, sighting, -1);
  if (isMarker(governor.token) && !has(governor.token, "detail")) return own(sighting, "marked", tie === "unclear");
  if (has(governor.token, "course", "later-state") || governor.sighting?.kind === "metastasis") {
    return governor.linked ? own(sighting, tie, true) : null;
  }
  if (has(governor.token, "biopsy") && tie === "adjacent")
    return own(sighting, sighting.footing === "known" ? tie : "biopsy");
  if (isTreatment(governor.token) && !/^\p{Ll}/u.test(governor.token?.text ?? "")) {
    const isDated = neighbour(letter, { sentence, at: governor.at }, -1).token?.kind === "date";
    if (!isDated) return own(sighting, governor.linked ? "unclear" : "treatment");
  }
  return own(sighting, tie, sighting.kind === "bare");
}

/** The date is an event's. A biopsy can still give the diagnosis its date, and a treatment a limit to it. */
function eventOwner(letter: Letter, { sentence, at: date }: Place, at: number): Owner {
  const { tokens } = sentence;
  const event = tokens[at];
  const context = letter.contexts.get(sentence);
  const around = (from: number, to: number): Token[] => tokens.slice(Math.max(0, from), to);
  const sightingsIn = (part: Token[]): Sighting[] => part.flatMap((token) => letter.sightingAt.get(token) ?? []);
  const following = around(Math.max(at, date) + 1, at + REACH);
  const untilNextDate = following.slice(0, (following.findIndex(({ kind }) => kind === "date") + 1 || REACH + 1) - 1);
  const result = sightingsIn(untilNextDate).find(
    (sighting) => isNamedTumor(sighting) || (sighting.kind === "bare" && sighting.status === "affirmed"),
  );
  const earlier = sightingsIn(around(at - REACH, at)).findLast(isNamedTumor);
  const subject = earlier ?? context?.topic;

  const phrase = [...around(Math.min(at, date) - 2, Math.max(at, date) + 1), ...untilNextDate];
  if (has(event, "biopsy")) {
    if (
      phrase.some((token) => has(token, "course", "later-state") || letter.sightingAt.get(token)?.kind === "metastasis")
    )
      return null;
    const proves = phrase.some((token) => has(token, "proof") || token.kind === "stage");
    if (result) return own(result, result.footing === "known" && !proves ? "unclear" : "biopsy");
    return own(subject, proves && !phrase.some((token) => has(token, "negation", "not")) ? "biopsy" : "unclear");
  }
  if (has(event, "tumor-therapy") && (earlier || context?.nested)) return own(subject, "treatment");
  const reveals = result && has(event, "therapy", "tumor-therapy", "examination") && result.footing !== "known";
  if (!reveals) return null;
  const governor = neighbour(letter, result, -1);
  return (governor.linked && !has(tokens[result.at - 1], "proof")) || has(governor.token, "course")
    ? null
    : own(result, "unclear");
}
