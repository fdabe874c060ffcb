import { join } from "node:path";
import { readTextFile } from "../../files/decode.js";
import { sha256 } from "../../files/hash.js";
import { CHATML, compileChatTemplate } from "../chat-template.js";
import { listedModel, modelsFolder } from "../known-models.js";
import type { HashCache } from "../language-model.js";
import {
  type Answer,
  type LanguageModel,
  ModelUnavailableError,
  PromptTooLongError,
  type Question,
} from "../language-model.js";
import { decode } from "./decode.js";
import { startEngine } from "./engine.js";
import { type GgufFile, hashGguf, readGgufFile } from "./file.js";
import { KeptInstructions } from "./kept-instructions.js";
import { type Loaded, load, WITH_LESS_MEMORY } from "./load.js";
import { DEFAULT_CONTEXT_SIZE, type GgufOptions } from "./options.js";
import type { Prepared } from "./prefix-cache.js";
import { guardTemplate, segmentPrompt, tokenizePrompt, withoutBreaks } from "./prompt-tokens.js";

/** Or as many of them as fit. */
const PARALLEL_ON_CUDA = 8;
/** Room for an empty thought, and for the cell that the library keeps free. */
const SPARE_TOKENS = 24;

/** A smaller model, or one on a GPU, evaluates its instructions in a moment. */
const SLOW_FROM_BYTES = 5e8;

export interface GgufHooks {
  /** Where evaluated instructions are kept. Default: in the models' folder, and only where they take long. */
  instructionsFolder?: string;
  hashes?: HashCache;
  /** Told where the model runs, once its weights are loaded. */
  onLoad?(description: string): void;
}

/** Checks the file and the back end at once, but loads the weights only when they are first needed. */
export async function openGguf(path: string, options: GgufOptions = {}, hooks: GgufHooks = {}): Promise<LanguageModel> {
  const engine = await startEngine(options);
  const file = await readGgufFile(path, engine);
  const source = await chatTemplateSource(file, options.chatTemplate);
  const template = guardTemplate(compileChatTemplate(source, file), file.specialTokens);
  const hash = await hashGguf(file, hooks.hashes);
  const window = options.contextSize ?? Math.min(DEFAULT_CONTEXT_SIZE, file.trainedContextSize ?? DEFAULT_CONTEXT_SIZE);
  const contextSize = window - SPARE_TOKENS;

  const parallel = options.parallel ?? (engine.backend === "cuda" ? PARALLEL_ON_CUDA : 1);

  const isSlow = engine.backend === "cpu" && file.bytes >= SLOW_FROM_BYTES;
  const folder = hooks.instructionsFolder ?? (isSlow ? join(modelsFolder(), "instructions") : undefined);
  const kept = folder ? new KeptInstructions(folder, [hash, engine.version, engine.llama.systemInfo]) : undefined;

  let loading: Promise<Loaded> | undefined;
  const loaded = (): Promise<Loaded> => {
    loading ??= load(engine, file, { contextSize: window, gpuLayers: options.gpuLayers, parallel }, hooks.onLoad);
    return loading;
  };
  const answer = async (question: Question, signal?: AbortSignal): Promise<Answer> => {
    signal?.throwIfAborted();
    const { model, cache, turn } = await loaded();
    const { messages, sharedUpTo = [], keepInstructions } = question;
    const segments = segmentPrompt(model, template, messages, sharedUpTo);
    // Where a cut was dropped, the first segment may reach into the letter.
    const mayKeep = keepInstructions && segments.length > sharedUpTo.length;
    const prompt = segments.flat().length;
    if (prompt + question.maxTokens > contextSize)
      throw new PromptTooLongError(prompt + question.maxTokens, contextSize);
    const respond = async (prepared: Prepared): Promise<Answer> => {
      const { generated, ...decoded } = await decode(prepared, question, signal);
      return { ...decoded, tokens: { prompt, evaluated: prompt - prepared.reused, generated } };
    };
    return turn(() => {
      signal?.throwIfAborted();
      return cache
        .lend({ segments, kept: mayKeep ? kept : undefined }, respond, signal)
        .catch(async (error: unknown) => {
          if (signal?.aborted || (await engine.log.cause()) === undefined) throw error;
          throw new ModelUnavailableError(`llama.cpp ran out of memory on ${engine.backend}. ${WITH_LESS_MEMORY}`);
        });
    });
  };
  let underWay: Promise<unknown> = Promise.resolve();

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
        // Not the number, so that stored answers serve whatever memory is free.
        ...(parallel > 1 && { parallel: true }),
      },
    },
    fingerprint: file.fingerprint,
    ...(engine.unusedGpu && { notes: [engine.unusedGpu] }),
    capabilities: {
      constraints: ["free", "choice", "span"],
      probabilities: true,
      concurrency: parallel,
      contextSize,
      repeatable: parallel === 1,
    },
    render: (messages) => withoutBreaks(template(messages)),
    countTokens: async (messages) => tokenizePrompt((await loaded()).model, template(messages)).length,
    answer: (question, signal) => {
      const pending = answer(question, signal);
      underWay = Promise.allSettled([underWay, pending]).then(() => undefined);
      return pending;
    },
    close: async () => {
      await underWay;
      await (await loading?.catch(() => undefined))?.model.dispose();
    },
  };
}

async function chatTemplateSource(file: GgufFile, override: string | undefined): Promise<string> {
  if (override !== undefined) return override === "chatml" ? CHATML : readTextFile(override);
  if (file.chatTemplate) return file.chatTemplate;
  if (listedModel(file.parts[0])?.chatTemplate === "chatml") return CHATML;
  throw new ModelUnavailableError(
    `The model ${file.name} has no chat template. Give one with --chat-template FILE or --chat-template chatml.`,
  );
}
