import { parseJson } from "../../files/json-shape.js";
import { toGbnf } from "../gguf/grammar.js";
import type { Answer, Constraint } from "../language-model.js";
import { defuse, restore } from "./defuse.js";
import type { Chat, Completion } from "./dialects.js";

export type Choice = Extract<Constraint, { kind: "choice" }>;
export type SpanOf = Extract<Constraint, { kind: "span" }>;

/** The ways to hold a model to a constraint, best first. With `none`, the answer is only checked. */
export const MEANS = ["grammar", "structured_outputs", "guided", "schema"] as const;
export type Means = (typeof MEANS)[number] | "none";

/** A pattern cannot refer to its own parts, so it repeats each word this often. */
const MOST_WORDS = 12;
const JSON_STRING = /"(?:[^"\\]|\\.)*"/g;

export function enforce(means: Means, asked: Choice | SpanOf): Pick<Chat, "fields" | "schema" | "stop"> {
  if (means === "none") return {};
  const constraint = asked.kind === "span" ? { ...asked, text: defuse(asked.text) } : asked;
  if (means === "schema") {
    // Without the stop, a model may go on to write blanks up to the token limit.
    if (constraint.kind === "choice") return { schema: { type: "string", enum: constraint.choices }, stop: ["\n"] };
    const items = { type: "string", pattern: spanPattern(constraint) };
    return { schema: { type: "array", items, minItems: 1, maxItems: constraint.most } };
  }
  if (means === "grammar") return { fields: { grammar: toGbnf(constraint) } };
  const [key, value] = constraint.kind === "choice" ? ["choice", constraint.choices] : ["grammar", toGbnf(constraint)];
  return { fields: means === "guided" ? { [`guided_${key}`]: value } : { structured_outputs: { [key]: value } } };
}

/** A choice as the model has to write it. */
export function spell(means: Means, choice: string): string {
  return means === "schema" ? JSON.stringify(choice) : choice;
}

/** Undefined for an answer outside the choices. */
export function readChoice(means: Means, { choices }: Choice, { text, finish }: Completion): string | undefined {
  if (finish === "cut-off") {
    // Under a constraint, the beginning of only one choice can go on in no other way.
    const begun = text.replace(/^ |[\s\uFFFD]+$/g, "");
    const open = new Set(choices.filter((choice) => spell(means, choice).startsWith(begun)));
    return means !== "none" && begun !== "" && open.size === 1 ? [...open][0] : undefined;
  }
  const said = means === "schema" ? parseJson(text) : text.trim();
  return choices.find((choice) => choice === said || `${choice}.` === said);
}

/**
 * Keeps the lines that stand in the text. If any other was given, or none, the list counts as cut off, and ends with
 * an empty line for the part that is missing.
 */
export function readSpans(means: Means, constraint: SpanOf, completion: Completion): Pick<Answer, "text" | "finish"> {
  const { text, most, none } = constraint;
  const { lines, isWhole } = means === "schema" ? jsonLines(completion.text) : plainLines(completion);
  if (isWhole && lines.length > 0 && lines.every((line) => line === none)) return { text: none, finish: "complete" };
  const quotes = lines.filter((line) => line !== none).map((line) => restore(line, text));
  const found = quotes.filter((quote) => standsIn(text, quote)).slice(0, most);
  if (isWhole && found.length > 0 && found.length === quotes.length)
    return { text: found.join("\n"), finish: "complete" };
  return { text: [...found, ""].join("\n"), finish: "cut-off" };
}

function plainLines({ text, finish }: Completion): { lines: string[]; isWhole: boolean } {
  const isWhole = finish === "complete";
  const lines = text.split("\n").slice(0, isWhole ? undefined : -1);
  return { lines: lines.map((line) => line.trim()).filter(Boolean), isWhole };
}

function jsonLines(text: string): { lines: string[]; isWhole: boolean } {
  const lines = (text.match(JSON_STRING) ?? []).map((item) => String(parseJson(item) ?? item).trim());
  const whole = parseJson(text);
  return { lines, isWhole: Array.isArray(whole) && whole.every((item) => typeof item === "string") };
}

function standsIn(text: string, quote: string): boolean {
  const asWords = new RegExp(`(?<![\\p{L}\\p{N}])${escapeRegex(quote)}(?![\\p{L}\\p{N}])`, "u");
  return /[\p{L}\p{N}]/u.test(quote) && !/[\r\n]/.test(quote) && asWords.test(text);
}

function spanPattern({ text, none }: SpanOf): string {
  const runs = new Set([escapeRegex(none)]);
  // Servers apply a pattern to the JSON as it is written, so a run ends at what JSON would escape.
  for (const line of text.split(/["\\\p{Cc}]+/u)) {
    const steps = [...line.matchAll(/[^\p{L}\p{M}\p{N}]*([\p{L}\p{M}\p{N}]+)|[^\p{L}\p{M}\p{N}]+/gu)].filter(
      (step) => step[1],
    );
    for (const [index, [, word]] of steps.entries()) {
      const following = steps.slice(index + 1, index + MOST_WORDS);
      runs.add(word + following.reduceRight((rest, [step]) => `(${escapeRegex(step)}${rest})?`, ""));
    }
  }
  return `^(${[...runs].join("|")})$`;
}

function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
