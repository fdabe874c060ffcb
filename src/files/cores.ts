import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";

/** How many threads of this process can run at once. */
export function usableCores(): number {
  return Math.max(1, Math.min(availableParallelism(), containerCores()));
}

/** Node 20 does not count a container's CPU quota. */
function containerCores(): number {
  try {
    const [quota, period] = readFileSync("/sys/fs/cgroup/cpu.max", "utf8").split(" ").map(Number);
    return quota && period ? Math.floor(quota / period) : Number.POSITIVE_INFINITY;
  } catch {
    return Number.POSITIVE_INFINITY;
  }
}
