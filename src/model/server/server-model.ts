import { UsageError } from "../../errors.js";
import type { GgufHooks } from "../gguf/gguf-model.js";
import type { GgufOptions } from "../gguf/options.js";
import type { LanguageModel } from "../language-model.js";
import { serverAddresses } from "./address.js";
import { defuseMessages } from "./defuse.js";
import { lastPart } from "./discover.js";
import { SERVER_DEFAULTS, type ServerOptions } from "./options.js";
import { ServerPool } from "./pool.js";
import { examine, type Server } from "./server.js";
import { weightsHash } from "./weights.js";

/** Asks the servers what they have, and tries what they can do, before any letter goes there. */
export async function openServer(
  given: string | string[],
  wanted: string | undefined,
  options: ServerOptions & GgufOptions,
  { onLoad: onNote, hashes }: GgufHooks = {},
): Promise<LanguageModel> {
  const addresses = serverAddresses(given, options.allowRemote);
  if (options.chatTemplate !== undefined) {
    throw new UsageError("--chat-template is for a GGUF file. With --server, set the template on the server.");
  }
  for (const { warning } of addresses) if (warning) onNote?.(warning);
  const roots = addresses.map(({ root }) => root);
  const pool = new ServerPool(roots, options, (connection) => examine(connection, wanted, options.contextSize), onNote);
  try {
    const { model, servers } = await pool.open();
    const { served, sample, abilities } = model;
    const { choice, span, contextSize, logprobs, hasTokenizer, greeted } = abilities;
    const name = lastPart(served.id).replace(/\.gguf$|:latest$/i, "");
    const engine = [...new Set(servers.map(engineOf))].sort().join(", ");
    const lacking = lackingIn(model);
    const lacks = Object.values(lacking).join("; ");
    const { chatTemplate } = served;
    const places = servers.map((server) => `${server.root} (${engineOf(server)})`).join(" and ");
    onNote?.(`${name} runs on ${places}, with a context of ${contextSize} tokens.`);
    return {
      identity: {
        ...{ name, hash: weightsHash(served.hash, sample, hashes), backend: "server", engine },
        settings: {
          contextSize,
          choice,
          span,
          lacking: Object.keys(lacking).join(","),
          ...(chatTemplate && { chatTemplate }),
        },
      },
      capabilities: {
        constraints: ["free", "choice", "span"],
        probabilities: logprobs,
        concurrency: roots.length * (options.parallel ?? SERVER_DEFAULTS.parallel),
        contextSize,
        repeatable: false,
        inexact: { probabilities: true, promptTokens: !hasTokenizer, evaluatedTokens: !greeted.reportsReuse },
      },
      hashAmong: (known) => weightsHash(served.hash, sample, known),
      notes: lacks ? [`The server lacks ${lacks}.`] : [],
      render: (messages) => JSON.stringify(defuseMessages(messages)),
      countTokens: (messages) => pool.count(defuseMessages(messages)),
      answer: (question, signal) => pool.answer(question, signal),
      close: () => pool.close(),
    };
  } catch (error) {
    await pool.close();
    throw error;
  }
}

function engineOf({ served }: Server): string {
  return [served.kind, served.version].filter(Boolean).join(" ");
}

/** What the server lacks, and what follows from that. */
function lackingIn({ served, abilities }: Server): object {
  const { choice, span, logprobs, hasTokenizer, cuts, thinks, greeted } = abilities;
  const lacks = {
    choices: choice === "none" && "constrained choices (answers are only checked)",
    spans: span === "none" && "constrained quotes (answers are only checked)",
    logprobs: !logprobs && "log-probabilities (choices have no probability)",
    tokenizer: !hasTokenizer && "a tokenizer (lengths are estimated)",
    "context-size": served.contextSize === undefined && "a stated context size (--context-size counts)",
    "overlong-refusal": cuts && "a refusal of overlong prompts (they are refused here, with a wide margin)",
    "thinking-off":
      thinks &&
      "a way to switch thinking off (answers may be cut off: use a model that does not think, such as qwen3:4b-instruct)",
    "reuse-count": !greeted.reportsReuse && "a count of reused tokens (all count as evaluated)",
    digest:
      !served.hasDigest && "a digest of the weights (test prompts tell them apart; use --fresh after a slight change)",
  };
  return Object.fromEntries(Object.entries(lacks).filter(([, text]) => text));
}
