import { randomBytes } from "node:crypto";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { TumordokuError } from "../../../src/errors.js";
import { type DownloadOptions, downloadFile, type Progress, type WantedFile } from "../../../src/files/hub/download.js";
import type { Repo } from "../../../src/files/hub/repo.js";
import { close, listen, type StandInHub, sha256, startStandInHub } from "../../support/stand-in-hub.js";

const BYTES = randomBytes(300_000);
const REPO: Repo = { type: "model", id: "clinic/tiny" };
const GATED: Repo = { type: "dataset", id: "clinic/gated" };
const PINNED: WantedFile = { path: "tiny.gguf", bytes: BYTES.length, sha256: sha256(BYTES) };
const UNPINNED: WantedFile = { path: "tiny.gguf" };

let hub: StandInHub;
let folder: string;
let destination: string;
let part: string;

beforeEach(async () => {
  hub = await startStandInHub([
    { ...REPO, files: { "tiny.gguf": BYTES } },
    { ...GATED, files: { "data/eval #1.parquet": BYTES }, token: "hf_right" },
  ]);
  for (const [name, value] of Object.entries(hub.env)) vi.stubEnv(name, value);
  folder = mkdtempSync(join(tmpdir(), "tumordoku-hub-"));
  destination = join(folder, "tiny.gguf");
  part = `${destination}.part`;
});

afterEach(async () => {
  vi.unstubAllEnvs();
  await hub.close();
  rmSync(folder, { recursive: true });
});

async function expectDownload(file = PINNED, options: DownloadOptions = {}, repo = REPO): Promise<void> {
  await downloadFile(repo, file, destination, options);
  expect(sha256(readFileSync(destination))).toBe(sha256(BYTES));
  expect(readdirSync(folder)).toEqual(["tiny.gguf"]);
}

async function failure(file = PINNED, options: DownloadOptions = {}, repo = REPO): Promise<string> {
  const error = await downloadFile(repo, file, destination, options).catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(TumordokuError);
  expect(existsSync(destination)).toBe(false);
  return (error as TumordokuError).message;
}

function ranges(): (string | undefined)[] {
  return hub.requests.filter(({ to }) => to === "storage").map(({ headers }) => headers.range);
}

test("a pinned file arrives with progress and without an API call", async () => {
  hub.behaviour.hashIn = [];
  const seen: Progress[] = [];
  await expectDownload(PINNED, { onProgress: (progress) => seen.push(progress) });
  expect(seen[0]).toEqual({ received: 0, total: BYTES.length });
  expect(seen.at(-1)).toEqual({ received: BYTES.length, total: BYTES.length });
  expect(hub.requests.filter(({ path }) => path.startsWith("/api/"))).toEqual([]);
});

test.each(["api", "header"] as const)("an unpinned file is held to the hash in the %s", async (place) => {
  Object.assign(hub.behaviour, { hashIn: [place], corrupt: true });
  expect(await failure(UNPINNED)).toMatch(/SHA-256 is not/);
  hub.behaviour.corrupt = false;
  await expectDownload(UNPINNED);
});

test("a file without any hash is refused before it is written", async () => {
  hub.behaviour.hashIn = [];
  expect(await failure(UNPINNED)).toMatch(/no SHA-256/);
  expect(readdirSync(folder)).toEqual([]);
});

test("a wrong hash deletes the part", async () => {
  hub.behaviour.corrupt = true;
  expect(await failure()).toMatch(/deleted/);
  expect(readdirSync(folder)).toEqual([]);
});

test("a file that changed on the hub is refused before it is written", async () => {
  expect(await failure({ ...PINNED, sha256: "0".repeat(64) })).toMatch(/has changed/);
  expect(readdirSync(folder)).toEqual([]);
});

test("a part is resumed", async () => {
  writeFileSync(part, BYTES.subarray(0, 1000));
  await expectDownload();
  expect(ranges()).toEqual(["bytes=1000-"]);
});

test("a part begins anew when the server ignores the range", async () => {
  hub.behaviour.ignoreRange = true;
  writeFileSync(part, BYTES.subarray(0, 1000));
  await expectDownload();
});

test("a complete part is only verified", async () => {
  writeFileSync(part, BYTES);
  await expectDownload(UNPINNED);
  expect(ranges()).toEqual([`bytes=${BYTES.length}-`]);
});

test("a part longer than the file is replaced", async () => {
  writeFileSync(part, randomBytes(BYTES.length + 1));
  await expectDownload();
});

test("a proxy's login page does not replace a part", async () => {
  writeFileSync(part, BYTES.subarray(0, 1000));
  hub.behaviour.answer = { status: 200, headers: { "content-length": "9" }, body: "Anmeldung" };
  expect(await failure()).toMatch(/9 bytes/);
  expect(statSync(part).size).toBe(1000);
});

