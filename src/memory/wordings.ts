import { findMentions } from "../oncology/find-mentions.js";
import { defaultLexicon } from "../oncology/lexicon.js";
import { readWords } from "../oncology/reading/words.js";
import { findTnm } from "../oncology/tnm.js";
import { findWrittenDates } from "../text/date-forms.js";
import type { Span } from "../text/spans.js";
import { fold } from "../text/spelling.js";

export const MOST_WORDS = 8;

/** A word broken at the end of a line is one word. */
const WORD = /[\p{L}\p{M}\p{N}]+(?:-[ \t]*\r?\n[ \t]*\p{Ll}[\p{L}\p{M}]*)?/gu;
const SIDE = /^(?:li|re|bds|links|rechts|beidseits|(?:linke|rechte)[mnrs]?|(?:links|rechts|beid)seitig\p{L}*)$/iu;
const LEAD_IN =
  /^(?:[\s\-–•*:]+|\d{1,2}[.)]\s|(?:Z\.\s?n\.|V\.\s?a\.|Zustand nach\b|Verdacht auf\b|(?:bekannte|eine?)[mnrs]?\s|Diagnosen?:))+/i;
const ASIDE = /[,;:([]|\b(?:ED|EM|Erstdiagnose|seit|Stadium|Gleason|G[1-4])\b/;
/** These may join two diagnoses. Not so in `Weichteil- und Knochensarkom`. */
const JOINED = /(?<![-\s])\s+(?:und|sowie|oder|bei|nach|mit)\s+/;
const HARMLESS = /\b(?:ED|Erstdiagnose|seit|am|im|vom|Gleason|G[1-4])\b/g;

function isAbbreviation(word: string): boolean {
  return word.length <= 5 && /^.+\p{Lu}/u.test(word);
}

/** `QZK`, `QZ-Sarkom`: one word around an abbreviation that the lexicon does not know, so it means one thing. */
export function isCoined(wording: string): boolean {
  return !/\s/.test(wording) && wording.split("-").some((part) => isAbbreviation(part) && hasNewName(part));
}

/** The words that tell a wording, so without sides. An abbreviation keeps its case: `ALS` is not `als`. */
export function keyWords(text: string): (Span & { key: string })[] {
  return [...text.matchAll(WORD)]
    .filter(([word]) => !SIDE.test(word))
    .map(({ 0: word, index }) => ({
      start: index,
      end: index + word.length,
      key: isAbbreviation(word) ? word.normalize("NFC") : fold(word.replace(/-\s+/, "")),
    }));
}

/** The name in a selection, without what belongs to the one case: its side, date and stage. */
export function coreWording(selection: string): { text: string; key: string; isCut: boolean } | null {
  let blanked = selection;
  for (const { start, end } of [...findWrittenDates(selection), ...findTnm(selection)]) {
    blanked = blanked.slice(0, start) + ",".repeat(end - start) + blanked.slice(end);
  }
  const named = blanked.replace(/^[,\s]+/, "").replace(LEAD_IN, "");
  const cut = named.search(ASIDE);
  const words = keyWords(cut < 0 ? named : named.slice(0, cut));
  const text = named.slice(words[0]?.start ?? 0, words.at(-1)?.end ?? 0);
  if (words.length > MOST_WORDS || !/\p{L}.*\p{L}/su.test(text)) return null;
  const parts = text.split(JOINED);
  // As a whole it would swallow a known tumor.
  if (parts.length > 1 && findMentions(text).some(({ kind }) => kind === "entity" || kind === "tumor")) {
    const [coined, ...others] = parts.flatMap((part) => coreWording(part) ?? []).filter((part) => isCoined(part.text));
    return coined && others.length === 0 ? { ...coined, isCut: true } : null;
  }
  const rest = cut < 0 ? [] : keyWords(named.slice(cut).replace(HARMLESS, ""));
  return { text, key: words.map(({ key }) => key).join(" "), isCut: rest.some(({ key }) => /\p{L}/u.test(key)) };
}

/** `Karzinom`, `Adenokarzinom`, `Lebermetastasen`: the code came from the rest of the case, and teaches nothing. */
export function isGeneric(wording: string): boolean {
  const mentions = findMentions(wording);
  const namesNoSite = mentions.every(
    ({ kind, coding }) => (kind !== "entity" && kind !== "tumor") || coding.doubts.includes("site-unknown"),
  );
  return mentions.length > 0 && namesNoSite && !hasNewName(wording);
}

/** It has a noun or an abbreviation that the lexicon does not know. */
function hasNewName(wording: string): boolean {
  return readWords(wording, defaultLexicon()).some(
    ({ raw, pieces }) => /\p{Lu}/u.test(raw) && pieces.some(({ match }) => match === "none"),
  );
}
