import { type LlamaContextSequence, LlamaGrammarEvaluationState, type LlamaModel, type Token } from "node-llama-cpp";
import type { Answer, Question } from "../language-model.js";
import { toGbnf } from "./grammar.js";

export type Decoded = Omit<Answer, "tokens"> & { generated: number };

/** Tokens below this probability cannot change a choice, and are not worth turning into text. */
const NEGLIGIBLE = 1e-6;

/** Greedy decoding under the question's constraint. `rest` is the part of the prompt not yet evaluated. */
export async function decode(
  sequence: LlamaContextSequence,
  rest: Token[],
  { constraint, maxTokens }: Question,
  signal?: AbortSignal,
): Promise<Decoded> {
  const { model } = sequence;
  const grammarEvaluationState =
    constraint.kind === "free"
      ? undefined
      : new LlamaGrammarEvaluationState({
          model,
          grammar: await model.llama.createGrammar({ grammar: toGbnf(constraint) }),
        });
  const options = { temperature: 0, yieldEogToken: true, grammarEvaluationState };
  if (constraint.kind === "choice") {
    const steps = sequence.evaluateWithMetadata(rest, { probabilities: true }, options);
    return choose(model, steps, constraint.choices, signal);
  }

  let tokens: Token[] = [];
  let mayThink = constraint.kind === "free";
  const steps = sequence.evaluate(rest, options);
  const finish = async (how: Answer["finish"]): Promise<Decoded> => {
    await steps.return();
    // Token by token, the two bytes of an umlaut would come apart.
    const text = model.detokenize(tokens);
    const generated = tokens.length;
    return { text: constraint.kind === "free" ? text : text.trim(), finish: how, probabilities: null, generated };
  };
  let step = await steps.next();
  while (!step.done && !model.isEogToken(step.value)) {
    signal?.throwIfAborted();
    if (tokens.length === maxTokens) return finish("cut-off");
    tokens.push(step.value);
    if (mayThink && model.detokenize(tokens, true).trim() === "<think>") {
      // A model that thinks although its template said not to gets an empty thought.
      mayThink = false;
      tokens = [];
      step = await steps.next([step.value, ...model.tokenize("\n\n</think>\n\n", true, "trimLeadingSpace")]);
    } else step = await steps.next();
  }
  return finish("complete");
}

/**
 * Follows the likeliest tokens until one choice is left. Probabilities come renormalised over the grammar, so
 * they count only where choices part, and the tokens that begin the same choice ("N", "Ne", "Nein") are summed.
 */
async function choose(
  model: LlamaModel,
  steps: AsyncIterable<{ token: Token; probabilities: Map<Token, number> }>,
  choices: string[],
  signal?: AbortSignal,
): Promise<Decoded> {
  const mass = new Map(choices.map((choice) => [choice, 0]));
  const credit = (candidates: string[], amount: number): void => {
    for (const choice of candidates) mass.set(choice, (mass.get(choice) ?? 0) + amount / candidates.length);
  };
  const tokens: Token[] = [];
  let open = [...mass.keys()];
  let remaining = 1;
  for await (const { token, probabilities } of steps) {
    signal?.throwIfAborted();
    const leadsTo = (next: Token): string[] => {
      const ends = model.isEogToken(next);
      const text = model.detokenize(ends ? tokens : [...tokens, next]).replace(/^ |\uFFFD+$/g, "");
      return open.filter((choice) => (ends ? choice === text : choice.startsWith(text)));
    };
    const followed = leadsTo(token);
    if (followed.length < open.length) {
      const parting = [...probabilities]
        .filter(([, probability]) => probability >= NEGLIGIBLE)
        .map(([next, probability]) => ({ candidates: leadsTo(next), probability }))
        .filter(({ candidates }) => candidates.length > 0 && candidates.length < open.length);
      const total = parting.reduce((sum, { probability }) => sum + probability, 0);
      const scale = remaining / total;
      remaining = 0;
      for (const { candidates, probability } of parting) {
        if (candidates.join("\n") === followed.join("\n")) remaining += probability * scale;
        else credit(candidates, probability * scale);
      }
      open = followed;
    }
    tokens.push(token);
    if (open.length <= 1) break;
  }
  credit(open, remaining);
  const [text] = [...mass].reduce((best, next) => (next[1] > best[1] ? next : best));
  return { text, finish: "complete", probabilities: Object.fromEntries(mass), generated: tokens.length };
}
