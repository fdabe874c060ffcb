// Makes one folder that runs on this kind of machine with no Node and no network.
// Usage: npm run bundle -- [--out DIR] [--model FILE|NAME]... [--cpu-only] [--vc-runtime DIR]
import { cpSync, existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { parseArgs } from "node:util";
import { startEngine } from "../../dist/model/gguf/engine.js";
import { readGgufFile } from "../../dist/model/gguf/file.js";
import { resolveModelPath } from "../../dist/model/known-models.js";
import { ROOT, readLock, readManifest } from "../setup.js";
import { launchers } from "./launchers.js";
import { copyRuntime, findRuntime, WITHOUT_RUNTIME } from "./vc-runtime.js";

/** A Node that is smaller than this has its engine in a shared library of the system. */
const SELF_CONTAINED_BYTES = 30e6;
/** Sources for compiling, which the bundle never does. */
const NOT_NEEDED = /^node_modules\/(better-sqlite3(-13)?\/(deps|build\/Release\/(obj|obj\.target|\.deps))|.*\.bundle)$/;
const GPU = /^node_modules\/@node-llama-cpp\/.*-(cuda|vulkan)/;

/** `path` is relative to the project, with `/`. */
function copy(path: string, app: string): void {
  const filter = (source: string) => {
    const name = relative(ROOT, source).replaceAll(sep, "/");
    // Nested packages have lock entries of their own, and some are for development.
    return name === path || !(NOT_NEEDED.test(name) || basename(source) === "node_modules");
  };
  cpSync(join(ROOT, path), join(app, path), { recursive: true, dereference: true, filter });
}

function copyProgram(app: string, cpuOnly: boolean): void {
  const packages = Object.entries(readLock("package-lock.json"))
    .filter(([path, { dev }]) => path && !dev && existsSync(join(ROOT, path)) && !(cpuOnly && GPU.test(path)))
    .map(([path]) => path);
  for (const path of ["package.json", "LICENSE", "README.md", ...readManifest().files, ...packages]) {
    copy(path, app);
  }
}

function copyNode(folder: string): void {
  if (statSync(process.execPath).size < SELF_CONTAINED_BYTES) {
    throw new Error(
      "This Node.js needs libraries of this system. Install the one from nodejs.org, and run `npm ci` with it.",
    );
  }
  cpSync(process.execPath, join(folder, process.platform === "win32" ? "node.exe" : "node"), { dereference: true });
  const license = ["LICENSE", "../LICENSE", "../share/doc/node/LICENSE", "../share/doc/nodejs/LICENSE"]
    .map((name) => join(dirname(process.execPath), name))
    .find(existsSync);
  if (license) cpSync(license, join(folder, "LICENSE"));
}

async function bundle(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: {
      out: { type: "string" },
      model: { type: "string", multiple: true },
      "cpu-only": { type: "boolean" },
      "vc-runtime": { type: "string" },
    },
  });
  // npm runs scripts in the package's folder; INIT_CWD is where the user typed the command.
  process.chdir(process.env.INIT_CWD || ".");
  const out = resolve(values.out ?? join(ROOT, "bundle", `tumordoku-${process.platform}-${process.arch}`));
  if (existsSync(out)) throw new Error(`${out} exists. Remove it, or name another folder with --out.`);
  const models = await Promise.all(
    (values.model ?? []).map(async (model) => readGgufFile(resolveModelPath(model), await startEngine({ gpu: "cpu" }))),
  );
  const runtime = values["vc-runtime"] === undefined ? undefined : findRuntime(values["vc-runtime"]);

  const part = `${out}.part`;
  rmSync(part, { recursive: true, force: true });
  mkdirSync(join(part, "models"), { recursive: true });
  copyNode(join(part, "node"));
  copyProgram(join(part, "app"), values["cpu-only"] ?? false);
  if (runtime) copyRuntime(runtime, join(part, "app"));
  else if (process.platform === "win32") console.error(WITHOUT_RUNTIME);
  for (const file of models.flatMap(({ parts }) => parts)) {
    cpSync(file, join(part, "models", basename(file)), { dereference: true });
  }
  cpSync(join(ROOT, "docs", "staff", "anleitung.md"), join(part, "Anleitung.txt"));
  for (const [name, text] of Object.entries(launchers(process.platform))) {
    writeFileSync(join(part, name), text, { mode: 0o755 });
  }
  renameSync(part, out);
  console.log(out);
}

await bundle(process.argv.slice(2)).catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
});
