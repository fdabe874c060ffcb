// How many parser processes and how many threads of rules a batch gets.
import { totalmem } from "node:os";
import { cross, least, range } from "d3-array";
import { usableCores } from "../../files/cores.js";

/** A number for each of the two costly stages. */
export type ByStage = Record<"parsing" | "rules", number>;

/** Beyond this, the one thread that writes the database cannot keep up. */
const MOST_THREADS = 8;
/** A worker takes about 0.15 GB, and a parser of scans up to 0.5. The rest is left to other programs. */
const MEMORY_EACH = 2 * 2 ** 30;
/** The work that a new lane costs until it is at full speed, in seconds. Most of it is V8 compiling the code again. */
const WARM_UP = 6;
/** A parser gets its next file from the main thread, and so waits whenever that is at the rules. */
const PARSER_DELAY = 1.2;

/** How many cores a batch may keep busy. */
export function threadsFor({ threads }: { threads?: number | undefined }): number {
  // Without a limit, Node gives 0, undefined or a huge number, depending on its version.
  const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  const wanted = threads ?? Math.min(MOST_THREADS, Math.round(memory / MEMORY_EACH));
  return Math.max(1, Math.min(wanted, usableCores()));
}

/** The lanes with which the work that is `left`, in seconds, ends soonest. None is taken away. */
export function bestLanes(now: ByStage, left: ByStage, threads: number): ByStage {
  const choices = cross(range(now.parsing, threads + 1), range(now.rules, threads + 1), (parsing, rules) => ({
    parsing,
    rules,
  }));
  const secondsWith = ({ parsing, rules }: ByStage): number =>
    Math.max((PARSER_DELAY * left.parsing) / parsing, left.rules / rules, (left.parsing + left.rules) / threads) +
    ((parsing + rules - now.parsing - now.rules) * WARM_UP) / threads;
  return least(choices, secondsWith) ?? now;
}
