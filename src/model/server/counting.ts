import { sum } from "d3-array";
import { COUNT, object, shape } from "../../files/json-shape.js";
import type { Message } from "../language-model.js";
import { type Connection, type Reply, refusal } from "./connection.js";
import type { Dialect } from "./dialects.js";

export type Counter = (messages: Message[]) => Promise<number>;

/** Those of llama-server, new and old, and of vLLM. Each applies the chat template and counts in one request. */
const PATHS = ["/v1/chat/completions/input_tokens", "/v1/messages/count_tokens", "/tokenize"];
const isCount = shape<{ input_tokens?: number; count?: number }>(object({}, { input_tokens: COUNT, count: COUNT }));
/** For the template's own tokens around a message. */
const TOKENS_A_TURN = 8;

/** The first way to count that gives `tokens` for the sample, as the server's answer to it did. */
export async function findTokenizer(
  connection: Connection,
  dialect: Dialect,
  sample: Message[],
  tokens: number,
): Promise<Counter | undefined> {
  for (const path of PATHS) {
    const ask = async (messages: Message[]): Promise<{ reply: Reply; count: number | undefined }> => {
      const reply = await connection.send(path, dialect.write({ messages, maxTokens: 1 }));
      const { status, body } = reply;
      return { reply, count: status === 200 && isCount(body) ? (body.input_tokens ?? body.count) : undefined };
    };
    if ((await ask(sample)).count !== tokens) continue;
    return async (messages) => {
      const { reply, count } = await ask(messages);
      if (count === undefined) throw refusal(connection, reply);
      return count;
    };
  }
  return undefined;
}

/** With one token a byte, this is never too low. */
export function estimator(overhead: number, tokensPerByte: number): Counter {
  return async (messages) =>
    overhead + sum(messages, ({ content }) => TOKENS_A_TURN + Math.ceil(Buffer.byteLength(content) * tokensPerByte));
}
