import { COUNT, list, object, orNull, shape, TEXT } from "../../files/json-shape.js";
import type { Answer, Message } from "../language-model.js";

export interface TokenChance {
  token: string;
  bytes?: number[] | null;
  logprob: number;
}

/** A generated token, with the likeliest ones in its place. */
export type Step = TokenChance & { top_logprobs?: TokenChance[] | null };

export interface Chat {
  messages: Message[];
  maxTokens: number;
  /** Fields that go into the request as they are. */
  fields?: object;
  schema?: object;
  stop?: string[];
  logprobs?: boolean;
}

export interface Completion extends Omit<Answer, "probabilities"> {
  model: string | undefined;
  hasThought: boolean;
  reportsReuse: boolean;
  steps: Step[];
}

/** How one kind of server is asked. `read` gives undefined for a reply of another shape. */
export interface Dialect {
  path: string;
  write(chat: Chat): object;
  read(body: unknown): Completion | undefined;
}

/** The most that Ollama, and vLLM by default, will list. */
const TOP_LOGPROBS = 20;
const CHANCE = [{ token: { type: "string" }, logprob: { type: "number" } }, { bytes: orNull(list(COUNT)) }] as const;
export const STEPS = orNull(list(object(CHANCE[0], { ...CHANCE[1], top_logprobs: orNull(list(object(...CHANCE))) })));
const GREEDY = { temperature: 0, presence_penalty: 0, frequency_penalty: 0 };
const THOUGHT = /^\s*<think>(.*?)(?:<\/think>\s*|$)/s;

type Said = Partial<Record<"content" | "reasoning" | "reasoning_content" | "thinking", string | null>>;
const SAID = object({}, { content: TEXT, reasoning: TEXT, reasoning_content: TEXT, thinking: TEXT });

const isCompletion = shape<{
  model?: string;
  choices: [{ message: Said; finish_reason: string | null; logprobs?: { content?: Step[] | null } | null }];
  usage: {
    prompt_tokens: number;
    completion_tokens: number;
    prompt_tokens_details?: { cached_tokens?: number } | null;
  };
  timings?: { prompt_n?: number };
}>(
  object(
    {
      choices: {
        ...list(object({ message: SAID, finish_reason: TEXT }, { logprobs: orNull(object({}, { content: STEPS })) })),
        minItems: 1,
      },
      usage: object(
        { prompt_tokens: COUNT, completion_tokens: COUNT },
        { prompt_tokens_details: orNull(object({}, { cached_tokens: orNull(COUNT) })) },
      ),
    },
    { model: TEXT, timings: object({}, { prompt_n: COUNT }) },
  ),
);

/** `strict` keeps to OpenAI's own fields, for a server that refuses others. */
export function openAiDialect(model: string, { strict = false, topLogprobs = TOP_LOGPROBS } = {}): Dialect {
  const extras = { repeat_penalty: 1, repetition_penalty: 1, chat_template_kwargs: { enable_thinking: false } };
  return {
    path: "/v1/chat/completions",
    write: ({ messages, maxTokens, fields, schema, stop, logprobs }) => ({
      ...{ model, messages, max_tokens: maxTokens, stop, stream: false, ...GREEDY, ...(!strict && extras), ...fields },
      ...(schema && { response_format: { type: "json_schema", json_schema: { name: "answer", schema } } }),
      ...(logprobs && { logprobs, top_logprobs: topLogprobs }),
    }),
    read: (body) => {
      if (!isCompletion(body)) return undefined;
      const [{ message, finish_reason, logprobs }] = body.choices;
      const { prompt_tokens: prompt, completion_tokens: generated, prompt_tokens_details: details } = body.usage;
      const cached = details?.cached_tokens;
      const evaluated = body.timings?.prompt_n ?? (typeof cached === "number" ? prompt - cached : undefined);
      return {
        ...heard(message, finish_reason),
        model: body.model,
        steps: logprobs?.content ?? [],
        tokens: { prompt, evaluated: evaluated ?? prompt, generated },
        reportsReuse: evaluated !== undefined,
      };
    },
  };
}

const isOllamaChat = shape<{
  model: string;
  message: Said;
  done_reason?: string;
  prompt_eval_count: number;
  eval_count?: number;
  logprobs?: Step[] | null;
}>(
  object(
    { model: TEXT, message: SAID, prompt_eval_count: COUNT },
    { done_reason: TEXT, eval_count: COUNT, logprobs: STEPS },
  ),
);

/**
 * Ollama's /v1 can neither set the context's size nor keep a prompt from being cut. Its own API can. `shift: false`
 * is not sent, since Ollama reloads a model for it. An answer that may have shifted the context is refused afterwards.
 */
export function ollamaDialect(model: string, contextSize: number): Dialect {
  return {
    path: "/api/chat",
    write: ({ messages, maxTokens, schema, stop, logprobs }) => ({
      ...{ model, messages, format: schema, stream: false, think: false, truncate: false },
      options: { ...GREEDY, repeat_penalty: 1, num_ctx: contextSize, num_predict: maxTokens, stop },
      ...(logprobs && { logprobs, top_logprobs: TOP_LOGPROBS }),
    }),
    read: (body) => {
      if (!isOllamaChat(body)) return undefined;
      const { message, done_reason, prompt_eval_count: prompt, eval_count: generated = 0, logprobs } = body;
      const tokens = { prompt, evaluated: prompt, generated };
      return { ...heard(message, done_reason), model: body.model, steps: logprobs ?? [], tokens, reportsReuse: false };
    },
  };
}

function heard(said: Said, reason: string | null | undefined): Pick<Completion, "text" | "finish" | "hasThought"> {
  const content = said.content ?? "";
  const thoughts = [said.reasoning, said.reasoning_content, said.thinking, THOUGHT.exec(content)?.[1]];
  return {
    text: content.replace(THOUGHT, ""),
    finish: reason === "stop" ? "complete" : "cut-off",
    hasThought: thoughts.some((thought) => thought?.trim()),
  };
}
