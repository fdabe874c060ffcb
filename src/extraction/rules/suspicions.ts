import { isBenign } from "../../oncology/registry.js";
import { isVaguer, shareOrgan } from "../../oncology/registry-organs.js";
import { oncePer } from "../../text/remember.js";
import type { Sentence } from "../../text/sentences.js";
import { has, isMark } from "../../text/tokens.js";
import type { Letter, Sighting } from "../letter.js";
import { hasDiagnosisList } from "./diagnosis-list.js";
import type { Group } from "./groups.js";
import { sightingsIn, tokensBefore, until } from "./neighbours.js";
import { lacksSite } from "./settle-codes.js";
import { sideOf } from "./sides.js";

const MAX_QUESTIONS = 6;

/** Whether a suspected tumor or a worrying mass is neither confirmed nor excluded. */
export function leavesSuspicion(letter: Letter, groups: Group[], hasCancer: boolean): boolean {
  const { sightings, sentences } = letter;
  const isPending = sentences.some(({ tokens }) => tokens.some((token) => has(token, "pending")));
  const lastExclusion = new Map<string, number>();
  for (const sighting of sightings) {
    if (sighting.status !== "excluded" || sighting.kind === "metastasis") continue;
    lastExclusion.set(lacksSite(sighting) ? "any" : sighting.coding.icd10, sighting.start);
  }
  const dismissal = sentences.findLast((sentence) => dismissesSuspicion(sentence, letter));
  if (dismissal) lastExclusion.set("any", Math.max(dismissal.start, lastExclusion.get("any") ?? -1));
  const lastRequest = new Map(
    sightings
      .filter((sighting) => sighting.status === "suspected" && isAskedFor(sighting, letter))
      .map(({ coding, start }) => [coding.icd10, start]),
  );
  const isRuledOut = ({ coding, start }: Sighting): boolean =>
    !isPending && Math.max(lastExclusion.get(coding.icd10) ?? -1, lastExclusion.get("any") ?? -1) > start;
  const isConfirmed = (sighting: Sighting): boolean => groups.some((group) => answers(group, sighting));
  return sightings.some((sighting) => {
    const { status, kind, coding } = sighting;
    const isOpen =
      status === "suspected" || (status === "affirmed" && kind === "mass" && isWorrying(sighting, isPending));
    if (!isOpen || isBenign(coding.icd10) || isRuledOut(sighting)) return false;
    if (hasCancer && (kind === "metastasis" || kind === "mass" || kind === "bare" || lacksSite(sighting))) return false;
    if (isConfirmed(sighting)) return false;
    if (isPending || sighting.sentence.section?.kind === "diagnosis") return true;
    const isSettledRival = (rival: Sighting): boolean => !lacksSite(rival) && isConfirmed(rival);
    return (lastRequest.get(coding.icd10) ?? -1) < sighting.start && !rivalsOf(sighting, letter).some(isSettledRival);
  });
}

/** `Dieser Verdacht hat sich nicht bestätigt`, directly after a sentence that suspects a tumor. */
function dismissesSuspicion(sentence: Sentence, letter: Letter): boolean {
  const { tokens } = sentence;
  if (!/^Dies/.test(tokens[0]?.text ?? "") && !(has(tokens[0], "definite") && has(tokens[1], "suspicion")))
    return false;
  const clause = until(tokens, (token) => token.kind === "mention" || isMark(token, ","));
  const isDenied = clause.some((token) => has(token, "not"));
  const isOpen = clause.some(({ text }) => /^(?:noch|bisher|bislang|muss|soll|sollte)$/.test(text));
  const before = sightingsIn(letter, letter.contexts.get(sentence)?.previous?.tokens ?? []);
  return (
    !isOpen &&
    clause.some((token) => has(token, isDenied ? "shown" : "ruled-out")) &&
    before.some(({ status }) => status === "suspected")
  );
}

const isRequest = oncePer(({ tokens }: Sentence) =>
  tokens.some((token, at) => has(token, "request") && isMark(tokens[at + 1], ":")),
);

/** `Fragestellung: Abszess? Lymphom?` asks the examiner. Only the answer can leave a suspicion. */
function isAskedFor({ sentence }: Sighting, letter: Letter): boolean {
  const { contexts, sentences } = letter;
  let first = sentence;
  for (let passed = 0; passed < MAX_QUESTIONS && !first.line; passed++) {
    const previous = contexts.get(first)?.previous;
    if (!previous || !isMark(previous.tokens.at(-1), "?")) break;
    first = previous;
  }
  return (
    isRequest(first) &&
    (isMark(sentence.tokens.at(-1), "?") || hasDiagnosisList(letter)) &&
    sentence !== sentences.at(-1)
  );
}

/** In `V.a. Lymphom, DD Gliom` both name one finding, so that either settles the other. */
function rivalsOf(sighting: Sighting, letter: Letter): Sighting[] {
  const before = tokensBefore(sighting);
  const cue = before.findLastIndex((token) => has(token, "differential"));
  return sightingsIn(letter, before.slice(0, Math.max(0, cue))).filter(({ status }) => status === "suspected");
}

function isWorrying({ sentence, at }: Sighting, isPending: boolean): boolean {
  const near = sentence.tokens.slice(Math.max(0, at - 6), at + 10);
  const isDenied = until(
    tokensBefore({ sentence, at }, 8).reverse(),
    (token) => token.kind === "mark" || has(token, "turn", "link"),
  ).some((token) => has(token, "negation"));
  return !isDenied && (isPending || near.some((token) => has(token, "worrying")));
}

const lastNamed = oncePer(({ members }: Group) =>
  members.reduce((last, { sighting }) => Math.max(last, sighting.start), -1),
);

/** A tumor of the same organ and side settles a suspicion, though it may have turned out benign. */
function answers(group: Group, suspicion: Sighting): boolean {
  const { coding, side } = group;
  if (!shareOrgan(suspicion.coding, coding) && !isVaguer(suspicion.coding, coding)) return false;
  if (isBenign(coding.icd10) && lastNamed(group) <= suspicion.start) return false;
  const suspectedSide = sideOf(suspicion);
  return !side || !suspectedSide || side.value === suspectedSide.value || side.value === "B";
}
