// A letter, analysed further for its events.
import type { Tumor } from "../../fields/tumor.js";
import { oncePerWord } from "../../text/remember.js";
import { findSentences, type Sentence } from "../../text/sentences.js";
import { overlapsAny, type Span } from "../../text/spans.js";
import { type Claim, type Token, tokenize } from "../../text/tokens.js";
import type { Letter } from "../letter.js";
import { type Head, lineAround, readHead } from "./head.js";
import { around, indexIn, type Layout, layoutOf, within } from "./layout.js";
import type { EventScorer } from "./questions.js";
import { readTimes, type Time, writtenDates } from "./times.js";
import { type EventRole, type Term, vocabulary } from "./vocabulary.js";

export interface Chronicle extends Layout {
  letter: Letter;
  text: string;
  tumors: Tumor[];
  /** For each tumor, the wordings that name it, in text order. */
  names: Span[][];
  scorer: EventScorer;
  head: Head;
  terms: Term[];
  termsOf(role: EventRole): Term[];
  times: Time[];
  /** The day of what a report is about: the sampling, the operation, the meeting or the examination. */
  ownDay: Time | undefined;
  /** What stands under a label such as `Procedere:`, in text order. */
  plans: Span[];
}

export function chronicleOf(letter: Letter, tumors: Tumor[], names: Span[][], scorer: EventScorer): Chronicle {
  const { text } = letter.reading;
  const terms = vocabulary().find(text);
  const written = writtenDates(letter);
  const head = readHead(letter, terms, written);
  const times = readTimes(letter, terms, written, head);
  const layout = layoutOf(text, sentencesWith(letter, times));
  const termsOf = oncePerWord((role) => terms.filter((term) => term.role === role));
  return {
    ...{ ...layout, letter, text, tumors, names, scorer, head, terms, termsOf, times },
    ownDay: ownDayOf(letter, head, times),
    plans: plansIn(
      text,
      layout,
      termsOf("plan-label").filter(({ value }) => value === "" || value === head.subject),
    ),
  };
}

/** The full stop of `am 12.02.` ends no sentence, so a text with such dates is split anew. */
function sentencesWith({ reading, sentences, mentions }: Letter, times: Time[]): Sentence[] {
  const { text, sections } = reading;
  const open = times
    .flatMap((time) => [time, time.until ?? []].flat())
    .filter(({ form }) => /completed|guessed/.test(form));
  if (open.length === 0) return sentences;
  const endsSentence = ({ end }: Span): boolean =>
    /^\.\s+(?:D(?:er|ie|as)|E(?:r|s|ine?)|Sie|Wir|I[mn]|Am|Bei|Nach|Seit|Da\p{L}*)\s/u.test(
      text.slice(end - 1, end + 14),
    );
  const claims = [
    ...sentences.flatMap(({ tokens }) => tokens.filter((token): token is Token & Claim => isClaimed(token))),
    ...open.map((date): Claim => ({ kind: "date", start: date.start, end: date.end - Number(endsSentence(date)) })),
  ];
  const unbroken = mentions.map(({ head, end }) => ({ start: head.start, end }));
  return findSentences(text, tokenize(text, claims), sections, unbroken);
}

const isClaimed = ({ kind }: Token): boolean => kind === "date" || kind === "stage" || kind === "mention";

/** By what a report is about, the labels of its day, from the best to the worst. */
const OWN_LABELS: Partial<Record<Head["subject"], string[]>> = {
  pathology: ["sampling", "operation", "receipt"],
  operation: ["operation"],
  board: ["meeting"],
  imaging: ["examination"],
};

function ownDayOf({ reportDate }: Letter, head: Head, times: Time[]): Time | undefined {
  const labels = OWN_LABELS[head.subject];
  if (!labels) return undefined;
  const isRecent = ({ value }: Time): boolean =>
    value.length === 10 && (!head.day || Math.abs(Date.parse(head.day.value) - Date.parse(value)) < 60 * 864e5);
  const days = times.filter(isRecent);
  const labelled = labels.flatMap((label) => days.filter((time) => time.label === label));
  const taken = times.find(({ start }) => start === reportDate?.start);
  const [inHead] = days.filter(({ start }) => start < head.end).sort((a, b) => a.value.localeCompare(b.value));
  const day = times.find(({ start }) => start === head.day?.start);
  if (head.subject !== "pathology") return labelled[0] ?? day ?? inHead;
  const [sampled] = days.filter(({ start }) => start < 900).sort((a, b) => a.value.localeCompare(b.value));
  return labelled.find(({ label }) => label !== "receipt") ?? (taken === day ? sampled : taken) ?? sampled ?? day;
}

/** A label's reach ends with its paragraph, or before the next line that has a label. */
function plansIn(text: string, layout: Layout, labels: Term[]): Span[] {
  const isLabelled = ({ start }: Span): boolean => /^[\p{L} ./-]{3,30}:/u.test(text.slice(start, start + 32));
  const plans = labels.flatMap((label) => {
    const [line, sentence] = [lineAround(text, label), around(layout.sentences, label)];
    const rest = text.slice(label.end, line.end);
    if (label.start - sentence.start > 20 || !/^[\p{L} /()]{0,25}:|^\s*$/u.test(rest)) return [];
    const at = indexIn(layout.paragraphs, label);
    const own = layout.paragraphs[at] ?? line;
    const { end } = own.end <= line.end && !/:\s*\S/.test(rest) ? (layout.paragraphs[at + 1] ?? own) : own;
    const next = within(layout.sentences, { start: line.end, end }).find(
      (one) => one.line?.marker === null && isLabelled(one),
    );
    return [{ start: label.start, end: next?.start ?? end }];
  });
  return plans.filter((plan, at) => !overlapsAny(plans.slice(Math.max(0, at - 1), at))(plan));
}

/** The terms of these roles that begin within the span. */
export function termsIn({ terms }: Chronicle, span: Span, ...roles: EventRole[]): Term[] {
  return within(terms, span).filter(({ role }) => roles.includes(role));
}

/** The tokens that begin within the span, if that lies in one sentence. */
export function tokensIn({ sentences }: Chronicle, span: Span): Token[] {
  return within(sentences[indexIn(sentences, span)]?.tokens ?? [], span);
}
