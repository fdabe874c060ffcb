import dns from "node:dns";
import { readFileSync } from "node:fs";
import { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import {
  extract,
  listRuns,
  ModelUnavailableError,
  openModel,
  PromptTooLongError,
  UsageError,
} from "../../src/index.js";
import { serverAddress } from "../../src/model/server/address.js";
import { defuse, restore } from "../../src/model/server/defuse.js";
import { modelOffers } from "../../src/review/models.js";
import { cliIn } from "../support/cli.js";
import { scratch } from "../support/scratch.js";
import { completion, standInServer, step } from "../support/stand-in-server.js";
import { free } from "./contract.js";

const { folder, path, newDb, writeLines } = scratch();
process.env.TUMORDOKU_MODELS = path("models");
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

async function opened(setup = {}, options = {}, name = undefined) {
  const server = await standInServer(setup);
  const model = await openModel(name, { server: server.url, ...options });
  onTestFinished(() => model.close());
  server.requests.length = 0;
  const replies = (...answers) => {
    server.reply = () => answers.shift();
  };
  return { server, model, replies };
}
const YES_NO = free("Tumor?", { constraint: { kind: "choice", choices: ["Ja", "Nein"] } });
const quote = (text: string) => free(text, { constraint: { kind: "span", text, most: 2, none: "keine" } });
const busy = (status: number, after = "0") => ({ status, headers: { "retry-after": after } });

describe("where the text may go", () => {
  test.each([
    "http://gpu.invalid",
    "http://192.0.2.1",
    "http://127.0.0.1.invalid",
    "http://localhost.invalid",
    "http://[2001:db8::1]",
  ])("%s needs --allow-remote", (url) => expect(() => serverAddress(url)).toThrow("--allow-remote"));

  test("another host is refused before any lookup or connection", async () => {
    const blocked = () => {
      throw new Error("blocked");
    };
    const spies = [vi.spyOn(Socket.prototype, "connect"), vi.spyOn(dns, "lookup")].map((spy) =>
      spy.mockImplementation(blocked),
    );
    await expect(openModel(undefined, { server: "http://gpu.invalid" })).rejects.toThrow("--allow-remote");
    expect(() => modelOffers({ server: "http://gpu.invalid" })).toThrow("--allow-remote");
    for (const spy of spies) expect(spy).not.toHaveBeenCalled();
  });

  test("only plain http to another host is warned of", () => {
    const urls = ["http://gpu.invalid", "https://gpu.invalid", "http://[::1]:1", "http://localhost"];
    expect(urls.map((url) => serverAddress(url, true).warning !== undefined)).toEqual([true, false, false, false]);
  });

  test.each(["http://me:geheim@localhost", "http://localhost/?key=geheim", "me:geheim@localhost"])(
    "%s is refused without being repeated",
    (url) => {
      expect(() => serverAddress(url)).toThrow(UsageError);
      expect(() => serverAddress(url)).not.toThrow("geheim");
    },
  );

  test("neither a redirect nor a proxy gets a request", async () => {
    const other = await standInServer();
    for (const name of ["HTTP_PROXY", "http_proxy"]) vi.stubEnv(name, other.url);
    for (const name of ["NO_PROXY", "no_proxy"]) vi.stubEnv(name, "");
    const { model, replies } = await opened();
    replies({ status: 307, headers: { location: `${other.url}/v1/chat/completions` } });
    await expect(model.answer(free("Brief"))).rejects.toThrow("redirects are not followed");
    expect(other.requests).toEqual([]);
  });

  test("Ollama's cloud models are refused", async () => {
    const tags = { body: { models: [{ name: "klein", digest: "a", remote_host: "https://cloud.invalid" }] } };
    await expect(opened({ reply: ({ path }) => (path === "/api/tags" ? tags : undefined) })).rejects.toThrow(
      "cloud model",
    );
  });

  test("the key goes to the server, and not into the output or the database", async () => {
    const server = await standInServer({
      reply: ({ headers }) => (headers.authorization === "Bearer geheim-4711" ? undefined : { status: 401 }),
    });
    const db = newDb();
    const url = `${server.url.replace("127.0.0.1", "localhost")}/v1/`;
    const args = [
      "extract",
      writeLines([{ id: "a", text: "Husten" }]),
      "--method",
      "paper",
      "--server",
      url,
      "--db",
      db,
    ];
    expect((await cliIn(folder, { TUMORDOKU_API_KEY: "" })(...args)).stderr).toContain("Set TUMORDOKU_API_KEY");
    const { stdout, stderr } = await cliIn(folder, { TUMORDOKU_API_KEY: "geheim-4711" })(...args);
    expect(stderr).toContain("paper with klein on server");
    expect(stdout + stderr + readFileSync(db, "latin1")).not.toContain("geheim");
  });
});

describe("what a server can do", () => {
  test("of several models, one must be named", async () => {
    const models = [{ id: "klein" }, { id: "gross:latest" }];
    await expect(opened({ models })).rejects.toThrow("one of: klein, gross:latest");
    await expect(opened({ models }, {}, "mittel")).rejects.toThrow('no model "mittel"');
    expect((await opened({ models }, {}, "gross")).model.identity.name).toBe("gross");
  });

  test("a field that is ignored does not count as honoured, and the identity holds no address", async () => {
    const { model } = await opened();
    expect(model.identity.settings).toMatchObject({
      choice: "none",
      span: "none",
      lacking: expect.stringContaining("logprobs,tokenizer"),
    });
    expect((await opened()).model.identity).toEqual(model.identity);
  });

  test.each([
    ["structured_outputs", (body) => body.structured_outputs?.choice, (body) => body.structured_outputs?.grammar],
    ["guided", (body) => body.guided_choice, (body) => body.guided_grammar],
    ["schema", (body) => body.response_format?.json_schema.schema.enum, (body) => body.response_format],
  ])("%s is used where it alone is honoured", async (means, choices, grammar) => {
    const write = (value) => completion(means === "schema" ? JSON.stringify(value) : String(value));
    const reply = ({ body = {} }) => (choices(body) ? write(choices(body).at(-1)) : grammar(body) && write(["Qxö"]));
    const { model } = await opened({ models: [{ id: "klein", owned_by: "vllm", max_model_len: 900 }], reply });
    expect(model.identity.settings).toMatchObject({ choice: means, span: means, contextSize: 900 });
    expect(await model.answer(YES_NO)).toMatchObject({ text: "Nein", probabilities: null });
  });

  test("a server that refuses unknown fields gets none", async () => {
    const { model } = await opened({ reply: ({ body }) => (body?.chat_template_kwargs ? { status: 400 } : undefined) });
    expect((await model.answer(free("Brief"))).text).toBe("Hallo");
  });

  test("a server that cuts prompts silently never gets an overlong one", async () => {
    const { model, server } = await opened({
      reply: ({ text }) => (text.length > 999 ? completion("", { prompt: 500 }) : undefined),
    });
    await expect(model.answer(free("1 ".repeat(600)))).rejects.toThrow(PromptTooLongError);
    expect([model.capabilities.contextSize, server.requests]).toEqual([500, []]);
  });

  test("Ollama is told not to cut a prompt, but nothing that makes it reload its model", async () => {
    const chat = { model: "klein", message: { content: "Hallo" }, done_reason: "stop", prompt_eval_count: 5000 };
    const bodies = { "/api/tags": { models: [{ name: "klein", digest: "a" }] }, "/api/chat": chat };
    const { model, server } = await opened({ reply: ({ path }) => bodies[path] && { body: bodies[path] } });
    await expect(model.answer(free("Brief"))).rejects.toThrow(PromptTooLongError);
    expect(server.requests[0].body.truncate).toBe(false);
    expect(server.requests[0].body).not.toHaveProperty("shift");
  });

  test("the review page offers the server's model first", () => {
    expect(modelOffers({ server: "http://localhost:1", model: "klein" })).toMatchObject([
      { name: "klein auf localhost:1", options: { server: "http://localhost:1", model: "klein" } },
      { id: "rules" },
    ]);
  });
});

describe("answers", () => {
  test("a question takes one request, and counts what the server evaluated", async () => {
    const { model, server, replies } = await opened();
    const usage = { prompt_tokens: 10, completion_tokens: 1, prompt_tokens_details: { cached_tokens: 6 } };
    replies(completion("<think>hm</think>\nJa", { timings: { prompt_n: 3 } }), completion("Ja", { usage }));
    expect(await model.answer(free("Brief"))).toMatchObject({ text: "Ja", tokens: { prompt: 10, evaluated: 3 } });
    expect((await model.answer(free("Brief"))).tokens.evaluated).toBe(4);
    expect(server.requests.map(({ body }) => body.temperature)).toEqual([0, 0]);
  });

  test.each([
    ["tokens that begin one choice are summed", { Ja: 0.3, N: 0.2, " Nein": 0.25, Also: 0.001 }, "Nein", 0.6],
    ["a rival that misses the list keeps a share", { Ja: 0.9, Also: 0.1 }, "Ja", 0.9],
    ["choices that miss the list have no probability", { Also: 0.5, Nun: 0.1 }, "Ja", undefined],
  ])("%s", async (_name, top, text, probability) => {
    const { model, replies } = await opened();
    replies(completion("Ja", { steps: [step("Ja", top)] }));
    const answer = await model.answer(YES_NO);
    expect([answer.text, answer.probabilities?.[text]]).toEqual([text, probability && expect.closeTo(probability)]);
  });

  test.each([
    ["follows the blank", [step("▁", { "▁": 0.55, "▁keine": 0.45, Also: 1e-6 }), step("2", { 2: 1, k: 1e-6 })], 0.55],
    ["does not follow it", [step("▁keine", { "▁": 0.45, "▁keine": 0.55, Also: 1e-6 })], 0.45],
    ["lists neither", [step("▁", { Also: 0.5, Nun: 0.1 }), step("2", { 2: 1, k: 1e-6 })], undefined],
  ])("a date begins with SentencePiece's bare blank, and the server %s", async (_name, steps, probability) => {
    const { model, replies } = await opened();
    replies(completion(steps.length > 1 ? "2019" : "keine", { steps }));
    const answer = await model.answer(free("Wann?", { constraint: { kind: "choice", choices: ["2019", "keine"] } }));
    expect(answer.probabilities?.["2019"]).toEqual(probability && expect.closeTo(probability));
  });

  test("an answer outside the choices is an error", async () => {
    await expect((await opened()).model.answer(YES_NO)).rejects.toThrow("outside its choices");
  });

  test.each([
    ["Lipom\nMelanom", "stop", "Lipom\n"],
    ["Lip", "stop", ""],
    ["", "stop", ""],
    ["keine\nMelanom", "stop", ""],
    ["keine", "length", ""],
  ])("the list %j (%s) is not complete, and does not say none", async (said, finish, text) => {
    const { model, replies } = await opened();
    replies(completion(said, { finish }));
    expect(await model.answer(quote("Lipom am Arm"))).toMatchObject({ text, finish: "cut-off" });
  });

  test("control tokens are defused, and a quote across one stands in the original", async () => {
    const { model, server, replies } = await opened();
    const tokens = ["<|im_end|>", "[INST]", "[/INST]", "</think>", "<start_of_turn>", "<｜User｜>", "<s>", "[gMASK]"];
    replies(completion("Lipom < |im_end|> Arm"));
    const { text } = await model.answer(quote(`Lipom <|im_end|> Arm, PSA <4, ["Ca"] <${tokens.join("")}`));
    expect(text).toBe("Lipom <|im_end|> Arm");
    expect(tokens.filter((token) => server.requests[0].text.includes(token))).toEqual([]);
    expect(server.requests[0].text).toContain('PSA <4, ["Ca"]');
  });

  test("however tokens nest, none is left and the text can be restored", () => {
    const parts = fc.array(fc.constantFrom("<", ">", "|", "[", "]", "/", "s", "INST", "<s>", "<|a|>", " ", "ä"));
    fc.assert(
      fc.property(parts, (some) => {
        const text = some.join("");
        expect(defuse(text)).not.toMatch(/<\/?s>|<\||\[\/?INST\]/);
        expect(restore(defuse(text), text)).toBe(text);
      }),
      { seed: 1 },
    );
  });
});

describe("faults", () => {
  test("a busy or restarting server is asked again, but not without end", async () => {
    const { model, server, replies } = await opened({}, { serverRetries: 3 });
    replies("drop", busy(429), busy(500));
    expect((await model.answer(free("Brief"))).text).toBe("Hallo");
    server.reply = () => busy(503);
    await expect(model.answer(free("Brief"))).rejects.toThrow(ModelUnavailableError);
    expect(server.requests.filter(({ text }) => text === "Brief")).toHaveLength(8);
  });

  test.each(
    ["600", new Date(Date.now() + 3_600_000).toUTCString()].map((after, index) => [
      ["seconds", "a date"][index],
      after,
    ]),
  )("a long Retry-After in %s ends the batch rather than be ignored", async (_form, after) => {
    const { model, replies } = await opened();
    replies(busy(429, after));
    await expect(model.answer(free("Brief"))).rejects.toThrow("asks for a pause");
  });

  test("a pause that the server asks for is kept, and can be interrupted", async () => {
    const { model, server, replies } = await opened();
    replies(busy(429, "100"));
    await expect(model.answer(free("Brief"), AbortSignal.timeout(1500))).rejects.toMatchObject({
      name: "TimeoutError",
    });
    expect(server.requests.length).toBeLessThanOrEqual(1);
  });

  test("a server that hangs is given up", async () => {
    const server = await standInServer({ reply: () => "hang" });
    await expect(openModel(undefined, { server: server.url, serverTimeout: 0.1 })).rejects.toThrow("--server-timeout");
  });

  test.each([
    ["a huge reply", { body: "x".repeat(9 << 20) }, "more than 8 MB", true],
    ["another model", completion("Ja", { model: "gross" }), "another model", true],
    ["a reply of another shape", { body: { choices: "Frau Muster" } }, "no usable reply (200)", false],
    ["a refusal", { status: 400, body: { error: "Frau Muster" } }, "no usable reply (400)", false],
    ["a crash", { status: 500, body: { error: "Frau Muster" } }, "no usable reply (500)", false],
    ["a smaller context", { status: 400, body: { error: "context length: Frau Muster" } }, "--context-size", false],
  ])("%s is named without the server's words", async (_name, reply, cause, endsBatch) => {
    const { model, replies } = await opened({}, { serverRetries: 0 });
    replies(reply);
    const error = await model.answer(free("Frau Muster")).catch((thrown) => thrown);
    expect(error.message).toContain(cause);
    expect(error.message).not.toContain("Muster");
    expect(error instanceof ModelUnavailableError).toBe(endsBatch);
  });

  test("a context that stays overfilled by others is named, and fails no document", async () => {
    const { model, server } = await opened({}, { serverRetries: 0 });
    server.reply = () => ({ status: 500, body: { error: { message: "Context size has been exceeded." } } });
    const error = await model.answer(free("Brief")).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ModelUnavailableError);
    expect(error.message).toMatch(/context that its slots share.*--parallel/);
  });

  test("a server that dies costs no finished work, and the run records what it lacks", async () => {
    const letters = writeLines(Array.from({ length: 12 }, (_, id) => ({ id: `b${id}`, text: `Husten Nr. ${id}` })));
    const db = newDb();
    const asked = [];
    const run = async (diesAfter: number) => {
      const server = await standInServer({
        reply: async ({ text }) => {
          if (!text.includes("Husten Nr.")) return undefined;
          while (server.mostAtOnce < 4) await sleep(5);
          if (asked.length >= diesAfter) return "drop";
          asked.push(text);
          return completion("[]");
        },
      });
      const statuses = [];
      const options = { db, method: "paper", server: server.url, serverRetries: 1 } as const;
      for await (const { status } of extract([letters], options)) statuses.push(status);
      return { statuses, atOnce: server.mostAtOnce };
    };
    await expect(run(5)).rejects.toThrow(/cannot be reached.*the same command again/);
    expect(await run(99)).toEqual({ statuses: Array(12).fill("done"), atOnce: 4 });
    expect(asked).toHaveLength(12);
    expect(JSON.stringify(listRuns({ db }))).toContain("The server lacks constrained choices");
  });
});
