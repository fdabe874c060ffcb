import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, onTestFinished, test, vi } from "vitest";
import { reportStudy, runStudy } from "../../../src/index.js";
import { scratch } from "../../support/scratch.js";
import { paperModel } from "../../support/scripted-model.js";
import { startStandInHub } from "../../support/stand-in-hub.js";

const { path, newDb } = scratch();
const REPO = { type: "dataset", id: "stefan-m-lenz/UroLlmEvalSet" } as const;
const shard = (...texts) =>
  new Uint8Array(
    parquetWriteBuffer({
      columnData: [
        { name: "text", data: texts, type: "STRING" },
        { name: "label", data: texts.map(() => [{ diagnosis: "C61", date: "0" }]), type: "JSON" },
      ],
    }),
  );

async function hubWith(repos, behaviour = {}) {
  const hub = await startStandInHub(repos, behaviour);
  const db = newDb();
  for (const [name, value] of Object.entries({ ...hub.env, TUMORDOKU_MODELS: path(`${db.slice(-9)}-data`) }))
    vi.stubEnv(name, value);
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await hub.close();
  });
  const run = async () => {
    await runStudy({ models: [paperModel({ diagnoses: "[]" })], db, variants: ["1:0"] });
    return (await reportStudy({ db })).snippets;
  };
  return { hub, run };
}

test("the split eval is found through the hub's API, and downloaded once", async () => {
  const files = {
    "README.md": Buffer.from("#"),
    "data/train-00000-of-00001.parquet": shard("x"),
    "data/eval-00000-of-00002.parquet": shard("a", "b"),
    "data/eval-00001-of-00002.parquet": shard("c"),
  };
  const { hub, run } = await hubWith([{ ...REPO, files }]);
  expect(await run()).toBe(3);
  hub.requests.length = 0;
  expect(await run()).toBe(3);
  expect(hub.requests).toEqual([]);
});

test("a small file that has no hash is taken too", async () => {
  const files = { "eval.jsonl": Buffer.from('{"text": "a", "label": []}') };
  expect(await (await hubWith([{ ...REPO, files }], { hashIn: [] })).run()).toBe(1);
});

test("the hub's conversion to Parquet serves where the files are in another format", async () => {
  const { run } = await hubWith([
    { ...REPO, files: { "eval/data-00000.arrow": Buffer.from("x"), "eval/state.json": Buffer.from("{}") } },
    { ...REPO, revision: "refs/convert/parquet", files: { "default/eval/0000.parquet": shard("a") } },
  ]);
  expect(await run()).toBe(1);
});

test("offline, it explains how to bring the file by hand", async () => {
  const { run } = await hubWith([], { answer: { status: 503 } });
  await expect(run()).rejects.toThrow(/huggingface.co\/datasets\/stefan-m-lenz\/UroLlmEvalSet.*--annotations FILE/);
});
