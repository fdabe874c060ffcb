// llama-server and vLLM state no digest, and a fine-tuned model has the size of its base. What the weights answer
// tells them apart. All text here is invented.
import { hashJson } from "../../files/hash.js";
import { list, object, orNull, parseJson, shape } from "../../files/json-shape.js";
import type { HashCache } from "../language-model.js";
import { type Connection, refusal } from "./connection.js";
import { STEPS, type Step } from "./dialects.js";
import type { Served } from "./discover.js";
import { type Abilities, complete } from "./probe.js";

/** For each test prompt, the likeliest continuations with their log-probabilities, the likeliest first. */
export type Sample = [token: string, logprob: number][][];

/** Changing them makes every server's model a new one. */
const PROMPTS = [
  "Diagnosen: Verdacht auf",
  "Die Histologie ergab ein",
  "Frage: Ist ein Lipom bösartig? Antwort:",
  "The patient was first seen in",
];
const [LISTED, COMPARED] = [20, 8];
/** The same weights give other log-probabilities with other arithmetic: docs/reference/servers.md has the figures. */
const TOLERANCE = 0.25;

/** llama-server lists as in a chat, and vLLM as OpenAI did for plain text. */
const isContinued = shape<{
  choices: { logprobs: { content?: Step[] | null; top_logprobs?: Record<string, number>[] | null } }[];
}>(
  object({
    choices: list(
      object({
        logprobs: object(
          {},
          { content: STEPS, top_logprobs: orNull(list({ type: "object", additionalProperties: { type: "number" } })) },
        ),
      }),
    ),
  }),
);

/** Empty where a digest makes it needless. */
export async function sampleWeights(connection: Connection, served: Served, abilities: Abilities): Promise<Sample> {
  const sample: Sample = [];
  for (const prompt of served.hasDigest ? [] : PROMPTS) {
    const listed = (await continueText(connection, served, prompt)) ?? (await chat(connection, abilities, prompt));
    sample.push(listed.toSorted((a, b) => b[1] - a[1]).slice(0, LISTED));
  }
  return sample;
}

/** Whether more than half of the likeliest continuations have about the same probability in both. */
export function areAlike(one: Sample, other: Sample): boolean {
  const agreements = one.flatMap((listed, prompt) =>
    listed
      .slice(0, COMPARED)
      .map(([token, logprob]) =>
        other[prompt]?.some(([same, its]) => same === token && Math.abs(logprob - its) <= TOLERANCE),
      ),
  );
  return agreements.length === 0 ? other.length === 0 : agreements.filter(Boolean).length > agreements.length / 2;
}

/**
 * What answers and calibrations are stored under. Samples are never quite equal, so `known` keeps the first one of
 * each set of weights, and that one stands for all that are like it.
 */
export function weightsHash(stated: string, sample: Sample, known: HashCache | undefined): string {
  if (sample.length === 0) return stated;
  for (let index = 0; ; index++) {
    const key = `sample ${index} of ${stated}`;
    const earlier = parseJson(known?.get(key) ?? "") as Sample | undefined;
    if (!earlier) known?.set(key, JSON.stringify(sample));
    if (!earlier || areAlike(earlier, sample)) return hashJson({ stated, sample: earlier ?? sample });
  }
}

/** Without the chat template, which may hold today's date. */
async function continueText(
  connection: Connection,
  { kind, id }: Served,
  prompt: string,
): Promise<Sample[0] | undefined> {
  if (kind !== "llama-server" && kind !== "vLLM") return undefined;
  const { body } = await connection.send("/v1/completions", {
    ...{ model: id, prompt, max_tokens: 1, temperature: 0, logprobs: LISTED },
    // llama-server lists nothing for a token that ends inside a character. The grammar does not change the list.
    ...(kind === "llama-server" && { cache_prompt: false, grammar: 'root ::= "."' }),
  });
  const { content, top_logprobs } = (isContinued(body) && body.choices[0]?.logprobs) || {};
  return top_logprobs?.[0] ? Object.entries(top_logprobs[0]) : listedIn(content?.[0]);
}

/** Without log-probabilities, only the first words of the answer are left to compare. */
async function chat(connection: Connection, { dialect, logprobs }: Abilities, content: string): Promise<Sample[0]> {
  const messages = [{ role: "user", content } as const];
  const { completion, ...reply } = await complete(connection, dialect, {
    messages,
    logprobs,
    maxTokens: logprobs ? 1 : 8,
  });
  if (!completion) throw refusal(connection, reply);
  return listedIn(completion.steps[0]) ?? [[completion.text, 0]];
}

function listedIn(step: Step | undefined): Sample[0] | undefined {
  return step?.top_logprobs?.length ? step.top_logprobs.map(({ token, logprob }) => [token, logprob]) : undefined;
}
