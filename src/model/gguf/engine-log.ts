const OUT_OF_MEMORY = /out of memory|OutOf\w*Memory|(?:failed|unable) to alloc|insufficient memory|bad_alloc/i;
/** Written while a file is loaded, so it tells of that file alone. */
const LOAD_ERROR = /error loading model: (.+)/;

/** What is safe to tell of llama.cpp's errors. Other lines can quote a prompt or a grammar, and so a letter. */
export class EngineLog {
  #cause: string | undefined;

  add(line: string): void {
    this.#cause ??= OUT_OF_MEMORY.test(line) ? "out of memory" : LOAD_ERROR.exec(line)?.[1];
  }

  /** Before a step whose failure is not to be put down to an earlier one. */
  forget(): void {
    this.#cause = undefined;
  }

  async cause(): Promise<string | undefined> {
    // Lines arrive from llama.cpp's threads some turns after the call that failed.
    await new Promise((resolve) => setTimeout(resolve, 50));
    return this.#cause;
  }
}
