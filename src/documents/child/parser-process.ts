import { type ChildProcess, fork, type Serializable } from "node:child_process";
import { packagePath } from "../../package.js";

export type ProcessProblem = "timeout" | "crashed" | "unavailable";

export interface ProcessLimits {
  /** For one file. */
  seconds: number;
  heapMegabytes: number;
}

/** Exit code of a Node.js whose entry point or imports are missing. */
const START_FAILED = 1;

/** One child process that parses files in turn, and is replaced when it hangs or dies. */
export class ParserProcess<Request extends Serializable, Reply> {
  readonly #script: string;
  readonly #seconds: number;
  readonly #heapMegabytes: number;
  #child: ChildProcess | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  /** `script` is a module below `dist/documents` that calls `serve`. */
  constructor(script: string, { seconds = 120, heapMegabytes = 1024 }: Partial<ProcessLimits> = {}) {
    this.#script = script;
    this.#seconds = seconds;
    this.#heapMegabytes = heapMegabytes;
  }

  parse(request: Request): Promise<Reply | { problem: ProcessProblem }> {
    const outcome = this.#queue.then(() => this.#ask(request));
    this.#queue = outcome.catch(() => {});
    return outcome;
  }

  stop(): void {
    this.#child?.kill("SIGKILL");
    this.#child = undefined;
  }

  #ask(request: Request): Promise<Reply | { problem: ProcessProblem }> {
    const child = this.#child ?? this.#start();
    return new Promise((resolve) => {
      const finish = (outcome: Reply | { problem: ProcessProblem }): void => {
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
      child.send?.(request, () => {});
    });
  }

  #start(): ChildProcess {
    const child = fork(packagePath(`dist/documents/${this.#script}`), [String(process.pid)], {
      execArgv: [`--max-old-space-size=${this.#heapMegabytes}`],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      // Ctrl-C is for the parent to handle; it must not look like a file that crashed the reader.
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
