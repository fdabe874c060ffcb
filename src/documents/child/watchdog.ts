import { workerData } from "node:worker_threads";

// Runs in a thread of the child: a parser caught in a loop never sees its parent's channel close.
const parent: number = workerData;

setInterval(() => {
  if (!parentIsAlive()) process.kill(process.pid, "SIGKILL");
}, 500);

/** An orphan gets a new parent id on POSIX systems, and keeps the old one on Windows. */
function parentIsAlive(): boolean {
  try {
    return process.ppid === parent && process.kill(parent, 0);
  } catch {
    return false;
  }
}
