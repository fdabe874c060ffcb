import type { Candidate } from "../reading/candidates.js";
import { isSite } from "../reading/heads.js";
import { speaksOfSpread } from "../reading/phrase.js";
import { has, type Word } from "../reading/words.js";
import type { Surroundings } from "./surroundings.js";

/** In words; it keeps the time linear on a letter without line breaks. */
const REACH = 40;
const NEIGHBOURS = 4;

/** What the candidate's own line says about it: the line as far as the neighbouring diagnoses. */
export function ownLine(candidates: Candidate[], position: number, words: Word[], text: string): Surroundings {
  const { phrase } = candidates[position] as Candidate;
  const earlier = candidates.slice(Math.max(0, position - NEIGHBOURS), position).reverse();
  const later = candidates
    .slice(position + 1, position + 1 + NEIGHBOURS)
    .filter((next) => next.phrase.first > phrase.last);

  let start = phrase.first;
  while (start > Math.max(0, phrase.first - REACH) && !endsEntry(words, start, text)) start--;
  let end = phrase.last + 1;
  while (end < Math.min(words.length, phrase.last + REACH) && !words[end]?.startsLine) end++;
  end = Math.min(
    end,
    later.find((next) => isOtherDiagnosis(next) && next.head.senses.entity.kind !== "mass")?.phrase.first ?? end,
  );

  const previous = earlier.find(
    (other) => other.phrase.last >= start && other.phrase.last < phrase.first && isOtherDiagnosis(other),
  );
  const before = words.slice(previous ? previous.phrase.last + 1 : start, phrase.first);
  const from = words[previous ? phrase.first : start] as Word;
  // The lump before `Metastase eines Adenokarzinoms` is the metastasis.
  const isSecondary = previous?.head.senses.entity.kind === "mass" && speaksOfSpread(words[phrase.first - 2]);
  // A site in another sentence is the linker's to weigh.
  const after = words.slice(phrase.last + 1, end);
  const opens = (word: Word): boolean =>
    word.gap === "stop" &&
    /(?:[\p{L})]|\d\d)[.!?] +\p{Lu}$/u.test(text.slice(Math.max(0, word.start - 5), word.start + 1));
  const [next, own] = [after.findIndex(opens), [...before, words[phrase.first] as Word].findLastIndex(opens)];
  return {
    words: [...after.slice(0, next < 0 ? undefined : next), ...before.slice(Math.max(0, own))],
    tail: words.slice(phrase.last + 1, Math.min(end, later.find(isNamed)?.phrase.first ?? end)),
    text: text.slice(from.start, (words[Math.max(end - 1, phrase.last)] as Word).end),
    earlierSite: previous && own < 0 && !isSecondary && lendsSite(previous, before) ? previous.phrase.sites : [],
  };
}

/** A semicolon before a diagnosis sets it off from the last one. */
function endsEntry(words: Word[], index: number, text: string): boolean {
  const word = words[index] as Word;
  return word.startsLine || text.slice(Math.max(0, word.start - 2), word.start).includes(";");
}

function isNamed({ head }: Candidate): boolean {
  return head.senses.entity.kind === "entity" && head.senses.entity.tissue !== "fixed";
}

function isOtherDiagnosis({ head, phrase }: Candidate): boolean {
  const { kind, site } = head.senses.entity;
  return kind !== "metastasis" && kind !== "bare" && (phrase.sites.some(isSite) || /\d$/.test(site));
}

/** `Bronchialkarzinom (Adenokarzinom)` is one tumor; `Mammakarzinom und Adenokarzinom` are two. */
function lendsSite({ head }: Candidate, between: Word[]): boolean {
  const { behaviour, tissue } = head.senses.entity;
  const separate = between.some((word) => has(word, "and") || /^Z(ustand|n)?$/.test(word.raw));
  return behaviour !== "benign" && tissue !== "fixed" && !separate;
}
