import { isCancer } from "../../oncology/registry.js";
import { isVaguer, shareOrgan } from "../../oncology/registry-organs.js";
import { has, isLowerCase, isMark, type Token } from "../../text/tokens.js";
import type { Letter, Sighting } from "../letter.js";
import { statusOfCue } from "./cues-before.js";
import type { Group } from "./groups.js";
import { isStrange, tokensAfter, tokensBefore, until } from "./neighbours.js";

/** Whether a cancer was set aside by a cue that may not reach it, and is none of the tumors found. */
export function hasDoubtfulAside(letter: Letter, groups: Group[]): boolean {
  const cancers = groups.filter(({ coding }) => isCancer(coding.icd10));
  return letter.sightings.some((sighting) => {
    const { kind, status, coding } = sighting;
    if ((kind !== "entity" && kind !== "tumor") || !isCancer(coding.icd10)) return false;
    if (status === "affirmed" || status === "suspected" || sighting.sentence.section?.kind === "margin") return false;
    const isAccounted = (group: Group): boolean =>
      coding.doubts.includes("site-unknown") || isVaguer(coding, group.coding) || shareOrgan(group.coding, coding);
    if (cancers.some(isAccounted)) return false;
    return status === "relative" ? mayBePatients(sighting) : isDescribed(sighting) || isFarFromCue(letter, sighting);
  });
}

/** No relative is named beside it, or the patient is too, or it is written as the patient's own tumors are. */
function mayBePatients(sighting: Sighting): boolean {
  const [before, after] = [tokensBefore(sighting), tokensAfter(sighting, 12)];
  const isPerson = (token: Token): boolean => has(token, "relative") && !/famili|^FA$/i.test(token.text);
  const person = before.findLastIndex(isPerson);
  if (person < 0) return !after.some(isPerson) && isDescribed(sighting);
  const since = before.slice(person + 1);
  const startsItem = since.some((token, at) => isMark(token, ",;") && has(since[at + 1], "known"));
  // "Pflege des Ehemanns, Mammakarzinom": the relative's item may have ended without any disease.
  const isApart =
    sighting.sentence.section?.kind !== "family-history" &&
    (sighting.sentence.section?.kind === "diagnosis" || has(before[person - 1], "definite", "preposition", "link")) &&
    isMark(
      since.findLast(({ end }) => end <= sighting.start),
      ",;",
    ) &&
    !since.some((token) => token.kind === "mention" || isMark(token, ":"));
  return (
    startsItem ||
    isApart ||
    since.some((token) => has(token, "reporting")) ||
    after.some(({ kind }) => kind === "stage") ||
    (has(since[0], "link") && /^(?:bei|wegen|wg)/.test(since[0]?.text ?? ""))
  );
}

/** Nobody stages or dates a tumor that the patient never had, or says that it is no longer there. */
function isDescribed(sighting: Sighting): boolean {
  const after = until(tokensAfter(sighting, 12), ({ kind }) => kind === "mention");
  const phrase = until(tokensBefore(sighting, 4).reverse(), ({ kind }) => kind === "mark");
  return (
    after.some((token) => token.kind === "stage" || (has(token, "first-diagnosis") && !isLowerCase(token))) ||
    after.slice(0, 4).some((token) => has(token, "for-now")) ||
    (has(phrase[0], "known") && statusOfCue(phrase[1]) === null)
  );
}

/** In words. */
const SURE_REACH = 6;

/** Between the cue and the tumor lie many words, or in a list a line break that may as well end the entry. */
function isFarFromCue({ reading }: Letter, sighting: Sighting): boolean {
  const before = tokensBefore(sighting).filter(({ end }) => end <= sighting.start);
  const cue = before.findLastIndex((token) => statusOfCue(token) === sighting.status);
  const between = before.slice(cue + 1);
  const last = between.at(-1);
  if (cue < 0 || !last) return false;
  const beginsLine = /[\r\n]/.test(reading.text.slice(last.end, sighting.start));
  if (beginsLine && !sighting.sentence.prose && (isStrange(last) || isMark(last, ",)"))) return true;
  return (
    between.filter(({ kind }) => kind === "word").length > SURE_REACH && !has(last, "or") && !has(between.at(-2), "or")
  );
}
