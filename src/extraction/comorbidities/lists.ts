import type { Sentence } from "../../text/sentences.js";
import { has, isMark, type Token } from "../../text/tokens.js";
import { isWord } from "./vocabulary.js";

/** In tokens. */
const [LONGEST_LABEL, LONGEST_ENTRY] = [8, 16];

/** The words before an early colon, or a line that is no more than a heading. */
export function labelOf({ tokens, line, section }: Sentence): Token[] {
  const colon = tokens.slice(0, LONGEST_LABEL + 1).findIndex((token) => isMark(token, ":"));
  if (colon > 0) return tokens.slice(0, colon);
  const heading = tokens.filter(({ end }) => end <= (section?.heading?.end ?? 0));
  return heading.length === 0 && line && tokens.length <= 2 && tokens.some(opensList) ? tokens : heading;
}

const opensList = ({ text }: Token): boolean => isWord(text, "list") || isWord(text, "label");

const isEntry = (tokens: Token[]): boolean =>
  tokens.length <= LONGEST_ENTRY && !has(tokens[0], "link") && !tokens.some((token) => has(token, "negation"));

/**
 * The sentences in which the letter lists diagnoses: those of its sections of diagnoses, those under a label such as
 * `Vorerkrankungen:`, and a sentence that speaks of them. A text without prose or headings is all list.
 */
export function listedSentences(sentences: Sentence[]): Set<Sentence> {
  const listed = new Set<Sentence>();
  const isBlock = sentences.every(({ prose, section }) => !prose && !section?.heading);
  /** Undefined where no label has overruled the section. */
  let isUnderLabel: boolean | undefined;
  let isAfterLabel = false;
  for (const [at, sentence] of sentences.entries()) {
    const { tokens, line, section, prose } = sentence;
    const label = labelOf(sentence);
    if (section !== sentences[at - 1]?.section || (line?.apart && !isAfterLabel && !line.marker))
      isUnderLabel = undefined;
    if (label.some((token) => isWord(token.text, "no-list") || has(token, "relative"))) isUnderLabel = false;
    else if (label.some(opensList)) isUnderLabel = true;
    else if (isUnderLabel === false && line?.marker) isUnderLabel = undefined;
    isAfterLabel = label.length > 0 && tokens.length <= label.length + 1;
    const isInList = isUnderLabel ?? (section?.kind === "diagnosis" || (isBlock && isEntry(tokens)));
    const speaksOfThem = tokens.some(({ text }) => isWord(text, "list"));
    const isOfVaccines = tokens.some(({ text }) => isWord(text, "vaccinated"));
    if (((isInList && !prose) || speaksOfThem) && !isOfVaccines) listed.add(sentence);
  }
  return listed;
}

/** The sentences under a heading or a label that names an examination, up to the next label or paragraph. */
export function findingSentences(sentences: Sentence[]): Set<Sentence> {
  const findings = new Set<Sentence>();
  const namesExamination = (label: Token[]): boolean => label.some(({ text }) => isWord(text, "examination"));
  let [isInSection, isUnderLabel] = [false, false];
  for (const [at, sentence] of sentences.entries()) {
    const label = labelOf(sentence);
    const isFirst = sentence.section !== sentences[at - 1]?.section;
    // A heading that runs into its text is for that paragraph only, since the letter may go on without another.
    if (isFirst) isInSection = namesExamination(label) && sentence.tokens.length <= label.length + 1;
    if (isFirst || sentence.line?.apart) isUnderLabel = false;
    isUnderLabel ||= namesExamination(label);
    if (isUnderLabel || (isInSection && !sentence.prose)) findings.add(sentence);
  }
  return findings;
}
