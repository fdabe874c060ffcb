// Takes a tumor's history from the record, after Wu et al. 2024, "Large Language Models Perform Diagnostic Reasoning".
// The asker sees only what is settled and the dialogue; the answerer sees only the question and the record.
import { groups } from "d3-array";
import type { Ask } from "../extraction/method.js";
import { joinStages, stagesIn } from "../fields/stages.js";
import { fieldOf, type TumorValues } from "../fields/values.js";
import { answerTopic } from "./answer-topic.js";
import { choose, put, type Reader } from "./reader.js";
import type { RecordText } from "./record.js";
import type { Anamnesis, FieldProposal, Turn } from "./reply.js";
import { type Subject, TOPICS, type Topic } from "./topics.js";

export const MOST_TURNS = 8;

export interface Interview {
  reader: Reader;
  record: RecordText;
  /** All of the patient's tumors. */
  subjects: Subject[];
  isTerminal(code: string): boolean;
  /** DR-CoT: before each question the asker notes what is present and what is absent, and ranks what is open. */
  reason?: boolean | undefined;
}

export async function takeHistory(interview: Interview, subject: Subject): Promise<Anamnesis> {
  const { reader, record, subjects, isTerminal } = interview;
  const others = subjects.filter((other) => other !== subject);
  const turns: Turn[] = [];
  for (;;) {
    const known = { ...subject, values: valuesAfter(subject.values, turns) };
    const open = TOPICS.filter((topic) => topic.isOpen(known, isTerminal));
    const turnOn = ({ name }: Topic): Turn | undefined => turns.find(({ topic }) => topic === name);
    const unasked = open.filter((topic) => !turnOn(topic));
    if (unasked.length === 0 || turns.length === MOST_TURNS) {
      // After an incomplete turn, the report may be among the unread letters.
      const inVain = open.filter((topic) => turnOn(topic)?.status === "not-found");
      return {
        ...{ tumorId: subject.tumorId, code: subject.values.code, label: subject.values.label, turns },
        stop: open.length === 0 ? "none-open" : unasked.length === 0 ? "repeated" : "turn-limit",
        requests: groups(inVain, ({ report }) => report).map(([report, all]) => ({ report, topics: namesOf(all) })),
        unasked: namesOf(unasked),
      };
    }
    const { topic, reasoning } = await nextTopic(interview, dialogueOf(subject.values, turns), unasked);
    turns.push({ ...(await answerTopic(reader, record, topic, known, others)), ...(reasoning && { reasoning }) });
  }
}

const namesOf = (topics: Topic[]): string[] => topics.map(({ name }) => name);

/** As if a person accepted each answer. A conflict settles nothing. */
export function valuesAfter(values: TumorValues, turns: Turn[]): TumorValues {
  const accept = (before: TumorValues, { field, value }: FieldProposal): TumorValues => {
    const isStaged = fieldOf(field).merge === "staged";
    return {
      ...before,
      [field]: isStaged ? joinStages(new Map([...stagesIn(before[field]), ...stagesIn(value)])) : value,
    };
  };
  return turns.flatMap(({ status, proposals }) => (status === "answered" ? proposals : [])).reduce(accept, values);
}

function dialogueOf(values: TumorValues, turns: Turn[]): string {
  const settled = [...new Set(TOPICS.map(({ field }) => field))].flatMap((field) =>
    values[field] === null ? [] : `${fieldOf(field).label}: ${values[field]}`,
  );
  const exchanges = turns.map(({ topic, proposals }) => {
    const said = proposals.map(({ quote: { text, start, words } }) =>
      (words ? text.slice(words.start - start, words.end - start) : text).replace(/\s+/g, " "),
    );
    return `Frage: ${topic}? Akte: ${said.join(" oder ") || "nicht gefunden"}`;
  });
  return [`Tumor: ${values.label}`, ...settled, ...exchanges].join("\n");
}

/** A dialogue only grows, so the model need not read again what stands before any of its exchanges, or its notes. */
function turnByTurn(ask: Ask): Ask {
  return (question) => {
    const [start = 0, end = 0] = question.sharedUpTo ?? [];
    const dialogue = question.messages.at(-1)?.content.slice(start, end) ?? "";
    const joints = [...dialogue.matchAll(/\n(?:Frage|\nIhre Notizen):/g)].map(({ index }) => start + index);
    return ask({ ...question, sharedUpTo: [start, ...joints, end] });
  };
}

/** The model chooses among the topics. Their wording is fixed, since the search and the values depend on it. */
async function nextTopic(
  { reader, reason }: Interview,
  dialogue: string,
  unasked: Topic[],
): Promise<{ topic: Topic; reasoning?: string | undefined }> {
  const names = namesOf(unasked);
  if (names.length === 1) return { topic: unasked[0] as Topic };
  const [ask, { prompts }] = [turnByTurn(reader.ask), reader];
  const values = { CANDIDATES: names.join("; ") };
  const note = reason ? await put(ask, [prompts.dialogue, prompts.reason], dialogue, values, { kind: "free" }) : null;
  const reasoning = note?.text.trim();
  const shown = reasoning ? `${dialogue}\n\nIhre Notizen:\n${reasoning}` : dialogue;
  const { choice } = await choose(ask, [prompts.dialogue, prompts.next], shown, values, names);
  return { topic: unasked[names.indexOf(choice)] as Topic, reasoning };
}
