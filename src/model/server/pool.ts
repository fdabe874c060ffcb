import { least } from "d3-array";
import { TumordokuError, UsageError } from "../../errors.js";
import { hashJson } from "../../files/hash.js";
import { type Answer, type Message, ModelUnavailableError, type Question } from "../language-model.js";
import { type Connection, connect, ServerUnavailableError } from "./connection.js";
import type { ServerOptions } from "./options.js";
import { differenceOf, type Server, unlessAborted } from "./server.js";

interface Member {
  connection: Connection;
  /** Undefined while it is out. */
  server: Server | undefined;
  /** Why it is out, since when, and when it is tried again. */
  outage?: { error: Error; since: number; retryAt: number; retry?: Promise<void> | undefined };
  /** The questions that it works on. */
  busy: number;
  /** The number of the last question that it was given. */
  turn: number;
}

const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [1000, 60_000];
const REMEMBERED_LETTERS = 1000;

/** Spreads questions over servers of one model. One that fails is left out until it answers with that model again. */
export class ServerPool {
  readonly #members: Member[];
  readonly #examine: (connection: Connection) => Promise<Server>;
  readonly #onNote: ((note: string) => void) | undefined;
  /** By the hash of a prompt's beginning, the server that has evaluated it. The oldest comes first. */
  readonly #homes = new Map<string, Member>();
  readonly #waiting: (() => void)[] = [];
  /** What every server is held to. */
  #model: Server | undefined;
  #turns = 0;

