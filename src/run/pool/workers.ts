import { Tinypool } from "tinypool";
import { errorCode, type TumordokuError } from "../../errors.js";
import { LIMITS, type Limits, limitsOf, pastLimit } from "../../files/limits.js";
import { packagePath } from "../../files/package.js";
import { refusal } from "../../files/read-file.js";
import type { MethodSetup } from "../method-setup.js";
import type { RulesReply, RulesTask } from "./rules-task.js";

/** The rules load their word lists when they first need them, which no document should wait for. */
const FIRST_TASK: RulesTask = {
  name: "",
  reading: {
    text: "Prostatakarzinom pT2 pN0, ED 03/2019, Prostatektomie am 12.05.2019.",
    ...{ pages: [], lines: [], unreadPages: [], sections: [] },
  },
  isCase: true,
};

/** A worker's limits can only be raised. The main thread has none, and a result must not depend on where it is made. */
export function workerLimits({ maxSeconds = 0, maxMemoryMb = 0 }: Partial<Limits>): Limits {
  return limitsOf({
    maxSeconds: Math.max(maxSeconds, LIMITS.maxSeconds.standard),
    maxMemoryMb: Math.max(maxMemoryMb, LIMITS.maxMemoryMb.standard),
  });
}

/** Threads that apply the rules. When one of them dies or hangs, all end, and the tasks under way are rejected. */
export class Workers {
  readonly count: number;
  /** Tells whether they could be started. */
  readonly ready: Promise<boolean>;
  readonly #pool: Tinypool;
  readonly #limits: Limits;
  #isOpen = true;

  constructor(count: number, setup: MethodSetup, limits: Limits) {
    this.count = count;
    this.#limits = limits;
    this.#pool = new Tinypool({
      filename: packagePath("dist/run/pool/rules-worker.js"),
      workerData: setup,
      minThreads: count,
      maxThreads: count,
      // Tasks wait in the worker, which so has work while the main thread is busy. Atomics would hold their replies back.
      concurrentTasksPerWorker: Number.POSITIVE_INFINITY,
      useAtomics: false,
      resourceLimits: { maxOldGenerationSizeMb: limits.maxMemoryMb },
      // Some flags of a program that uses the library, such as --input-type, keep a worker from starting.
      execArgv: [],
    });
    this.#pool.on("error", () => this.close());
    for (const thread of this.#pool.threads) thread.on("exit", () => this.close());
    this.ready = Promise.all(Array.from({ length: count }, () => this.run(FIRST_TASK))).then(
      () => true,
      () => false,
    );
  }

  get isOpen(): boolean {
    return this.#isOpen;
  }

  /** The error blames this task, which is right only if it was the only one under way. */
  async run(task: RulesTask): Promise<RulesReply> {
    if (!this.#isOpen) throw this.#stopped(task.name);
    let isLate = false;
    const timer = setTimeout(
      () => {
        isLate = true;
        this.close();
      },
      Math.min(this.#limits.maxSeconds * 1000, 2 ** 31 - 1),
    );
    try {
      return await this.#pool.run(task);
    } catch (error) {
      this.close();
      throw isLate ? pastLimit(task.name, "maxSeconds", this.#limits) : this.#stopped(task.name, error);
    } finally {
      clearTimeout(timer);
    }
  }

  close(): void {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    // Not awaited: it never settles if a thread has ended by itself.
    this.#pool.destroy().catch(() => {});
  }

  #stopped(name: string, cause?: unknown): TumordokuError {
    return errorCode(cause) === "ERR_WORKER_OUT_OF_MEMORY"
      ? pastLimit(name, "maxMemoryMb", this.#limits)
      : refusal(name, "stopped its parser, perhaps for lack of memory. Split it or save it anew");
  }
}
