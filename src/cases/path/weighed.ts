// What a letter weighs against a suspected tumor: `V.a. Rektumkarzinom, DD Lymphom oder Kolitis`.
import type { Letter } from "../../extraction/letter.js";
import type { Sentence } from "../../text/sentences.js";
import { overlap, type Span } from "../../text/spans.js";
import { has, isAdjective, isLowerCase, isMark, isNoun, isSmallWord, type Token } from "../../text/tokens.js";

/** A disease of any kind that is only considered. */
export interface Weighed extends Span {
  /** It follows `DD` or `oder`, and so is not the first thought. */
  isAlternative: boolean;
}

/** In sentences or list items, on either side of the suspicion. */
const REACH = 10;

/** In the sentence of `suspected`, and in the sentences and list items around it that go on weighing. */
export function weighedWith({ sentences, mentions }: Letter, suspected: Span): Weighed[] {
  const at = sentences.findIndex((sentence) => overlap(sentence, suspected));
  if (at < 0) return [];
  const continues = (index: number): boolean => isItem(sentences, index) || opensWithCue(sentences[index]);
  let [first, last] = [at, at];
  while (first > Math.max(0, at - REACH) && continues(first)) first--;
  while (last < at + REACH && continues(last + 1)) last++;
  return sentences
    .slice(first, last + 1)
    .flatMap(({ tokens }, index) => phrasesIn(tokens, isItem(sentences, first + index)))
    .map((phrase) => {
      const { start, end } = mentions.find((mention) => overlap(mention, phrase)) ?? phrase;
      return { ...phrase, start, end };
    });
}

/** In `Luftnot, DD Asthma`, the cue is about something else than the sentence before. */
function opensWithCue(sentence: Sentence | undefined): boolean {
  const first = sentence?.tokens.find(
    (token) => has(token, "differential") || token.kind === "mention" || isNoun(token),
  );
  return has(first, "differential");
}

/** Whether it is a line of a list under `Differenzialdiagnosen:`. */
function isItem(sentences: Sentence[], index: number): boolean {
  const line = sentences[index]?.line;
  if (!line) return false;
  let top = index;
  while (top > index - REACH && line.marker !== null && sentences[top - 1]?.line?.marker === line.marker) top--;
  const label = sentences[top - 1]?.tokens.filter((token) => !isMark(token, ":")) ?? [];
  return has(label.at(-1), "differential") && label.length <= 2;
}

/** The noun phrases that a cue governs. After `DD` a comma goes on with the list; after `V.a.` only `oder` does. */
function phrasesIn(tokens: Token[], isListed: boolean): Weighed[] {
  const phrases: Weighed[] = [];
  let cue: "suspicion" | "differential" | null = isListed ? "differential" : null;
  let isAlternative = isListed;
  /** The next noun is a disease. */
  let isOpen = isListed;
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    if (has(token, "differential")) [cue, isAlternative, isOpen] = ["differential", true, true];
    else if (has(token, "suspicion") && token.kind !== "mention") {
      if (cue !== "differential") [cue, isAlternative] = ["suspicion", false];
      // `kommt in Betracht` closes its list.
      isOpen ||= cue === "suspicion" || !has(token, "suspicion-after");
    } else if (!cue) continue;
    else if (has(token, "or") || isMark(token, "/")) [isAlternative, isOpen] = [true, true];
    else if (has(token, "and") || isMark(token, ",")) isOpen = cue === "differential";
    else if (has(token, "negation", "not", "link") || isMark(token, ")") || (!isOpen && has(token, "turn", "verb")))
      [cue, isOpen] = [null, false];
    else if (isOpen && isHead(tokens, at)) {
      const start = tokens[firstOfPhrase(tokens, at)]?.start ?? token.start;
      while (tokens[at + 1]?.glued || (isMark(tokens[at + 1], "-") && tokens[at + 2]?.glued)) at++;
      if (has(tokens[at], "examination", "biopsy", "therapy", "tumor-therapy")) cue = null;
      else phrases.push({ start, end: tokens[at]?.end ?? token.end, isAlternative });
      isOpen = false;
    }
  }
  return phrases;
}

const isCapitalised = (token: Token | undefined): boolean => token?.kind === "word" && /^\p{Lu}/u.test(token.text);

/** The last of a row of words with capitals, as in `Morbus Crohn`. A side or an adjective is none. */
function isHead(tokens: Token[], at: number): boolean {
  const [token, next] = [tokens[at] as Token, tokens[at + 1]];
  if (token.kind === "mention") return true;
  const goesOn = next?.kind === "mention" || (isCapitalised(next) && next?.roles.size === 0);
  return isCapitalised(token) && token.text.length > 1 && !isSmallWord(token) && !has(token, "verb") && !goesOn;
}

function firstOfPhrase(tokens: Token[], head: number): number {
  const belongs = (token: Token | undefined): boolean =>
    token?.kind === "word" &&
    !isSmallWord(token) &&
    !has(token, "suspicion", "verb") &&
    (!isLowerCase(token) || isAdjective(token));
  let first = head;
  while (belongs(tokens[first - 1])) first--;
  return first;
}
