import { setImmediate } from "node:timers/promises";
import { least, sum } from "d3-array";
import pLimit from "p-limit";
import type { Method } from "../../extraction/method.js";
import type { Limits } from "../../files/limits.js";
import { type MethodSetup, rulesOf } from "../method-setup.js";
import { failureOf } from "../outcome.js";
import { type RulesReply, type RulesTask, runRules } from "./rules-task.js";
import { Workers } from "./workers.js";

/** In characters: how much text waits in each worker. It must last while the main thread reads a letter and commits. */
const STOCK = 16_000;
/** What any document costs, in characters. */
const OVERHEAD = 200;
/** After so long at the rules, the main thread looks after the workers, the files and Ctrl-C. */
const SLICE_MS = 15;

interface Job {
  task: RulesTask;
  resolve(reply: RulesReply): void;
  reject(reason: unknown): void;
}

/** Workers that were started together, and the characters that wait in them. */
interface Team {
  workers: Workers;
  isReady: boolean;
  stock: number;
}

/** Applies the rules in worker threads, and in the main thread whenever the workers have enough to do or there are none. */
export class RulesPool {
  readonly #setup: MethodSetup;
  readonly #limits: Limits;
  readonly #rules: Method;
  readonly #waiting: Job[] = [];
  readonly #oneAtATime = pLimit(1);
  readonly #closing = new AbortController();
  #teams: Team[] = [];
  #isolated: Workers | undefined;
  #isWorking = false;
  #canGrow = true;
  /** The time that all threads have spent on tasks. */
  seconds = 0;

  constructor(setup: MethodSetup, limits: Limits) {
    this.#setup = setup;
    this.#limits = limits;
    this.#rules = rulesOf(setup);
  }

  /** The main thread counts too. */
  get threads(): number {
    return 1 + sum(this.#teams, ({ workers }) => (workers.isOpen ? workers.count : 0));
  }

  /** Settles when the new workers take tasks. Where none can be started, the main thread goes on alone. */
  async growTo(threads: number): Promise<void> {
    if (threads <= this.threads || !this.#canGrow) return;
    try {
      const workers = new Workers(threads - this.threads, this.#setup, this.#limits);
      const team = { workers, isReady: false, stock: 0 };
      this.#teams = [...this.#teams.filter(({ workers }) => workers.isOpen), team];
      team.isReady = await workers.ready;
      this.#canGrow &&= team.isReady;
    } catch {
      this.#canGrow = false;
    }
  }

  /** Rejects only when the pool is closed. */
  async run(task: RulesTask): Promise<RulesReply> {
    this.#closing.signal.throwIfAborted();
    const reply = await new Promise<RulesReply>((resolve, reject) => {
      this.#waiting.push({ task, resolve, reject });
      this.#handOut();
      if (!this.#isWorking) void this.#workHere();
    });
    this.seconds += reply.seconds;
    return reply;
  }

  close(): void {
    this.#closing.abort();
    this.#canGrow = false;
    for (const { reject } of this.#waiting.splice(0)) reject(this.#closing.signal.reason);
    for (const { workers } of this.#teams) workers.close();
    this.#isolated?.close();
  }

  async #workHere(): Promise<void> {
    this.#isWorking = true;
    while (this.#waiting.length > 0) {
      await setImmediate();
      for (const end = performance.now() + SLICE_MS; performance.now() < end; ) {
        const job = this.#waiting.shift();
        if (!job) break;
        job.resolve(await runRules(this.#rules, job.task));
      }
    }
    this.#isWorking = false;
  }

  #handOut(): void {
    const stockEach = ({ stock, workers }: Team): number => stock / workers.count;
    const hasRoom = (team: Team): boolean => team.isReady && team.workers.isOpen && stockEach(team) < STOCK;
    for (;;) {
      const team = least(this.#teams.filter(hasRoom), stockEach);
      const job = team && this.#waiting.shift();
      if (!job) return;
      this.#send(job.task, team).then(job.resolve, job.reject);
    }
  }

  async #send(task: RulesTask, team: Team): Promise<RulesReply> {
    const size = task.reading.text.length + OVERHEAD;
    team.stock += size;
    const reply = await team.workers.run(task).catch(() => undefined);
    team.stock -= size;
    this.#handOut();
    return reply ?? this.#oneAtATime(() => this.#runIsolated(task));
  }

  /** Any of the tasks in a worker may have brought it down. So each is tried again alone, and only the culprit fails. */
  async #runIsolated(task: RulesTask): Promise<RulesReply> {
    this.#closing.signal.throwIfAborted();
    try {
      if (!this.#isolated?.isOpen) this.#isolated = new Workers(1, this.#setup, this.#limits);
      await this.#isolated.ready;
      return await this.#isolated.run(task);
    } catch (error) {
      this.#closing.signal.throwIfAborted();
      return { outcome: failureOf(task.name, error), seconds: 0 };
    }
  }
}
