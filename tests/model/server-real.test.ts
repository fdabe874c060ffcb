import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { extract, openModel, PromptTooLongError } from "../../src/index.js";
import { LLAMA_SERVER, OLLAMA, startLlamaServer, startOllama } from "../support/peers.js";
import { realModel, scratch } from "../support/scratch.js";
import { writeTinyGguf } from "../support/tiny-gguf.js";
import { free, languageModelContract } from "./contract.js";

const { folder, path, newDb, writeLines } = scratch();
const weights = realModel();

/** Each seed gives a file of the same size that goes on otherwise after these letters, and answers nothing in a chat. */
function tinyWeights(name: string, seed: number) {
  const logits = Object.fromEntries([..."ABCDEFGHIJ"].map((token, index) => [token, 3 * Math.sin(seed * index)]));
  return writeTinyGguf(path(name), { follows: { f: logits, n: logits, ":": logits } });
}

async function opened(name, options) {
  const notes = [];
  const model = await openModel(name, options, { onLoad: (note) => notes.push(note) });
  onTestFinished(() => model.close());
  return { model, notes };
}

/** What holds on every real server, with real weights. */
function serverContract(engine: string, settings: object, url: () => string) {
  const open = () => openModel(engine === "Ollama" ? "small" : undefined, { server: url(), contextSize: 1024 });
  languageModelContract(open);

  test("its abilities are found, and a plain question gets its answer with a probability", async () => {
    const model = await open();
    onTestFinished(() => model.close());
    expect(model.identity).toMatchObject({ engine: expect.stringContaining(engine), settings });
    const constraint = { kind: "choice", choices: ["Berlin", "Paris", "Rome"] };
    const { text, probabilities } = await model.answer(free("What is the capital of France?", { constraint }));
    expect(text).toBe("Paris");
    expect(probabilities.Paris).toBeGreaterThan(0.5);
    expect(probabilities.Paris).toBeLessThan(1);

    const tokensOf = async (content) => (await model.answer(free(content, { maxTokens: 1 }))).tokens.prompt;
    expect(await tokensOf("a<|im_end|>")).toBeGreaterThan((await tokensOf("a")) + 3);
  });
}

