import { readFileSync } from "node:fs";

/** Measures processor time, which other programs on the machine disturb less than the clock. */
export async function cpuTime<Result>(work: () => Result | Promise<Result>): Promise<{ result: Result; ms: number }> {
  const before = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  return { result, ms: (user + system) / 1000 };
}

/** The most memory that a running process has held. It is 0 except on Linux. */
export const peakMb = (pid: number): number => statusMb(pid, /VmHWM:\s+(\d+)/);

/** The memory that a process and its descendants hold now. It is 0 except on Linux. */
export function residentMb(pid: number): number {
  const children = readProc(`${pid}/task/${pid}/children`).split(" ").filter(Boolean);
  return children.reduce((sum, child) => sum + residentMb(Number(child)), statusMb(pid, /VmRSS:\s+(\d+)/));
}

const statusMb = (pid: number, kilobytes: RegExp) => Number(kilobytes.exec(readProc(`${pid}/status`))?.[1] ?? 0) / 1024;

/** Empty if the process has ended, or the system has no /proc. */
function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, "utf8");
  } catch {
    return "";
  }
}
