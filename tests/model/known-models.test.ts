import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { packagePath } from "../../src/files/package.js";
import { defaultModel, knownModels, modelsFolder, resolveModelPath } from "../../src/model/known-models.js";

const A = { name: "a", title: "A", repo: "clinic/a", file: "a.gguf" };
const B = { name: "b", title: "B", repo: "clinic/b", file: "q4/b.gguf" };

let folder: string;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "tumordoku-models-"));
  vi.stubEnv("TUMORDOKU_MODELS", folder);
  vi.stubEnv("TUMORDOKU_MODEL_LIST", "");
});

afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

function write(name: string, content = "GGUF"): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

function useList(list: object | string): void {
  vi.stubEnv("TUMORDOKU_MODEL_LIST", write("list.json", typeof list === "string" ? list : JSON.stringify(list)));
}

test("the shipped list holds the default and the study's eleven models", () => {
  expect(defaultModel()).toBe("qwen3-4b");
  expect(new Set(knownModels().flatMap(({ studyName }) => studyName ?? [])).size).toBe(11);
});

test("an unverified shipped entry claims no size or hash", () => {
  for (const model of knownModels().filter(({ verified }) => verified === "nothing")) {
    expect(model).toMatchObject({ bytes: null, sha256: null });
  }
});

test("a checkout keeps its models in models/", () => {
  vi.stubEnv("TUMORDOKU_MODELS", "");
  expect(modelsFolder()).toBe(packagePath("models"));
});

test("an existing file is used even if the list is broken", () => {
  useList("{");
  const path = write("own.gguf");
  expect(resolveModelPath(path)).toBe(path);
});

test("a known name gives its downloaded file", () => {
  useList({ models: [B] });
  const path = write("b.gguf");
  expect(resolveModelPath("b")).toBe(path);
});

test("a half-downloaded model names the command that fetches it", () => {
  write("Qwen3-4B-Q4_K_M.gguf.part");
  expect(() => resolveModelPath("qwen3-4b")).toThrow("tumordoku model pull qwen3-4b");
});

test("a missing file and a folder are told apart", () => {
  expect(() => resolveModelPath("missing.gguf")).toThrow(/missing.gguf was not found.*qwen3-4b/);
  expect(() => resolveModelPath(folder)).toThrow(/is not a file/);
});

test("an own list replaces the shipped one, with its marked or else its first entry as the default", () => {
  useList(`\uFEFF${JSON.stringify({ models: [A, B] })}`);
  expect(knownModels().map(({ name }) => name)).toEqual(["a", "b"]);
  expect(defaultModel()).toBe("a");
  useList({ default: "b", models: [A, B] });
  expect(defaultModel()).toBe("b");
});

test.each([
  ["is not valid JSON", "{"],
  ["fewer than 1", { models: [] }],
  ["/models/0/sha256", { models: [{ ...A, sha256: "abc" }] }],
  ["(sha265)", { models: [{ ...A, sha265: "0".repeat(64) }] }],
  ["/models/0/file", { models: [{ ...A, file: "..\\a.gguf" }] }],
  ["two models called a", { models: [A, { ...B, name: "a" }] }],
  ["two files called a.gguf", { models: [A, { ...B, file: "q4/A.gguf" }] }],
  ["needs 2 entries in the parts of a", { models: [{ ...A, file: "a-00001-of-00002.gguf", parts: [{}] }] }],
  ['lacks its default "c"', { default: "c", models: [A] }],
])("a faulty list is refused with its cause: %s", (cause, list) => {
  useList(list);
  expect(knownModels).toThrow(cause);
});
