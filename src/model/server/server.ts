import { UsageError } from "../../errors.js";
import { DocumentError } from "../../files/document-error.js";
import type { Answer, Question } from "../language-model.js";
import { answer } from "./answer.js";
import { anotherModel, type Connection } from "./connection.js";
import { contextSizeOf, discover, readStamp, type Served } from "./discover.js";
import { type Abilities, probe } from "./probe.js";
import { areAlike, type Sample, sampleWeights } from "./weights.js";

/** One server, as it was found. */
export interface Server {
  root: string;
  served: Served;
  abilities: Abilities;
  sample: Sample;
  /** Rejects rather than give the answer of other weights. */
  answer(question: Question, signal?: AbortSignal): Promise<Answer>;
}

/** Weights can change without any sign, for example behind a gateway. */
const RECHECK_MS = 5 * 60_000;

export async function examine(
  connection: Connection,
  wanted: string | undefined,
  contextSize: number | undefined,
): Promise<Server> {
  const signsOf = (stamp: string | undefined): string => `${stamp} ${connection.interruptions}`;
  const served = await discover(connection, wanted);
  /** The last check of the weights, which all answers share until the signs change. */
  let last = { signs: signsOf(served.stamp), at: Date.now(), check: Promise.resolve() };
  const abilities = await probe(connection, served, contextSizeOf(served, contextSize));
  const sample = await sampleWeights(connection, served, abilities);

  async function recheck(): Promise<void> {
    const now = await discover(connection, served.id).catch((error: unknown) => {
      throw error instanceof UsageError ? anotherModel(connection) : error;
    });
    if (now.hash !== served.hash || now.chatTemplate !== served.chatTemplate) throw anotherModel(connection);
    if (!areAlike(sample, await sampleWeights(connection, served, abilities))) throw anotherModel(connection);
  }

  /** After the answer, since a check before it would leave a gap. */
  async function vouch(signal?: AbortSignal): Promise<void> {
    const signs = signsOf(await readStamp(connection, served, signal));
    if (signs !== last.signs || Date.now() - last.at > RECHECK_MS) {
      const next = { signs, at: Date.now(), check: recheck() };
      next.check.catch(() => {
        next.signs = "";
      });
      last = next;
    }
    await unlessAborted(last.check, signal);
  }

  return {
    ...{ root: connection.root, served, abilities, sample },
    async answer(question, signal) {
      const given = await answer(connection, abilities, question, signal).catch(async (error: unknown) => {
        // A document must not fail for what another model said.
        if (error instanceof DocumentError) await vouch(signal);
        throw error;
      });
      await vouch(signal);
      return given;
    },
  };
}

/** Why `other` cannot answer in the place of `model`, or undefined if it can. */
export function differenceOf(model: Server, other: Server): string | undefined {
  const differences = {
    "is another kind of server": model.served.kind !== other.served.kind,
    "has a model of another name, size or digest": model.served.hash !== other.served.hash,
    "has other weights": !areAlike(model.sample, other.sample),
    "has another chat template": model.served.chatTemplate !== other.served.chatTemplate,
    "holds its model to choices and quotes in another way":
      model.abilities.choice !== other.abilities.choice || model.abilities.span !== other.abilities.span,
    "has a smaller context": other.abilities.contextSize < model.abilities.contextSize,
  };
  return Object.entries(differences).find(([, differs]) => differs)?.[0];
}

/** Stops waiting for work that others share, and that therefore goes on. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    // A signal of its own, as many may wait and Node warns of an eleventh listener.
    const own = signal && AbortSignal.any([signal]);
    const abort = (): void => reject(signal?.reason);
    if (own?.aborted) abort();
    own?.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => own?.removeEventListener("abort", abort));
  });
}
