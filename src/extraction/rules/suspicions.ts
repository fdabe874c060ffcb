import { isBenign } from "../../oncology/registry.js";
import { isVaguer, shareOrgan } from "../../oncology/registry-organs.js";
import { oncePer } from "../../text/remember.js";
import type { Sentence } from "../../text/sentences.js";
import { has, isMark } from "../../text/tokens.js";
import type { AssertedMention, Letter } from "../letter.js";
import { hasDiagnosisList } from "./diagnosis-list.js";
import type { Group } from "./groups.js";
import { mentionsIn, tokensAfter, tokensBefore, until } from "./neighbours.js";
import { lacksSite } from "./settle-codes.js";
import { sideOf } from "./sides.js";

const MAX_QUESTIONS = 6;

/** A suspected tumor or a worrying mass that is neither confirmed nor excluded. */
export function openSuspicion(letter: Letter, groups: Group[], hasCancer: boolean): AssertedMention | undefined {
  const { mentions, sentences } = letter;
  const isPending = sentences.some(({ tokens }) => tokens.some((token) => has(token, "pending")));
  const lastExclusion = new Map<string, number>();
  for (const mention of mentions) {
    if (mention.status !== "excluded" || mention.kind === "metastasis") continue;
    lastExclusion.set(lacksSite(mention) ? "any" : mention.coding.icd10, mention.start);
  }
  const dismissal = sentences.findLast((sentence) => dismissesSuspicion(sentence, letter));
  if (dismissal) lastExclusion.set("any", Math.max(dismissal.start, lastExclusion.get("any") ?? -1));
  const lastRequest = new Map(
    mentions
      .filter((mention) => mention.status === "suspected" && isAskedFor(mention, letter))
      .map(({ coding, start }) => [coding.icd10, start]),
  );
  const isRuledOut = ({ coding, start }: AssertedMention): boolean =>
    !isPending && Math.max(lastExclusion.get(coding.icd10) ?? -1, lastExclusion.get("any") ?? -1) > start;
  const isConfirmed = (mention: AssertedMention): boolean => groups.some((group) => answers(group, mention));
  return mentions.find((mention) => {
    const { status, kind, coding } = mention;
    const isOpen =
      status === "suspected" || (status === "affirmed" && kind === "mass" && isWorrying(mention, isPending));
    if (!isOpen || (isBenign(coding.icd10) && !isDated(mention)) || isRuledOut(mention)) return false;
    if (hasCancer && (kind === "metastasis" || kind === "mass" || kind === "bare" || lacksSite(mention))) return false;
    if (isConfirmed(mention)) return false;
    if (isPending || mention.sentence.section?.kind === "diagnosis") return true;
    const isSettledRival = (rival: AssertedMention): boolean => !lacksSite(rival) && isConfirmed(rival);
    return (lastRequest.get(coding.icd10) ?? -1) < mention.start && !rivalsOf(mention, letter).some(isSettledRival);
  });
}

/** `V.a. Meningeom, ED 2020`: with a first diagnosis, even a benign suspicion may be meant as a diagnosis. */
function isDated(mention: AssertedMention): boolean {
  const after = until(tokensAfter(mention, 6), (token) => token.kind === "mention");
  return after.some((token) => has(token, "first-diagnosis"));
}

/** `Dieser Verdacht hat sich nicht bestätigt`, directly after a sentence that suspects a tumor. */
function dismissesSuspicion(sentence: Sentence, letter: Letter): boolean {
  const { tokens } = sentence;
  if (!/^Dies/.test(tokens[0]?.text ?? "") && !(has(tokens[0], "definite") && has(tokens[1], "suspicion")))
    return false;
  const clause = until(tokens, (token) => token.kind === "mention" || isMark(token, ","));
  const isDenied = clause.some((token) => has(token, "not"));
  const isOpen = clause.some(({ text }) => /^(?:noch|bisher|bislang|muss|soll|sollte)$/.test(text));
  const before = mentionsIn(letter, letter.contexts.get(sentence)?.previous?.tokens ?? []);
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
function isAskedFor({ sentence }: AssertedMention, letter: Letter): boolean {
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
function rivalsOf(mention: AssertedMention, letter: Letter): AssertedMention[] {
  const before = tokensBefore(mention);
  const cue = before.findLastIndex((token) => has(token, "differential"));
  return mentionsIn(letter, before.slice(0, Math.max(0, cue))).filter(({ status }) => status === "suspected");
}

function isWorrying({ sentence, at }: AssertedMention, isPending: boolean): boolean {
  const near = sentence.tokens.slice(Math.max(0, at - 6), at + 10);
  const isDenied = until(
    tokensBefore({ sentence, at }, 8).reverse(),
    (token) => token.kind === "mark" || has(token, "turn", "link"),
  ).some((token) => has(token, "negation"));
  return !isDenied && (isPending || near.some((token) => has(token, "worrying")));
}

const lastNamed = oncePer(({ members }: Group) =>
  members.reduce((last, { mention }) => Math.max(last, mention.start), -1),
);

/** A tumor of the same organ and side settles a suspicion, though it may have turned out benign. */
function answers(group: Group, suspicion: AssertedMention): boolean {
  const { coding, side } = group;
  if (!shareOrgan(suspicion.coding, coding) && !isVaguer(suspicion.coding, coding)) return false;
  if (isBenign(coding.icd10) && lastNamed(group) <= suspicion.start) return false;
  const suspectedSide = sideOf(suspicion);
  return !side || !suspectedSide || side.value === suspectedSide.value || side.value === "B";
}
