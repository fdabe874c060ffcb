import { type AskOptions, askRecord, takeHistories } from "../ask/ask.js";
import type { Anamnesis, Quote, Reply, Turn, Unread } from "../ask/reply.js";
import { UsageError } from "../errors.js";

const STATUS: Record<(Reply | Turn)["status"], string> = {
  answered: "Documented:",
  conflict: "Conflict: the first two quotes answer differently.",
  "not-documented": "Not documented.",
  unclear: "Unclear: the model found no answer.",
  "not-found": "Not found.",
  incomplete: "No answer in what was read, but a part of the record was not.",
};
const RELATED = "These passages touch on the question. Read them, since the model may have missed an answer:";
const UNREAD: Record<Unread["reason"], string> = {
  failed: "could not be read; `tumordoku runs --failed` says why",
  "partly-read": "could be read only in part",
  "other-person": "may be about another person; move it or vouch for it on the review page",
  "not-reached": "was searched, but not all of it was read by the model",
  "unusable-answer": "got an answer from the model that does not stand in it",
};
const STOPS: Record<Anamnesis["stop"], string> = {
  "none-open": "No field is left open.",
  repeated: "All that is open has been asked for.",
  "turn-limit": "The turns are used up.",
};

export async function run(
  question: string | undefined,
  { patient, json, ...flags }: AskOptions & { patient: string; json?: boolean },
  signal: AbortSignal,
): Promise<void> {
  if (question === undefined ? flags.whole : flags.reason)
    throw new UsageError("--whole goes with a question, and --reason with none. Leave it out.");
  const options = { ...flags, signal, onNote: console.error };
  if (question !== undefined) {
    const reply = await askRecord(patient, question, options);
    const hint = reply.status === "incomplete" && reply.unread.some(({ reason }) => reason === "not-reached");
    const related = reply.related.length > 0 ? [RELATED, ...reply.related.map(quoted)] : [];
    const lines = [STATUS[reply.status], ...reply.quotes.map(quoted), ...related, ...reply.unread.map(unreadLine)];
    console.log(json ? JSON.stringify(reply) : [...lines, ...(hint ? ["Add --whole to read on."] : [])].join("\n"));
    return;
  }
  const histories = await takeHistories(patient, options);
  const { tumors, unread } = histories;
  const last = tumors.some(({ turns }) => turns.some(({ proposals }) => proposals.length > 0))
    ? ["Nothing was stored. Staff accept proposals on the patient's page of `tumordoku review`."]
    : tumors.length === 0
      ? ["No reportable tumor of this patient is on record, so there is no field to ask for."]
      : [];
  console.log(
    json ? JSON.stringify(histories) : [...tumors.map(described), ...unread.map(unreadLine), ...last].join("\n"),
  );
}

function quoted({ text, page, document: { file, date } }: Quote): string {
  return `  "${text.replace(/\s+/g, " ")}"\n    ${file}, ${date ?? "undated"}, page ${page}`;
}

function unreadLine({ document, reason }: Unread): string {
  return `Note: ${document.file} ${UNREAD[reason]}.`;
}

function described({ code, label, turns, stop, requests, unasked }: Anamnesis): string {
  const turnLines = ({ question, status, proposals, unread, reasoning }: Turn, at: number): string[] => [
    ...(reasoning ? [`(${reasoning.replace(/\s+/g, " ")})`] : []),
    `${at + 1}. ${question}`,
    ...(status === "answered" ? [] : [`  ${status === "conflict" ? "Conflict:" : STATUS[status]}`]),
    ...proposals.map(({ field, value, quote }) => `  Proposed ${field}: ${value}\n${quoted(quote)}`),
    ...(status === "incomplete" ? unread.map((one) => `  ${unreadLine(one)}`) : []),
  ];
  return [
    `${code ?? "No code"} ${label}`,
    ...turns.flatMap(turnLines),
    STOPS[stop] + (unasked.length > 0 ? ` Not asked: ${unasked.join(", ")}.` : ""),
    ...requests.map(({ report, topics }) => `Request: ${report} (${topics.join(", ")})`),
    "",
  ].join("\n");
}
