import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { extract, ModelUnavailableError, openModel, UsageError } from "../../src/index.js";
import { modelOffers } from "../../src/review/models.js";
import { cliIn } from "../support/cli.js";
import { scratch } from "../support/scratch.js";
import { completion, standInServer } from "../support/stand-in-server.js";
import { free } from "./contract.js";

const { folder, path, newDb, writeLines } = scratch();
process.env.TUMORDOKU_MODELS = path("models");
afterEach(() => vi.useRealTimers());

/** Lets every pause be over. */
const later = (minutes: number) => vi.setSystemTime(Date.now() + minutes * 60_000);

/** A stand-in for vLLM. `weights` decides how it continues plain text, and `noise` moves that a little. */
async function vllm(setup = {}) {
  const state = { weights: 1, noise: 0, isDown: false, size: 4096, id: "klein", ...setup };
  const server = await standInServer({
    reply: async ({ path, text }) => {
      if (state.isDown) return "drop";
      if (path === "/v1/models")
        return { body: { data: [{ id: state.id, owned_by: "vllm", max_model_len: state.size }] } };
      if (text.includes("Brief")) return sleep(5, completion("[]"));
      const top = [..."ABCDEFGH"].map((token, rank) => [token, state.noise - rank * state.weights]);
      return path === "/v1/completions"
        ? { body: { choices: [{ logprobs: { top_logprobs: [Object.fromEntries(top)] } }] } }
        : undefined;
    },
  });
  const asked = () => server.requests.map(({ text }) => text).filter((text) => text.includes("Brief"));
  return Object.assign(state, { url: server.url, server, asked });
}

async function opened(servers, options = {}) {
  const notes = [];
  const all = { server: servers.map(({ url }) => url), serverRetries: 0, ...options };
  const model = await openModel(undefined, all, { onLoad: (note) => notes.push(note) });
  onTestFinished(() => model.close());
  const ask = (count = 1) => Promise.all(Array.from({ length: count }, () => model.answer(free("Brief"))));
  return { model, notes, ask };
}

describe("a server's weights", () => {
  test("old answers outlast other arithmetic and a return of the old weights, but not new ones", async () => {
    const [one, db, letters] = [await vllm(), newDb(), writeLines([{ id: "a", text: "Brief" }])];
    const counts = [];
    for (const change of [{}, { noise: 0.1 }, { weights: 2 }, { noise: -0.1 }, { weights: 1 }]) {
      Object.assign(one, change);
      for await (const _ of extract(letters, { db, method: "paper", server: one.url }));
      counts.push(one.asked().length);
    }
    expect(counts).toEqual([1, 1, 2, 2, 2]);
  });

  test("are checked again after a lost connection", async () => {
    const one = await vllm();
    const { ask } = await opened([one]);
    one.isDown = true;
    await expect(ask()).rejects.toThrow("cannot be reached");
    Object.assign(one, { isDown: false, weights: 2 });
    await expect(ask()).rejects.toThrow("now runs another model");
    one.weights = 1;
    await expect(ask()).resolves.toHaveLength(1);
  });

  test("are checked again after some minutes, by their words where there are no probabilities", async () => {
    const server = await standInServer();
    const { ask } = await opened([server]);
    later(6);
    await ask();
    server.reply = ({ text }) => (text ? completion("Servus") : undefined);
    later(6);
    await expect(ask()).rejects.toThrow("now runs another model");
  });
});

