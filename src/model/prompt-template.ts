import { TumordokuError } from "../errors.js";
import { RETRY } from "../files/read-file.js";
import type { Message, Question } from "./language-model.js";

const PLACEHOLDERS = [
  "SNIPPET-TEXT",
  "DIAGNOSIS-LABEL",
  "DATES",
  "DATE",
  "CANDIDATES",
  "EVENT-LABEL",
  "EVENT-KIND",
  "QUESTION",
  "FIELD-LABEL",
] as const;
export type Placeholder = (typeof PLACEHOLDERS)[number];
export type PromptValues = Partial<Record<Placeholder, string>>;

export interface PromptTemplate {
  turns: Message[];
  /** Replaces the last turn when the text holds a single date. */
  oneDate: string | null;
}

export interface PlaceholderRules {
  required: Placeholder[];
  optional?: Placeholder[];
}

export type Prompt = Required<Pick<Question, "messages" | "sharedUpTo">> & Pick<Question, "keepInstructions">;

/** Stands for nothing. It guards white space at a turn's ends, and a line that begins like a turn. */
const EMPTY = "[EMPTY]";
const TURN = /^[ \t]*(system|user \(one date\)|user|assistant)[ \t]*:/i;
const PLACEHOLDER = new RegExp(`\\[(${PLACEHOLDERS.join("|")}|EMPTY)\\]`, "g");

/** Reads the notation of the article's Appendix B. `name` is the file's, for errors. */
export function parsePromptTemplate(source: string, name: string, placeholders: PlaceholderRules): PromptTemplate {
  const refuse = (problem: string): never => {
    throw new TumordokuError(`The prompt ${name} ${problem}, ${RETRY}`);
  };
  const blocks: { marker: string; lines: string[] }[] = [];
  for (const [index, line] of source.split("\n").entries()) {
    const turn = TURN.exec(line);
    const current = blocks.at(-1);
    if (turn?.[1]) blocks.push({ marker: turn[1].toLowerCase(), lines: [line.slice(turn[0].length)] });
    else if (current) current.lines.push(line);
    else if (line.trim()) refuse(`has text before its first turn, in line ${index + 1}. Begin it with "User:"`);
  }
  const contentOf = (block: { lines: string[] }): string => block.lines.join("\n").trim();
  const singular = blocks.at(-1)?.marker === "user (one date)" ? blocks.pop() : undefined;
  const turns = blocks.map((block): Message => {
    if (block.marker !== "system" && block.marker !== "user" && block.marker !== "assistant") {
      return refuse('has "User (one date):" before its end. Make that the last turn');
    }
    return { role: block.marker, content: contentOf(block) };
  });
  if (turns.at(-1)?.role !== "user") refuse('does not end with a question. End it with a "User:" turn');

  const template = { turns, oneDate: singular ? contentOf(singular) : null };
  const allowed = [...placeholders.required, ...(placeholders.optional ?? [])];
  for (const form of [turns, turnsFor(template, true)]) {
    for (const placeholder of PLACEHOLDERS) {
      const used = form.some((turn) => turn.content.includes(`[${placeholder}]`));
      if (!used && placeholders.required.includes(placeholder))
        refuse(`lacks the placeholder [${placeholder}]. Add it`);
      if (used && !allowed.includes(placeholder)) refuse(`uses [${placeholder}], which it has no value for. Remove it`);
    }
  }
  return template;
}

function turnsFor({ turns, oneDate }: PromptTemplate, singular: boolean): Message[] {
  return singular && oneDate !== null ? turns.with(-1, { role: "user", content: oneDate }) : turns;
}

/** Fills in one pass, so that a placeholder or `$&` inside a value stays text. */
export function fillPrompt(template: PromptTemplate, values: PromptValues, singular = false): Prompt {
  const fill = (content: string): string =>
    content.replace(PLACEHOLDER, (whole, name: Placeholder) => (whole === EMPTY ? "" : (values[name] ?? "")));
  const turns = turnsFor(template, singular);
  const last = turns.at(-1)?.content ?? "";
  const slots = [...last.matchAll(PLACEHOLDER)].filter((slot) => slot[0] !== EMPTY);
  // All documents share what precedes the first value; a document's questions share what follows its text.
  const shared = slots.slice(0, slots[0]?.[1] === "SNIPPET-TEXT" ? 2 : 1);
  return {
    messages: turns.map(({ role, content }) => ({ role, content: fill(content) })),
    sharedUpTo: shared.map((slot) => fill(last.slice(0, slot.index)).length),
  };
}

/** The text of a prompt of one turn. */
export function fillPart(template: PromptTemplate, values: PromptValues): string {
  return fillPrompt(template, values).messages[0]?.content ?? "";
}

/** `frame` shows the text, and `question` follows it after `gap`. The last shared offset is the question's start. */
export function aboutText(frame: PromptTemplate, text: string, question: string, gap = "\n\n"): Prompt {
  const { messages, sharedUpTo } = fillPrompt(frame, { "SNIPPET-TEXT": text });
  const shown = `${messages.at(-1)?.content}${gap}`;
  // A user's prompt may show the text in an earlier turn, which makes it a part of the instructions.
  const isShownEarlier = frame.turns.slice(0, -1).some(({ content }) => content.includes("[SNIPPET-TEXT]"));
  return {
    messages: messages.with(-1, { role: "user", content: shown + question }),
    sharedUpTo: [...sharedUpTo.slice(0, 1), shown.length],
    ...(!isShownEarlier && { keepInstructions: true }),
  };
}
