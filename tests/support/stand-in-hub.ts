import { createHash } from "node:crypto";
import { once } from "node:events";
import {
  createServer,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type Server,
  type ServerResponse,
} from "node:http";
import type { AddressInfo } from "node:net";

export interface StandInRepo {
  type: "model" | "dataset";
  id: string;
  revision?: string;
  files: Record<string, Uint8Array>;
  /** Makes the repository gated: only this token gets in. */
  token?: string;
}

/** May be changed while the hub runs. */
export interface Behaviour {
  pageSize?: number;
  hashIn?: ("api" | "header")[];
  ignoreRange?: boolean;
  corrupt?: boolean;
  /** Every download ends after this many bytes, with a cut connection or with silence. */
  cutAfter?: number;
  stallAfter?: number;
  /** What the hub gives to every request, in place of its own answer. */
  answer?: { status: number; headers?: Record<string, string>; body?: string } | "silence";
}

export interface StandInHub {
  /** For `HF_ENDPOINT`. */
  endpoint: string;
  /** Also switches off any proxy and token of the surrounding environment. */
  env: Record<string, string>;
  behaviour: Behaviour;
  requests: { to: "hub" | "storage"; path: string; headers: IncomingHttpHeaders }[];
  close(): Promise<void>;
}

export function sha256(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("hex");
}

/** Like the real hub, it redirects downloads to a second origin. Both are on loopback. */
export async function startStandInHub(repos: StandInRepo[], behaviour: Behaviour = {}): Promise<StandInHub> {
  const requests: StandInHub["requests"] = [];
  const blobs = new Map(repos.flatMap(({ files }) => Object.values(files)).map((bytes) => [sha256(bytes), bytes]));
  const givesHash = (place: "api" | "header"): boolean => behaviour.hashIn?.includes(place) ?? true;

  const storage = createServer((request, response) => {
    requests.push({ to: "storage", path: request.url ?? "", headers: request.headers });
    const blob = blobs.get(request.url?.slice(1, 65) ?? "");
    if (blob) sendBlob(blob, request, response, behaviour);
    else response.writeHead(404).end();
  });
  const storageOrigin = await listen(storage);

  const hub = createServer((request, response) => {
    requests.push({ to: "hub", path: request.url ?? "", headers: request.headers });
    const { answer } = behaviour;
    if (answer === "silence") return;
    if (answer) return response.writeHead(answer.status, answer.headers).end(answer.body);

    const url = new URL(request.url ?? "", endpoint);
    for (const repo of repos) {
      const revision = encodeURIComponent(repo.revision ?? "main");
      const downloads = `${repo.type === "dataset" ? "/datasets" : ""}/${repo.id}/resolve/${revision}/`;
      const isTree = url.pathname === `/api/${repo.type}s/${repo.id}/tree/${revision}`;
      if (!isTree && !url.pathname.startsWith(downloads)) continue;
      if (repo.token && request.headers.authorization !== `Bearer ${repo.token}`) return response.writeHead(401).end();
      if (isTree) return sendTree(treeOf(repo, givesHash("api")), url, response, behaviour.pageSize);

      const blob = repo.files[decodeURIComponent(url.pathname.slice(downloads.length))];
      if (!blob) break;
      if (givesHash("header")) response.setHeader("x-linked-etag", `"${sha256(blob)}"`);
      const location = `${storageOrigin}/${sha256(blob)}?signature=signed`;
      return response.writeHead(302, { location, "x-linked-size": blob.length }).end();
    }
    return response.writeHead(404).end();
  });
  const endpoint = await listen(hub);

  const unset = ["HF_TOKEN", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy"];
  return {
    endpoint,
    env: { ...Object.fromEntries(unset.map((name) => [name, ""])), HF_ENDPOINT: endpoint },
    behaviour,
    requests,
    async close(): Promise<void> {
      await Promise.all([close(hub), close(storage)]);
    },
  };
}

/** Gives the server's origin. */
export async function listen(server: Server): Promise<string> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export function close(server: Server): Promise<void> {
  return new Promise((resolve) => {
    server.close(() => resolve());
    server.closeAllConnections();
  });
}

function treeOf({ files }: StandInRepo, withHashes: boolean): object[] {
  const folders = new Set(Object.keys(files).flatMap((path) => /^(.+)\//.exec(path)?.[1] ?? []));
  return [
    ...[...folders].map((path) => ({ type: "directory", path, size: 0 })),
    ...Object.entries(files).map(([path, bytes]) => ({
      type: "file",
      path,
      size: bytes.length,
      oid: createHash("sha1").update(bytes).digest("hex"),
      lfs: withHashes ? { oid: sha256(bytes), size: bytes.length, pointerSize: 135 } : undefined,
    })),
  ];
}

function sendTree(entries: object[], url: URL, response: ServerResponse, pageSize = 1000): ServerResponse {
  const start = Number(url.searchParams.get("cursor") ?? 0);
  const end = start + pageSize;
  if (end < entries.length) {
    response.setHeader("link", `<${url.origin}${url.pathname}?recursive=true&cursor=${end}>; rel="next"`);
  }
  return response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(entries.slice(start, end)));
}

function sendBlob(blob: Uint8Array, request: IncomingMessage, response: ServerResponse, behaviour: Behaviour): void {
  const range = behaviour.ignoreRange ? null : /^bytes=(\d+)-$/.exec(request.headers.range ?? "");
  const start = Number(range?.[1] ?? 0);
  if (range && start >= blob.length) {
    response.writeHead(416, { "content-range": `bytes */${blob.length}` }).end();
    return;
  }
  const body = behaviour.corrupt ? blob.subarray(start).map((byte) => byte ^ 1) : blob.subarray(start);
  if (range) response.setHeader("content-range", `bytes ${start}-${blob.length - 1}/${blob.length}`);
  response.writeHead(range ? 206 : 200, { "content-length": body.length });

  const limit = behaviour.cutAfter ?? behaviour.stallAfter ?? body.length;
  if (limit >= body.length) response.end(body);
  else response.write(body.subarray(0, limit), () => behaviour.cutAfter === undefined || response.socket?.end());
}
