import { type ChildProcess, fork, type Serializable } from "node:child_process";
import type { Socket } from "node:net";
import pLimit from "p-limit";
import type { TumordokuError } from "../../errors.js";
import { type LimitName, type Limits, limitsOf, pastLimit } from "../limits.js";
import { packagePath } from "../package.js";
import { refusal } from "../read-file.js";
import { V8_FLAGS } from "../v8-flags.js";
import { type ChildReply, OUT_OF_MEMORY } from "./protocol.js";

/** Exit code of a Node.js whose entry point or imports are missing. */
const START_FAILED = 1;

let secondsParsed = 0;

/** The time that all parsers of this process have worked. The wait for an answer would count a busy parent's time too. */
export function parsingSeconds(): number {
  return secondsParsed;
}

/** One child process that parses files in turn, and is replaced when it hangs or dies. */
export class ParserProcess<Request extends Serializable, Reply> {
  readonly #script: string;
  readonly #limits: Limits;
  #child: ChildProcess | undefined;
  #stops = 0;
  readonly #inTurn = pLimit(1);

  /** `script` is a module below `dist` that calls `serve`. */
  constructor(script: string, limits: Limits = limitsOf()) {
    this.#script = script;
    this.#limits = limits;
  }

  /** Rejects with a `TumordokuError` about the file `name` when it passes a limit or stops the parser. */
  parse(request: Request, name: string): Promise<Reply> {
    const stops = this.#stops;
    return this.#inTurn(() => {
      if (stops !== this.#stops) throw refusal(name, "was not read, because its parser was stopped. Wait a moment");
      return this.#ask(request, name);
    });
  }

  /** Kills the child. The files that are still queued are rejected too. */
  stop(): void {
    this.#stops++;
    this.#kill();
  }

  #kill(): void {
    this.#child?.kill("SIGKILL");
    this.#child = undefined;
  }

  #ask(request: Request, name: string): Promise<Reply> {
    const child = this.#child ?? this.#start();
    return new Promise((resolve, reject) => {
      let isOutOfMemory = false;
      const finish = (): void => {
        clearTimeout(timer);
        child.off("message", onMessage).off("close", onClose).off("error", onError);
        child.stdout?.off("data", onOutput);
      };
      const fail = (error: TumordokuError): void => {
        finish();
        reject(error);
      };
      const passed = (limit: LimitName): void => fail(pastLimit(name, limit, this.#limits));
      const onMessage = (message: ChildReply<Reply>): void => {
        finish();
        secondsParsed += message.seconds;
        if ("limit" in message) passed(message.limit);
        else resolve(message.reply);
      };
      const onOutput = (data: Buffer): void => {
        isOutOfMemory ||= data.includes(OUT_OF_MEMORY);
      };
      const onError = (): void =>
        fail(refusal(name, "was not read, because its parser does not start. Install tumordoku again"));
      const onClose = (code: number | null): void => {
        if (isOutOfMemory) passed("maxMemoryMb");
        else if (code === START_FAILED) onError();
        else fail(refusal(name, "stopped its parser, perhaps for lack of memory. Split it or save it anew"));
      };
      // The child is unreferenced, so this timer is what keeps the parent waiting for the answer.
      const timer = setTimeout(
        () => {
          this.#kill();
          passed("maxSeconds");
        },
        Math.min(this.#limits.maxSeconds * 1000, 2 ** 31 - 1),
      );
      child.on("message", onMessage).on("close", onClose).on("error", onError);
      child.stdout?.on("data", onOutput);
      // A failed send means that the child is gone, which its exit reports.
      child.send?.(request, () => {});
    });
  }

  #start(): ChildProcess {
    const settings = JSON.stringify({ parent: process.pid, limits: this.#limits });
    const child = fork(packagePath(`dist/${this.#script}`), [settings], {
      // The watchdog, which counts native memory too, is meant to strike first.
      execArgv: [`--max-old-space-size=${Math.ceil(this.#limits.maxMemoryMb) + 256}`, ...V8_FLAGS],
      serialization: "advanced",
      stdio: ["ignore", "pipe", "ignore", "ipc"],
      // Ctrl-C is for the parent to handle; it must not look like a file that crashed the reader.
      detached: process.platform !== "win32",
    });
    const forget = (): void => {
      if (this.#child === child) this.#child = undefined;
    };
    child.on("exit", forget).on("error", forget);
    child.unref();
    child.channel?.unref();
    // What a library prints may quote the letter, and is dropped.
    (child.stdout as Socket | null)?.resume().unref();
    this.#child = child;
    return child;
  }
}
