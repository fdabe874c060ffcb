// Each field chooses passages by signs of its own, not only by what the rules found. The model reads them all at once.
import { diagnosisPassages } from "../../text/passages.js";
import type { Reading } from "../../text/reading.js";
import { gapTo, type Span, spanAround } from "../../text/spans.js";
import type { GuidedStep } from "../calibration.js";
import type { Draft } from "../draft.js";
import { type Excerpt, joinPassages } from "./excerpt.js";

/** In characters. A text up to this length is read whole. */
const SHORT_TEXT = 1500;
/** How far a passage reaches on each side of a spot, where no sentence ends sooner. */
const REACH = 200;
const SENTENCE_END = /(?<=\p{Ll}{4}|\))[.!?]\s+(?=\p{Lu})|\n[ \t\r]*\n/gu;
/** Where a tumor may be named in words that the lexicon lacks, or only by its treatment. */
const TUMOR_SIGN =
  /histolog|patholog(?:ie|isch gesichert)|biopsie|bioptisch|zytolog|erstdiagnos|chemotherap|radiatio|bestrahlung/gi;
const SITE_SIGN = /primarius|primärtumor|ausgehend vo|ursprung/gi;
const PROOF_SIGN = /gesichert|diagnostiziert|festgestellt|nachgewiesen|entn(?:ahme|ommen|\.)|eing(?:ang|egangen|\.)/gi;
/** In characters: a date this near to a word of proof belongs to it. */
const BESIDE = 60;

const SPOTS: Record<GuidedStep, (text: string, draft: Draft) => Span[]> = {
  diagnosis: (text, { tumors, setAside }) => [
    ...tumors.flatMap(({ mentions }) => mentions),
    ...setAside.map(({ evidence }) => evidence),
    ...find(TUMOR_SIGN, text),
  ],
  code: (text) => find(SITE_SIGN, text),
  date: (text, { tumors, dates }) => {
    const [toTumor, toProof] = [gapTo(tumors.flatMap(({ mentions }) => mentions)), gapTo(find(PROOF_SIGN, text))];
    return [
      ...tumors.flatMap(({ tumor }) => tumor.evidence.date ?? []),
      ...dates.filter((date) => toTumor(date) <= REACH || toProof(date) <= BESIDE),
    ];
  },
};

/** A short text whole. Of a long one, the diagnosis sections and the sentences that each field asks for. */
export function tumorExcerpt(reading: Reading, draft: Draft): Excerpt {
  const { text, sections } = reading;
  if (text.length <= SHORT_TEXT) return joinPassages(text, [{ start: 0, end: text.length }]);
  const main = diagnosisPassages(reading);
  const further = Object.values(SPOTS)
    .flatMap((spotsIn) => spotsIn(text, draft))
    .filter((spot) => !spanAround(main, spot))
    .map((spot) => {
      // Without its heading, a relative's tumor would look like the patient's.
      const section = spanAround(sections, spot);
      return section?.kind === "family-history" ? section : sentenceAround(text, spot);
    });
  return joinPassages(text, [...main, ...further]);
}

function find(sign: RegExp, text: string): Span[] {
  return Array.from(text.matchAll(sign), ({ index, 0: word }) => ({ start: index, end: index + word.length }));
}

function sentenceAround(text: string, { start, end }: Span): Span {
  const before = text.slice(Math.max(0, start - REACH), start);
  const after = text.slice(end, end + REACH);
  const previous = [...before.matchAll(SENTENCE_END)].at(-1);
  const next = [...after.matchAll(SENTENCE_END)][0];
  const from = previous ? previous.index + previous[0].length : start > REACH ? before.search(/\s|$/) : 0;
  const to = next ? next.index + 1 : after.length < REACH ? after.length : Math.max(0, after.lastIndexOf(" "));
  return { start: start - before.length + from, end: end + to };
}
