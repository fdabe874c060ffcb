import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { openModel } from "../../src/index.js";
import { realModel, scratch } from "../support/scratch.js";
import { free, languageModelContract } from "./contract.js";

const { folder, path, write } = scratch();
const weights = realModel();

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

const PEERS = [
  {
    name: "llama-server",
    variable: "TUMORDOKU_TEST_LLAMA_SERVER",
    // By default, a short prompt that shares only the template with a longer one overwrites its slot.
    args: (port) => [
      "-m",
      weights,
      ...`--host 127.0.0.1 --port ${port} -t 1 -c 2048 -ngl 0 -sps 0.6 --offline`.split(" "),
    ],
    settings: { choice: "grammar", span: "grammar", contextSize: 1024, lacking: "digest" },
  },
  {
    name: "Ollama",
    variable: "TUMORDOKU_TEST_OLLAMA",
    args: () => ["serve"],
    prepare: () => ["create", "small", "-f", write("Modelfile", `FROM ${weights}\nPARAMETER num_thread 1\n`)],
    settings: { choice: "schema", span: "schema", contextSize: 1024, lacking: "tokenizer,reuse-count" },
  },
];

for (const { name, variable, args, prepare, settings } of PEERS) {
  const program = process.env[variable];
  if (!program) console.warn(`Skipping the tests with a real ${name}: ${variable} names no program.`);

  describe.skipIf(!program || !weights)(name, () => {
    let [server, child] = ["", undefined];
    beforeAll(async () => {
      const port = await freePort();
      server = `http://127.0.0.1:${port}`;
      const ollama = { OLLAMA_HOST: server, OLLAMA_MODELS: path("models"), OLLAMA_NO_CLOUD: "1" };
      const env = { PATH: process.env.PATH, HOME: folder, USERPROFILE: folder, OMP_NUM_THREADS: "1", ...ollama };
      child = spawn(program, args(port), { env, stdio: "ignore" });
      const isUp = async () => expect((await fetch(`${server}/v1/models`)).status).toBe(200);
      await vi.waitFor(isUp, { timeout: 120_000, interval: 200 });
      if (prepare) await promisify(execFile)(program, prepare(), { env });
    });
    afterAll(async () => {
      if (child?.kill()) await once(child, "exit");
    });
    const open = () => openModel(undefined, { server, contextSize: 1024 });

    languageModelContract(open);

    test("its abilities are found, and a plain question gets its answer with a probability", async () => {
      const model = await open();
      onTestFinished(() => model.close());
      expect(model.identity).toMatchObject({ engine: expect.stringContaining(name), settings });
      const constraint = { kind: "choice", choices: ["Berlin", "Paris", "Rome"] };
      const { text, probabilities } = await model.answer(free("What is the capital of France?", { constraint }));
      expect(text).toBe("Paris");
      expect(probabilities.Paris).toBeGreaterThan(0.5);
      expect(probabilities.Paris).toBeLessThan(1);

      const tokensOf = async (content) => (await model.answer(free(content, { maxTokens: 1 }))).tokens.prompt;
      expect(await tokensOf("a<|im_end|>")).toBeGreaterThan((await tokensOf("a")) + 3);
    });
  });
}
