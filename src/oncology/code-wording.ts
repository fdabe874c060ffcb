import { codePhrase, type Reading } from "./coding/code-phrase.js";
import { ownLine } from "./coding/own-line.js";
import { placesIn, type Surroundings } from "./coding/surroundings.js";
import type { CodingOptions } from "./find-mentions.js";
import { defaultLexicon } from "./lexicon.js";
import type { Coding, Mention } from "./mention.js";
import { type Candidate, findCandidates } from "./reading/candidates.js";
import { isSite } from "./reading/heads.js";
import { readWords, type Word } from "./reading/words.js";

const TELLING: Mention["kind"][] = ["entity", "tumor", "metastasis", "bare"];

/** The code of a stand-alone diagnosis; null if it names no tumor. `context` is the rest of its entry. */
export function codeWording(
  wording: string,
  options: CodingOptions & { context?: string | undefined } = {},
): Coding | null {
  const lexicon = options.lexicon ?? defaultLexicon();
  const context = options.context ?? "";
  // Read together, so that the context can settle an abbreviation.
  const text = `${wording}\n\n${context}`;
  const words = readWords(text, lexicon, true);
  const all = findCandidates(words, text, lexicon);
  const inWording = ({ index }: Candidate): boolean => (words[index] as Word).start < wording.length;
  const rest = words.filter(({ start }) => start > wording.length);
  const lender = all.find((other) => !inWording(other) && lendsSite(other));

  const readings = all.filter(inWording).map((candidate, position): Reading => {
    const line = ownLine(all, position, words, text);
    const around: Surroundings = {
      words: [...line.words, ...rest],
      tail: [...line.tail, ...rest],
      text,
      earlierSite: line.earlierSite.length > 0 ? line.earlierSite : (lender?.phrase.sites ?? []),
    };
    const { head, phrase } = candidate;
    const sites = phrase.sites.some(isSite) ? phrase.sites : [...phrase.sites, ...placesIn(line.words)];
    return codePhrase(head, { ...phrase, sites }, around, lexicon);
  });
  const weight = ({ kind, coding }: Reading): number =>
    TELLING.indexOf(kind) * 2 + Number(coding.doubts.includes("site-unknown"));
  const [best] = readings.filter(({ kind }) => kind !== "mass").sort((a, b) => weight(a) - weight(b));
  return best?.coding ?? null;
}

function lendsSite({ head, phrase }: Candidate): boolean {
  const { kind, behaviour } = head.senses.entity;
  return kind !== "metastasis" && kind !== "bare" && behaviour !== "benign" && phrase.sites.some(isSite);
}
