import { type ChildProcess, fork } from "node:child_process";
import { packagePath } from "../../package.js";
import type { PdfOutcome } from "./protocol.js";

/** Exit code of a Node.js whose entry point or imports are missing. */
const START_FAILED = 1;

/** One child process that parses PDFs in turn, and is replaced when it hangs or dies. */
export class PdfProcess {
  readonly #seconds: number;
  readonly #heapMegabytes: number;
  #child: ChildProcess | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(seconds: number, heapMegabytes: number) {
    this.#seconds = seconds;
    this.#heapMegabytes = heapMegabytes;
  }

  parse(bytes: Uint8Array): Promise<PdfOutcome> {
    const outcome = this.#queue.then(() => this.#ask(bytes));
    this.#queue = outcome.catch(() => {});
    return outcome;
  }

  stop(): void {
    this.#child?.kill("SIGKILL");
    this.#child = undefined;
  }

  #ask(bytes: Uint8Array): Promise<PdfOutcome> {
    const child = this.#child ?? this.#start();
    return new Promise((resolve) => {
      const finish = (outcome: PdfOutcome): void => {
        clearTimeout(timer);
        child.off("message", finish).off("exit", onExit).off("error", onError);
        resolve(outcome);
      };
      const onExit = (code: number | null): void =>
        finish({ problem: code === START_FAILED ? "unavailable" : "crashed" });
      const onError = (): void => finish({ problem: "unavailable" });
      // The child is unreferenced, so this timer is what keeps the parent waiting for the answer.
      const timer = setTimeout(() => {
        this.stop();
        finish({ problem: "timeout" });
      }, this.#seconds * 1000);
      child.on("message", finish).on("exit", onExit).on("error", onError);
      // A failed send means that the child is gone, which its exit reports.
      child.send?.(bytes, () => {});
    });
  }

  #start(): ChildProcess {
    const child = fork(packagePath("dist/documents/pdf/child.js"), [String(process.pid)], {
      execArgv: [`--max-old-space-size=${this.#heapMegabytes}`],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      // Ctrl-C is for the parent to handle; it must not look like a PDF that crashed the reader.
      detached: process.platform !== "win32",
    });
    const forget = (): void => {
      if (this.#child === child) this.#child = undefined;
    };
    child.on("exit", forget).on("error", forget);
    child.unref();
    child.channel?.unref();
    this.#child = child;
    return child;
  }
}
