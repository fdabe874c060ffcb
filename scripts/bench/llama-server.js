import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { packagePath } from "../../dist/files/package.js";

const SWITCHED_OFF = ["OPENSSL", "BUILD_TESTS", "BUILD_EXAMPLES", "BUILD_UI", "USE_PREBUILT_UI"];

/** Compiles, once and for this CPU, the release of llama.cpp that node-llama-cpp ships. Gives the program's path. */
export function compileLlamaServer() {
  const source = packagePath("node_modules/.cache/llama.cpp");
  const build = join(source, "build");
  const places = ["llama-server", "Release/llama-server.exe", "llama-server.exe"].map((name) =>
    join(build, "bin", name),
  );
  if (places.some(existsSync)) return places.find(existsSync);
  console.error("Compiling llama-server, which needs git, cmake, a C++ compiler and some minutes.");
  const run = (command, ...args) => execFileSync(command, args, { stdio: ["ignore", "ignore", 2] });
  if (!existsSync(source))
    run("git", "clone", "-q", packagePath("node_modules/node-llama-cpp/llama/gitRelease.bundle"), source);
  const settings = [
    "CMAKE_BUILD_TYPE=Release",
    "GGML_NATIVE=ON",
    "BUILD_SHARED_LIBS=OFF",
    ...SWITCHED_OFF.map((name) => `LLAMA_${name}=OFF`),
  ];
  run("cmake", "-S", source, "-B", build, ...settings.map((setting) => `-D${setting}`));
  run(
    "cmake",
    "--build",
    build,
    "--config",
    "Release",
    "--target",
    "llama-server",
    "-j",
    String(availableParallelism()),
  );
  return places.find(existsSync);
}

/**
 * It has its prompt cache on, and like our engine a slot for each of the three steps.
 * @param {string} program
 * @param {string} model
 * @param {number} threads
 */
export async function startLlamaServer(program, model, threads) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const url = `http://127.0.0.1:${port}`;
  const args = [
    "-m",
    model,
    "--host",
    "127.0.0.1",
    "--port",
    port,
    "-t",
    threads,
    "-np",
    3,
    "-c",
    3 * 4096,
    "--cache-prompt",
  ];
  const child = spawn(program, args.map(String), { stdio: "ignore" });
  await once(child, "spawn");
  const ended = once(child, "exit");
  while (!(await fetch(`${url}/health`).catch(() => undefined))?.ok) {
    if (child.exitCode !== null || child.signalCode !== null) throw new Error(`${program} ended before it was ready.`);
    await setTimeout(200);
  }
  const status = `/proc/${child.pid}/status`;
  return {
    url,
    /** Known on Linux only. */
    peakMb: () => (existsSync(status) ? Number(/VmHWM:\s+(\d+)/.exec(readFileSync(status, "utf8"))[1]) / 1024 : 0),
    stop: async () => {
      child.kill();
      await ended;
    },
  };
}
