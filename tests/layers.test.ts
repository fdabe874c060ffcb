import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { LAYERS } from "../src/files/program-hash.js";
import { ROOT, scratch } from "./support/scratch.js";

const SOURCE = join(ROOT, "src");
const { path } = scratch();

test("every folder of src is a layer", () => {
  expect(readdirSync(SOURCE).sort()).toEqual([...LAYERS, "errors.ts", "index.ts"].sort());
});

test("imports point one way", () => {
  const rank = (file) => ["errors", ...LAYERS, "index"].indexOf(file.split(sep)[0].replace(/\.[jt]s$/, ""));
  const imports = readdirSync(SOURCE, { recursive: true })
    .filter((file) => /\.tsx?$/.test(file))
    .flatMap((file) =>
      [...readFileSync(join(SOURCE, file), "utf8").matchAll(/(?:from |import\(? ?)"(\.[^"]+)"/g)].map(([, target]) => [
        file,
        join(dirname(file), target),
      ]),
    );
  expect(imports.length).toBeGreaterThan(1000);
  expect(imports.filter(([file, target]) => rank(target) > rank(file))).toEqual([]);
});

test("a change to any code or word list that makes a result changes its key, and one to the page does not", () => {
  for (const name of ["dist", "data", "package.json"]) cpSync(join(ROOT, name), path(name), { recursive: true });
  const script = `import { programHash } from "${pathToFileURL(path("dist/files/program-hash.js"))}";
    console.log(programHash("run"))`;
  const key = () => execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" });
  const changesKey = (file) => {
    const before = key();
    appendFileSync(path(file), "\n");
    return key() !== before;
  };
  const inKey = ["dist/text/dates.js", "dist/fields/result.js", "dist/memory/memory.js", "data/cues/events.tsv"];
  expect([...inKey, "dist/review/server.js"].filter(changesKey)).toEqual(inKey);
});
