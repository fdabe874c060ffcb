import { greatest } from "d3-array";
import { DocumentError } from "../../files/document-error.js";
import { type Answer, PromptTooLongError, type Question } from "../language-model.js";
import { anotherModel, type Connection, refusal } from "./connection.js";
import { enforce, readChoice, readSpans, spell } from "./constraints.js";
import { defuseMessages } from "./defuse.js";
import type { Chat, Completion } from "./dialects.js";
import { choiceProbabilities } from "./probabilities.js";
import { type Abilities, complete, GREETING } from "./probe.js";

/** Statuses that may be about this one question. */
const MAY_BE_THE_QUESTION = new Set([200, 400, 413, 422, 500]);
const TOO_LONG = /exceed.{0,40}context|context (?:length|size|window)|maximum model length/i;

/** One request a question, unless something goes wrong. */
export async function answer(
  connection: Connection,
  abilities: Abilities,
  { messages, constraint, maxTokens }: Question,
  signal?: AbortSignal,
): Promise<Answer> {
  signal?.throwIfAborted();
  const ask = (more: Partial<Chat>): Promise<Completion> =>
    completeWhole(connection, abilities, { messages: defuseMessages(messages), maxTokens, ...more }, signal);
  if (constraint.kind === "free") {
    const { text, finish, tokens } = await ask({});
    return { text, finish, tokens, probabilities: null };
  }
  const means = abilities[constraint.kind];
  if (constraint.kind === "span") {
    const said = await ask(enforce(means, constraint));
    return { ...readSpans(means, constraint, said), tokens: said.tokens, probabilities: null };
  }
  const said = await ask({ ...enforce(means, constraint), logprobs: abilities.logprobs });
  const chosen = readChoice(means, constraint, said);
  if (chosen === undefined) {
    throw new DocumentError(
      "The server's model gave an answer outside its choices. Use a server that enforces them, or --method paper.",
    );
  }
  const choices = [...new Set(constraint.choices)];
  const masses = choiceProbabilities(
    choices.map((choice) => spell(means, choice)),
    said.steps,
  );
  const probabilities = masses && Object.fromEntries(choices.map((choice, index) => [choice, masses[index] ?? 0]));
  const text = greatest([chosen, ...choices], (choice) => probabilities?.[choice] ?? 0) ?? chosen;
  return { text, finish: "complete", tokens: said.tokens, probabilities };
}

async function completeWhole(
  connection: Connection,
  abilities: Abilities,
  chat: Chat,
  signal?: AbortSignal,
): Promise<Completion> {
  const { dialect, greeted, count, contextSize, cuts } = abilities;
  const checkRoom = (prompt: number): void => {
    if (prompt + chat.maxTokens > contextSize) throw new PromptTooLongError(prompt + chat.maxTokens, contextSize);
  };
  if (cuts) checkRoom(await count(chat.messages));
  const { completion, ...reply } = await complete(connection, dialect, chat, signal);
  if (completion) {
    // llama-server answers with the model that it has, whichever is asked for.
    if (completion.model !== greeted.model) throw anotherModel(connection);
    checkRoom(completion.tokens.prompt);
    return completion;
  }
  if (!MAY_BE_THE_QUESTION.has(reply.status)) throw refusal(connection, reply);
  const saysTooLong = reply.status !== 500 && TOO_LONG.test(JSON.stringify(reply.body ?? ""));
  if (saysTooLong || abilities.hasTokenizer) checkRoom(await count(chat.messages));
  if (saysTooLong) {
    throw new DocumentError(
      `The server finds a prompt too long, although it should fit ${contextSize} tokens. Set --context-size to what the server holds for one request, or raise that.`,
    );
  }
  // If it still answers others, this one document fails, and does not block the batch for good.
  const other = await complete(connection, dialect, GREETING, signal);
  if (!other.completion) throw refusal(connection, other);
  throw new DocumentError(`The server gave no usable reply (${reply.status}) to a question. Its log may say why.`);
}
