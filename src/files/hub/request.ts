import type { EnvHttpProxyAgent, Response } from "undici";
import { TumordokuError } from "../../errors.js";
import { broken, refusal, silent, unreachable } from "./failures.js";
import { hubEndpoint } from "./repo.js";

export interface RequestOptions {
  /** Aborting rejects with the signal's reason. */
  signal?: AbortSignal;
  /** How long the server may send nothing. */
  stallMs?: number;
}

export interface Answer {
  /** A success, or 416 where a range was asked for. */
  status: number;
  /** The last answer's header, or else that of a redirect before it. */
  header(name: string): string | null;
  body: AsyncIterable<Uint8Array>;
}

type NextChunk = () => Promise<Uint8Array | undefined>;

const STALL_MS = 30_000;
const MAX_REDIRECTS = 10;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

/** Gets `url`, from byte `from` on, and keeps the connection for as long as `read` runs. */
export async function request<T>(
  url: URL,
  { from = 0, signal, stallMs = STALL_MS }: RequestOptions & { from?: number },
  read: (answer: Answer) => Promise<T>,
): Promise<T> {
  // Loaded here, since most programs that import the library never download.
  const { fetch, EnvHttpProxyAgent } = await import("undici");
  const dispatcher = proxyAgent(EnvHttpProxyAgent);
  const stall = new AbortController();
  const either = signal ? AbortSignal.any([signal, stall.signal]) : stall.signal;

  /** Only waiting for the server counts as a stall; a slow disk does not. */
  async function wait<R>(pending: Promise<R>, explain: (error: unknown) => TumordokuError): Promise<R> {
    const timer = setTimeout(() => stall.abort(), stallMs);
    try {
      return await pending;
    } catch (error) {
      signal?.throwIfAborted();
      throw explain(error);
    } finally {
      clearTimeout(timer);
    }
  }

  async function* chunks(next: NextChunk, source: URL): AsyncIterable<Uint8Array> {
    for (;;) {
      signal?.throwIfAborted();
      const chunk = await wait(next(), () => broken(source, stall.signal.aborted ? "stalled" : "broke off"));
      if (!chunk) return;
      yield chunk;
    }
  }

  try {
    const linked = new Map<string, string>();
    for (let target = url, hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const headers = headersFor(target, from);
      const response = await wait(
        fetch(target, { headers, dispatcher, signal: either, redirect: "manual" }),
        (error) => (stall.signal.aborted ? silent(target) : unreachable(target, error)),
      );
      const { status } = response;
      if (response.ok || (status === 416 && from > 0)) {
        const header = (name: string): string | null => response.headers.get(name) ?? linked.get(name) ?? null;
        return await read({ status, header, body: chunks(readAhead(response), target) });
      }
      const location = response.headers.get("location");
      if (!REDIRECTS.has(status) || !location || !URL.canParse(location, target.href)) {
        throw refusal(target, status, "authorization" in headers);
      }
      for (const [name, value] of response.headers) if (name.startsWith("x-linked-")) linked.set(name, value);
      target = new URL(location, target);
    }
    throw new TumordokuError(`${url.origin} redirects without end. Check HF_ENDPOINT and HTTPS_PROXY.`);
  } finally {
    await dispatcher.destroy();
  }
}

/** A broken stream discards the bytes not yet read. This reader delivers them first, and then fails. */
function readAhead({ body }: Response): NextChunk {
  if (!body) return async () => undefined;
  const queue = new TransformStream<Uint8Array, Uint8Array>({}, undefined, { highWaterMark: 64 });
  const arrival = body.pipeTo(queue.writable, { preventAbort: true });
  arrival.catch(() => queue.writable.close());
  const reader = queue.readable.getReader();
  return async () => {
    const { done, value } = await reader.read();
    if (done) await arrival;
    return value;
  };
}

/** Node's own fetch ignores HTTPS_PROXY, HTTP_PROXY and NO_PROXY. */
function proxyAgent(Agent: typeof EnvHttpProxyAgent): EnvHttpProxyAgent {
  try {
    return new Agent();
  } catch {
    throw new TumordokuError("HTTPS_PROXY or HTTP_PROXY is not an address. Write it as http://proxy.example:8080.");
  }
}

function headersFor(url: URL, from: number): Record<string, string> {
  // Ranges and sizes must count the file's own bytes, not compressed ones.
  const headers: Record<string, string> = { "accept-encoding": "identity", "user-agent": "tumordoku" };
  if (from > 0) headers.range = `bytes=${from}-`;
  const token = process.env.HF_TOKEN?.trim();
  if (token && url.origin === hubEndpoint().origin) {
    if (!/^[!-~]+$/.test(token))
      throw new TumordokuError("HF_TOKEN holds characters that no token has. Copy it again.");
    headers.authorization = `Bearer ${token}`;
  }
  return headers;
}
