import { setMaxListeners } from "node:events";
import type { LookupFunction } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { Agent, request } from "undici";
import { UsageError } from "../../errors.js";
import { networkCode } from "../../files/hub/failures.js";
import { parseJson } from "../../files/json-shape.js";
import { ModelUnavailableError } from "../language-model.js";
import { SERVER_DEFAULTS, type ServerOptions } from "./options.js";

export interface Reply {
  status: number;
  /** Parsed JSON, or undefined. That of an error may quote the letter, so it never goes into a message. */
  body: unknown;
}

/** Keeps the cause and the remedy apart, for the notes and errors that speak of several servers. */
export class ServerUnavailableError extends ModelUnavailableError {
  readonly fact: string;
  readonly remedy: string;

  constructor(fact: string, remedy: string) {
    super(`${fact}. ${remedy}, then run the same command again: what has finished is saved.`);
    this.fact = fact;
    this.remedy = remedy;
  }
}

export interface ConnectionHooks {
  onNote?: ((note: string) => void) | undefined;
  /** Whether another server could take the work. A request is then repeated only once. */
  isReplaceable?(): boolean;
}

export interface Connection {
  readonly root: string;
  /** How often the server was gone for a moment, in which it may have been started with another model. */
  readonly interruptions: number;
  /** How many questions it can take at once. */
  readonly lanes: number;
  /** Posts `body`, or gets without one. Rejects if the server stays busy or away. */
  send(path: string, body?: object, signal?: AbortSignal): Promise<Reply>;
  /** The error that ends a batch. */
  unavailable(cause: string, remedy: string): ServerUnavailableError;
  /** Also ends the requests that are under way. */
  close(): Promise<void>;
}

const MAX_REPLY_BYTES = 8 << 20;
const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [1000, 120_000];
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const AWAY = new Set([502, 503, 504]);
const BUSY = new Set([408, 429, ...AWAY]);
/** llama-server's 500 when its slots together need more than the context that they share, as they do by default. */
const CROWDED = /Context size has been exceeded/;
const CROWDED_CAUSE = "ran out of the context that its slots share";
const CROWDED_REMEDY = "Start llama-server with --parallel N and a --ctx-size of N times what one request needs";

