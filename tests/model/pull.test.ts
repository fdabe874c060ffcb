import { randomBytes } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { list, pull } from "../../src/cli/model.js";
import { UsageError } from "../../src/errors.js";
import { resolveModelPath } from "../../src/model/known-models.js";
import { pullModel } from "../../src/model/pull.js";
import { type StandInHub, sha256, startStandInHub } from "../support/stand-in-hub.js";

const BYTES = randomBytes(20_000);
const RUNNING = new AbortController().signal;
const PARTS = [randomBytes(9000), randomBytes(8000), randomBytes(1000)];
const partName = (index: number) => `big-0000${index + 1}-of-00003.gguf`;
const SPLIT = { name: "big", title: "Big", repo: "clinic/tiny", file: `q4/${partName(1)}` };
const PINNED_PARTS = PARTS.map((bytes) => ({ bytes: bytes.length, sha256: sha256(bytes) }));
const MODELS = [
  { name: "tiny", title: "Tiny", repo: "clinic/tiny", file: "tiny.gguf", bytes: BYTES.length, sha256: sha256(BYTES) },
  { name: "unpinned", title: "Unpinned", repo: "clinic/tiny", file: "q4/unpinned.gguf" },
];

let hub: StandInHub;
let folder: string;
let path: string;

beforeEach(async () => {
  const parts = Object.fromEntries(PARTS.map((bytes, index) => [`q4/${partName(index)}`, bytes]));
  const files = { "tiny.gguf": BYTES, "q4/unpinned.gguf": BYTES, ...parts };
  hub = await startStandInHub([{ type: "model", id: "clinic/tiny", files }]);
  folder = mkdtempSync(join(tmpdir(), "tumordoku-pull-"));
  path = join(folder, "tiny.gguf");
  writeFileSync(join(folder, "list.json"), JSON.stringify({ models: MODELS }));
  const env = { ...hub.env, TUMORDOKU_MODELS: folder, TUMORDOKU_MODEL_LIST: join(folder, "list.json") };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
});

afterEach(async () => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  await hub.close();
  rmSync(folder, { recursive: true });
});

function capture(stream: NodeJS.WriteStream): () => string {
  const write = vi.spyOn(stream, "write").mockReturnValue(true);
  vi.spyOn(console, stream === process.stdout ? "log" : "error").mockImplementation((line) =>
    stream.write(`${line}\n`),
  );
  return () => write.mock.calls.map(([text]) => text).join("");
}

test.each(["tiny", "unpinned"])("the model %s is fetched once, and needs no hub afterwards", async (name) => {
  const onStart = vi.fn();
  const pulled = await pullModel(name, { onStart });
  expect(pulled).toBe(join(folder, `${name}.gguf`));
  expect(sha256(readFileSync(pulled))).toBe(sha256(BYTES));
  await hub.close();
  expect(await pullModel(name, { onStart })).toBe(pulled);
  expect(onStart).toHaveBeenCalledOnce();
});

test.each([
  ["truncated", BYTES.subarray(0, 100)],
  ["damaged", randomBytes(BYTES.length)],
])("a %s file stays until a verified one replaces it", async (_, bytes) => {
  writeFileSync(path, bytes);
  hub.behaviour.corrupt = true;
  await expect(pullModel("tiny")).rejects.toThrow(/SHA-256/);
  expect(sha256(readFileSync(path))).toBe(sha256(bytes));
  hub.behaviour.corrupt = false;
  expect(sha256(readFileSync(await pullModel("tiny")))).toBe(sha256(BYTES));
});

const listOnly = (model: object) => writeFileSync(join(folder, "list.json"), JSON.stringify({ models: [model] }));
const hashesOfParts = () => PARTS.map((_, index) => sha256(readFileSync(join(folder, partName(index)))));

test("a split model is not there until its last part is, and a pull resumes where it stopped", async () => {
  listOnly(SPLIT);
  writeFileSync(join(folder, partName(0)), PARTS[0]);
  writeFileSync(join(folder, `${partName(1)}.part`), PARTS[1].subarray(0, 500));
  expect(() => resolveModelPath("big")).toThrow("tumordoku model pull big");
  const [stdout, stderr] = [capture(process.stdout), capture(process.stderr)];
  await pull("big", RUNNING);
  expect(stderr().match(/part \d of 3/g)).toEqual(["part 2 of 3", "part 3 of 3"]);
  const ranges = hub.requests.filter(({ to }) => to === "storage").map(({ headers }) => headers.range);
  expect(ranges).toEqual(["bytes=500-", undefined]);
  expect(hashesOfParts()).toEqual(PARTS.map(sha256));
  expect([stdout().trim(), resolveModelPath("big")]).toEqual(Array(2).fill(join(folder, partName(0))));
});

test("each part of a split model is verified, and only a damaged one is fetched again", async () => {
  listOnly({ ...SPLIT, parts: PINNED_PARTS });
  await pullModel("big");
  writeFileSync(join(folder, partName(2)), randomBytes(1000));
  hub.behaviour.corrupt = true;
  await expect(pullModel("big")).rejects.toThrow(/00003-of-00003.*SHA-256/);
  hub.behaviour.corrupt = false;
  const onStart = vi.fn();
  await pullModel("big", { onStart });
  expect(onStart.mock.calls).toMatchObject([[{ part: 3, replaces: true }]]);
  expect(hashesOfParts()).toEqual(PARTS.map(sha256));
  const stdout = capture(process.stdout);
  await list({ json: true });
  expect(JSON.parse(stdout())).toMatchObject({ bytes: 18_000, downloaded: true });
});

test("`model pull` announces the default model's size on stderr and prints only its path", async () => {
  const [stdout, stderr] = [capture(process.stdout), capture(process.stderr)];
  await pull(undefined, RUNNING);
  expect(stdout()).toBe(`${path}\n`);
  expect(stderr()).toContain("Downloading Tiny (20 kB)");
});

test("an unknown name is wrong usage and lists the names", async () => {
  await expect(pull("huge", RUNNING)).rejects.toThrow(UsageError);
  await expect(pull("huge", RUNNING)).rejects.toThrow("tiny, unpinned");
});

test("a failed download names the way out", async () => {
  capture(process.stderr);
  await hub.close();
  await expect(pull("tiny", RUNNING)).rejects.toThrow("--model FILE.gguf");
});

test("an interrupted download exits with 130", async () => {
  capture(process.stderr);
  await pull("tiny", AbortSignal.abort());
  expect(process.exitCode).toBe(130);
  process.exitCode = 0;
});

test("`model list` tells the default and what is downloaded", async () => {
  writeFileSync(path, BYTES);
  const stdout = capture(process.stdout);
  await list({ json: true });
  const lines = stdout().trim().split("\n");
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { name: "tiny", default: true, downloaded: true, path },
    { name: "unpinned", default: false, downloaded: false },
  ]);
  await list({});
  expect(stdout()).toMatch(/tiny \(default\) .* 20 kB .* yes\n/);
});
