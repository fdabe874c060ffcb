// What the rules make of a letter: each disease once, with the place that speaks best for it.

import { greatest, group } from "d3-array";
import type { ComorbidityReason } from "../../fields/comorbidity.js";
import { type Assertion, assert } from "../../text/assertion.js";
import { flatMap } from "../../text/flat-map.js";
import { isLegible, type Reading } from "../../text/reading.js";
import { findSentences, type Sentence } from "../../text/sentences.js";
import { overlapsAny, type Span } from "../../text/spans.js";
import { split } from "../../text/split.js";
import { withoutUnticked } from "../../text/ticks.js";
import { has, isAdjective, isLowerCase, isMark, isSmallWord, type Token, tokenize } from "../../text/tokens.js";
import { labelsOf, letterDates } from "../letter.js";
import type { Coded, DiagnosisCatalog } from "./catalog.js";
import { listedSentences } from "./lists.js";
import { type Name, namesIn } from "./names.js";
import { isWord } from "./vocabulary.js";

export interface Candidate extends Span {
  coded: Coded;
  sentence: Sentence;
  reasons: ComorbidityReason[];
  /** False where the rules leave it out, unless a model speaks for it. */
  stands: boolean;
}

interface Mention extends Span {
  name: Name;
  coded: Coded;
  sentence: Sentence;
  assertion: Assertion["assertion"];
  isListed: boolean;
}

const AFFIRMED: Mention["assertion"][] = ["affirmation", "history", "unclear"];

/** `tumors` are the words that name the letter's tumors. */
export function findCandidates(reading: Reading, catalog: DiagnosisCatalog, tumors: Span[]): Candidate[] {
  const isTumor = overlapsAny(tumors);
  const mentions = findMentions(reading, catalog).filter(
    (one) => !isTumor(one.name.source === "lexicon" ? (one.sentence.tokens[one.name.head] as Token) : one),
  );
  const affirmed = mentions.filter(({ assertion }) => AFFIRMED.includes(assertion));
  const denied = mentions.filter(({ assertion }) => assertion === "negation" || assertion === "suspicion");
  const counting = affirmed.filter((one) => one.isListed || one.assertion === "history" || !one.name.isWeak);
  // "Der Diabetes" in the letter's prose is the "Diabetes mellitus Typ 2" of its list, and no second disease.
  const kinds = group([...counting, ...denied.filter((one) => one.isListed)], ({ name }) => name.kindOf);
  const isRepeat = ({ name: { general }, isListed, coded }: Mention): boolean =>
    (general &&
      kinds.get(general)?.some((kind) => !isListed || kind.coded.icd10.startsWith(coded.icd10.slice(0, 2)))) ??
    false;
  const distinct = counting.filter((one) => !isRepeat(one));
  const byCategory = group(distinct, ({ coded }) => coded.icd10);
  const deniedByCategory = group(denied, ({ coded }) => coded.icd10);
  return [...byCategory]
    .flatMap(([category, own]) => {
      const against = deniedByCategory.get(category) ?? [];
      // The list has the last word: prose goes on naming what it only suspects.
      if (against.some((one) => one.isListed) && !own.some((one) => one.isListed)) return [];
      const candidates = own.map((mention) => toCandidate(mention, reading, against.length > 0));
      const lead = best(candidates);
      // A category has several entries only for diseases that are each listed, such as a KHK and an old infarction.
      const listed = candidates.filter((one, at) => one.stands && own[at]?.isListed && isSpecific(one));
      const each = [...group(listed, ({ coded }) => coded.icd10Full?.slice(0, 5)).values()].map(best);
      return lead.coded.icd10Full && !isSpecific(lead) && each.length > 0 ? each : [...new Set([lead, ...each])];
    })
    .sort((a, b) => a.start - b.start);
}

const isSpecific = ({ coded }: Candidate): boolean => coded.icd10Full !== null && coded.icd10Full[4] !== "9";

function best(candidates: Candidate[]): Candidate {
  const merit = (one: Candidate): number => 10 * Number(one.stands) - 2 * one.reasons.length + Number(isSpecific(one));
  return greatest(candidates, merit) as Candidate;
}

function toCandidate(mention: Mention, reading: Reading, isDenied: boolean): Candidate {
  const { start, end, name, coded, sentence, assertion, isListed } = mention;
  const doubts: [ComorbidityReason, boolean | undefined][] = [
    ["comorbidity-in-passing", !isListed && (assertion !== "history" || name.isWeak)],
    ["comorbidity-doubtful", assertion === "unclear" || (isDenied && !isListed) || !isLegible(reading, mention)],
    ["comorbidity-past", name.isPast],
    ["comorbidity-code-uncertain", name.isUncertain],
  ];
  return {
    ...{ start, end, coded, sentence },
    reasons: doubts.flatMap(([reason, holds]) => (holds ? reason : [])),
    stands: name.source !== "unread" && (isListed || assertion !== "unclear"),
  };
}