export function connect(
  root: string,
  options: ServerOptions & { parallel?: number },
  { onNote, isReplaceable }: ConnectionHooks = {},
): Connection {
  const { serverTimeout = SERVER_DEFAULTS.timeout, serverRetries = SERVER_DEFAULTS.retries } = options;
  const headers = { "content-type": "application/json", "user-agent": "tumordoku", ...authorization() };
  // An agent of its own knows no proxy and follows no redirect.
  const dispatcher = new Agent({
    headersTimeout: 0,
    bodyTimeout: 0,
    maxResponseSize: MAX_REPLY_BYTES,
    ...(new URL(root).hostname === "localhost" && { autoSelectFamily: true, connect: { lookup: toLoopback } }),
  });
  let hasAnswered = false;
  let interruptions = 0;
  let closing: Promise<void> | undefined;
  const closed = new AbortController();
  setMaxListeners(0, closed.signal);
  const inTurn = pLimit(Number.POSITIVE_INFINITY);
  const unavailable: Connection["unavailable"] = (cause, remedy) =>
    new ServerUnavailableError(`The server at ${root} ${cause}`, remedy);

  async function attempt(
    path: string,
    payload: string | undefined,
    mayRetry: () => boolean,
    signal: AbortSignal,
  ): Promise<(Reply & { wait: number | undefined; wasAlone: boolean }) | undefined> {
    const wasAlone = inTurn.concurrency === 1;
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), Math.min(serverTimeout * 1000, LONGEST_TIMER_MS));
    try {
      const response = await request(root + path, {
        ...{ dispatcher, headers, method: payload ? "POST" : "GET", body: payload },
        signal: AbortSignal.any([signal, late.signal]),
      });
      hasAnswered = true;
      const body = parseJson(await response.body.text());
      if (AWAY.has(response.statusCode)) interruptions++;
      return { status: response.statusCode, body, wait: retryAfter(response.headers["retry-after"]), wasAlone };
    } catch (error) {
      signal.throwIfAborted();
      interruptions++;
      // Asking again would only lengthen the queue of a server that is too slow.
      if (late.signal.aborted) {
        throw unavailable(`did not answer within ${serverTimeout} s`, "Raise --server-timeout or lower --parallel");
      }
      const code = networkCode(error);
      if (code === "UND_ERR_RES_EXCEEDED_MAX_SIZE") throw unavailable("sent more than 8 MB", "Check --server");
      if (/CERT|UNABLE_TO_VERIFY/.test(code)) {
        throw unavailable(`has no trusted certificate (${code})`, "Set NODE_EXTRA_CA_CERTS to its authority's file");
      }
      // One that has answered may be restarting; one that never has is probably mistyped.
      if (mayRetry() && hasAnswered) return undefined;
      throw unavailable(`cannot be reached (${code})`, "Start it or check the address");
    } finally {
      clearTimeout(timer);
    }
  }

  async function send(path: string, body?: object, given?: AbortSignal): Promise<Reply> {
    const payload = body && JSON.stringify(body);
    const signal = given ? AbortSignal.any([given, closed.signal]) : closed.signal;
    let retries = 0;
    const mayRetry = (): boolean => retries < serverRetries && !(retries > 0 && isReplaceable?.());
    for (;;) {
      const reply = await (payload
        ? inTurn(attempt, path, payload, mayRetry, signal)
        : attempt(path, payload, mayRetry, signal));
      const isCrowded = reply?.status === 500 && CROWDED.test(JSON.stringify(reply.body ?? ""));
      if (isCrowded && !reply.wasAlone) {
        if (inTurn.concurrency > 1) {
          onNote?.(`The server at ${root} ${CROWDED_CAUSE}, so it now gets one question at a time. ${CROWDED_REMEDY}.`);
        }
        inTurn.concurrency = 1;
        continue;
      }
      if (isCrowded && !mayRetry()) throw unavailable(CROWDED_CAUSE, CROWDED_REMEDY);
      if (reply && !BUSY.has(reply.status) && !(reply.status === 500 && mayRetry())) return reply;
      const backoff = Math.min(FIRST_WAIT_MS * 2 ** retries, LONGEST_WAIT_MS) * (1 - Math.random() / 4);
      const wait = reply?.wait ?? backoff;
      if (wait > LONGEST_WAIT_MS) throw unavailable(`asks for a pause of ${Math.ceil(wait / 1000)} s`, "Wait");
      if (reply && !mayRetry()) throw unavailable(`stays busy or down (${reply.status})`, "Wait or lower --parallel");
      await sleep(wait, undefined, { signal }).catch(() => signal.throwIfAborted());
      retries++;
    }
  }

  const close = (): Promise<void> => {
    closed.abort();
    closing ??= dispatcher.destroy();
    return closing;
  };
  return {
    root,
    send,
    unavailable,
    close,
    get interruptions() {
      return interruptions;
    },
    get lanes() {
      return Math.min(options.parallel ?? SERVER_DEFAULTS.parallel, inTurn.concurrency);
    },
  };
}

/** Why a reply that had to be a success is of no use. */
export function refusal({ unavailable }: Connection, { status }: Reply): ServerUnavailableError {
  if (status === 401 || status === 403)
    return unavailable(`denies access (${status})`, "Set TUMORDOKU_API_KEY to its key");
  if (status >= 300 && status < 400) {
    return unavailable(`redirects (${status}), and redirects are not followed`, "Give --server the final address");
  }
  if (status === 200) return unavailable("does not answer as an OpenAI-compatible server does", "Check --server");
  return unavailable(`answered ${status}`, "Check --server, --model and the server's log");
}

export function anotherModel({ unavailable }: Connection): ServerUnavailableError {
  return unavailable("now runs another model", "Check which");
}

function authorization(): { authorization?: string } {
  const key = process.env.TUMORDOKU_API_KEY?.trim();
  if (!key) return {};
  if (!/^[!-~]+$/.test(key)) throw new UsageError("TUMORDOKU_API_KEY holds characters that no key has. Copy it again.");
  return { authorization: `Bearer ${key}` };
}

/** In milliseconds. The header holds seconds or a date (RFC 9110, 10.2.3). */
function retryAfter(header: string | string[] | undefined): number | undefined {
  const value = String(header).trim();
  const wait = /^\d+(?:\.\d+)?$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

/** No resolver gets to say where `localhost` is. */
const toLoopback: LookupFunction = (_name, _options, found) =>
  found(null, [
    { address: "127.0.0.1", family: 4 },
    { address: "::1", family: 6 },
  ]);
