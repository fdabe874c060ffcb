import { describeDefect, TumordokuError } from "../errors.js";
import { withReadingDoubts } from "../extraction/reading-doubts.js";
import { withRowStatements } from "../extraction/row-statements.js";
import { type Findings, failure, type Outcome, toOutcome } from "../fields/result.js";
import type { Reading } from "../text/reading.js";

/** Joins a method's findings with what it does not see: a row's other columns, and how well the text was read. */
export function outcomeOf(findings: Findings, reading: Reading): Outcome {
  return toOutcome(withReadingDoubts(withRowStatements(findings, reading), reading));
}

export function failureOf(name: string, error: unknown): Outcome {
  return failure(error instanceof TumordokuError ? error.message : `${name} failed. ${describeDefect(error)}`);
}
