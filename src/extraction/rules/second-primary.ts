import { overlap, type Span } from "../../text/spans.js";
import { has, isLowerCase, isMark, isSmallWord, type Token } from "../../text/tokens.js";
import { findWordings } from "../../text/wordings.js";
import { type AssertedMention, isAffirmed, type Letter, positioned, type TokenPosition } from "../letter.js";
import { isNamedTumor } from "./entries.js";
import { isNamedAsPast } from "./loose-mentions.js";
import { mentionsIn, tokensAfter, tokensBefore, until } from "./neighbours.js";

type Cue = Span & TokenPosition;

const LIST = "cues/second-primary";

/** The mentions that the letter calls a second, new primary tumor, each with the words that do so. */
export function secondPrimaries(letter: Letter): Map<AssertedMention, Span> {
  const cues = (role: string): Cue[] => positioned(letter.sentences, findWordings(LIST, role, letter.reading.text));
  const named = [
    ...cues("adjective").map((cue) => [describedBy(letter, cue), cue] as const),
    ...cues("noun").map((cue) => [namedBy(letter, cue), cue] as const),
  ];
  return new Map(named.flatMap(([mention, { start, end }]) => (mention ? [[mention, { start, end }]] : [])));
}

/** The word turns from the past to the present. */
export function isNow({ text }: Token): boolean {
  return findWordings(LIST, "now", text).length > 0;
}

/** `metachrones invasives Mammakarzinom`, but not `metachron metastasiertes`. */
function describedBy(letter: Letter, cue: Cue): AssertedMention | undefined {
  const after = tokensAfter(cue, 8);
  const between = until(after, ({ kind }) => kind === "mention");
  const [mention] = mentionsIn(letter, after);
  if (!mention || !isNamedTumor(mention)) return undefined;
  const isOther = (token: Token): boolean =>
    has(token, "course") || findWordings(LIST, "other-noun", token.text).length > 0;
  const isAttribute = (token: Token): boolean =>
    token.start >= mention.start || isMark(token, ",") || (isLowerCase(token) && !isSmallWord(token));
  return between.every(isAttribute) && !after.slice(0, between.length + 1).some(isOther) ? mention : undefined;
}

function namedBy(letter: Letter, cue: Cue): AssertedMention | undefined {
  const [before, after] = [tokensBefore(cue), tokensAfter(cue)];
  const own = mentionsIn(letter, cue.sentence.tokens.slice(cue.at, cue.at + 3)).find((one) => overlap(one, cue));
  if (own ? own.status !== "affirmed" : !isAffirmed(cue)) return undefined;
  if (isNamedTumor(own)) return own;
  const rest = after.filter(({ start }) => start >= Math.max(cue.end, own?.end ?? 0));
  const tumorIn = (tokens: Token[]): AssertedMention | undefined => mentionsIn(letter, tokens).find(isNamedTumor);
  // `Zweittumor: Melanom`, `als Zweittumor ein Melanom`.
  const labelled = tumorIn(until(rest, (token) => isMark(token, ",;)") || has(token, "preposition", "link", "and")));
  if (labelled) return labelled;
  // `Melanom als Zweittumor`, `Melanom (Zweittumor)`.
  const clause = before.slice(before.findLastIndex((token) => isMark(token, ";")) + 1);
  const isApposed = clause.slice(-4).some((token) => isMark(token, "(=") || /^(?:als|sinne)$/i.test(token.text));
  const isLast = isMark(clause.at(-1), ",") && (rest.length === 0 || isMark(rest[0], ",)"));
  if (tumorIn(clause)) return isApposed || isLast ? tumorIn(clause.toReversed()) : own;
  // `Es handelt sich um ein Zweitkarzinom.` With a date of its own, or after a past tumor, it is another one.
  const topic = letter.contexts.get(cue.sentence)?.topic;
  const isNew = [...before, ...after].some((token) => token.kind === "date" || isNow(token));
  return topic && !isNew && !isNamedAsPast(topic) ? topic : own;
}
