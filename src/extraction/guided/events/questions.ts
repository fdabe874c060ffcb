// The three questions about an event. Each gives null where the model's answer is of no use.
import { sum } from "d3-array";
import { type DocumentEvent, EVENT_KINDS, type EventKind, kindOf } from "../../../fields/events/event.js";
import { DocumentError } from "../../../files/document-error.js";
import { aboutText, fillPart, type PromptValues } from "../../../model/prompt-template.js";
import type { Ask } from "../../method.js";
import { MAX_TOKENS } from "../prompts.js";
import { type Chosen, type DateOption, FIXED_ANSWERS } from "../questions.js";
import { type EventPrompts, type EventQuestionName, KIND_NAMES, NO_EVENT, STATUSES } from "./prompts.js";

/** A model that has been shown one passage. */
export interface EventInterview {
  ask: Ask;
  prompts: EventPrompts;
  passage: string;
  /** The words of the passage that the questions are about. */
  wording: string;
}

type Subject = Pick<DocumentEvent, "kind" | "values">;

const [, , NO_DATE] = FIXED_ANSWERS;

export function confirmEvent(interview: EventInterview, event: Subject): Promise<Chosen<boolean> | null> {
  const statuses = STATUSES[event.kind];
  const options = new Map(statuses.map((status, at) => [status, at === 0]));
  return choose(interview, "status", { "EVENT-KIND": nameOf(event), CANDIDATES: statuses.join("; ") }, options);
}

export function chooseEventDate(
  interview: EventInterview,
  event: Subject,
  dates: DateOption[],
): Promise<Chosen<DateOption | null> | null> {
  const options = new Map<string, DateOption | null>(dates.map((date) => [date.written, date]));
  const values = { "EVENT-KIND": nameOf(event), DATES: [...options.keys()].join("; ") };
  return choose(interview, "date", values, options.set(NO_DATE, null));
}

export function chooseKind(interview: EventInterview): Promise<Chosen<EventKind | null> | null> {
  const options = new Map<string, EventKind | null>(EVENT_KINDS.map((kind) => [KIND_NAMES[kind], kind]));
  options.set(NO_EVENT, null);
  return choose(interview, "kind", { CANDIDATES: [...options.keys()].join("; ") }, options);
}

/** With a metastasis's site or a course's status: one wording may name several sites, or deny a recurrence. */
function nameOf({ kind, values }: Subject): string {
  const key = kind === "course" ? "status" : "site";
  const field = kindOf(kind).values[key];
  const detail = field?.kind === "choice" && field.choices[String(values[key])];
  return detail ? `${KIND_NAMES[kind]}: ${detail}` : KIND_NAMES[kind];
}

async function choose<Value>(
  { ask, prompts, passage, wording }: EventInterview,
  name: EventQuestionName,
  values: PromptValues,
  options: Map<string, Value>,
): Promise<Chosen<Value> | null> {
  const question = fillPart(prompts[name], { ...values, "EVENT-LABEL": wording });
  try {
    const { text, probabilities } = await ask({
      ...aboutText(prompts.letter, passage, question),
      constraint: { kind: "choice", choices: [...options.keys()] },
      maxTokens: MAX_TOKENS.choice,
      withoutExamples: true,
    });
    const value = options.get(text.trim());
    if (value === undefined) return null;
    // Several answers may mean the same.
    const meaningIt = Object.entries(probabilities ?? {}).filter(([choice]) => options.get(choice) === value);
    return { value, probability: meaningIt.length > 0 ? sum(meaningIt, ([, probability]) => probability) : null };
  } catch (error) {
    // The rules have read the events already, so a question that cannot be answered fails no document.
    if (error instanceof DocumentError) return null;
    throw error;
  }
}
