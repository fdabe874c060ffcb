import { type Draft, type DraftTumor, readByRules } from "../extraction/draft.js";
import { findWording } from "../extraction/evidence.js";
import type { MemorySource, Tumor } from "../fields/tumor.js";
import { sha256 } from "../files/hash.js";
import { categoryTitle } from "../oncology/category-title.js";
import type { PartialDate } from "../text/partial-date.js";
import type { Reading } from "../text/reading.js";
import { overlap, type Span } from "../text/spans.js";
import { fold } from "../text/spelling.js";
import { shortExcerpt, tellingSpans } from "./excerpt.js";
import { coreWording, isGeneric } from "./wordings.js";

/** What a person has said of one tumor. */
export interface Judged {
  /** Its wording in the text, if the person gave one. */
  quote: (Partial<Span> & { text: string }) | null;
  /** The fullest that is known. Null: it is no tumor of the patient. */
  code: string | null;
  firstDiagnosis: PartialDate | null;
  reasoning?: Tumor["reasoning"];
}

/** One person's coding of a wording. */
export interface Vote {
  wording: string;
  code: string | null;
  /** The rules read it differently. */
  isNews: boolean;
  /** More than a side, a date or a stage had to be cut from the selection. */
  isCut: boolean;
}

/** What is kept of a confirmed case. */
export interface Lesson {
  /** Empty where no short passage shows its tumors. */
  excerpt: string;
  /** `date` is as the excerpt writes it; null: there is none; absent: the excerpt does not show it. */
  answers: { wording: string; icd10: string; date?: string | null; reasoning?: string }[];
  votes: Vote[];
  textHash: string;
  /** The cases that the model was shown as it wrote the reasoning, and so may have quoted. Null: forgotten. */
  mayQuote?: MemorySource["case"][];
}

export interface Entry extends Lesson {
  id: number;
  source: MemorySource & { case: number };
  sourceId: number;
  contentId: number;
  patient: string | null;
}

/** Equal for texts that differ only in white space and spelling. */
export function textHashOf(text: string): string {
  return sha256(fold(text).replace(/\s/g, ""));
}

const LONGEST_REASONING = 200;

/** `optional` are codes that the person neither confirmed nor rejected. */
export function toLesson(reading: Reading, judged: Judged[], optional: string[] = []): Lesson {
  const { text } = reading;
  const findings = readByRules(reading);
  const free = new Set(findings.tumors);
  const located = judged.map((one) => ({ ...one, span: spanOf(text, one, free) }));
  const confirmed = located.flatMap(({ code, ...one }) =>
    code === null ? [] : [{ ...one, icd10: code.slice(0, 3), date: dateOf(one, findings) }],
  );
  const spans = confirmed.flatMap(({ span, date }) => (span ? (date ? [span, date] : [span]) : []));
  const rejected = located.flatMap(({ span }) => span ?? []);
  const { excerpt, shows } = shortExcerpt(
    text,
    confirmed.length > 0 ? spans : [...rejected, ...tellingSpans(findings)],
  );
  const written = ({ start, end }: Span): string => text.slice(start, end).replace(/\s+/g, " ");
  const answers = confirmed
    .filter(({ span }) => shows(span ?? { start: 0, end: text.length }))
    .map(({ span, icd10, date, firstDiagnosis, reasoning }) => ({
      wording: span ? written(span) : categoryTitle(icd10, undefined),
      icd10,
      date: firstDiagnosis === null ? null : date && shows(date) ? written(date) : undefined,
      reasoning: reasoning && clip(reasoning.map((step) => step.text).join(" ")),
    }));
  const votes = located.flatMap(({ span, code }): Vote[] => {
    const core = span && coreWording(text.slice(span.start, span.end));
    if (!span || !core || isGeneric(core.text)) return [];
    const isRead = findings.tumors.some(
      ({ tumor, mentions }) => tumor.icd10 === code?.slice(0, 3) && mentions.some((other) => overlap(other, span)),
    );
    return [{ wording: core.key, code, isNews: code !== null && !isRead, isCut: core.isCut }];
  });
  const showsUnjudged = [...free].some(
    ({ tumor, mentions }) => optional.includes(tumor.icd10 ?? "") && mentions.some(shows),
  );
  const isMisleading = showsUnjudged || (confirmed.length > 0 && answers.length === 0);
  return { excerpt: isMisleading ? "" : excerpt, answers, votes, textHash: textHashOf(text) };
}

function clip(reasoning: string): string {
  const line = reasoning.replace(/\s+/g, " ").trim();
  return line.length > LONGEST_REASONING ? `${line.slice(0, line.lastIndexOf(" ", LONGEST_REASONING))} …` : line;
}

/** The quote's span, or else where the rules find a tumor of that code, which is then taken from `free`. */
function spanOf(text: string, { quote, code, firstDiagnosis }: Judged, free: Set<DraftTumor>): Span | null {
  if (quote?.start !== undefined && text.startsWith(quote.text, quote.start)) {
    return { start: quote.start, end: quote.start + quote.text.length };
  }
  const alike = [...free].filter(({ tumor }) => tumor.icd10 === code?.slice(0, 3));
  const found = alike.find(({ tumor }) => tumor.firstDiagnosis === firstDiagnosis) ?? alike[0];
  if (found) free.delete(found);
  const within = [...(found?.mentions ?? []), { start: 0, end: text.length }];
  const quoted = quote && within.map((span) => findWording(text, span, quote.text)).find(Boolean);
  return quoted ?? found?.tumor.evidence.diagnosis ?? null;
}

function dateOf(one: Pick<Judged, "firstDiagnosis"> & { span: Span | null }, { dates }: Draft): Span | undefined {
  const away = ({ start }: Span): number => Math.abs(start - (one.span?.end ?? 0));
  return dates.filter(({ value }) => value === one.firstDiagnosis).sort((a, b) => away(a) - away(b))[0];
}

export interface Query {
  excerpt: string;
  /** The wordings of tumors that the rules see in it. */
  names: string[];
}

/** One way of finding the entries that are like a letter. */
export interface Retriever {
  /** Takes in an entry that lasts only for this run. */
  add(entry: Entry): Promise<void>;
  /** In any order. */
  rank(query: Query, mayUse: (entry: Entry) => boolean): Promise<{ entry: Entry; similarity: number }[]>;
}
