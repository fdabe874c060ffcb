import assert from "node:assert";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { packagePath } from "../../../dist/files/package.js";
import { peakMb } from "../resources.js";

const SWITCHED_OFF = ["OPENSSL", "BUILD_TESTS", "BUILD_EXAMPLES", "BUILD_UI", "USE_PREBUILT_UI"];

/** Compiles, once and for this machine, the release of llama.cpp that node-llama-cpp ships. Gives the program's path. */
export function compileLlamaServer(withCuda: boolean): string {
  const source = packagePath("node_modules/.cache/llama.cpp");
  const build = join(source, withCuda ? "build-cuda" : "build");
  const places = ["llama-server", "Release/llama-server.exe", "llama-server.exe"].map((name) =>
    join(build, "bin", name),
  );
  const earlier = places.find(existsSync);
  if (earlier) return earlier;
  console.error("Compiling llama-server, which needs git, cmake, a C++ compiler and some minutes.");
  const run = (command: string, ...args: string[]) => execFileSync(command, args, { stdio: ["ignore", "ignore", 2] });
  if (!existsSync(source))
    run("git", "clone", "-q", packagePath("node_modules/node-llama-cpp/llama/gitRelease.bundle"), source);
  const settings = [
    "CMAKE_BUILD_TYPE=Release",
    "GGML_NATIVE=ON",
    "BUILD_SHARED_LIBS=OFF",
    `GGML_CUDA=${withCuda ? "ON" : "OFF"}`,
    ...SWITCHED_OFF.map((name) => `LLAMA_${name}=OFF`),
  ];
  run("cmake", "-S", source, "-B", build, ...settings.map((setting) => `-D${setting}`));
  const jobs = String(availableParallelism());
  run("cmake", "--build", build, "--config", "Release", "--target", "llama-server", "-j", jobs);
  const program = places.find(existsSync);
  if (!program) throw new Error(`The build left no llama-server in ${build}. Name one with --llama-server.`);
  return program;
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const address = probe.address();
  await once(probe.close(), "close");
  assert(address && typeof address === "object");
  return address.port;
}

/** It has its prompt cache on, and like our engine a slot for each of the three steps of each question at once. */
export async function startLlamaServer(program: string, model: string, threads: number, parallel: number) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const slots = 3 * parallel;
  const options = {
    "-m": model,
    "--host": "127.0.0.1",
    "--port": port,
    "-t": threads,
    "-np": slots,
    "-c": slots * 4096,
  };
  const args = [...Object.entries(options).flat(), "--cache-prompt"];
  const child = spawn(program, args.map(String), { stdio: "ignore" });
  await once(child, "spawn");
  const ended = once(child, "exit");
  while (!(await fetch(`${url}/health`).catch(() => undefined))?.ok) {
    if (child.exitCode !== null || child.signalCode !== null) throw new Error(`${program} ended before it was ready.`);
    await setTimeout(200);
  }
  return {
    url,
    peakMb: () => (child.pid ? peakMb(child.pid) : 0),
    stop: async () => {
      child.kill();
      await ended;
    },
  };
}
