import { has, isLowerCase, isMark, type Token } from "../../german/tokens.js";
import { isNamedTumor } from "./entries.js";
import type { Letter, Place, Sighting } from "./letter.js";
import {
  compoundAt,
  isAdjective,
  isEvent,
  isMarker,
  isStrange,
  isTreatment,
  isUnknownName,
  type Neighbour,
  neighbour,
  REACH,
  sightingsIn,
  tokensAfter,
  tokensBefore,
  until,
} from "./neighbours.js";
import { type Owner, own } from "./owner.js";

/** A date without a marker belongs to its nearest neighbour, the left one first. */
export function unmarkedOwner(letter: Letter, date: Place): Owner | null {
  const [left, right] = [neighbour(letter, date, -1), neighbour(letter, date, 1)];
  const eventFollows = isEvent(right.token) && !right.sighting;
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
function followsVerb(date: Place): boolean {
  return has(
    tokensBefore(date, 4).findLast((token) => !has(token, "preposition", "detail")),
    "verb",
  );
}

/** The second date of `Mamma-Ca links 1998 und rechts 2004`. */
function namedWithOtherSide(letter: Letter, date: Place): Sighting | undefined {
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

function afterMention(letter: Letter, date: Place, left: Neighbour, right: Neighbour): Owner | null {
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

/** The word before the date says what has been so since (`schmerzarm seit`), or it is a stage after treatment. */
function datesLaterState(date: Place, sighting: Sighting | undefined): boolean {
  const between = tokensBefore(date).filter(({ start }) => start >= (sighting?.end ?? 0));
  if (between.some(({ kind, text }) => kind === "stage" && /^[yr]/.test(text))) return true;
  const [word, since] = between.slice(-2);
  if (has(since, "since"))
    return !has(word, "known", "left", "right", "both") && word?.kind !== "mark" && word?.kind !== "stage";
  // The response: progressive disease or a partial remission.
  return /^P[DR]$/.test(between.at(-1)?.text ?? "");
}

/** A date directly after `R0` is the operation's, which need not be the diagnosis's. */
function isAfterResection(date: Place): boolean {
  return /^R[012]$/.test(
    tokensBefore(date, 2)
      .map(({ text }) => text)
      .join(""),
  );
}

/** `Z.n. Melanom 12` could be a size or an age as well. */
function isBareYear({ sentence, at }: Place): boolean {
  return /^[1-7]\d$/.test(sentence.tokens[at]?.text ?? "");
}

function beforeMention(letter: Letter, date: Place, right: Neighbour): Owner | null {
  if (right.linked) return right.strange ? null : own(right.sighting, "unclear");
  // "2015 wurde ein Meningeom operiert".
  const predicate = neighbour(letter, right, 1);
  if (isTreatment(predicate.token) && !predicate.linked && isLowerCase(predicate.token)) return null;
  if (right.strange) return own(right.sighting, "unclear");
  const isFinding = date.sentence.prose && right.sighting?.footing !== "known";
  return besideMention(letter, right.sighting, isFinding);
}

/** The date is a clause or a line by itself: `Melanom, Level IV, Oberschenkel, 1/26`. */
function standingAlone(letter: Letter, date: Place, left: Neighbour): Owner | null {
  const clause = until(tokensBefore(date).reverse(), (token) => isMark(token, ",;"));
  if (clause.some((token) => has(token, "known", "verb", "turn"))) return null;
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
  if (further.sighting)
    return besideMention(letter, further.sighting, strange || clause.some(isDose) || isAfterResection(date));
  if (has(further.token, "examination", "biopsy") && !left.strange) {
    return own(sightingsIn(letter, tokensBefore(date)).findLast(isNamedTumor), "unclear");
  }
  return further.token || strange ? null : own(letter.contexts.get(date.sentence)?.topic, "unclear");
}

function isUnlisted(token: Token): boolean {
  return token.kind === "word" && token.roles.size === 0 && !isAdjective(token);
}

function isDose(token: Token): boolean {
  return has(token, "unit");
}

/** A date directly beside a mention is the diagnosis's, unless the mention itself depends on an event. */
function besideMention(letter: Letter, sighting: Sighting | undefined, contested: boolean): Owner | null {
  if (!sighting || sighting.kind === "metastasis" || sighting.kind === "mass")
    return own(sighting, "adjacent", contested);
  if (compoundAt(sighting).some((part) => isTreatment(part) || has(part, "course"))) return null;
  const governor = neighbour(letter, sighting, -1);
  const isNoun = !isLowerCase(governor.token) && (governor.token?.start ?? 0) < sighting.start;
  if (has(governor.token, "first-diagnosis")) return own(sighting, "marked", contested && !sighting.sentence.prose);
  if (has(governor.token, "course", "later-state") || governor.sighting?.kind === "metastasis") {
    return governor.linked ? own(sighting, "adjacent", true) : null;
  }
  if (isTreatment(governor.token) && isNoun && neighbour(letter, governor, -1).token?.kind !== "date") {
    // The study's annotators left "Prostatektomie bei Prostata-Ca 2008" undated.
    return own(sighting, governor.linked ? "unclear" : "treatment");
  }
  // "Z.n. LASH wegen Myomen 1998": whatever was done, the date may be its own.
  const clause = until(tokensBefore(sighting).reverse(), (token) => isMark(token, ",;") || token.kind === "date");
  const [link, noun] = clause.filter(({ end }) => end <= sighting.start);
  if (has(link, "link") && noun && isUnknownName(noun) && clause.some((token) => has(token, "known")))
    return own(sighting, "unclear");
  const isCause =
    isNoun &&
    governor.linked &&
    (has(governor.token, "disease") || governor.strange) &&
    !has(tokensBefore(sighting, 3).at(-1), "known");
  return own(sighting, "adjacent", contested || (isCause && sighting.footing !== "known"));
}

/** The date is an event's. A biopsy can still give the diagnosis its date, and a treatment a limit to it. */
function eventOwner(letter: Letter, date: Place, event: Neighbour): Owner | null {
  const [first, last] = date.at < event.at ? [date, event] : [event, date];
  const following = until(tokensAfter(last), ({ kind }) => kind === "date");
  const result = sightingsIn(letter, following).find(isResult);
  const earlier = sightingsIn(letter, tokensBefore(event)).findLast(isNamedTumor);
  const context = letter.contexts.get(date.sentence);
  const subject = earlier ?? context?.topic;

  if (has(event.token, "biopsy")) {
    const clause = [
      ...until(tokensBefore(first, 6).reverse(), (token) => isMark(token, ",;")),
      ...date.sentence.tokens.slice(first.at, last.at + 1),
      ...until(following, (token) => isMark(token, ",;")),
    ];
    return biopsyOwner(letter, clause, result, subject);
  }
  if (isTreatment(event.token) && tokensBefore(first, 4).some((token) => has(token, "incidental")))
    return own(subject, "biopsy", true);
  if (has(event.token, "tumor-therapy") && (earlier || context?.nested)) return own(subject, "treatment");
  // "03/2019 TUR-B: Urothelkarzinom" may be how the tumor was found; "TUR-B bei Urothelkarzinom" is not.
  if (!result || result.footing === "known" || has(event.token, "disease", "course", "later-state")) return null;
  const governor = neighbour(letter, result, -1);
  const isProved = tokensBefore(result, 6).some((token) => has(token, "proof", "biopsy"));
  const isObject =
    governor.at === last.at && tokensAfter(last, 1).some((token) => has(token, "definite", "indefinite"));
  return (governor.linked && !isProved) || isObject || has(governor.token, "course") ? null : own(result, "unclear");
}

function isResult(sighting: Sighting): boolean {
  return isNamedTumor(sighting) || (sighting.kind === "bare" && sighting.status === "affirmed");
}

function biopsyOwner(
  letter: Letter,
  clause: Token[],
  result: Sighting | undefined,
  subject: Sighting | null | undefined,
): Owner | null {
  const isLater = clause.some(
    (token) => has(token, "course", "later-state") || letter.sightingAt.get(token)?.kind === "metastasis",
  );
  if (isLater || (!result && clause.some((token) => has(token, "negation", "not", "pending")))) return null;
  const proves = clause.some((token) => has(token, "proof"));
  const isFirst = clause.some((token) => has(token, "diagnosis") || /^erst/i.test(token.text));
  if (!result) {
    const isStaged = clause.some(({ kind }) => kind === "stage");
    return proves || isStaged ? own(subject, "biopsy", !proves || clause.some(isStrange)) : own(subject, "unclear");
  }
  if (result.footing === "known") return own(result, proves ? "biopsy" : "unclear");
  return own(result, "biopsy", !(proves && isFirst));
}
