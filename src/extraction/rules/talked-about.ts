import { isBenign } from "../../oncology/registry.js";
import { SNIPPET_LENGTH } from "../../text/passages.js";
import { has, isMark, type Token } from "../../text/tokens.js";
import type { Letter } from "../letter.js";
import { statusOfCue } from "./cues-before.js";
import { hasDiagnosisList } from "./diagnosis-list.js";
import { isInPassing } from "./doubts.js";
import type { Group, Member } from "./groups.js";
import { isTreatment, tokensAfter, tokensBefore } from "./neighbours.js";
import { lacksBehaviour } from "./settle-codes.js";

/**
 * A letter with a list of diagnoses names many tumors that it only considers. One that is missing from the list,
 * has nothing to support it, and stands among words of doubt, with no word of its history, is more likely one of those.
 */
export function isOnlyTalkedAbout(group: Group, letter: Letter): boolean {
  const { text } = letter.reading;
  if (text.length < SNIPPET_LENGTH || isBenign(group.coding.icd10) || group.reasons.includes("primary-unknown"))
    return false;
  const isUnsure = ({ sighting, date, tnm }: Member): boolean => sighting.footing === "unsure" && !date && !tnm;
  if (group.members.every((member) => isUnsure(member) && !member.listed)) return true;
  if (!hasDiagnosisList(letter)) return false;
  const named = group.members.filter((member) => !lacksBehaviour(member));
  if (named.length === 0 && letter.mainTumor && group.members.every((member) => isReportsGuess(member, letter)))
    return true;
  return isInPassing(group, letter) && named.every(lacksHistory);
}

/** An endoscopist's `Diagnose: Mediastinaltumor` is a step on the way to the listed cancer. */
function isReportsGuess({ sighting: { sentence }, date }: Member, { lists }: Letter): boolean {
  return date === null && sentence.section?.kind === "diagnosis" && !lists.has(sentence.section);
}

/** Among laboratory values and findings, a few capitals can stand for many things. */
const ACRONYM = /^\p{Lu}{2,3}$/u;

function lacksHistory({ sighting, wording, coding }: Member): boolean {
  const around = [...tokensBefore(sighting), ...tokensAfter(sighting)];
  if (around.some((token) => isTreatment(token) || has(token, "history"))) return false;
  const isGuessed = coding.doubts.includes("code-uncertain") && coding.doubts.includes("site-unknown");
  return isGuessed || (ACRONYM.test(wording) && !around.some((token) => has(token, "verb"))) || around.some(isDoubt);
}

function isDoubt(token: Token): boolean {
  const isCue = has(token, "not", "suspicion-after", "ruled-out", "relative", "hearsay");
  return isCue || statusOfCue(token) !== null || isMark(token, "?");
}
