// What a patient's record gives back. The review page shares these types.
import type { Evidence, FieldKey } from "../fields/values.js";
import type { PartialDate } from "../text/partial-date.js";
import type { Span } from "../text/spans.js";
import type { UNREAD_IN_GERMAN } from "../wording/ask.js";

/** In characters. */
export const LONGEST_QUESTION = 300;

export interface DocumentName {
  /** Its number on the review page. */
  id: number;
  file: string;
  date: PartialDate | null;
}

/** Always cut from the stored text by its offsets, and never written by a model. */
export interface Quote extends Evidence {
  document: DocumentName;
  /** The words in it that answer, where those are known. Offsets into the document, like the quote's own. */
  words: Span | null;
}

export interface Unread {
  document: DocumentName;
  reason: keyof typeof UNREAD_IN_GERMAN;
}

interface Searched {
  question: string;
  unread: Unread[];
  /** Passages that touch on the question but did not count as an answer. Empty beside an answer. */
  related: Quote[];
}

/** Without a quote it is `not-documented` only if nothing is unread (`incomplete`) and nothing related (`unclear`). */
export type Reply = Searched &
  (
    | { status: "answered" | "conflict"; quotes: [Quote, ...Quote[]] }
    | { status: "not-documented" | "unclear" | "incomplete"; quotes: [] }
  );

export function toReply(
  { question, unread, related }: Searched,
  [first, ...more]: Quote[],
  isConflict: boolean,
): Reply {
  const missing = unread.length > 0 ? "incomplete" : related.length > 0 ? "unclear" : "not-documented";
  return first
    ? { question, status: isConflict ? "conflict" : "answered", quotes: [first, ...more], related: [], unread }
    : { question, status: missing, quotes: [], related, unread };
}

/** A value that a person may accept. Nothing is stored until then. */
export interface FieldProposal {
  field: FieldKey;
  value: string;
  quote: Quote;
}

export interface Turn extends Pick<Reply, "question" | "unread"> {
  /** What was asked for, in German. */
  topic: string;
  /** Only passages with a pattern or a cue of the topic are read, which is too little to say "not documented". */
  status: "answered" | "conflict" | "not-found" | "incomplete";
  /** One for an answer (of a TNM, one of each kind), and one for each side of a conflict. */
  proposals: FieldProposal[];
  /** What the model noted before it chose the question. It is no evidence. */
  reasoning?: string;
}

/** The history of one tumor, as taken from the record. */
export interface Anamnesis {
  tumorId: string;
  code: string | null;
  label: string;
  turns: Turn[];
  /** `repeated`: all that is open has been asked for, so that any further question would be a repeat. */
  stop: "none-open" | "repeated" | "turn-limit";
  /** For what was asked in vain with nothing unread: the report that would state it. All in German. */
  requests: { report: string; topics: string[] }[];
  /** The open topics that the turns did not reach. */
  unasked: string[];
}

export interface PatientAnamnesis {
  tumors: Anamnesis[];
  unread: Unread[];
}

/** A line of what the review server sends while it asks. All but the last only count the model's answers so far. */
export type AskProgress = { answers: number } | { reply: Reply } | { histories: PatientAnamnesis };
