import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, renameSync, statSync } from "node:fs";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { findRuntime } from "../../scripts/bundle/vc-runtime.js";
import { parseLines, ROOT, scratch } from "../support/scratch.js";
import { writeScriptedGguf } from "../support/tiny-gguf.js";

const { folder, path, write } = scratch();
const BUNDLE = path("Programme (alt)/tumor doku");
const BARE = { cwd: folder, env: { HOME: path("home"), PATH: path("nothing") } };
const RUNTIME = ["msvcp140.dll", "VCRUNTIME140.dll", "vcruntime140_1.dll"];

test("a folder that lacks a file of the Visual C++ runtime, as the 32-bit one does, is refused", () => {
  for (const name of RUNTIME.slice(0, 2)) write(name, "");
  expect(() => findRuntime(folder, "x64")).toThrow(/no vcruntime140_1.dll.*VC\\Redist/);
});

// A small Node, as conda-forge's, has its engine in a shared library, and the bundle refuses it.
const canBundle = process.platform === "linux" && statSync(process.execPath).size > 30e6;
if (!canBundle) console.warn("Skipping the bundle's tests: they need Linux and a Node.js from nodejs.org.");

describe.runIf(canBundle)("the bundle, moved to another place and with no Node on the path", () => {
  beforeAll(() => {
    const model = writeScriptedGguf(path("klein.gguf"), [["Welche Tumoren", "keine"]]);
    mkdirSync(path("crt"));
    for (const name of RUNTIME) write(`crt/${name}`, "");
    const args = [
      `${ROOT}dist-scripts/bundle/main.js`,
      "--cpu-only",
      "--vc-runtime",
      path("crt"),
      "--model",
      model,
      "--out",
      path("Programme (alt)/made"),
    ];
    execFileSync(process.execPath, args);
    renameSync(path("Programme (alt)/made"), BUNDLE);
  });

  test("reads a PDF, a Word file and a scan with its model, and needs no network", () => {
    const inputs = ["fixtures/letters/brief-02.pdf", "tests/documents/brief-01.docx", "tests/documents/two-pages.tif"];
    const model = ["--model", `${BUNDLE}/models/klein.gguf`, "--threads", "1", "--context-size", "8192"];
    const command = [`${BUNDLE}/tumordoku`, "extract", ...inputs.map((name) => ROOT + name), ...model, "--json"];
    const isolated = ["/usr/bin/unshare", "-rn"];
    const canIsolate = spawnSync(isolated[0], [isolated[1], "true"]).status === 0;
    if (!canIsolate) console.warn("The bundle is tested with the network on: `unshare -rn` is not allowed here.");
    const [program, ...args] = [...(canIsolate ? isolated : []), ...command];
    const { stdout, stderr } = spawnSync(program, args, { ...BARE, encoding: "utf8" });
    expect(stderr).toContain("Loaded klein");
    expect(parseLines(stdout).map(({ status, tumors }) => [status, tumors.length > 0])).toEqual(
      Array(3).fill(["done", true]),
    );
    expect(existsSync(`${BUNDLE}/app/node_modules/vitest`)).toBe(false);
  });

  test("the Visual C++ runtime lies beside llama.cpp's addon", () => {
    const name = `linux-${process.arch}`;
    const files = readdirSync(`${BUNDLE}/app/node_modules/@node-llama-cpp/${name}/bins/${name}`);
    expect(files).toEqual(expect.arrayContaining(["llama-addon.node", ...RUNTIME.slice(0, 2)]));
  });

  test("its launcher serves the page, offers the model, and keeps the database in the user's profile", async () => {
    const child = spawn(`${BUNDLE}/tumordoku-starten.sh`, BARE);
    onTestFinished(() => void child.kill());
    const url = String(await once(child.stdout, "data")).trim();
    expect(await (await fetch(url)).text()).toContain('<html lang="de"');
    expect(await (await fetch(`${url}api/desk`)).json()).toMatchObject({
      database: path("home/.local/share/tumordoku/tumordoku.sqlite"),
      models: [{ name: "klein" }, { id: "rules" }],
    });
    child.kill();
    expect((await once(child, "exit"))[0]).toBe(0);
  });
});
