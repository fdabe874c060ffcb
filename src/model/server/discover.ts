import { UsageError } from "../../errors.js";
import { hashJson, sha256 } from "../../files/hash.js";
import { COUNT, list, NAME, object, orNull, shape, TEXT } from "../../files/json-shape.js";
import { DEFAULT_CONTEXT_SIZE } from "../gguf/options.js";
import { ModelUnavailableError } from "../language-model.js";
import { type Connection, refusal } from "./connection.js";

/** What a server says of itself and of one of its models. */
export interface Served {
  kind: "llama-server" | "vLLM" | "Ollama" | "OpenAI-compatible";
  version: string | undefined;
  id: string;
  hash: string;
  /** Whether the hash changes with the weights. */
  hasDigest: boolean;
  /** The most tokens that it takes, where it says so. */
  contextSize: number | undefined;
  chatTemplate?: string;
  /** What `readStamp` gives for as long as the weights cannot have been exchanged. */
  stamp?: string | undefined;
}

interface Listed {
  id: string;
  owned_by?: string | null;
  root?: string | null;
  max_model_len?: number | null;
  meta?: Record<string, unknown> | null;
}

const LISTED = object(
  { id: NAME },
  { owned_by: TEXT, root: TEXT, max_model_len: orNull(COUNT), meta: orNull(object({})) },
);
const isModelList = shape<{ data: Listed[] | null }>(object({ data: orNull(list(LISTED)) }));
const isVersion = shape<{ version: string }>(object({ version: NAME }));
const isProps = shape<{
  default_generation_settings: { n_ctx: number };
  build_info?: string;
  model_path?: string;
  chat_template?: string;
  media_marker?: string;
}>(
  object(
    { default_generation_settings: object({ n_ctx: COUNT }) },
    { build_info: NAME, model_path: TEXT, chat_template: TEXT, media_marker: TEXT },
  ),
);
const isTags = shape<{ models: { name: string; digest: string; remote_host?: string | null }[] }>(
  object({ models: list(object({ name: NAME, digest: NAME }, { remote_host: TEXT })) }),
);
const isShown = shape<{ model_info: Record<string, unknown> }>(object({ model_info: object({}) }));

export async function discover(connection: Connection, wanted: string | undefined): Promise<Served> {
  const reply = await connection.send("/v1/models");
  if (reply.status !== 200 || !isModelList(reply.body)) throw refusal(connection, reply);
  const { id, owned_by: owner, root, max_model_len, meta } = pick(connection, reply.body.data ?? [], wanted);
  const listed = { id, hash: hashJson({ id, root }), hasDigest: false, contextSize: max_model_len || undefined };

  if (owner === "vllm")
    return { ...listed, kind: "vLLM", version: (await read(connection, "/version", isVersion))?.version };
  if (owner === "llamacpp") {
    const props = await readProps(connection, id);
    // Not the alias or the folder, which may change while the model stays.
    const file = lastPart(props?.model_path ?? id);
    return {
      ...listed,
      kind: "llama-server",
      version: props?.build_info,
      hash: hashJson({ file, size: meta?.size, parameters: meta?.n_params, vocabulary: meta?.n_vocab }),
      contextSize: props?.default_generation_settings.n_ctx || undefined,
      stamp: props?.stamp,
      ...(props?.chat_template && { chatTemplate: sha256(props.chat_template) }),
    };
  }
  const tag = await readTag(connection, id);
  if (tag?.remote_host) {
    throw new ModelUnavailableError(
      `${id} is a cloud model: Ollama would pass the letters on to another host. Choose a model that it runs itself.`,
    );
  }
  if (!tag) return { ...listed, kind: "OpenAI-compatible", version: undefined };
  const facts = (await read(connection, "/api/show", isShown, { model: id }))?.model_info;
  return {
    ...listed,
    kind: "Ollama",
    version: (await read(connection, "/api/version", isVersion))?.version,
    hash: tag.digest,
    hasDigest: true,
    stamp: tag.digest,
    contextSize: Number(facts?.[`${facts["general.architecture"]}.context_length`]) || undefined,
  };
}

/** One cheap request, which waits in no queue. Undefined for a server that gives no such sign. */
export async function readStamp(
  connection: Connection,
  served: Served,
  signal?: AbortSignal,
): Promise<string | undefined> {
  if (served.stamp === undefined) return undefined;
  if (served.kind === "Ollama") return (await readTag(connection, served.id, signal))?.digest;
  return (await readProps(connection, served.id, signal))?.stamp;
}

async function readProps(connection: Connection, id: string, signal?: AbortSignal) {
  const props = await read(connection, `/props?model=${encodeURIComponent(id)}`, isProps, undefined, signal);
  // llama-server draws its media marker at random each time that it starts.
  return props && { ...props, stamp: hashJson([props.media_marker, props.model_path, props.build_info]) };
}

async function readTag(connection: Connection, id: string, signal?: AbortSignal) {
  return (await read(connection, "/api/tags", isTags, undefined, signal))?.models.find(({ name }) => name === id);
}

async function read<T>(
  connection: Connection,
  path: string,
  isValid: (body: unknown) => body is T,
  post?: object,
  signal?: AbortSignal,
): Promise<T | undefined> {
  const { status, body } = await connection.send(path, post, signal);
  return status === 200 && isValid(body) ? body : undefined;
}

/** Ollama allocates what a request asks for, so it gets a GGUF's default. The others have allocated theirs. */
export function contextSizeOf({ kind, contextSize }: Served, wanted: number | undefined): number {
  const standard = kind === "Ollama" ? DEFAULT_CONTEXT_SIZE : (contextSize ?? DEFAULT_CONTEXT_SIZE);
  return Math.min(wanted ?? standard, contextSize ?? Number.POSITIVE_INFINITY);
}

export function lastPart(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}

function pick(connection: Connection, models: Listed[], wanted: string | undefined): Listed {
  const [first] = models;
  if (!first) throw connection.unavailable("has no model", "Give it one");
  if (wanted === undefined && models.length === 1) return first;
  const named =
    wanted && (models.find(({ id }) => id === wanted) ?? models.find(({ id }) => id === `${wanted}:latest`));
  if (named) return named;
  const cause = wanted === undefined ? "has several models" : `has no model "${wanted}"`;
  throw new UsageError(`The server ${cause}. Give --model one of: ${models.map(({ id }) => id).join(", ")}.`);
}
