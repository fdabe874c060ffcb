// The question about one field. It is put to one statement at a time, which is then the evidence: a small model cannot
// be relied on to point at the right place in a passage, but it can judge a sentence.

import { greatest, rollups, sum } from "d3-array";
import { NOT_STATED, type OwnField, type OwnValue } from "../../fields/own/definition.js";
import type { FieldReason } from "../../fields/own/reading.js";
import type { Answer, Constraint } from "../../model/language-model.js";
import { aboutText, fillPart, type PromptTemplate, type PromptValues } from "../../model/prompt-template.js";
import type { Span } from "../../text/spans.js";
import { fold } from "../../text/spelling.js";
import { has, tokenize } from "../../text/tokens.js";
import { findWording } from "../evidence.js";
import { MAX_TOKENS } from "../guided/prompts.js";
import type { Letter } from "../letter.js";
import type { Ask } from "../method.js";
import { NO_LONGER, type Option, optionsIn, withSilence } from "./options.js";
import type { FieldPrompts } from "./prompts.js";
import { spelledOut, withoutEnded } from "./shorthand.js";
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
  /** The statement has a word of the question. */
  isEcho: boolean;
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
  return chosen.filter((statement) => field.kind === "quote" || optionsIn(letter, field, statement).length > 0);
}

/** `tumor` names the one that is meant, where the statement may be about several. */
export async function whatIsSaid(inquiry: Inquiry, statement: Statement, tumor?: string): Promise<Said> {
  const { letter, field } = inquiry;
  const question = tumor === undefined ? field.question : `Zum Tumor "${tumor}": ${field.question}`;
  const shown = spelledOut(statement.shown, field.question);
  const about = { span: { start: statement.start, end: statement.end }, isEcho: echoes(shown, field.question) };
  // Offered a number, a date or words to quote, a small model takes them, whatever they are about.
  const onTopic = field.kind === "choice" || field.words ? 1 : await chanceOfTopic(inquiry, shown);
  if (onTopic < 0.5) return { ...about, value: null, probability: 1 - onTopic };
  const quoted = field.kind === "quote" ? await quote(inquiry, statement, question) : undefined;
  if (quoted === null) return { ...about, value: null, probability: 1 - onTopic };
  const options = withSilence(field, quoted ? [quoted] : optionsIn(letter, field, statement));
  const chosen = await choose(inquiry, shown, inquiry.prompts.answer, { QUESTION: question }, options);
  const said = { ...about, ...chosen };
  if (said.value === null) return said;
  if (namesRelative(statement.shown) && !namesRelative(field.question)) said.doubt = "field-relative";
  // It also affirms what once was, if the statement goes on about it: "Raucher bis 2010, 20 Packungsjahre".
  const no = options.find(({ written }) => written === NO_LONGER)?.value;
  if (no && said.value !== no && about.isEcho && hasEnded(statement, field))
    return { ...said, value: no, doubt: "field-doubtful" };
  return { ...said, span: quoted?.span ?? said.span, probability: Math.min(said.probability, onTopic) };
}

/** Whether the question's words stand only in what the statement says has ended. */
function hasEnded({ shown }: Statement, { question }: OwnField): boolean {
  return !echoes(spelledOut(withoutEnded(shown, question), question), question);
}

async function chanceOfTopic(inquiry: Inquiry, shown: string): Promise<number> {
  const options = ["ja", "nein", NOT_STATED].map((written) => ({ written, value: written === "ja" ? written : null }));
  const values = { "FIELD-LABEL": inquiry.field.label };
  const { value, probability } = await choose(inquiry, shown, inquiry.prompts.topic, values, options);
  return value === null ? 1 - probability : probability;
}

/** Words that any question may have, as they are folded. */
const COMMONPLACE = /^(?:patient|tumor|welche|besteh|becannt|vorlieg|vorhand|durchgef|erfolg|actuell|derceit|jemals)/;
const SHORTEST_STEM = 5;

/** Whether the text has a telling word of the question: `Nichtraucherin` has one of `Raucht der Patient?`. */
function echoes(text: string, question: string): boolean {
  const words = (fold(question).match(/[a-z]+/g) ?? []).filter((word) => !COMMONPLACE.test(word));
  const stems = words.map((word) => word.replace(/(?:e[mnrst]?|te?|s)$/, ""));
  return stems.some((stem) => stem.length >= SHORTEST_STEM && fold(text).includes(stem));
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
  shown: string,
  question: PromptTemplate,
  values: PromptValues,
  options: Option[],
): Promise<Omit<Said, "span" | "isEcho">> {
  const choices = options.map(({ written }) => written);
  const CANDIDATES = choices.join(choices.some((choice) => choice.includes(",")) ? "; " : ", ");
  const constraint = { kind: "choice", choices } as const;
  const answer = await put(inquiry, shown, question, { ...values, CANDIDATES }, constraint);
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

/** Null where the model finds no words for it. A quote that breaks off gives way to the whole statement. */
async function quote(
  inquiry: Inquiry,
  statement: Statement,
  QUESTION: string,
): Promise<(Option & { span: Span }) | null> {
  const { text, unaltered = text } = inquiry.letter.reading;
  const constraint = { kind: "span", text: statement.shown, most: 1, none: NOT_STATED } as const;
  const answer = await put(inquiry, statement.shown, inquiry.prompts.quote, { QUESTION }, constraint);
  const written = answer.text.trim();
  if (written === NOT_STATED) return null;
  if (!written || !statement.shown.includes(written)) throw new UnusableAnswer();
  const found = answer.finish === "complete" ? findWording(text, statement, written) : null;
  const { start, end } = found ?? statement;
  const value = unaltered.slice(start, end).replace(/\s+/g, " ");
  return { written, value, span: { start, end }, ...(!found && { doubt: "field-doubtful" }) };
}

function put(
  { prompts, ask }: Inquiry,
  text: string,
  question: PromptTemplate,
  values: PromptValues,
  constraint: Constraint,
): Promise<Answer> {
  const prompt = aboutText(prompts.statement, text, fillPart(question, values), "\n");
  return ask({
    // A statement gets one or two questions, too few to keep its state for.
    ...{ ...prompt, sharedUpTo: prompt.sharedUpTo.slice(0, 1), constraint },
    // A choice may be as long as a quote.
    maxTokens: MAX_TOKENS.span,
    withoutExamples: true,
  });
}
