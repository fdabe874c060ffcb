import { fileURLToPath } from "node:url";
import { BroadcastChannel } from "node:worker_threads";
import { afterEach, expect, test, vi } from "vitest";
import { limitsOf } from "../../src/files/limits.js";
import { RulesPool } from "../../src/run/pool/rules-pool.js";

const worker = vi.hoisted(() => ({ file: "" }));
vi.mock("../../src/files/package.js", async (original) => {
  const real = await original();
  const packagePath = (path) => (path.endsWith("rules-worker.js") ? worker.file : real.packagePath(path));
  return { ...real, packagePath };
});

const LIMITS = limitsOf({ maxMemoryMb: 32 });
const hanging = new BroadcastChannel("hanging").unref();
let pool: RulesPool;
afterEach(() => {
  pool.close();
  vi.useRealTimers();
});

async function start(file = "faulty-worker.js") {
  worker.file = fileURLToPath(new URL(file, import.meta.url));
  pool = new RulesPool({ catalog: undefined, catalogVersion: null }, LIMITS);
  await pool.growTo(2);
}

const reading = { text: "Prostatakarzinom", pages: [], lines: [], unreadPages: [], sections: [] };
const run = (name: string) => pool.run({ name, reading, isCase: false });

test.each([
  ["dies.txt", "dies.txt stopped its parser"],
  ["swells.txt", "swells.txt needs more than 32 MB"],
  ["hangs.txt", "hangs.txt took longer than 600 s"],
])("of the documents in a worker, only %s fails, and the pool can grow again", async (culprit, message) => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  hanging.onmessage = () => vi.advanceTimersByTime(1000 * LIMITS.maxSeconds);
  await start();
  const replies = await Promise.all(["before.txt", culprit, "after.txt"].map(run));
  expect(replies.map(({ outcome }) => outcome.error)).toEqual([null, expect.stringContaining(message), null]);
  expect(pool.threads).toBe(1);
  await pool.growTo(2);
  expect(pool.threads).toBe(2);
});

test("an interruption does not wait for a busy worker, and fails no document", async () => {
  await start();
  hanging.onmessage = () => pool.close();
  const replies = await Promise.allSettled(["hangs.txt", "after.txt"].map(run));
  expect(replies).toMatchObject([{ reason: { name: "AbortError" } }, { reason: { name: "AbortError" } }]);
});

test("where no worker starts, the main thread does the work", async () => {
  await start("missing.js");
  await pool.growTo(2);
  expect(pool.threads).toBe(1);
  expect((await run("letter.txt")).outcome.tumors).toMatchObject([{ icd10: "C61" }]);
});
