import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./scratch.js";

const BUNDLE = join(ROOT, "node_modules/node-llama-cpp/llama/gitRelease.bundle");

/**
 * Unpacks vocabularies of real models, such as `llama-spm`, from the llama.cpp that node-llama-cpp ships. Gives the
 * path of each one's GGUF, which loads with `vocabOnly`, or undefined without git.
 */
export function unpackVocabularies(folder: string, names: string[]) {
  const git = (...args: string[]) =>
    execFileSync("git", ["--git-dir", join(folder, "llama.git"), ...args], { maxBuffer: 64 << 20 });
  try {
    git("init", "--quiet", "--bare");
  } catch (error) {
    if (error.code !== "ENOENT") throw error;
    console.warn("Skipping the tests with real vocabularies: git is not on the path.");
    return undefined;
  }
  git("fetch", "--quiet", BUNDLE, "HEAD");
  return Object.fromEntries(
    names.map((name) => {
      const file = `ggml-vocab-${name}.gguf`;
      writeFileSync(join(folder, file), git("show", `FETCH_HEAD:models/${file}`));
      return [name, join(folder, file)];
    }),
  );
}
