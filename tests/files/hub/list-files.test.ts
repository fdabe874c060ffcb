import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { listFiles } from "../../../src/files/hub/list-files.js";
import type { Repo } from "../../../src/files/hub/repo.js";
import { type StandInHub, sha256, startStandInHub } from "../../support/stand-in-hub.js";

const REPO: Repo = { type: "dataset", id: "clinic/snippets", revision: "refs/convert/parquet" };
const FILES = {
  "a.parquet": Buffer.from("a"),
  "data/b.parquet": Buffer.from("bb"),
  "data/c.parquet": Buffer.from("c"),
};

let hub: StandInHub;

beforeEach(async () => {
  hub = await startStandInHub([{ ...REPO, files: FILES }]);
  for (const [name, value] of Object.entries(hub.env)) vi.stubEnv(name, value);
});

afterEach(async () => {
  vi.unstubAllEnvs();
  await hub.close();
});

test("the files of every page are listed with size and hash, without folders", async () => {
  hub.behaviour.pageSize = 2;
  expect(await listFiles(REPO)).toEqual(
    Object.entries(FILES).map(([path, bytes]) => ({ path, bytes: bytes.length, sha256: sha256(bytes) })),
  );
  expect(hub.requests[0]?.path).toBe("/api/datasets/clinic/snippets/tree/refs%2Fconvert%2Fparquet?recursive=true");
});

test("a file outside LFS has no hash", async () => {
  hub.behaviour.hashIn = [];
  expect((await listFiles(REPO))[0]).toEqual({ path: "a.parquet", bytes: 1, sha256: null });
});

test.each(["<html>Anmeldung</html>", '{"error": "x"}'])("%s is not taken for an empty repository", async (body) => {
  hub.behaviour.answer = { status: 200, body };
  await expect(listFiles(REPO)).rejects.toThrow(/did not answer with the files/);
});

test("a mirror may live under a path", async () => {
  vi.stubEnv("HF_ENDPOINT", `${hub.endpoint}/mirror`);
  await expect(listFiles(REPO)).rejects.toThrow(/404/);
  expect(hub.requests[0]?.path).toMatch(/^\/mirror\/api\/datasets\//);
});

test("an endpoint with a password is refused without repeating it", async () => {
  vi.stubEnv("HF_ENDPOINT", hub.endpoint.replace("//", "//user:geheim@"));
  await expect(listFiles(REPO)).rejects.toThrow(/^HF_ENDPOINT must(?!.*geheim)/);
});