describe("several servers", () => {
  test("share the work, and a letter's questions stay on one", async () => {
    const servers = [await vllm(), await vllm({ noise: 0.1 })];
    const { model } = await opened(servers, { parallel: 2 });
    expect(model.capabilities.concurrency).toBe(4);
    const letters = ["Brief 1", "Brief 2", "Brief 3"];
    await Promise.all(
      letters.map(async (letter, index) => {
        for (let count = 0; count < 3 + index; count++) {
          await model.answer(free(`Lies: ${letter} Frage ${count}`, { sharedUpTo: [6, 13] }));
        }
      }),
    );
    const seen = servers.map(({ asked }) => letters.filter((letter) => asked().some((text) => text.includes(letter))));
    expect(seen).toEqual([["Brief 1", "Brief 3"], ["Brief 2"]]);
  });

  test("the others take over from one that stops, without being overrun, until it is back", async () => {
    const [one, other] = [await vllm(), await vllm()];
    const { ask, notes } = await opened([one, other], { parallel: 2 });
    other.isDown = true;
    await ask(8);
    expect([one.asked().length, one.server.mostAtOnce]).toEqual([8, 2]);
    expect(notes.slice(1)).toEqual([expect.stringMatching(`${other.url} cannot be reached.*goes on without it`)]);

    other.isDown = false;
    other.server.requests.length = 0;
    later(2);
    while (other.asked().length === 0) await ask(2);
    expect(notes.at(-1)).toContain(`${other.url} answers`);
  });

  test("one that comes back with other weights gets no letter", async () => {
    const [one, other] = [await vllm(), await vllm({ isDown: true })];
    const { ask, notes } = await opened([one, other]);
    Object.assign(other, { isDown: false, weights: 2 });
    later(2);
    while (!notes.at(-1).includes("has other weights")) await ask(2);
    one.isDown = true;
    await expect(ask()).rejects.toThrow(/None of the 2 servers.*cannot be reached.*has other weights/);
    expect(other.asked()).toEqual([]);
  });

  test("when the last one stops, one that has come back takes over at once", async () => {
    const [one, other] = [await vllm(), await vllm({ isDown: true })];
    const { ask } = await opened([one, other]);
    [one.isDown, other.isDown] = [true, false];
    await ask();
    expect(other.asked()).toHaveLength(1);
  });

  test("a question that brings down each server does not go round for ever", async () => {
    const reply = ({ text }) => (text === "Brief" ? "drop" : undefined);
    const { ask } = await opened([await standInServer({ reply }), await standInServer({ reply })]);
    await expect(ask()).rejects.toThrow(ModelUnavailableError);
  });

  test("a question that waits for its turn can be interrupted", async () => {
    const reply = ({ text }) => (text === "Brief" ? "hang" : undefined);
    const { model } = await opened([await standInServer({ reply }), await standInServer({ reply })], { parallel: 1 });
    const ending = new AbortController();
    const answers = Promise.allSettled([1, 2, 3].map(() => model.answer(free("Brief"), ending.signal)));
    ending.abort("stop");
    expect(await answers).toEqual(Array(3).fill({ status: "rejected", reason: "stop" }));
  });

  test.each([
    [{ id: "gross" }, "another name"],
    [{ weights: 2 }, "other weights"],
  ])("with %j on one are refused", async (setup, cause) => {
    const error = await opened([await vllm(), await vllm(setup)]).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).toContain(cause);
  });

  test("have the identity of one of them, with the smallest context, and one that is named twice counts once", async () => {
    const [large, small] = [await vllm(), await vllm({ size: 2048 })];
    const { model } = await opened([large, small, { url: `${small.url}/v1` }]);
    expect(model.identity).toEqual((await opened([small])).model.identity);
    expect(model.capabilities).toMatchObject({ contextSize: 2048, concurrency: 8 });
  });

  test("are each held to --allow-remote, and offered together on the review page", async () => {
    expect(() => modelOffers({ server: ["http://localhost:1", "http://gpu.invalid"] })).toThrow("--allow-remote");
    const server = ["http://localhost:1", "http://localhost:2"];
    expect(modelOffers({ server })[0]).toMatchObject({
      name: "Modell auf localhost:1, localhost:2",
      options: { server },
    });
  });

  test("are given by repeating --server", async () => {
    const servers = [await vllm(), await vllm()];
    const letters = writeLines(Array.from({ length: 8 }, (_, id) => ({ id: `b${id}`, text: `Brief ${id}` })));
    const flags = servers.flatMap(({ url }) => ["--server", url]);
    const { code } = await cliIn(folder)("extract", letters, "--method", "paper", ...flags, "--db", newDb());
    expect(code).toBe(0);
    expect(servers.flatMap(({ asked }) => asked())).toHaveLength(8);
    for (const { asked } of servers) expect(asked()).not.toEqual([]);
  });
});
