import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { ROOT } from "./scratch.js";

/** One thread, since test files run side by side. */
export const ON_CPU = ["--gpu", "cpu", "--threads", "1"];

export function startCli(args: string[], options: { cwd: string; env?: Record<string, string> }) {
  const child = spawn(process.execPath, [join(ROOT, "dist/cli/main.js"), ...args], {
    cwd: options.cwd,
    env: { ...process.env, TUMORDOKU_MODELS: join(options.cwd, "models"), ...options.env },
  });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (data) => {
      output[name] += data;
    });
  }
  return { child, done: once(child, "close").then(([code]) => ({ code, ...output })) };
}

export function cliIn(cwd: string, env?: Record<string, string>) {
  return (...args: string[]) => startCli(args, { cwd, env }).done;
}