test("a cut connection is resumed for as long as that gains bytes", async () => {
  hub.behaviour.cutAfter = 50_000;
  await expectDownload();
  expect(ranges().length).toBeGreaterThan(5);
});

test("a server that always breaks off at the same byte is given up", async () => {
  Object.assign(hub.behaviour, { cutAfter: 1000, ignoreRange: true });
  expect(await failure()).toMatch(/broke off/);
});

test("a stalled transfer is given up and keeps its part", async () => {
  writeFileSync(part, BYTES.subarray(0, 1000));
  hub.behaviour.stallAfter = 0;
  expect(await failure(PINNED, { stallMs: 300 })).toMatch(/stalled|does not answer/);
  expect(statSync(part).size).toBe(1000);
});

test("a hub that never answers is given up", async () => {
  hub.behaviour.answer = "silence";
  expect(await failure(PINNED, { stallMs: 50 })).toMatch(/does not answer/);
});

test("an aborted download keeps its part for the next one", async () => {
  hub.behaviour.stallAfter = 1000;
  const abort = new AbortController();
  const onProgress = ({ received }: Progress): void => {
    if (received === 1000) setImmediate(() => abort.abort());
  };
  const aborted = downloadFile(REPO, PINNED, destination, { signal: abort.signal, onProgress });
  await expect(aborted).rejects.toMatchObject({ name: "AbortError" });
  hub.behaviour.stallAfter = undefined;
  await expectDownload();
  expect(ranges()).toEqual([undefined, "bytes=1000-"]);
});

test("the token goes to the hub and not to where it redirects", async () => {
  vi.stubEnv("HF_TOKEN", "hf_right");
  await expectDownload({ path: "data/eval #1.parquet" }, {}, GATED);
  expect(hub.requests.map(({ to, headers }) => [to, headers.authorization])).toEqual([
    ["hub", "Bearer hf_right"],
    ["storage", undefined],
  ]);
});

test.each(["", "hf_wrong", "hf_wrong\nline"])("the token %j fails and is not repeated", async (token) => {
  vi.stubEnv("HF_TOKEN", token);
  const message = await failure({ path: "data/eval #1.parquet" }, {}, GATED);
  expect(message).toContain("HF_TOKEN");
  expect(message).not.toContain("hf_wrong");
});

test.each([401, 403, 404, 429, 503])("status %i fails at once and says how to fetch by hand", async (status) => {
  hub.behaviour.answer = { status };
  const message = await failure();
  expect(message).toContain(`answered ${status}`);
  expect(message).toContain(`${hub.endpoint}/clinic/tiny/resolve/main/tiny.gguf by hand and save it as ${destination}`);
  expect(hub.requests).toHaveLength(1);
});

test("endless redirects are given up", async () => {
  hub.behaviour.answer = { status: 307, headers: { location: "/again" } };
  expect(await failure()).toMatch(/redirects without end/);
});

test("an unreachable hub is named with the cause", async () => {
  await hub.close();
  expect(await failure()).toContain(`${hub.endpoint} cannot be reached (ECONNREFUSED)`);
});

test("a file larger than the free space is refused before it is written", async () => {
  hub.behaviour.answer = { status: 200, headers: { "content-length": `${2 ** 52}` }, body: "GGUF" };
  expect(await failure({ ...PINNED, bytes: null })).toMatch(/too little room/);
  expect(readdirSync(folder)).toEqual([]);
});

test("a folder that cannot be made is named", async () => {
  writeFileSync(join(folder, "file"), "");
  destination = join(folder, "file", "tiny.gguf");
  expect(await failure()).toContain(`${join(folder, "file")} cannot be written to`);
});

test("the proxy of the environment carries the download", async () => {
  const tunnels: string[] = [];
  const proxy = createServer().on("connect", ({ url = "" }, client) => {
    tunnels.push(url);
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(client, connect(Number(url.split(":")[1]), "127.0.0.1"), client, () => {});
  });
  onTestFinished(() => close(proxy));
  vi.stubEnv("http_proxy", await listen(proxy));
  await expectDownload();
  expect(new Set(tunnels).size).toBe(2);
});

test("HTTPS_PROXY is asked for an https hub, and its refusal is reported without its password", async () => {
  const proxy = createServer().on("connect", (_, client) => client.end("HTTP/1.1 407 Log in\r\n\r\n"));
  onTestFinished(() => close(proxy));
  vi.stubEnv("HF_ENDPOINT", hub.endpoint.replace("http:", "https:"));
  vi.stubEnv("https_proxy", undefined);
  vi.stubEnv("HTTPS_PROXY", (await listen(proxy)).replace("//", "//user:geheim@"));
  const message = await failure();
  expect(message).toContain("The proxy answered 407");
  expect(message).not.toContain("geheim");
});
