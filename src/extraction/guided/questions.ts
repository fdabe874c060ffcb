// The three steps under constraints: the model can only quote the text, name a site, or pick one of the text's dates.

import { DocumentError } from "../../files/document-error.js";
import type { Question } from "../../model/language-model.js";
import type { PromptValues } from "../../model/prompt-template.js";
import type { DateMention } from "../../text/dates.js";
import type { Span } from "../../text/spans.js";
import type { Ask } from "../method.js";
import { type Excerpt, occurrences } from "./excerpt.js";
import { type GuidedPrompts, guidedQuestion, type QuestionName } from "./prompts.js";
import type { Sites } from "./sites.js";

/** A model that has been shown one part of a letter. */
export interface Interview {
  ask: Ask;
  prompts: GuidedPrompts;
  excerpt: Excerpt;
}

export interface Chosen<Value> {
  value: Value;
  /** Null where the model gives no probabilities. */
  probability: number | null;
}

export const FIXED_ANSWERS = ["keine", "anderswo", "unbekannt", "Ja", "Nein"] as const;
const [NO_TUMOR, ELSEWHERE, NO_DATE, YES, NO] = FIXED_ANSWERS;
const MOST_LISTED = 8;

export function listQuestion(prompts: GuidedPrompts, text: string): Question {
  return guidedQuestion(prompts, "diagnoses", text, {}, { kind: "span", text, most: MOST_LISTED, none: NO_TUMOR });
}

export interface Listing {
  /** For each wording, its places in the letter. */
  wordings: Span[][];
  problem: "answer-cut-off" | "answer-unusable" | null;
}

export async function listTumors({ ask, prompts, excerpt }: Interview): Promise<Listing> {
  const { text, finish } = await ask(listQuestion(prompts, excerpt.text));
  if (text.trim().toLowerCase() === NO_TUMOR) return { wordings: [], problem: null };
  const lines = text.split("\n").slice(0, finish === "cut-off" ? -1 : undefined);
  const distinct = [...new Set(lines.map((line) => line.trim()))].filter(Boolean);
  const wordings = distinct.map((line) => occurrences(excerpt, line)).filter((spans) => spans.length > 0);
  if (finish === "cut-off" || distinct.length >= MOST_LISTED) return { wordings, problem: "answer-cut-off" };
  // Only a model that ignores its constraint can name what is not in the text.
  return { wordings, problem: wordings.length < Math.max(1, distinct.length) ? "answer-unusable" : null };
}

async function choose(
  { ask, prompts, excerpt }: Interview,
  name: QuestionName | "verify",
  values: PromptValues,
  choices: string[],
): Promise<Chosen<string>> {
  const answer = await ask(guidedQuestion(prompts, name, excerpt.text, values, { kind: "choice", choices }));
  const value = answer.text.trim();
  if (choices.includes(value)) return { value, probability: answer.probabilities?.[value] ?? null };
  throw new DocumentError("The model gave an answer outside its choices. Use another model, or --method rules.");
}

async function askYesNo(
  interview: Interview,
  name: QuestionName | "verify",
  values: PromptValues,
): Promise<Chosen<boolean>> {
  const { value, probability } = await choose(interview, name, values, [YES, NO]);
  return { value: value === YES, probability };
}

export function confirmTumor(interview: Interview, label: string): Promise<Chosen<boolean>> {
  return askYesNo(interview, "confirm", { "DIAGNOSIS-LABEL": label });
}

/** The code of the site that the model names. If it is none of those offered, the model is asked again, openly. */
export async function chooseSite(
  interview: Interview,
  label: string,
  { offered, all }: Sites,
): Promise<Chosen<string>> {
  const askAmong = (choices: string[], shown: string[]): Promise<Chosen<string>> =>
    choose(interview, "code", { "DIAGNOSIS-LABEL": label, CANDIDATES: shown.join("; ") }, choices);
  const titles = [...offered.keys(), ELSEWHERE];
  const first = offered.size > 0 ? await askAmong(titles, titles) : { value: ELSEWHERE, probability: 1 };
  const code = offered.get(first.value);
  if (code) return { value: code, probability: first.probability };
  const { value, probability } = await askAmong([...all.keys()], []);
  return { value: all.get(value) as string, probability: probability && probability * (first.probability ?? 1) };
}

export type DateOption = DateMention & { written: string };

export function verifyDate(interview: Interview, label: string, date: DateOption): Promise<Chosen<boolean>> {
  return askYesNo(interview, "verify", { "DIAGNOSIS-LABEL": label, DATE: date.written });
}

export async function chooseDate(
  interview: Interview,
  label: string,
  dates: DateOption[],
): Promise<Chosen<DateOption | null>> {
  if (interview.prompts.datePrompt === "direct") {
    const written = dates.map((date) => date.written);
    const values = { "DIAGNOSIS-LABEL": label, DATES: written.join("; ") };
    const { value, probability } = await choose(interview, "date", values, [...written, NO_DATE]);
    return { value: dates[written.indexOf(value)] ?? null, probability };
  }
  let best = { date: null as DateOption | null, yes: -1, isKnown: true };
  for (const date of dates) {
    const { value, probability } = await askYesNo(interview, "date", { "DIAGNOSIS-LABEL": label, DATE: date.written });
    const yes = value ? (probability ?? 1) : 1 - (probability ?? 1);
    if (yes > best.yes) best = { date: value ? date : null, yes, isKnown: probability !== null };
  }
  return { value: best.date, probability: best.isKnown ? Math.max(best.yes, 1 - best.yes) : null };
}
