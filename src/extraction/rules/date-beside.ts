import { has, isLowerCase, isMark } from "../../text/tokens.js";
import type { Letter, Sighting, TokenPosition } from "../letter.js";
import { compoundAt, isTreatment, isUnknownName, neighbour, tokensBefore, until } from "./neighbours.js";
import { type Owner, own } from "./owner.js";

const ROUGHLY = /^(?:etwa|ungefähr|circa|mindestens|Anfang|Mitte|Ende)$/;

/** A date directly beside a mention is the diagnosis's, unless the mention itself depends on an event. */
export function besideMention(letter: Letter, sighting: Sighting | undefined, contested: boolean): Owner | null {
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

/** The word before the date says what has been so since (`schmerzarm seit`), or it is a stage after treatment. */
export function datesLaterState(date: TokenPosition, sighting: Sighting | undefined): boolean {
  const between = tokensBefore(date).filter(({ start }) => start >= (sighting?.end ?? 0));
  if (between.some(({ kind, text }) => kind === "stage" && /^[yr]/.test(text))) return true;
  const [word, since] = between.filter(({ text }) => !ROUGHLY.test(text)).slice(-2);
  if (has(since, "since"))
    return !has(word, "known", "left", "right", "both") && word?.kind !== "mark" && word?.kind !== "stage";
  // The response: progressive disease or a partial remission.
  return /^P[DR]$/.test(between.at(-1)?.text ?? "");
}

/** A date directly after `R0` is the operation's, which need not be the diagnosis's. */
export function isAfterResection(date: TokenPosition): boolean {
  return /^R[012]$/.test(
    tokensBefore(date, 2)
      .map(({ text }) => text)
      .join(""),
  );
}

/** `Z.n. Melanom 12` could be a size or an age as well. */
export function isBareYear({ sentence, at }: TokenPosition): boolean {
  return /^[1-7]\d$/.test(sentence.tokens[at]?.text ?? "");
}