  constructor(
    roots: string[],
    options: ServerOptions,
    examine: (connection: Connection) => Promise<Server>,
    onNote?: (note: string) => void,
  ) {
    this.#examine = examine;
    this.#onNote = onNote;
    this.#members = roots.map((root) => {
      const isReplaceable = (): boolean => this.#up().some(({ connection }) => connection.root !== root);
      return { connection: connect(root, options, { onNote, isReplaceable }), server: undefined, busy: 0, turn: 0 };
    });
  }

  /** Gives the servers that answer. `model` is the one with the smallest context, which counts for all. */
  async open(): Promise<{ model: Server; servers: Server[] }> {
    await Promise.all(
      this.#members.map(async (member) => {
        try {
          member.server = await this.#examine(member.connection);
        } catch (error) {
          if (!(error instanceof ServerUnavailableError) || this.#members.length === 1) throw error;
          member.outage = newOutage(error);
        }
      }),
    );
    const servers = this.#members.flatMap(({ server }) => server ?? []);
    const model = least(servers, ({ abilities }) => abilities.contextSize);
    if (!model) throw this.#noneLeft();
    for (const server of servers) {
      const difference = differenceOf(model, server);
      if (!difference) continue;
      throw new UsageError(
        `The servers do not run the same model: compared with ${model.root}, ${server.root} ${difference}. ` +
          "Start them with the same model, or leave one out.",
      );
    }
    this.#model = model;
    for (const { outage } of this.#members) if (outage) this.#noteOutage(outage.error);
    return { model, servers };
  }

  count(messages: Message[]): Promise<number> {
    return this.#onAny(
      (up) => least(up, ({ busy }) => busy),
      (_member, server) => server.abilities.count(messages),
    );
  }

  answer(question: Question, signal?: AbortSignal): Promise<Answer> {
    const letter = letterOf(question);
    const choose = (up: Member[]): Member | undefined => {
      const free = up.filter(({ busy, connection }) => busy < connection.lanes);
      const home = letter && this.#homes.get(letter);
      return home && free.includes(home) ? home : least(free, (a, b) => a.busy - b.busy || a.turn - b.turn);
    };
    const ask = async (member: Member, server: Server): Promise<Answer> => {
      if (letter) this.#remember(letter, member);
      member.turn = ++this.#turns;
      member.busy++;
      try {
        return await server.answer(question, signal);
      } finally {
        member.busy--;
      }
    };
    return this.#onAny(choose, ask, signal);
  }

  async close(): Promise<void> {
    await Promise.all(this.#members.map(({ connection }) => connection.close()));
  }

  /** Waits until `choose` finds a server, and goes on to another if that one fails. */
  async #onAny<T>(
    choose: (up: Member[]) => Member | undefined,
    task: (member: Member, server: Server) => Promise<T>,
    signal?: AbortSignal,
  ): Promise<T> {
    // A question that brings down every server must not go round for ever while they are restarted.
    let attempts = 2 * this.#members.length;
    for (;;) {
      signal?.throwIfAborted();
      if (this.#up().length === 0) {
        await unlessAborted(Promise.all(this.#members.map((member) => this.#retry(member))), signal);
        if (this.#up().length === 0) throw this.#noneLeft();
      }
      for (const out of this.#members) if (out.outage && out.outage.retryAt <= Date.now()) void this.#retry(out);
      const member = choose(this.#up());
      const server = member?.server;
      if (!server) {
        await unlessAborted(new Promise<void>((wake) => this.#waiting.push(wake)), signal);
        continue;
      }
      try {
        return await task(member, server);
      } catch (error) {
        if (!(error instanceof ModelUnavailableError) || this.#members.length === 1 || --attempts === 0) throw error;
        if (member.server === server) this.#leaveOut(member, error);
      } finally {
        this.#wake();
      }
    }
  }

  #leaveOut(member: Member, error: Error): void {
    member.server = undefined;
    member.outage = newOutage(error);
    if (this.#up().length > 0) this.#noteOutage(error);
  }

  /** Takes a server back if it answers with the same model. Never rejects. */
  async #retry(member: Member): Promise<void> {
    const { connection, outage } = member;
    if (!outage) return;
    const examine = async (): Promise<void> => {
      const server = await this.#examine(connection);
      const difference = this.#model && differenceOf(this.#model, server);
      if (difference) {
        const error = connection.unavailable(`is back, but ${difference}`, "Start it as it was when the run began");
        if (error.message !== outage.error.message && this.#up().length > 0) this.#noteOutage(error);
        throw error;
      }
      member.server = server;
      member.outage = undefined;
      this.#onNote?.(`The server at ${connection.root} answers, and gets its share of the work.`);
      this.#wake();
    };
    outage.retry ??= examine().catch((error: unknown) => {
      if (error instanceof TumordokuError) outage.error = error;
      // Each pause is as long as the outage has lasted.
      outage.retryAt = Date.now() + Math.min(Date.now() - outage.since, LONGEST_PAUSE_MS);
      outage.retry = undefined;
    });
    await outage.retry;
  }

  #up(): Member[] {
    return this.#members.filter(({ server }) => server);
  }

  #wake(): void {
    for (const wake of this.#waiting.splice(0)) wake();
  }

  #remember(letter: string, member: Member): void {
    this.#homes.delete(letter);
    this.#homes.set(letter, member);
    const [oldest] = this.#homes.keys();
    if (oldest && this.#homes.size > REMEMBERED_LETTERS) this.#homes.delete(oldest);
  }

  #noteOutage(error: Error): void {
    const what = error instanceof ServerUnavailableError ? `${error.fact}. ${error.remedy}.` : error.message;
    this.#onNote?.(`${what} Until then the work goes on without it.`);
  }

  #noneLeft(): ServerUnavailableError {
    const errors = this.#members.flatMap(({ outage }) => outage?.error ?? []);
    const facts = errors.map((error) =>
      error instanceof ServerUnavailableError ? error.fact : error.message.replace(/\.$/, ""),
    );
    return new ServerUnavailableError(
      [`None of the ${errors.length} servers can be used`, ...facts].join(". "),
      "Get one of them to answer",
    );
  }
}

function newOutage(error: Error): Member["outage"] {
  return { error, since: Date.now(), retryAt: Date.now() + FIRST_PAUSE_MS };
}

/**
 * The same for the questions about one letter. A prompt's first shared part is the instructions, which every server
 * soon has; a further one ends after the letter.
 */
function letterOf({ messages, sharedUpTo = [] }: Question): string | undefined {
  return sharedUpTo.length < 2 ? undefined : hashJson(messages.at(-1)?.content.slice(0, sharedUpTo.at(-1)));
}
