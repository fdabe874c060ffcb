// Real model servers, each on a free port of loopback and with one thread.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, vi } from "vitest";

function programIn(variable: string, name: string) {
  const program = process.env[variable];
  if (!program) console.warn(`Skipping the tests with a real ${name}: ${variable} names no program.`);
  return program;
}

export const LLAMA_SERVER = programIn("TUMORDOKU_TEST_LLAMA_SERVER", "llama-server");
export const OLLAMA = programIn("TUMORDOKU_TEST_OLLAMA", "Ollama");

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function start(program: string, args: string[], folder: string, port: number) {
  const url = `http://127.0.0.1:${port}`;
  const ollama = { OLLAMA_HOST: url, OLLAMA_MODELS: join(folder, "models"), OLLAMA_NO_CLOUD: "1" };
  const env = { PATH: process.env.PATH, HOME: folder, USERPROFILE: folder, OMP_NUM_THREADS: "1", ...ollama };
  const child = spawn(program, args, { env, stdio: "ignore" });
  const exited = once(child, "exit");
  const stop = async (signal: NodeJS.Signals = "SIGTERM") => {
    child.kill(signal);
    await exited;
  };
  const isUp = async () => expect((await fetch(`${url}/v1/models`)).status).toBe(200);
  await vi.waitFor(isUp, { timeout: 120_000, interval: 100 }).catch(async (error) => {
    await stop();
    throw error;
  });
  return { url, port, env, stop };
}

export async function startLlamaServer(folder: string, weights: string, flags: string, port?: number) {
  const own = port ?? (await freePort());
  const args = `--host 127.0.0.1 --port ${own} -t 1 -ngl 0 --offline ${flags}`.split(" ");
  return start(LLAMA_SERVER, ["-m", weights, ...args], folder, own);
}

/** `create` gives it a model, or new weights for one. */
export async function startOllama(folder: string) {
  const peer = await start(OLLAMA, ["serve"], folder, await freePort());
  const create = async (name: string, weights: string, more = "") => {
    const file = join(folder, "Modelfile");
    writeFileSync(file, `FROM ${weights}\nPARAMETER num_thread 1\n${more}`);
    await promisify(execFile)(OLLAMA, ["create", name, "-f", file], { env: peer.env });
  };
  return { ...peer, create };
}
