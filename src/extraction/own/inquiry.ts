// The question about one field. It is put to one statement at a time, which is then the evidence: a small model cannot
// be relied on to point at the right place in a passage, but it can judge a sentence.
import { greatest, rollups, sum } from "d3-array";
import { NOT_STATED, type OwnField, type OwnValue } from "../../fields/own/definition.js";
import type { FieldReason } from "../../fields/own/reading.js";
import type { Answer, Constraint } from "../../model/language-model.js";
import { fillPrompt, type PromptTemplate, type PromptValues } from "../../model/prompt-template.js";
import type { Span } from "../../text/spans.js";
import { has, tokenize } from "../../text/tokens.js";
import { findWording } from "../evidence.js";
import { MAX_TOKENS } from "../guided/prompts.js";
import type { Letter } from "../letter.js";
import type { Ask } from "../method.js";
import { type Option, optionsIn, withSilence } from "./options.js";
import type { FieldPrompts } from "./prompts.js";
import { spelledOut } from "./shorthand.js";
import { holding, type Statement, statementsOf } from "./statements.js";

export interface Inquiry {
  letter: Letter;
  field: OwnField;
  prompts: FieldPrompts;
  ask: Ask;
}

/** What one statement says of the field. */
export interface Said {
  value: OwnValue | null;
  span: Span;
  /** A model that gives no probabilities is taken to be sure. */
  probability: number;
  doubt?: FieldReason | undefined;
}

/** The model has answered with none of the choices, as a server that ignores constraints may. */
export class UnusableAnswer extends Error {}

/** Those that have a value to give, and with `words` only those that hold one. */
export function findStatements({ letter, field }: Inquiry): Statement[] {
  const all = statementsOf(letter);
  const chosen = field.words ? holding(letter, all, field.words) : all;
  return chosen.filter((statement) => optionsIn(letter, field, statement).length > 0);
}

/** `tumor` names the one that is meant, where the statement may be about several. */
export async function whatIsSaid(inquiry: Inquiry, statement: Statement, tumor?: string): Promise<Said> {
  const { letter, field } = inquiry;
  const question = tumor === undefined ? field.question : `Zum Tumor "${tumor}": ${field.question}`;
  const chosen = await choose(inquiry, statement, question, withSilence(optionsIn(letter, field, statement)));
  const said = { ...chosen, span: { start: statement.start, end: statement.end } };
  if (said.value === null) return said;
  if (namesRelative(statement.shown) && !namesRelative(field.question)) said.doubt = "field-relative";
  return field.kind === "quote" ? quote(inquiry, statement, question, said) : said;
}

function namesRelative(text: string): boolean {
  return tokenize(text).some((token) => has(token, "relative"));
}

/**
 * Whether it is said at all is settled first, by all the values together against silence. So a model that wavers
 * between two values gives a doubtful one, and not "not said".
 */
async function choose(
  inquiry: Inquiry,
  { shown }: Statement,
  QUESTION: string,
  options: Option[],
): Promise<Omit<Said, "span">> {
  const choices = options.map(({ written }) => written);
  const CANDIDATES = choices.join(choices.some((choice) => choice.includes(",")) ? "; " : ", ");
  const constraint = { kind: "choice", choices } as const;
  const answer = await put(inquiry, spelledOut(shown), inquiry.prompts.answer, { QUESTION, CANDIDATES }, constraint);
  const given = answer.text.trim();
  if (!choices.includes(given)) throw new UnusableAnswer();
  const chances = answer.probabilities ?? { [given]: 1 };
  const meanings = rollups(
    options,
    (alike) => ({ doubt: alike[0]?.doubt, probability: sum(alike, ({ written }) => chances[written] ?? 0) }),
    ({ value }) => value,
  ).map(([value, meaning]) => ({ value, ...meaning }));
  const silence = meanings.find(({ value }) => value === null) ?? { value: null, probability: 0 };
  const stated = meanings.filter((meaning) => meaning !== silence);
  return (silence.probability < 0.5 && greatest(stated, ({ probability }) => probability)) || silence;
}

/** Where the model picks no words out of the statement, all of it is the quote. */
async function quote(inquiry: Inquiry, { shown }: Statement, QUESTION: string, said: Said): Promise<Said> {
  const { text, unaltered = text } = inquiry.letter.reading;
  const constraint = { kind: "span", text: shown, most: 1, none: NOT_STATED } as const;
  const answer = await put(inquiry, shown, inquiry.prompts.quote, { QUESTION }, constraint);
  const found = answer.finish === "complete" ? findWording(text, said.span, answer.text) : null;
  const span = found ?? said.span;
  const value = unaltered.slice(span.start, span.end).replace(/\s+/g, " ");
  return { ...said, value, span, ...(!found && { doubt: "field-doubtful" }) };
}

function put(
  { prompts, ask }: Inquiry,
  text: string,
  question: PromptTemplate,
  values: PromptValues,
  constraint: Constraint,
): Promise<Answer> {
  const { messages, sharedUpTo } = fillPrompt(prompts.statement, { "SNIPPET-TEXT": text });
  const content = `${messages.at(-1)?.content}\n${fillPrompt(question, values).messages[0]?.content}`;
  return ask({
    ...{ messages: messages.with(-1, { role: "user", content }), sharedUpTo: sharedUpTo.slice(0, 1), constraint },
    // A user's choice may be longer than any in the tumors' questions.
    maxTokens: constraint.kind === "span" ? MAX_TOKENS.span : 2 * MAX_TOKENS.choice,
    withoutExamples: true,
  });
}
