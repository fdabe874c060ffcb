// Stands in for the rules' worker, in which no known document does any of this.
import { BroadcastChannel } from "node:worker_threads";

export default ({ name }) => {
  if (name === "dies.txt") process.exit(1);
  if (name === "hangs.txt") {
    new BroadcastChannel("hanging").postMessage(null);
    for (;;);
  }
  if (name === "swells.txt") for (const kept = []; ; ) kept.push(new Array(10_000).fill(0));
  return { outcome: { error: null }, seconds: 0 };
};
