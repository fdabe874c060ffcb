// The text of one patient's documents, in the units that are searched and quoted.
import type { Patient } from "../cases/patient.js";
import { evidenceAt } from "../extraction/evidence.js";
import { analyse, type Letter, letterDates } from "../extraction/letter.js";
import { readingOf } from "../store/documents.js";
import type { Store } from "../store/store.js";
import type { PartialDate } from "../text/partial-date.js";
import type { Reading } from "../text/reading.js";
import type { Sentence } from "../text/sentences.js";
import { overlap, type Span } from "../text/spans.js";
import { fold } from "../text/spelling.js";
import type { DocumentName, Quote, Unread } from "./reply.js";

export interface RecordDocument {
  name: DocumentName;
  letter: Letter;
  statements: Statement[];
}

export interface Passage extends Span {
  document: RecordDocument;
}

/** A sentence, a line of a list, or a piece of an overlong one. */
export interface Statement extends Passage {
  /** Its place among the document's statements. */
  index: number;
  sentence: Sentence;
  folded: string;
}

export interface RecordText {
  documents: RecordDocument[];
  unread: Unread[];
}

/** In characters. */
const [LONGEST_STATEMENT, PASSAGE, LONGEST_HEADING, HEAD] = [400, 200, 30, 250];

/**
 * A letter that may be about somebody else is not read. Nor is a failed one, which was never checked for that.
 * A cancelled one is no part of the record.
 */
export function loadRecord(store: Store, { cases }: Patient): RecordText {
  const record: RecordText = { documents: [], unread: [] };
  for (const { id, file, date, document, run, contradicts, outcome } of cases) {
    if (outcome.warnings.includes("cancelled")) continue;
    const name = { id, file, date };
    const reading = contradicts.length > 0 || outcome.status === "failed" ? undefined : readingOf(store, document, run);
    if (reading) record.documents.push(toRecordDocument(name, reading));
    const reason = contradicts.length > 0 ? "other-person" : !reading ? "failed" : "partly-read";
    if (!reading || !isWhole(reading) || outcome.warnings.includes("text-garbled"))
      record.unread.push({ document: name, reason });
  }
  return record;
}

function isWhole({ unreadPages, warnings = [], ocr }: Reading): boolean {
  return unreadPages.length + warnings.length + (ocr?.doubtfulPages.length ?? 0) === 0;
}

export function toRecordDocument(name: DocumentName, reading: Reading): RecordDocument {
  const letter = analyse(reading);
  const date = name.date ?? letterDates(reading).letter ?? dayInHead(letter);
  const document: RecordDocument = { name: { ...name, date }, letter, statements: [] };
  for (const sentence of letter.sentences) {
    const pieces: Span[] = [];
    for (const { start, end } of sentence.tokens) {
      const last = pieces.at(-1);
      if (last && end - last.start <= LONGEST_STATEMENT) last.end = end;
      else pieces.push({ start, end });
    }
    for (const piece of pieces) {
      const folded = fold(textOf({ ...piece, document }));
      document.statements.push({ ...piece, document, sentence, folded, index: document.statements.length });
    }
  }
  return document;
}

/** Many documents have no dateline, but a title with their day: `CT vom 11.02.2025`. A tumor's own date is none. */
function dayInHead({ reading: { text }, mentions, datePlaces: [first] }: Letter): PartialDate | null {
  if (!first || first.value.length < 10 || first.end > Math.min(HEAD, mentions[0]?.start ?? HEAD)) return null;
  // After a name, a bare date is that of birth.
  const isLabelled = /(?:vom|am|den|datum|tag|bericht,|befund|\n|^|\|):?\s*$/i.test(text.slice(0, first.start));
  return isLabelled && !first.sentence.prose ? first.value : null;
}

/** Without the options of a form that are not ticked. */
export function textOf({ document, start, end }: Passage): string {
  return document.letter.reading.text.slice(start, end);
}

export function holds(outer: Passage, inner: Passage): boolean {
  return outer.document === inner.document && overlap(outer, inner);
}

/** A short statement says little by itself, so it gets its neighbours in the paragraph, and a heading what follows. */
export function passageAround({ document, index, start, end }: Statement): Passage {
  const passage = { document, start, end };
  const { text } = document.letter.reading;
  const blocked = new Set<number>();
  for (const step of [1, -1, 2, -2]) {
    const next = document.statements[index + step];
    if (!next || blocked.has(Math.sign(step))) continue;
    const grown = { start: Math.min(passage.start, next.start), end: Math.max(passage.end, next.end) };
    const gap = step > 0 ? text.slice(passage.end, next.start) : text.slice(next.end, passage.start);
    const isHeaded = step === 1 && (text[end - 1] === ":" || (end - start < LONGEST_HEADING && text[end] !== "."));
    const fits = grown.end - grown.start <= PASSAGE && !/\n\s*\n/.test(gap);
    if (fits || (isHeaded && next.end - start <= LONGEST_STATEMENT)) Object.assign(passage, grown);
    else blocked.add(Math.sign(step));
  }
  return passage;
}

export function toQuote(passage: Passage, words: Span | null): Quote {
  const { name, letter } = passage.document;
  return {
    ...evidenceAt(letter.reading, passage),
    document: name,
    words: words && { start: words.start, end: words.end },
  };
}

/** Each document once for each reason. */
export function unreadIn(passages: Passage[], reason: Unread["reason"]): Unread[] {
  return [...new Set(passages.map(({ document }) => document))].map(({ name }) => ({ document: name, reason }));
}
