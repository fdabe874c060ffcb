import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, renameSync } from "node:fs";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { parseLines, ROOT, scratch } from "../support/scratch.js";
import { writeScriptedGguf } from "../support/tiny-gguf.js";

const { folder, path } = scratch();
const BUNDLE = path("Programme (alt)/tumor doku");
const BARE = { cwd: folder, env: { HOME: path("home"), PATH: path("nothing") } };

describe.runIf(process.platform === "linux")("the bundle, moved to another place and with no Node on the path", () => {
  beforeAll(() => {
    const model = writeScriptedGguf(path("klein.gguf"), [["Welche Tumoren", "keine"]]);
    const args = [
      `${ROOT}dist-scripts/bundle/main.js`,
      "--cpu-only",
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
