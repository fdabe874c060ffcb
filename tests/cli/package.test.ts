import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, scratch } from "../support/scratch.js";

const { folder, path } = scratch();
const manifest = JSON.parse(readFileSync(`${ROOT}package.json`, "utf8"));

/** The first group of each match in the program's code. The page is left out, since vite bundles what it needs. */
function inProgram(pattern: RegExp): string[] {
  const found = readdirSync(`${ROOT}src`, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts") && !file.startsWith(join("review", "page")))
    .flatMap((file) => [...readFileSync(join(ROOT, "src", file), "utf8").matchAll(pattern)].map(([, group]) => group));
  return [...new Set(found)];
}

test("the package holds every file that the program reads from it", () => {
  const read = inProgram(/packagePath\(["`]([^"`$]+)/g);
  expect(read).toContain("models/models.json");
  // These serve only to tell a checkout, to keep its models, and to name the shipped annotations.
  const notRead = ["src", "models", "fixtures"];
  const shipped = ["package.json", ...manifest.files];
  const isShipped = (file) => shipped.some((entry) => `${file}/`.startsWith(`${entry}/`));
  expect(read.filter((file) => !isShipped(file) && !notRead.includes(file))).toEqual([]);
  expect(shipped.filter((entry) => !existsSync(ROOT + entry))).toEqual([]);
});

test("every package that the program imports is installed with it", () => {
  const imported = inProgram(/(?:^(?:import|export) [^;"]*? from |\bimport\()"((?:@[\w.-]+\/)?\w[\w.:-]*)/gm);
  expect(imported).toContain("commander");
  const declared = { ...manifest.dependencies, ...manifest.optionalDependencies };
  expect(imported.filter((name) => !isBuiltin(name) && !(name in declared))).toEqual([]);
});

test("npm 12 is told of each install script whether to run it", () => {
  const { packages } = JSON.parse(readFileSync(`${ROOT}package-lock.json`, "utf8"));
  const scripted = Object.keys(packages)
    .filter((place) => packages[place].hasInstallScript && !packages[place].os)
    .map((place) => place.split("node_modules/").at(-1));
  expect(scripted.sort()).toEqual(Object.keys(manifest.allowScripts).sort());
});

test("without SQLite's binary, the message says what is missing and what mends it", () => {
  const copy = (...names: string[]) => {
    for (const name of names) cpSync(ROOT + name, path(name), { recursive: true });
  };
  const script =
    'import("./dist/store/sqlite.js").then((m) => m.openSqlite(":memory:")).catch((e) => console.log(e.message))';
  const message = () => spawnSync(process.execPath, ["-e", script], { cwd: folder, encoding: "utf8" }).stdout;
  copy("package.json", "dist/errors.js", "dist/store/sqlite.js", "dist/store/store-error.js");
  expect(message()).toMatch(/better-sqlite3 is not installed.*C\+\+ compiler.*Node.js 22.14/s);

  const unbuilt = ["better-sqlite3/package.json", "better-sqlite3/lib", "bindings", "file-uri-to-path"];
  copy(...unbuilt.map((name) => `node_modules/${name}`));
  expect(message()).toMatch(/install script did not run.*`npm run install --prefix ".*better-sqlite3"`/s);
});

test("no code loads better-sqlite3 past `openSqlite`, which picks the version that this Node can load", () => {
  const files = ["src", "scripts", "tests"].flatMap((top) =>
    readdirSync(ROOT + top, { recursive: true, encoding: "utf8" }).map((file) => join(top, file)),
  );
  const loadsIt = (file) => /^import (?!type ).* from "better-sqlite3/m.test(readFileSync(ROOT + file, "utf8"));
  expect(files.filter((file) => file.endsWith(".ts") && loadsIt(file))).toEqual([]);
});
