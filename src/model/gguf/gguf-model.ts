import { resolve } from "node:path";
import type { LlamaModel } from "node-llama-cpp";
import { readTextFile } from "../../documents/decode.js";
import { sha256 } from "../../hash.js";
import { CHATML, compileChatTemplate } from "../chat-template.js";
import {
  type Answer,
  type LanguageModel,
  ModelUnavailableError,
  PromptTooLongError,
  type Question,
} from "../language-model.js";
import { decode } from "./decode.js";
import { type Engine, startEngine } from "./engine.js";
import { type GgufFile, type HashCache, hashGguf, readGgufFile } from "./file.js";
import { DEFAULT_CONTEXT_SIZE, type GgufOptions } from "./options.js";
import { PrefixCache } from "./prefix-cache.js";
import { guardTemplate, segmentPrompt, tokenizePrompt, withoutBreaks } from "./prompt-tokens.js";

/** One for each step's prompt, so that the steps do not evict each other. */
const KEPT_PREFIXES = 3;
/** Room for an empty thought, and for the cell that the library keeps free. */
const SPARE_TOKENS = 24;

export interface GgufHooks {
  hashes?: HashCache;
  /** Told where the model runs, once its weights are loaded. */
  onLoad?(description: string): void;
}

/** Checks the file and the back end at once, but loads the weights only when they are first needed. */
export async function openGguf(path: string, options: GgufOptions = {}, hooks: GgufHooks = {}): Promise<LanguageModel> {
  const file = await readGgufFile(path);
  const source = await chatTemplateSource(file, options.chatTemplate);
  const template = guardTemplate(compileChatTemplate(source, file), file.specialTokens);
  const hash = await hashGguf(file, hooks.hashes);
  const engine = await startEngine(options);
  const window = options.contextSize ?? Math.min(DEFAULT_CONTEXT_SIZE, file.trainedContextSize ?? DEFAULT_CONTEXT_SIZE);
  const contextSize = window - SPARE_TOKENS;

  let loading: Promise<Loaded> | undefined;
  const loaded = (): Promise<Loaded> => {
    loading ??= load(engine, file, window, options.gpuLayers, hooks);
    return loading;
  };
  const answer = async (question: Question, signal?: AbortSignal): Promise<Answer> => {
    signal?.throwIfAborted();
    const { model, cache } = await loaded();
    const segments = segmentPrompt(model, template, question.messages, question.sharedUpTo ?? []);
    const prompt = segments.flat().length;
    if (prompt + question.maxTokens > contextSize)
      throw new PromptTooLongError(prompt + question.maxTokens, contextSize);
    const { sequence, rest, reused } = await cache.prepare(segments, signal);
    const { generated, ...decoded } = await decode(sequence, rest, question, signal);
    return { ...decoded, tokens: { prompt, evaluated: prompt - reused, generated } };
  };
  let queue: Promise<unknown> = Promise.resolve();

  return {
    identity: {
      name: file.name,
      hash,
      backend: engine.backend,
      engine: engine.version,
      settings: {
        contextSize: window,
        flashAttention: false,
        gpuLayers: engine.backend === "cpu" ? 0 : (options.gpuLayers ?? "auto"),
        chatTemplate: sha256(source),
      },
    },
    capabilities: {
      constraints: ["free", "choice", "span"],
      probabilities: true,
      concurrency: 1,
      contextSize,
      repeatable: true,
    },
    render: (messages) => withoutBreaks(template(messages)),
    countTokens: async (messages) => tokenizePrompt((await loaded()).model, template(messages)).length,
    answer: (question, signal) => {
      const turn = queue.then(() => answer(question, signal));
      queue = turn.catch(() => undefined);
      return turn;
    },
    close: async () => {
      await queue;
      await (await loading?.catch(() => undefined))?.model.dispose();
      await engine.llama.dispose();
    },
  };
}

async function chatTemplateSource(file: GgufFile, override: string | undefined): Promise<string> {
  if (override !== undefined) return override === "chatml" ? CHATML : readTextFile(override);
  if (file.chatTemplate) return file.chatTemplate;
  throw new ModelUnavailableError(
    `The model ${file.name} has no chat template. Give one with --chat-template FILE or --chat-template chatml.`,
  );
}

interface Loaded {
  model: LlamaModel;
  cache: PrefixCache;
}

async function load(
  { llama, backend, threads }: Engine,
  file: GgufFile,
  contextSize: number,
  gpuLayers: number | undefined,
  { onLoad }: GgufHooks,
): Promise<Loaded> {
  try {
    const model = await llama.loadModel({
      modelPath: resolve(file.parts[0]),
      gpuLayers: llama.gpu ? (gpuLayers ?? { fitContext: { contextSize: contextSize * KEPT_PREFIXES } }) : 0,
      defaultContextFlashAttention: false,
    });
    const context = await model.createContext({
      contextSize,
      sequences: KEPT_PREFIXES,
      threads,
      // With flash attention, answers were not repeatable.
      flashAttention: false,
      failedCreationRemedy: false,
    });
    const where = llama.gpu
      ? `${model.gpuLayers} of ${model.fileInsights.totalLayers} layers on the GPU`
      : `${threads} thread${threads === 1 ? "" : "s"}`;
    onLoad?.(`Loaded ${file.name} on ${backend} (${where}).`);
    return { model, cache: new PrefixCache(context) };
  } catch (error) {
    throw new ModelUnavailableError(
      `llama.cpp could not load ${file.parts[0]} (${error instanceof Error ? error.message : error}). ` +
        "If memory is short, lower --context-size or --gpu-layers, or take a smaller model. " +
        "Otherwise the file is damaged, or its architecture is newer than this version of tumordoku.",
    );
  }
}
