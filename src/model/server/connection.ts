import type { LookupFunction } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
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

export interface Connection {
  /** Posts `body`, or gets without one. Rejects if the server stays busy or away. */
  send(path: string, body?: object, signal?: AbortSignal): Promise<Reply>;
  /** The error that ends a batch. */
  unavailable(cause: string, remedy: string): ModelUnavailableError;
  close(): Promise<void>;
}

const MAX_REPLY_BYTES = 8 << 20;
const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [1000, 120_000];
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const BUSY = new Set([408, 429, 502, 503, 504]);

export function connect(root: string, options: ServerOptions): Connection {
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
  let closing: Promise<void> | undefined;
  const unavailable: Connection["unavailable"] = (cause, remedy) =>
    new ModelUnavailableError(
      `The server at ${root} ${cause}. ${remedy}, then run the same command again: what has finished is saved.`,
    );

  async function attempt(
    path: string,
    payload: string | undefined,
    mayRetry: boolean,
    signal?: AbortSignal,
  ): Promise<(Reply & { wait: number | undefined }) | undefined> {
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), Math.min(serverTimeout * 1000, LONGEST_TIMER_MS));
    try {
      const response = await request(root + path, {
        ...{ dispatcher, headers, method: payload ? "POST" : "GET", body: payload },
        signal: signal ? AbortSignal.any([signal, late.signal]) : late.signal,
      });
      hasAnswered = true;
      const body = parseJson(await response.body.text());
      return { status: response.statusCode, body, wait: retryAfter(response.headers["retry-after"]) };
    } catch (error) {
      signal?.throwIfAborted();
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
      if (mayRetry && hasAnswered) return undefined;
      throw unavailable(`cannot be reached (${code})`, "Start it or check the address");
    } finally {
      clearTimeout(timer);
    }
  }

  async function send(path: string, body?: object, signal?: AbortSignal): Promise<Reply> {
    const payload = body && JSON.stringify(body);
    for (let retries = 0; ; retries++) {
      const mayRetry = retries < serverRetries;
      const reply = await attempt(path, payload, mayRetry, signal);
      if (reply && !BUSY.has(reply.status) && !(reply.status === 500 && mayRetry)) return reply;
      const backoff = Math.min(FIRST_WAIT_MS * 2 ** retries, LONGEST_WAIT_MS) * (1 - Math.random() / 4);
      const wait = reply?.wait ?? backoff;
      if (wait > LONGEST_WAIT_MS) throw unavailable(`asks for a pause of ${Math.ceil(wait / 1000)} s`, "Wait");
      if (!mayRetry) throw unavailable(`stays busy or down (${reply?.status})`, "Wait or lower --parallel");
      await sleep(wait, undefined, { signal }).catch(() => signal?.throwIfAborted());
    }
  }

  const close = (): Promise<void> => {
    closing ??= dispatcher.close();
    return closing;
  };
  return { send, unavailable, close };
}

/** Why a reply that had to be a success is of no use. */
export function refusal({ unavailable }: Connection, { status }: Reply): ModelUnavailableError {
  if (status === 401 || status === 403)
    return unavailable(`denies access (${status})`, "Set TUMORDOKU_API_KEY to its key");
  if (status >= 300 && status < 400) {
    return unavailable(`redirects (${status}), and redirects are not followed`, "Give --server the final address");
  }
  if (status === 200) return unavailable("does not answer as an OpenAI-compatible server does", "Check --server");
  return unavailable(`answered ${status}`, "Check --server, --model and the server's log");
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
