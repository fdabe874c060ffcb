import { readFileSync } from "node:fs";
import { range } from "d3-array";
import { packagePath } from "../../dist/files/package.js";

/** The program and arguments that run `tumordoku`. With `cores`, it and its children get only so many; Linux only. */
export function tumordokuCommand(args: string[], cores?: number): [string, string[]] {
  const own = [packagePath("dist/cli/main.js"), ...args];
  if (cores === undefined) return [process.execPath, own];
  const allowed = allowedCores();
  if (allowed.length < cores) throw new Error(`This needs ${cores} cores, and has ${allowed.length}.`);
  return ["taskset", ["--cpu-list", allowed.slice(0, cores).join(), process.execPath, ...own]];
}

/** Those to which a command can be pinned: none except on Linux. */
export function allowedCores(): number[] {
  if (process.platform !== "linux") return [];
  const list = /Cpus_allowed_list:\s*(\S+)/.exec(readFileSync("/proc/self/status", "utf8"))?.[1] ?? "";
  return list.split(",").flatMap((part) => {
    const [first = 0, last = first] = part.split("-").map(Number);
    return range(first, last + 1);
  });
}
