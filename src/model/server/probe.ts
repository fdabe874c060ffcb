// Servers ignore fields that they do not know, so only an answer shows what one honours. All text here is invented.
import { object, shape } from "../../files/json-shape.js";
import type { Message } from "../language-model.js";
import { type Connection, type Reply, refusal } from "./connection.js";
import { type Choice, enforce, MEANS, type Means, readChoice, readSpans, type SpanOf } from "./constraints.js";
import { type Counter, estimator, findTokenizer } from "./counting.js";
import { type Chat, type Completion, type Dialect, ollamaDialect, openAiDialect } from "./dialects.js";
import type { Served } from "./discover.js";

export interface Abilities {
  dialect: Dialect;
  /** The reply to `GREETING`. */
  greeted: Completion;
  choice: Means;
  span: Means;
  logprobs: boolean;
  count: Counter;
  hasTokenizer: boolean;
  contextSize: number;
  /** Whether it answers a part of an overlong prompt. */
  cuts: boolean;
  /** Whether it thinks although it is told not to. */
  thinks: boolean;
}

const user = (content: string): Message[] => [{ role: "user", content }];
export const GREETING: Chat = { messages: user("Guten Tag!"), maxTokens: 3 };
/** No model answers a greeting with these unless it is made to. */
const CHOICE: Choice = { kind: "choice", choices: ["Qx7", "Zj4"] };
const SPAN: SpanOf = { kind: "span", text: "Qxö 7", most: 1, none: "Zj4" };
const SAMPLE =
  "Diagnosen: Urothelkarzinom der Harnblase pT1 G3 (ED 03/2019), Z. n. Resektion am 12.03.2019. " +
  "Wir berichten über die Patientin, die sich zur Nachsorge in unserer Sprechstunde vorstellte.";
const ESTIMATE_MARGIN = 1.1;
/** llama-server lists as many as it is asked for. */
const LLAMA_TOP_LOGPROBS = 100;
const isRendered = shape<{ _debug_info: { rendered_template: string } }>(
  object({ _debug_info: object({ rendered_template: { type: "string" } }) }),
);

export async function probe(connection: Connection, served: Served, contextSize: number): Promise<Abilities> {
  const { dialect, greeted } = await greet(connection, served, contextSize);
  const ask = async (chat: Partial<Chat>): Promise<Completion | undefined> =>
    (await complete(connection, dialect, { ...GREETING, ...chat })).completion;
  const best = async (constraint: Choice | SpanOf, candidates: readonly Means[]): Promise<Means> => {
    for (const means of candidates) {
      const said = await ask({ ...enforce(means, constraint), maxTokens: 16 });
      if (said && obeys(means, constraint, said)) return means;
    }
    return "none";
  };
  const isOllama = served.kind === "Ollama";
  const candidates: readonly Means[] = isOllama ? ["schema"] : MEANS;
  const span = await best(SPAN, candidates);
  // A grammar that can hold a span can hold a choice.
  const choice = span === "grammar" ? span : await best(CHOICE, candidates);
  const logprobs = ((await ask({ logprobs: true, maxTokens: 1 }))?.steps[0]?.top_logprobs?.length ?? 0) > 1;

  // llama-server and vLLM refuse what exceeds the size that they state. Each word is at least one token.
  const isKnownToRefuse = !isOllama && served.kind !== "OpenAI-compatible" && served.contextSize !== undefined;
  const words = contextSize + 8;
  const overlong = isKnownToRefuse ? undefined : await ask({ messages: user("a b ".repeat(words / 2)), maxTokens: 1 });
  const taken = overlong?.tokens.prompt ?? Number.POSITIVE_INFINITY;
  const cuts = taken <= contextSize;

  const overhead = greeted.tokens.prompt;
  const tokenizer = isOllama ? undefined : await findTokenizer(connection, dialect, GREETING.messages, overhead);
  const sampled = tokenizer || cuts ? undefined : await ask({ messages: user(`Guten Tag! ${SAMPLE}`), maxTokens: 1 });
  const rate = sampled && (ESTIMATE_MARGIN * (sampled.tokens.prompt - overhead)) / Buffer.byteLength(SAMPLE);
  return {
    ...{ dialect, greeted, choice, span, logprobs, cuts },
    count: tokenizer ?? estimator(overhead, rate && rate > 0 ? rate : 1),
    thinks: greeted.hasThought || (isOllama && (await opensThought(connection, dialect))),
    hasTokenizer: tokenizer !== undefined,
    contextSize: Math.min(contextSize, taken),
  };
}

export async function complete(
  connection: Connection,
  dialect: Dialect,
  chat: Chat,
  signal?: AbortSignal,
): Promise<Reply & { completion: Completion | undefined }> {
  const reply = await connection.send(dialect.path, dialect.write(chat), signal);
  return { ...reply, completion: reply.status === 200 ? dialect.read(reply.body) : undefined };
}

async function greet(
  connection: Connection,
  { kind, id }: Served,
  contextSize: number,
): Promise<Pick<Abilities, "dialect" | "greeted">> {
  const topLogprobs = kind === "llama-server" ? LLAMA_TOP_LOGPROBS : undefined;
  let dialect = kind === "Ollama" ? ollamaDialect(id, contextSize) : openAiDialect(id, { topLogprobs });
  let reply = await complete(connection, dialect, GREETING);
  if (kind !== "Ollama" && (reply.status === 400 || reply.status === 422)) {
    dialect = openAiDialect(id, { strict: true });
    reply = await complete(connection, dialect, GREETING);
  }
  if (!reply.completion) throw refusal(connection, reply);
  return { dialect, greeted: reply.completion };
}

/** Ollama passes a thought off as the answer if the model's template has opened it, as that of `qwen3:4b` does. */
async function opensThought(connection: Connection, dialect: Dialect): Promise<boolean> {
  const { body } = await connection.send(dialect.path, { ...dialect.write(GREETING), _debug_render_only: true });
  return isRendered(body) && /<think>\s*$/.test(body._debug_info.rendered_template);
}

function obeys(means: Means, constraint: Choice | SpanOf, said: Completion): boolean {
  if (constraint.kind === "choice") return readChoice(means, constraint, said) !== undefined;
  // Blanks may use up the tokens before the list is closed.
  const { text } = readSpans(means, { ...constraint, text: `${constraint.text} ${constraint.none}`, none: "" }, said);
  return text !== "";
}
