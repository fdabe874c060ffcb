import { readdir, rename, rm, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import type { LlamaContextSequence, Token } from "node-llama-cpp";
import { hashJson, sha256OfFile } from "../../files/hash.js";
import { makeWholeFile } from "../../files/whole-file.js";

/** Each takes up to 100 MB. Tumors, own fields and comorbidities have one each, and `ask` has two. */
const MOST_FILES = 6;

/**
 * The evaluated state of instructions, in files, so that a run of one letter does not spend most of its time on them.
 * It only saves time: where a file cannot be read or written, the instructions are evaluated.
 */
export class KeptInstructions {
  readonly #folder: string;
  readonly #maker: unknown;

  /** `maker` is all that decides the state, apart from the tokens. */
  constructor(folder: string, maker: unknown) {
    this.#folder = folder;
    this.#maker = maker;
  }

  /** Fills an empty sequence with `tokens`. Gives whether they came from a file; otherwise `evaluate` has done it. */
  async fill(sequence: LlamaContextSequence, tokens: Token[], evaluate: () => Promise<void>): Promise<boolean> {
    const key = hashJson([this.#maker, sequence.context.totalSequences, tokens]);
    if (await this.#load(sequence, key).catch(() => false)) return true;
    await evaluate();
    await this.#keep(sequence, key).catch(() => undefined);
    return false;
  }

  /** A file's name ends in its hash, since llama.cpp ends the process on a damaged one. */
  async #load(sequence: LlamaContextSequence, key: string): Promise<boolean> {
    for (const name of (await readdir(this.#folder)).filter((one) => one.startsWith(key))) {
      const path = join(this.#folder, name);
      if (name !== `${key}-${await sha256OfFile(path)}`) continue;
      await sequence.loadStateFromFile(path, { acceptRisk: true });
      await utimes(path, new Date(), new Date()).catch(() => undefined);
      return true;
    }
    return false;
  }

  async #keep(sequence: LlamaContextSequence, key: string): Promise<void> {
    const written = join(this.#folder, key);
    await makeWholeFile(written, (part) => sequence.saveStateToFile(part));
    await rename(written, `${written}-${await sha256OfFile(written)}`);
    const paths = (await readdir(this.#folder)).map((name) => join(this.#folder, name));
    const files = await Promise.all(paths.map(async (path) => ({ path, used: (await stat(path)).mtimeMs })));
    for (const { path } of files.sort((a, b) => b.used - a.used).slice(MOST_FILES)) await rm(path);
  }
}
