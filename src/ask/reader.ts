// The questions that the model is asked about a passage. It can only choose, or point to words of that passage.
import { TumordokuError } from "../errors.js";
import { findWording } from "../extraction/evidence.js";
import type { Ask } from "../extraction/method.js";
import type { Answer, Constraint } from "../model/language-model.js";
import { aboutText, fillPart, fillPrompt, type PromptTemplate, type PromptValues } from "../model/prompt-template.js";
import type { Span } from "../text/spans.js";
import { toTypedDate } from "../text/typed-date.js";
import type { AskPrompts } from "./prompts.js";
import { type Passage, textOf } from "./record.js";

export interface Reader {
  ask: Ask;
  prompts: AskPrompts;
}

const NOT_DOCUMENTED = "nicht dokumentiert";
const [ANSWERED, OPEN] = ["beantwortet", "offen"];
const [CONTRADICTION, COMPATIBLE] = ["Verschiedenes", "dasselbe"];
const MAX_TOKENS: Record<Constraint["kind"], number> = { choice: 32, span: 160, free: 64 };

/** Shows `text` in the first prompt, and appends the second. */
export function put(
  ask: Ask,
  [frame, question]: [PromptTemplate, PromptTemplate],
  text: string,
  values: PromptValues,
  constraint: Constraint,
): Promise<Answer> {
  const prompt = aboutText(frame, text, fillPart(question, values));
  return ask({ ...prompt, constraint, maxTokens: MAX_TOKENS[constraint.kind] });
}

/** The chance of each choice. Where the model gives none, its choice is certain. */
export async function choose(
  ask: Ask,
  prompts: [PromptTemplate, PromptTemplate],
  text: string,
  values: PromptValues,
  choices: string[],
): Promise<{ choice: string; chanceOf(choice: string): number }> {
  const { text: said, probabilities } = await put(ask, prompts, text, values, { kind: "choice", choices });
  const choice = said.trim();
  if (!choices.includes(choice))
    throw new TumordokuError("The model gave an answer outside its choices, so nothing is known. Use another model.");
  return { choice, chanceOf: (one) => probabilities?.[one] ?? Number(one === choice) };
}

/** Words in which a letter might put the answer. They only steer the search. */
export async function suggestTerms({ ask, prompts }: Reader, QUESTION: string): Promise<string> {
  const prompt = fillPrompt(prompts.terms, { QUESTION });
  return (await ask({ ...prompt, constraint: { kind: "free" }, maxTokens: MAX_TOKENS.free })).text;
}

/** The chance that the passage answers the question, and is not merely about the same matter. */
export async function chanceOfAnswer({ ask, prompts }: Reader, passage: Passage, QUESTION: string): Promise<number> {
  const asked = await choose(ask, [prompts.excerpt, prompts.check], textOf(passage), { QUESTION }, [ANSWERED, OPEN]);
  return asked.chanceOf(ANSWERED);
}

/** The words that answer, to be marked in the quote. `unusable`: the model wrote what does not stand in the passage. */
export async function findWords(
  { ask, prompts }: Reader,
  passage: Passage,
  QUESTION: string,
): Promise<Span | null | "unusable"> {
  const text = textOf(passage);
  const constraint = { kind: "span", text, most: 1, none: NOT_DOCUMENTED } as const;
  const said = await put(ask, [prompts.excerpt, prompts.quote], text, { QUESTION }, constraint);
  if (said.text.trim() === NOT_DOCUMENTED) return null;
  return findWording(passage.document.letter.reading.text, passage, said.text.trim()) ?? "unusable";
}

/** Whether two passages answer differently. Their documents' dates are shown, since the question may name a time. */
export async function chanceOfConflict({ ask, prompts }: Reader, pair: Passage[], QUESTION: string): Promise<number> {
  const text = pair
    .map((passage, at) => {
      const { date } = passage.document.name;
      return `Stelle ${at + 1}${date ? ` (Dokument vom ${toTypedDate(date)})` : ""}: ${textOf(passage)}`;
    })
    .join("\n");
  const asked = await choose(ask, [prompts.excerpt, prompts.compare], text, { QUESTION }, [CONTRADICTION, COMPATIBLE]);
  return asked.chanceOf(CONTRADICTION);
}

/** The option that the passage states, if any. */
export async function chooseOption<Option extends { wording: string }>(
  { ask, prompts }: Reader,
  passage: Passage,
  QUESTION: string,
  options: Option[],
): Promise<Option | undefined> {
  const wordings = [...new Set(options.map(({ wording }) => wording))];
  const values = { QUESTION, CANDIDATES: wordings.join("; ") };
  const choices = [...wordings, NOT_DOCUMENTED];
  const { choice } = await choose(ask, [prompts.excerpt, prompts.value], textOf(passage), values, choices);
  return options.find(({ wording }) => wording === choice);
}
