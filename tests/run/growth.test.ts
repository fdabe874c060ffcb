import { afterEach, expect, test, vi } from "vitest";
import { poolGrowth } from "../../src/run/pool/growth.js";
import { bestLanes, threadsFor } from "../../src/run/pool/lanes.js";

const machine = vi.hoisted(() => ({ gigabytes: 8, cores: 2 }));
vi.mock("node:os", () => ({ totalmem: () => machine.gigabytes * 2 ** 30 }));
vi.mock("../../src/files/cores.js", () => ({ usableCores: () => machine.cores }));
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test.each([
  ["an office PC's memory", { gigabytes: 7.7, cores: 12 }, undefined, 4],
  ["the cores", { gigabytes: 64, cores: 2 }, undefined, 2],
  ["what one writer can serve", { gigabytes: 512, cores: 64 }, undefined, 8],
  ["--threads", { gigabytes: 64, cores: 8 }, 3, 3],
  ["the cores, whatever --threads says", { gigabytes: 4, cores: 6 }, 16, 6],
])("the threads are bounded by %s", (_, own, threads, expected) => {
  Object.assign(machine, own);
  vi.spyOn(process, "constrainedMemory").mockReturnValue(0);
  expect(threadsFor({ threads })).toBe(expected);
});

test.each([
  ["texts get workers", { parsing: 0, rules: 600 }, 4, { parsing: 1, rules: 4 }],
  ["scans get parsers", { parsing: 600, rules: 10 }, 4, { parsing: 4, rules: 1 }],
  ["PDFs share the cores", { parsing: 300, rules: 300 }, 4, { parsing: 3, rules: 2 }],
  ["two busy cores get no third lane for a short batch", { parsing: 10, rules: 10 }, 2, { parsing: 1, rules: 1 }],
])("%s", (_, left, threads, expected) => {
  expect(bestLanes({ parsing: 1, rules: 1 }, left, threads)).toEqual(expected);
});

/** The threads at the end of a batch whose documents cost the rules so many milliseconds. */
function threadsAfter(costs: number[]): number {
  vi.useFakeTimers({ toFake: ["performance"] });
  const rules = { threads: 1, seconds: 0, growTo: async (threads) => void Object.assign(rules, { threads }) };
  const grow = poolGrowth({ count: 1, growTo: () => {} }, rules, 2);
  for (const [done, cost] of costs.entries()) {
    rules.seconds += cost / 1000;
    vi.advanceTimersByTime(cost + 1);
    grow(costs.length - done - 1);
  }
  return rules.threads;
}

const times = (count: number, cost: number): number[] => Array(count).fill(cost);

test("a worker starts only where the work that is left repays it", () => {
  const coldStart = [1500, ...times(10, 100)];
  expect(threadsAfter([...coldStart, ...times(150, 20)])).toBe(1);
  expect(threadsAfter([...coldStart, ...times(1000, 20)])).toBe(2);
  // Stored results cost the rules nothing.
  expect(threadsAfter(times(20_000, 0))).toBe(1);
  expect(threadsAfter([...times(20_000, 0), ...times(1000, 20)])).toBe(2);
});
