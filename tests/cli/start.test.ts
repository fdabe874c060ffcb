import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { ON_CPU } from "../support/cli.js";
import { parseLines, ROOT, scratch } from "../support/scratch.js";
import { startStandInHub } from "../support/stand-in-hub.js";
import { writeScriptedGguf } from "../support/tiny-gguf.js";

const { path, write, newDb } = scratch();
const list = write(
  "list.json",
  JSON.stringify({ models: [{ name: "tiny", title: "Tiny", repo: "a/b", file: "t.gguf" }] }),
);

async function start(files, folder) {
  const hub = await startStandInHub([{ type: "model", id: "a/b", files }]);
  onTestFinished(() => hub.close());
  const env = { ...process.env, ...hub.env, TUMORDOKU_MODEL_LIST: list, TUMORDOKU_MODELS: path(folder) };
  const args = [`${ROOT}scripts/start.js`, "--json", "--db", newDb(), "--context-size", "8192", ...ON_CPU];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { env });
  return { results: parseLines(stdout), stderr };
}

test("npm start fetches the default model and reads the invented letters with it", async () => {
  const gguf = readFileSync(writeScriptedGguf(path("t.gguf"), [["Welche Tumoren", "keine"]]));
  const { results, stderr } = await start({ "t.gguf": gguf }, "fetched");
  expect(stderr).toMatch(/\d+ kB.*guided with t on cpu/s);
  expect(results.map(({ status }) => status)).toEqual(Array(6).fill("done"));
});

test("when no model can be had, it says so, names the way out, and runs the rules", async () => {
  const { results, stderr } = await start({}, "empty");
  expect(stderr).toMatch(/npm start -- --model FILE.*--method rules/s);
  expect(results[0].tumors.map(({ icd10 }) => icd10)).toEqual(["C67", "C61"]);
});
