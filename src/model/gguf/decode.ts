import { sum } from "d3-array";
import { LlamaGrammarEvaluationState, type LlamaModel, type Token } from "node-llama-cpp";
import type { Answer, Constraint, Question } from "../language-model.js";
import { ChoiceWalk } from "./choice.js";
import { toGbnf } from "./grammar.js";
import type { Prepared } from "./prefix-cache.js";

export type Decoded = Omit<Answer, "tokens"> & { generated: number };
type Choice = Extract<Constraint, { kind: "choice" }>;

/** The likeliest tokens, with their probabilities as the model gives them. */
const LIKELIEST = { temperature: 1, topK: 200, topP: 1, minP: 0 };
/** They are enough if those that lead to a choice outweigh the last of them so many times. */
const ENOUGH = 1000;

/** Greedy decoding under the question's constraint. */
export async function decode(prepared: Prepared, question: Question, signal?: AbortSignal): Promise<Decoded> {
  const { sequence, order, rest } = prepared;
  const { constraint, maxTokens } = question;
  const { model } = sequence;
  if (constraint.kind === "choice") {
    const walk =
      (await chooseAmongLikeliest(prepared, constraint, signal)) ??
      (await chooseUnderGrammar(prepared, constraint, signal));
    return { ...walk.result(), finish: "complete", generated: walk.tokens.length };
  }

  let tokens: Token[] = [];
  let mayThink = constraint.kind === "free";
  const steps = sequence.evaluate(rest, { ...(await greedy(model, constraint)), ...order });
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

async function greedy(model: LlamaModel, constraint: Constraint) {
  const grammar = constraint.kind !== "free" && (await model.llama.createGrammar({ grammar: toGbnf(constraint) }));
  const grammarEvaluationState = grammar ? new LlamaGrammarEvaluationState({ model, grammar }) : undefined;
  return { temperature: 0, yieldEogToken: true, grammarEvaluationState };
}

/** Undefined where the model would rather say something else, or spells a character in bytes. */
async function chooseAmongLikeliest(
  { sequence, order, rest }: Prepared,
  { choices }: Choice,
  signal?: AbortSignal,
): Promise<ChoiceWalk | undefined> {
  const walk = new ChoiceWalk(sequence.model, choices);
  const generateNext = { probabilities: true, options: LIKELIEST };
  do {
    signal?.throwIfAborted();
    const input = walk.tokens.length === 0 ? rest : walk.tokens.slice(-1);
    const outputs = await sequence.controlledEvaluate(
      input.map((token, index) => (index < input.length - 1 ? token : [token, { generateNext }])),
      order,
    );
    const probabilities = outputs.at(-1)?.next.probabilities ?? new Map<Token, number>();
    const ways = walk.waysOn(probabilities);
    const least = sum(ways, ({ probability }) => probability) / ENOUGH;
    const isPartial = ways.some(({ token, probability }) => probability > least && walk.isPartial(token));
    if (!ways[0] || isPartial || Math.min(...probabilities.values()) > least) {
      // Back to before the prompt's last token.
      const end = sequence.nextTokenIndex;
      await sequence.eraseContextTokenRanges([{ start: end - walk.tokens.length - 1, end }]);
      return undefined;
    }
    walk.follow(ways[0].token, ways);
  } while (!walk.isDecided);
  return walk;
}

/** Always ends in a choice, but ranks the whole vocabulary at each step, which takes a tenth of a second. */
async function chooseUnderGrammar(
  { sequence, order, rest }: Prepared,
  constraint: Choice,
  signal?: AbortSignal,
): Promise<ChoiceWalk> {
  const walk = new ChoiceWalk(sequence.model, constraint.choices);
  const options = { ...(await greedy(sequence.model, constraint)), ...order };
  for await (const step of sequence.evaluateWithMetadata(rest.slice(-1), { probabilities: true }, options)) {
    signal?.throwIfAborted();
    walk.follow(step.token, walk.waysOn(step.probabilities));
    if (walk.isDecided) break;
  }
  return walk;
}
