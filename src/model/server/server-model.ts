import { UsageError } from "../../errors.js";
import type { GgufOptions } from "../gguf/options.js";
import type { LanguageModel } from "../language-model.js";
import { serverAddress } from "./address.js";
import { answer } from "./answer.js";
import { connect } from "./connection.js";
import { defuseMessages } from "./defuse.js";
import { contextSizeOf, discover, lastPart, type Served } from "./discover.js";
import { SERVER_DEFAULTS, type ServerOptions } from "./options.js";
import { type Abilities, probe } from "./probe.js";

/** Asks the server what it has, and tries what it can do, before any letter goes there. */
export async function openServer(
  server: string,
  wanted: string | undefined,
  options: ServerOptions & GgufOptions,
  onNote?: (note: string) => void,
): Promise<LanguageModel> {
  const { root, warning } = serverAddress(server, options.allowRemote);
  if (options.chatTemplate !== undefined) {
    throw new UsageError("--chat-template is for a GGUF file. With --server, set the template on the server.");
  }
  if (warning) onNote?.(warning);
  const connection = connect(root, options);
  try {
    const served = await discover(connection, wanted);
    const abilities = await probe(connection, served, contextSizeOf(served, options.contextSize));
    const { choice, span, contextSize, logprobs, hasTokenizer, greeted } = abilities;
    const name = lastPart(served.id).replace(/\.gguf$|:latest$/i, "");
    const engine = [served.kind, served.version].filter(Boolean).join(" ");
    const lacking = lackingIn(served, abilities);
    const lacks = Object.values(lacking).join("; ");
    const { hash, chatTemplate } = served;
    onNote?.(`${name} runs on ${root} (${engine}), with a context of ${contextSize} tokens.`);
    return {
      identity: {
        ...{ name, hash, backend: "server", engine },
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
        concurrency: options.parallel ?? SERVER_DEFAULTS.parallel,
        contextSize,
        repeatable: false,
        inexact: { probabilities: true, promptTokens: !hasTokenizer, evaluatedTokens: !greeted.reportsReuse },
      },
      notes: lacks ? [`The server lacks ${lacks}.`] : [],
      render: (messages) => JSON.stringify(defuseMessages(messages)),
      countTokens: (messages) => abilities.count(defuseMessages(messages)),
      answer: (question, signal) => answer(connection, abilities, question, signal),
      close: connection.close,
    };
  } catch (error) {
    await connection.close();
    throw error;
  }
}

/** What the server lacks, and what follows from that. */
function lackingIn(served: Served, { choice, span, logprobs, hasTokenizer, cuts, greeted }: Abilities): object {
  const lacks = {
    choices: choice === "none" && "constrained choices (answers are only checked)",
    spans: span === "none" && "constrained quotes (answers are only checked)",
    logprobs: !logprobs && "log-probabilities (choices have no probability)",
    tokenizer: !hasTokenizer && "a tokenizer (lengths are estimated)",
    "context-size": served.contextSize === undefined && "a stated context size (--context-size counts)",
    "overlong-refusal": cuts && "a refusal of overlong prompts (they are refused here, with a wide margin)",
    "thinking-off": greeted.hasThought && "a way to switch thinking off (answers may be cut off)",
    "reuse-count": !greeted.reportsReuse && "a count of reused tokens (all count as evaluated)",
    digest: !served.hasDigest && "a digest of the weights (use --fresh if they change under one name)",
  };
  return Object.fromEntries(Object.entries(lacks).filter(([, text]) => text));
}
