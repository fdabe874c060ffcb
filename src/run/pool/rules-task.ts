import { aboutLetter } from "../../cases/about.js";
import type { About } from "../../cases/case.js";
import type { Method } from "../../extraction/method.js";
import { withoutRowStatements } from "../../extraction/row-statements.js";
import type { LearntMention } from "../../extraction/rules/learnt.js";
import type { Outcome } from "../../fields/result.js";
import type { Reading } from "../../text/reading.js";
import { failureOf, outcomeOf } from "../outcome.js";

/** All that can be done for a document without the database, and so in any thread. */
export interface RulesTask {
  name: string;
  reading: Reading;
  learnt?: LearntMention[] | undefined;
  /** The document becomes a case, which needs to know whom it is about. */
  isCase: boolean;
}

export interface RulesReply {
  outcome: Outcome;
  about?: About | undefined;
  seconds: number;
}

/** A fault becomes a failed outcome here, since an error loses its class on the way out of a thread. */
export async function runRules(rules: Method, { name, reading, learnt, isCase }: RulesTask): Promise<RulesReply> {
  const started = performance.now();
  const seconds = (): number => (performance.now() - started) / 1000;
  try {
    const outcome = outcomeOf(await rules.read(withoutRowStatements(reading), askNobody, learnt), reading);
    return { outcome, about: isCase ? aboutLetter(reading, outcome) : undefined, seconds: seconds() };
  } catch (error) {
    return { outcome: failureOf(name, error), seconds: seconds() };
  }
}

function askNobody(): never {
  throw new Error("A method without a model asked a question.");
}