function findMentions(reading: Reading, catalog: DiagnosisCatalog): Mention[] {
  const text = withoutUnticked(reading.text);
  // In `E11.90`, a date's pattern could take the digits.
  const dates = letterDates({ ...reading, text }).events.filter(({ start }) => !/[A-Z]/.test(text.charAt(start - 1)));
  const tokens = tokenize(
    text,
    dates.map(({ start, end }) => ({ kind: "date", start, end })),
  );
  const sentences = findSentences(
    text,
    flatMap(tokens, (token) => inWords(token, text)),
    reading.sections,
  );
  const [listed, labels] = [listedSentences(sentences), labelsOf(sentences)];
  return sentences.flatMap((sentence) => {
    const isListed = listed.has(sentence);
    const names = namesIn(sentence, catalog, isListed);
    // The cues' patterns know a finding by this kind of token.
    for (const { head } of names) (sentence.tokens[head] as Token).kind = "mention";
    return names.flatMap((name): Mention[] => {
      const coded = catalog.resolve(name.code ?? "");
      const span = wordingOf(sentence.tokens, name);
      if (!coded) return [];
      const assertion = assertionOf({ ...span, sentence, at: name.head }, text, labels.get(sentence));
      const mention = { ...span, name, coded, sentence, isListed, assertion };
      if (!AFFIRMED.includes(assertion) || assertion === "history") return [mention];
      if (isDeniedLater(sentence.tokens, name)) return [{ ...mention, assertion: "negation" }];
      return [!isListed && isForeseen(sentence, name) ? { ...mention, assertion: "hypothesis" } : mention];
    });
  });
}

/** The cues make one token of some diseases, such as `M. Parkinson`, while the lexicon reads word by word. */
function inWords(token: Token, text: string): Token[] {
  if (!has(token, "disease")) return [token];
  const words = split(text.slice(token.start, token.end)).filter(({ kind }) => kind !== "mark");
  if (words.length < 2) return [token];
  return words.map((word) => ({ ...token, ...word, start: token.start + word.start, end: token.start + word.end }));
}

/** In a row of diagnoses, the `ohne` of one does not reach past the comma to the next. */
function assertionOf(finding: Parameters<typeof assert>[0], text: string, label?: Token[]): Mention["assertion"] {
  const { assertion, scope } = assert(finding, [], label);
  return assertion === "unclear" && /^ohne\s.*,/s.test(text.slice(scope.start, scope.end)) ? "affirmation" : assertion;
}

/** In tokens. */
const [MOST_ATTRIBUTES, REACH] = [3, 14];

/** With the attributes before it and the type or stage after it, on which its code may rest. */
function wordingOf(tokens: Token[], name: Name): Span {
  const quoted = name.quoted ?? name;
  let { first, last } = quoted;
  const isAttribute = (token: Token | undefined): boolean =>
    token?.kind === "word" && token.roles.size === 0 && /[^e]e[mnrs]?$/.test(token.text);
  const opens = (at: number): boolean =>
    isLowerCase(tokens[at]) || ((at === 0 || isMark(tokens[at - 1], ",:(")) && isAdjective(tokens[at] as Token));
  while (first > quoted.first - MOST_ATTRIBUTES && first > 0) {
    if (
      !tokens[first]?.glued &&
      !/^M(?:orbus)?$/.test(tokens[first - 1]?.text ?? "") &&
      !(isAttribute(tokens[first - 1]) && opens(first - 1))
    )
      break;
    first--;
  }
  const isDetail = (token: Token | undefined): boolean =>
    token !== undefined &&
    !isSmallWord(token) &&
    (token.glued ||
      /^(?:Typ|Stadium|Grad|NYHA|GOLD|mellitus|[IV]{1,3}[ab]?)$/.test(token.text) ||
      (token.kind === "number" && (last > quoted.last || token.start === tokens[last]?.end)));
  while (
    last < quoted.last + MOST_ATTRIBUTES &&
    isDetail(tokens[last + 1]) &&
    !has(tokens[last + 1], "suspicion-after")
  )
    last++;
  // A word that was cut short is quoted with the compound that completes it.
  const { start = 0, end = 0, text = "" } = tokens[last] ?? {};
  if (text.length > end - start) last += 2;
  return { start: tokens[first]?.start ?? 0, end: tokens[last]?.end ?? 0 };
}

/** A side effect that the patient is told of, or a complication that is guarded against, is no diagnosis. */
function isForeseen({ tokens, prose }: Sentence, { first, last }: Name): boolean {
  const foresees = ({ text }: Token): boolean => isWord(text.split(/\s/)[0] ?? "", "foreseen");
  const before = tokens.slice(Math.max(0, first - REACH), first);
  const clause = before.slice(before.findLastIndex((token) => has(token, "link", "turn", "known")) + 1);
  const opener = before.at(-clause.length - 1)?.text.toLowerCase();
  if (opener === "bei" && !prose && isWord(clause[0]?.text ?? "", "condition")) return true;
  const isTopic = clause.some(({ text }) => /^(?:über|ueber)$/i.test(text));
  return clause.some(foresees) || (isTopic && tokens.slice(last + 1, last + REACH).some(foresees));
}

/** A test's result closes its clause or its enumeration: `Hepatitis B, C und HIV negativ`. Tumors are seldom denied so. */
function isDeniedLater(tokens: Token[], { first, last }: Name): boolean {
  const before = tokens.slice(Math.max(0, first - MOST_ATTRIBUTES), first);
  if (
    has(
      before.findLast((token) => token.kind === "mark" || isSmallWord(token)),
      "link",
      "definite",
    )
  )
    return false;
  const after = tokens.slice(last + 1, last + REACH);
  let isApart = false;
  for (const [at, token] of after.entries()) {
    if (isMark(token, ",") || has(token, "and")) isApart = token.kind === "mark";
    if (isMark(token, ";(") || has(token, "link", "turn", "not")) return false;
    // "Allergien keine bekannt", "eine Nachblutung trat nicht auf", "eine Anämie bestand zu keiner Zeit"
    const next = after[at + 1];
    if (has(token, "negation"))
      return !isApart && (next?.kind !== "word" || has(next, "shown") || /^Zeit/.test(next.text));
    if (isWord(token.text, "denied")) return !isApart;
  }
  return false;
}