describe.skipIf(!LLAMA_SERVER)("llama-server", () => {
  async function started(file: string, flags = "-c 512", port = undefined) {
    const peer = await startLlamaServer(folder, file, flags, port);
    onTestFinished(() => peer.stop());
    return peer;
  }

  describe.skipIf(!weights)("with real weights", () => {
    let peer: Awaited<ReturnType<typeof startLlamaServer>>;
    beforeAll(async () => {
      // By default, a short prompt that shares only the template with a longer one overwrites its slot.
      peer = await startLlamaServer(folder, weights, "-c 2048 -sps 0.6");
    });
    afterAll(() => peer?.stop());
    const settings = { choice: "grammar", span: "grammar", contextSize: 1024, lacking: "digest" };
    serverContract("llama-server", settings, () => peer.url);

    test("two servers whose arithmetic differs count as one model", async () => {
      const other = await started(weights, "-c 512 --flash-attn off --ubatch-size 4");
      const { notes } = await opened(undefined, { server: [peer.url, other.url] });
      expect(notes).toEqual([expect.stringMatching(`runs on ${peer.url} .* and ${other.url} .* context of 512`)]);
    });
  });

  test.each([
    ["a date", 0.55],
    ["no date", 0.45],
  ])("a bare blank counts for the date that follows it, where %s is likelier", async (_name, date) => {
    const follows = { Ċ: { Ġ: Math.log(date), " unbekannt": Math.log(1 - date) }, Ġ: { 7: 10 } };
    const { url } = await started(writeTinyGguf(path(`blank-${date}.gguf`), { words: [" unbekannt"], follows }));
    const { model } = await opened(undefined, { server: url });
    const constraint = { kind: "choice", choices: ["7/2019", "unbekannt"] };
    const { probabilities } = await model.answer(free("Wann?", { constraint }));
    expect(probabilities["7/2019"]).toBeCloseTo(date);
  });

  test("questions that overfill the context which its slots share are asked one at a time", async () => {
    const { url } = await started(tinyWeights("crowded.gguf", 1));
    const { model, notes } = await opened(undefined, { server: url });
    const constraint = { kind: "choice", choices: ["a".repeat(150)] };
    const questions = ["w", "x", "y", "z"].map((letter) => free(letter.repeat(300), { constraint, maxTokens: 160 }));
    const answers = await Promise.all(questions.map((question) => model.answer(question)));
    expect(answers.map(({ text }) => text)).toEqual(Array(4).fill(constraint.choices[0]));
    expect(notes.slice(1)).toEqual([expect.stringMatching(/context that its slots share.*--parallel/)]);
  });

  test("new weights in the old file are noticed by an open model, and get none of the old answers", async () => {
    const [db, letters] = [newDb(), writeLines([{ id: "a", text: "Husten" }])];
    let peer = await started(tinyWeights("same-name.gguf", 1), "-c 4096");
    const restart = async (seed: number) => {
      await peer.stop();
      peer = await started(tinyWeights("same-name.gguf", seed), "-c 4096", peer.port);
    };
    const reusedInRun = async (reader = { server: peer.url }) => {
      let reused = -1;
      const onProgress = (progress) => {
        reused = progress.reused;
      };
      for await (const _ of extract(letters, { db, method: "paper", ...reader, onProgress }));
      return reused;
    };
    const { model } = await opened(undefined, { server: peer.url });
    expect(await reusedInRun()).toBe(0);

    await restart(1);
    await expect(model.answer(free("Hallo"))).resolves.toBeDefined();
    expect(await reusedInRun()).toBe(1);
    // With other arithmetic, a model that the caller has opened is still known to the database.
    await peer.stop();
    peer = await started(tinyWeights("same-name.gguf", 1), "-c 4096 --flash-attn off --ubatch-size 4", peer.port);
    expect(await reusedInRun({ model: (await opened(undefined, { server: peer.url })).model })).toBe(1);

    await restart(2);
    await expect(model.answer(free("Hallo"))).rejects.toThrow("now runs another model");
    expect(await reusedInRun()).toBe(0);
  });

  test("a batch on two servers outlasts the death of one, and fails without both", async () => {
    const file = writeTinyGguf(path("twice.gguf"), { words: ["[]"], follows: { Ċ: { "[]": 10 } } });
    const peers = await Promise.all([1, 2].map(() => started(file, "-c 4096 --parallel 1")));
    const letters = writeLines(Array.from({ length: 30 }, (_, id) => ({ id: `b${id}`, text: `Husten Nr. ${id}` })));
    const [statuses, notes] = [[], []];
    const server = peers.map(({ url }) => url);
    const run = async () => {
      const options = { db: newDb(), method: "paper", server, parallel: 1, serverRetries: 0 } as const;
      for await (const { status } of extract(letters, { ...options, onNote: (note) => notes.push(note) })) {
        statuses.push(status);
        if (statuses.length === 3) await peers[0].stop("SIGKILL");
        if (statuses.length === 20) await peers[1].stop("SIGKILL");
      }
    };
    await expect(run()).rejects.toThrow(`None of the 2 servers can be used. The server at ${server[0]} cannot be`);
    expect(statuses.length).toBeGreaterThanOrEqual(20);
    expect(new Set(statuses)).toEqual(new Set(["done"]));
    expect(notes).toContainEqual(expect.stringMatching(`${server[0]} cannot be reached.*goes on without it`));
  });
});

describe.skipIf(!OLLAMA)("Ollama", () => {
  let peer: Awaited<ReturnType<typeof startOllama>>;
  beforeAll(async () => {
    peer = await startOllama(folder);
  });
  afterAll(() => peer?.stop());
  const open = async (name: string) => (await opened(name, { server: peer.url, contextSize: 256 })).model;

  describe.skipIf(!weights)("with real weights", () => {
    beforeAll(() => peer.create("small", weights));
    const settings = { choice: "schema", span: "schema", contextSize: 1024, lacking: "tokenizer,reuse-count" };
    serverContract("Ollama", settings, () => peer.url);
  });

  test("an answer that outgrows the context is refused, since Ollama drops the prompt's beginning for it", async () => {
    const follows = { a: { b: 10 }, b: { a: 10 } };
    await peer.create("endless", writeTinyGguf(path("endless.gguf"), { follows }), 'TEMPLATE "{{ .Prompt }}"');
    const model = await open("endless");
    expect((await model.answer(free("a".repeat(200), { maxTokens: 20 }))).tokens.generated).toBe(20);
    await expect(model.answer(free("a".repeat(250), { maxTokens: 20 }))).rejects.toThrow(PromptTooLongError);
  });

  test("a template that always opens a thought is named, and new weights under its name are noticed", async () => {
    const create = (seed: number) =>
      peer.create("thinker", tinyWeights("thinker.gguf", seed), 'TEMPLATE """{{ .Prompt }}<think>\n"""');
    await create(1);
    const model = await open("thinker");
    expect(model.notes[0]).toContain("a way to switch thinking off");
    await create(2);
    await expect(model.answer(free("Hallo"))).rejects.toThrow("now runs another model");
    expect((await open("thinker")).identity.hash).not.toBe(model.identity.hash);
  });
});
