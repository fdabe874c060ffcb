// What the rules make of a letter: each disease once, with the place that speaks best for it.

import { greatest, group } from "d3-array";
import type { ComorbidityReason } from "../../fields/comorbidity.js";
import type { Assertion } from "../../text/assertion.js";
import { flatMap } from "../../text/flat-map.js";
import { isLegible, type Reading } from "../../text/reading.js";
import type { Sentence } from "../../text/sentences.js";
import { overlapsAny, type Span } from "../../text/spans.js";
import type { Token } from "../../text/tokens.js";
import { labelsOf } from "../letter.js";
import type { Coded, DiagnosisCatalog } from "./catalog.js";
import { AFFIRMED, assertionOf, wordingOf } from "./context.js";
import { findingSentences, listedSentences } from "./lists.js";
import type { Name } from "./name.js";
import { namesIn } from "./names.js";
import { piecesOf, sentencesOf } from "./sentences.js";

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
  isFinding: boolean;
}

/** `tumors` are the words that name the letter's tumors. */
export function findCandidates(reading: Reading, catalog: DiagnosisCatalog, tumors: Span[]): Candidate[] {
  const isTumor = overlapsAny(tumors);
  const mentions = findMentions(reading, catalog).filter(
    (one) => !isTumor(one.name.source === "lexicon" ? (one.sentence.tokens[one.name.head] as Token) : one),
  );
  const affirmed = mentions.filter(({ assertion }) => AFFIRMED.includes(assertion));
  const denied = mentions.filter(({ assertion }) => assertion === "negation" || assertion === "suspicion");
  const hasList = reading.sections.some(({ kind }) => kind === "diagnosis");
  // As in the coding guidelines, neither a healed disease counts, nor a finding that the doctor has not listed.
  const counting = affirmed.filter(
    ({ name, assertion, isListed, isFinding }) =>
      !name.isPast && (isListed || assertion === "history" || !(name.isWeak || (isFinding && hasList))),
  );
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
    ["comorbidity-past", name.wasTreated],
    ["comorbidity-code-uncertain", name.isUncertain],
  ];
  return {
    ...{ start, end, coded, sentence },
    reasons: doubts.flatMap(([reason, holds]) => (holds ? reason : [])),
    stands: name.source !== "unread" && (isListed || assertion !== "unclear"),
  };
}

function findMentions(reading: Reading, catalog: DiagnosisCatalog): Mention[] {
  const sentences = sentencesOf(reading);
  const [listed, findings, labels] = [listedSentences(sentences), findingSentences(sentences), labelsOf(sentences)];
  const mentionsIn = (sentence: Sentence, whole: Sentence): Mention[] => {
    const isListed = listed.has(whole);
    const names = namesIn(sentence, catalog, isListed);
    // The cues' patterns know a finding by this kind of token.
    for (const { head } of names) (sentence.tokens[head] as Token).kind = "mention";
    return names.flatMap((name): Mention[] => {
      const coded = catalog.resolve(name.code ?? "");
      const span = wordingOf(sentence.tokens, name);
      if (!coded) return [];
      const assertion = assertionOf({ ...span, sentence, at: name.head }, name, { isListed, label: labels.get(whole) });
      return [{ ...span, name, coded, sentence, isListed, isFinding: findings.has(whole), assertion }];
    });
  };
  return flatMap(sentences, (whole) => flatMap(piecesOf(whole), (piece) => mentionsIn(piece, whole)));
}
