import { parsingSeconds } from "../../files/child/parser-process.js";
import { bestLanes } from "./lanes.js";
import type { ReaderPool } from "./reader-pool.js";
import type { RulesPool } from "./rules-pool.js";

/** Stretches are short at first, so that a large batch gets help early, and later long, so that chance counts less. */
const [SHORTEST_MS, LONGEST_MS] = [500, 5000];
/** All code is several times slower at first, so an estimate counts in full only after this long. */
const COLD_MS = 3000;

/**
 * Gives a function to call with the number of documents that are left. It judges their work by the latest stretch of
 * the batch, and lets the pools grow where that pays. So a small batch, or one whose results are stored, starts nothing.
 */
export function poolGrowth(
  readers: Pick<ReaderPool, "count" | "growTo">,
  rules: Pick<RulesPool, "threads" | "seconds" | "growTo">,
  threads: number,
): (left: number) => void {
  let last: { time: number; left: number; parsing: number; rules: number } | undefined;
  let started: number | undefined;
  return (left) => {
    const now = { time: performance.now(), left, parsing: parsingSeconds(), rules: rules.seconds };
    started ??= now.time;
    last ??= now;
    if (now.time - last.time < Math.min(Math.max(SHORTEST_MS, last.time - started), LONGEST_MS)) return;
    const stretches = (left / (last.left - left)) * Math.min(1, (now.time - started) / COLD_MS);
    const best = bestLanes(
      { parsing: readers.count, rules: rules.threads },
      { parsing: stretches * (now.parsing - last.parsing), rules: stretches * (now.rules - last.rules) },
      threads,
    );
    readers.growTo(best.parsing);
    void rules.growTo(best.rules);
    last = now;
  };
}
