import { parsingSeconds } from "../../files/child/parser-process.js";
import { bestLanes } from "./lanes.js";
import type { ReaderPool } from "./reader-pool.js";
import type { RulesPool } from "./rules-pool.js";

const STRETCH_MS = 1500;

/**
 * Gives a function to call with the number of documents that are left. It judges their work by the latest stretch of
 * the batch, and lets the pools grow where that pays. So a small batch, or one whose results are stored, starts nothing.
 */
export function poolGrowth(readers: ReaderPool, rules: RulesPool, threads: number): (left: number) => void {
  let last: { time: number; left: number; parsing: number; rules: number } | undefined;
  // The first stretch is not judged, since all code is slow at first.
  let due = performance.now() + STRETCH_MS;
  return (left) => {
    const now = { time: performance.now(), left, parsing: parsingSeconds(), rules: rules.seconds };
    if (now.time < due) return;
    if (last) {
      const stretches = left / (last.left - left);
      const best = bestLanes(
        { parsing: readers.count, rules: rules.threads },
        { parsing: stretches * (now.parsing - last.parsing), rules: stretches * (now.rules - last.rules) },
        threads,
      );
      readers.growTo(best.parsing);
      void rules.growTo(best.rules);
    }
    [last, due] = [now, now.time + STRETCH_MS];
  };
}
