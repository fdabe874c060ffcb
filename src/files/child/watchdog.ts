import { writeSync } from "node:fs";
import { workerData } from "node:worker_threads";
import { type ChildSettings, OUT_OF_MEMORY } from "./protocol.js";

// Runs in a thread of the child: a parser caught in a loop never sees its parent's channel close.
const { parent, limits }: ChildSettings = workerData;

setInterval(() => {
  if (!parentIsAlive()) process.kill(process.pid, "SIGKILL");
  if (process.memoryUsage.rss() > limits.maxMemoryMb * 2 ** 20) {
    writeSync(1, OUT_OF_MEMORY);
    process.kill(process.pid, "SIGKILL");
  }
}, 100);

/** An orphan gets a new parent id on POSIX systems, and keeps the old one on Windows. */
function parentIsAlive(): boolean {
  try {
    return process.ppid === parent && process.kill(parent, 0);
  } catch {
    return false;
  }
}
