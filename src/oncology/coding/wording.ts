import type { Lexicon } from "../lexicon.js";
import type { Coding, Mention } from "../mention.js";
import { type Candidate, findCandidates } from "../reading/candidates.js";
import { isSite } from "../reading/heads.js";
import { has, readWords, spelling, type Word } from "../reading/words.js";
import { codePhrase, type Reading } from "./code-phrase.js";
import { ownLine } from "./own-line.js";
import { placesIn, type Surroundings } from "./surroundings.js";

export interface WordingReading {
  kind: Mention["kind"] | null;
  coding: Coding | null;
  /** The words that the lexicon does not wholly know, folded. */
  unknown: string[];
  /** It holds a word that the lexicon lists as no tumor, such as `Hämatom` or `Raumforderung`. */
  harmless: boolean;
}

const TELLING: Mention["kind"][] = ["entity", "tumor", "metastasis", "bare"];
const UNCONFIRMED = /\bV\. ?a\b|verdacht|verdächtig|suspekt|\bDD\b|fraglich|ausschlu|\bkein|\bohne\b|\?/i;

/** Reads a text that is known to be one diagnosis, with the rest of its entry. */
export function readWording(wording: string, context: string, lexicon: Lexicon): WordingReading {
  // Read together, so that the context can settle an abbreviation.
  const text = `${wording}\n\n${context}`;
  const words = readWords(text, lexicon, wording.length);
  const all = findCandidates(words, text, lexicon);
  const inWording = ({ index }: Candidate): boolean => (words[index] as Word).start < wording.length;
  const [own, others] = [all.filter(inWording), all.filter((candidate) => !inWording(candidate))];
  const rest = words.filter(({ start }) => start > wording.length);
  const histology = UNCONFIRMED.test(context) ? undefined : others.find(isHistology);

  const readings = own.map(({ head, phrase }, position): Reading => {
    const line = ownLine(all, position, words, text);
    const around: Surroundings = {
      words: [...line.words, ...rest],
      tail: [...(own.length === 1 ? line.words : line.tail), ...rest],
      text,
      earlierSite: line.earlierSite.length > 0 ? line.earlierSite : (others.find(lendsSite)?.phrase.sites ?? []),
    };
    const sites = phrase.sites.some(isSite) ? phrase.sites : [...phrase.sites, ...placesIn(line.words)];
    const reading = codePhrase(head, { ...phrase, sites }, around, lexicon);
    if (!histology || reading.kind !== "tumor" || !reading.coding.doubts.includes("behaviour-unknown")) return reading;
    return codePhrase(histology.head, { ...histology.phrase, sites }, around, lexicon);
  });

  const weight = ({ kind, coding }: Reading): number =>
    TELLING.indexOf(kind) * 2 + Number(coding.doubts.includes("site-unknown"));
  const [best] = readings.filter(({ kind }) => kind !== "mass").sort((a, b) => weight(a) - weight(b));
  const wordingWords = words.slice(0, words.length - rest.length);
  const unknown = wordingWords
    .filter(({ pieces }) => pieces.some(({ match, stem }) => match !== "exact" && stem.length >= 4))
    .map((word) => spelling([word]).trim());
  const harmless = wordingWords.some((word) => has(word, "not-tumor") || has(word, "not-tail"));
  return {
    kind: best?.kind ?? null,
    coding: best?.coding ?? null,
    unknown,
    harmless: harmless || readings.length > 0,
  };
}

/** `Seminom` or `Adenokarzinom` in the entry of a `Hodentumor` or a `Lungentumor`. */
function isHistology({ head, phrase }: Candidate): boolean {
  const { kind, tissue } = head.senses.entity;
  return (kind === "entity" || kind === "cancer") && tissue !== "fixed" && !phrase.sites.some(isSite);
}

function lendsSite({ head, phrase }: Candidate): boolean {
  const { kind, behaviour } = head.senses.entity;
  return kind !== "metastasis" && kind !== "bare" && behaviour !== "benign" && phrase.sites.some(isSite);
}
