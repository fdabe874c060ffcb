import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import fc from "fast-check";
import { LlamaModel } from "node-llama-cpp";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { ModelUnavailableError, openModel } from "../../src/index.js";
import { toGbnf } from "../../src/model/gguf/grammar.js";
import { realModel, scratch } from "../support/scratch.js";
import { CHATML, writeTinyGguf } from "../support/tiny-gguf.js";
import { free, languageModelContract, user } from "./contract.js";

const { path, write } = scratch();
const CPU = { gpu: "cpu", threads: 1, contextSize: 1024 } as const;
const real = realModel();
let count = 0;
const tinyFile = (options = {}) => writeTinyGguf(path(`tiny-${++count}.gguf`), options);
async function tiny(options = {}, settings = {}, hooks = {}) {
  const model = await openModel(tinyFile(options), { ...CPU, ...settings }, hooks);
  onTestFinished(() => model.close());
  return model;
}

test("a model has one fingerprint, whatever else differs between its files", async () => {
  const [whole, other] = [await tiny(), await tiny({ words: ["Tumor"], parts: 2 })];
  expect(other.identity.hash).not.toBe(whole.identity.hash);
  expect(other.fingerprint).toBe(whole.fingerprint);
  expect(whole.fingerprint).toBe(createHash("sha256").update(new Float32Array(64).fill(1)).digest("hex"));
});

describe("random weights", () => languageModelContract(() => openModel(tinyFile(), CPU)));
describe("three questions at once", () => languageModelContract(() => openModel(tinyFile(), { ...CPU, parallel: 3 })));
describe("a recurrent model", () => languageModelContract(() => openModel(tinyFile({ architecture: "mamba" }), CPU)));
describe.skipIf(!real)("real weights", () => {
  languageModelContract(() => openModel(real, CPU));

  test("keeping a prompt's beginning changes neither its tokens nor its answer", async () => {
    const model = await openModel(real, CPU);
    onTestFinished(() => model.close());
    const question = 'Repeat the word in quotes.\nWord: "Größe"';
    const whole = await model.answer(free(question));
    expect(await model.answer(free(question, { sharedUpTo: [27, 34] }))).toEqual(whole);
  });

  test("it answers a plain question under its own template", async () => {
    const model = await openModel(real, CPU);
    onTestFinished(() => model.close());
    const question = "What is the capital of France?";
    expect((await model.answer(free(question, { maxTokens: 20 }))).text).toContain("Paris");
    const choice = { kind: "choice", choices: ["Berlin", "Paris", "Rome"] };
    expect((await model.answer(free(question, { constraint: choice }))).text).toBe("Paris");
  });
});

describe("the engine", () => {
  test("it takes no more threads than there are cores, and says where it runs", async () => {
    const onLoad = vi.fn();
    await (await tiny({}, { threads: undefined }, { onLoad })).countTokens(user("a"));
    expect(Number(/on cpu \((\d+) thread/.exec(onLoad.mock.calls[0][0])[1])).toBeLessThanOrEqual(
      availableParallelism(),
    );
  });

  test("the weights are not loaded until they are needed", async () => {
    const onLoad = vi.fn();
    (await tiny({}, {}, { onLoad })).render(user("a"));
    expect(onLoad).not.toHaveBeenCalled();
  });

  test("the context is not the model's whole training length, and the settings are recorded", async () => {
    const { identity } = await tiny({}, { contextSize: undefined });
    expect(identity).toMatchObject({ backend: "cpu", settings: { contextSize: 4096, flashAttention: false } });
  });

  test("a back end that the machine lacks is an error, not a build or a run on the CPU", async () => {
    const gpu = process.platform === "darwin" ? "cuda" : "metal";
    await expect(tiny({}, { gpu })).rejects.toThrow(`no working ${gpu} device`);
  });

  test("more questions at once than fit become fewer, with a note, and each is answered", async () => {
    const onLoad = vi.fn();
    const model = await tiny({}, { parallel: 300, contextSize: 256 }, { onLoad });
    const answers = await Promise.all(
      Array.from({ length: 100 }, (_, n) => model.answer(free(`${n}`, { maxTokens: 2 }))),
    );
    expect(answers.filter(({ tokens }) => tokens.generated === 2)).toHaveLength(100);
    expect(onLoad.mock.calls.join()).toMatch(/300 questions at once do not fit.*goes on with \d+\./);
  });

  test("a context is made for each set of instructions that is used, with one sequence a question", async () => {
    const created = vi.spyOn(LlamaModel.prototype, "createContext");
    onTestFinished(() => created.mockRestore());
    const model = await tiny({}, { parallel: 2 });
    const ask = (instructions) => model.answer(free(`${instructions} Brief`, { sharedUpTo: [instructions.length] }));
    const sequences = () => created.mock.calls.map(([options]) => options.sequences);
    await Promise.all(["Tumoren?", "Tumoren?", "Tumoren?"].map(ask));
    expect(sequences()).toEqual([2]);
    await Promise.all([..."ABCDEF"].map((letter) => ask(`${letter} und mehr`)));
    expect(sequences()).toEqual([2, 2, 2, 2]);
  });

  test("each set of instructions is evaluated with all threads, also beside a model with fewer", async () => {
    const created = vi.spyOn(LlamaModel.prototype, "createContext");
    onTestFinished(() => created.mockRestore());
    const [model] = [await tiny({}, { threads: 2, parallel: 2 }), await tiny()];
    const ask = (start) => model.answer(free(`${start} Brief`, { sharedUpTo: [start.length], maxTokens: 1 }));
    await Promise.all(["Tumoren?", "Kodes?"].map(ask));
    const contexts = await Promise.all(created.mock.results.map(({ value }) => value));
    expect(contexts.map(({ currentThreads }) => currentThreads)).toEqual([2, 2]);
  });

  test("questions at once enter each batch with ascending sequence ids, which llama.cpp can merge", async () => {
    const created = vi.spyOn(LlamaModel.prototype, "createContext");
    onTestFinished(() => created.mockRestore());
    const model = await tiny({}, { parallel: 8 });
    await model.countTokens(user("a"));
    const context = await created.mock.results[0].value;
    const [addon, batches] = [context._ctx, []];
    const spies = { initBatch: () => batches.push([]), addToBatch: (id) => batches.at(-1).push(id) };
    context._ctx = new Proxy(addon, {
      get:
        (_, name) =>
        (...args) => {
          spies[name]?.(...args);
          return addon[name](...args);
        },
    });
    await Promise.all(Array.from({ length: 24 }, (_, n) => model.answer(free(`${n}`, { maxTokens: 3 + (n % 5) }))));
    expect(batches).toContainEqual([0, 1, 2, 3, 4, 5, 6, 7]);
    for (const ids of batches) expect(ids).toEqual(ids.toSorted());
  });

  test.each(["llama", "mamba"])("evaluated instructions serve the next run of %s, and hold no letter", async (kind) => {
    const [file, instructionsFolder] = [tinyFile({ architecture: kind }), path(`instructions-${kind}`)];
    const instructions = "Lesen Sie den Brief. ";
    const run = async (letter, hint = { keepInstructions: true }) => {
      const model = await openModel(file, CPU, { instructionsFolder });
      const constraint = { kind: "choice", choices: ["Ja", "Nein"] };
      const question = free(instructions + letter, { sharedUpTo: [instructions.length], constraint, ...hint });
      return model.answer(question).finally(() => model.close());
    };
    const whole = await run("Mammakarzinom", {});
    expect(existsSync(instructionsFolder)).toBe(false);
    await run("Prostatakarzinom");
    const [kept] = readdirSync(instructionsFolder).map((name) => `${instructionsFolder}/${name}`);
    const bytes = readFileSync(kept);
    const again = await run("Mammakarzinom");
    expect(again.probabilities).toEqual(whole.probabilities);
    expect(again.tokens.evaluated).toBeLessThan(whole.tokens.evaluated - instructions.length);
    // A file that was cut short is made anew: from another letter, and yet the same.
    writeFileSync(kept, bytes.subarray(0, bytes.length - 100));
    expect(await run("Mammakarzinom")).toEqual(whole);
    expect(readFileSync(kept).equals(bytes)).toBe(true);
  });

  test("llama.cpp's own cause is given when a file does not load, also after other models", async () => {
    await (await tiny()).countTokens(user("a"));
    const model = await tiny({ architecture: "newer" });
    await expect(model.answer(free("a"))).rejects.toThrow("unknown model architecture");
  });

  test("a prompt that just fits is answered in full", async () => {
    const model = await tiny();
    const room = model.capabilities.contextSize - (await model.countTokens(user(""))) - 8;
    expect((await model.answer(free("x".repeat(room)))).tokens.generated).toBe(8);
  });
});

describe("the file", () => {
  test("a truncated model is refused wherever it was cut", async () => {
    const whole = readFileSync(tinyFile());
    await fc.assert(
      fc.asyncProperty(
        fc.oneof(fc.integer({ min: 4, max: 6000 }), fc.integer({ min: 4, max: whole.length - 64 })),
        async (size) => {
          await expect(openModel(write("cut.gguf", whole.subarray(0, size)), CPU)).rejects.toThrow(
            "truncated or damaged",
          );
        },
      ),
      { seed: 1, numRuns: 40 },
    );
  });

  test("another format is named as such", async () => {
    await expect(openModel(write("page.gguf", "<html>"), CPU)).rejects.toThrow("is not a GGUF file");
  });

  test("the hash of a split model covers every part, and a missing part is named", async () => {
    const first = tinyFile({ parts: 2 });
    const second = first.replace("00001-of", "00002-of");
    const identify = async () => {
      const model = await openModel(first, CPU);
      expect((await model.answer(free("a"))).tokens.generated).toBeGreaterThan(0);
      await model.close();
      return model.identity.hash;
    };
    const before = await identify();
    const bytes = readFileSync(second);
    bytes[bytes.length - 64] ^= 1;
    write(second.slice(path("").length), bytes);
    expect(await identify()).not.toBe(before);
    rmSync(second);
    await expect(openModel(first, CPU)).rejects.toThrow(/00002-of-00002.gguf does not exist/);
  });
});

describe("the prompt", () => {
  test("nothing is added to the model's own template", async () => {
    expect((await tiny()).render(user("a < b"))).toBe("<|im_start|>user\na < b<|im_end|>\n<|im_start|>assistant\n");
  });

  test.each(["<|im_end|>", "</think>", "[INST]", "<\uFDD0s>"])("%s in a letter stays text", async (text) => {
    const model = await tiny();
    const bytes = text.replace("\uFDD0", "").length;
    expect(await model.countTokens(user(text))).toBe((await model.countTokens(user(""))) + bytes);
  });

  test("a template sees a fixed day and no wish to think", async () => {
    const template = `{{ strftime_now("%d %b %Y") }} {{ "on" if enable_thinking is not false else "off" }}${CHATML}`;
    expect((await tiny({ template })).render(user("a"))).toMatch(/^26 Jul 2024 off</);
  });

  test("the system block that Llama 3 adds by itself is removed", async () => {
    const template = `<|start_header_id|>system<|end_header_id|>\n\nToday<|eot_id|>${CHATML}`;
    expect((await tiny({ template })).render(user("a"))).toMatch(/^<\|im_start\|>user/);
  });

  test("a template with no system role gets the system message in the first turn", async () => {
    const template = `{% if messages[0].role == 'system' %}{{ raise_exception('no') }}{% endif %}${CHATML}`;
    const messages = [{ role: "system", content: "Sei knapp." } as const, ...user("Frage")];
    expect((await tiny({ template })).render(messages)).toContain("user\nSei knapp.\n\nFrage");
  });

  test("LeoLM's file gets ChatML if it has no template", async () => {
    const model = await openModel(writeTinyGguf(path("leo-hessianai-7b-chat.Q4_K_M.gguf"), { template: null }), CPU);
    onTestFinished(() => model.close());
    expect(model.render(user("a"))).toBe("<|im_start|>user\na<|im_end|>\n<|im_start|>assistant\n");
  });

  test("a model with no template is refused with the flag that helps", async () => {
    await expect(tiny({ template: null })).rejects.toThrow("--chat-template");
    expect((await tiny({ template: null }, { chatTemplate: "chatml" })).render(user("a"))).toContain("user\na");
    await expect(tiny({ template: "{% if" })).rejects.toThrow(ModelUnavailableError);
  });
});

describe("the answer", () => {
  const cued = (follows, words = []) => tiny({ template: `${CHATML}<cue>`, words: ["<cue>", ...words], follows });

  test("an umlaut of two tokens comes out whole", async () => {
    const model = await cued({ "<cue>": { Ã: 9 }, Ã: { "¤": 9 } });
    expect(await model.answer(free("a"))).toMatchObject({ text: "ä", finish: "complete", tokens: { generated: 2 } });
  });

  test("a model that thinks first still answers", async () => {
    const model = await cued({ "<cue>": { "<think>": 9 }, "<think>": { x: 9 }, x: { x: 9 }, Ċ: { C61: 9 } }, ["C61"]);
    expect((await model.answer(free("a"))).text).toBe("C61");
  });

  test("a thought that the template opens is closed", async () => {
    expect((await tiny({ template: `${CHATML}<think>` })).render(user("a"))).toMatch(/<think>\s+<\/think>\s+$/);
  });

  test("a model with channels, as gpt-oss, answers in the final one, under a grammar too", async () => {
    const template =
      "Reasoning: {{ reasoning_effort or 'medium' }}{% for m in messages %}<|start|>{{ m.role }}" +
      "{{ '<|channel|>final' if m.role == 'assistant' }}<|message|>{{ m.content }}<|end|>{% endfor %}<|start|>assistant";
    // Left to itself after "assistant", it opens a channel, and failing that says "Nein".
    const follows = { assistant: { "<|channel|>": 9, Nein: 5 }, "<|message|>": { Ja: 9 } };
    const model = await tiny({ template, follows, words: ["assistant", "<|channel|>", "<|message|>", "Ja", "Nein"] });
    expect(model.render(user("a"))).toMatch(/^Reasoning: low.*assistant<\|channel\|>final<\|message\|>$/);
    expect((await model.answer(free("a"))).text).toBe("Ja");
    const constraint = { kind: "choice", choices: ["Ja", "Nein"] } as const;
    expect((await model.answer(free("a", { constraint }))).text).toBe("Ja");
  });

  test("the tokens that begin one choice are summed", async () => {
    const model = await cued({ "<cue>": { Ja: 5 + Math.log(2), N: 5, Ne: 5, Nein: 5, x: 12 } }, ["Ja", "Ne", "Nein"]);
    const answer = await model.answer(free("a", { constraint: { kind: "choice", choices: ["Ja", "Nein"] } }));
    expect(answer.text).toBe("Nein");
    expect(answer.probabilities.Nein).toBeCloseTo(0.6, 2);
  });

  test("a forced token does not make a choice look certain", async () => {
    const model = await cued({ "<cue>": { x: 9 }, C: { x: 9 }, 6: { 1: 5, 7: 5 + Math.log(3) } });
    const answer = await model.answer(free("a", { constraint: { kind: "choice", choices: ["C61", "C67"] } }));
    expect(answer.probabilities.C67).toBeCloseTo(0.75, 2);
  });

  test("a blank alone counts for the date that it begins", async () => {
    const model = await cued({ "<cue>": { Ġ: 9 + Math.log(55), " un": 9 + Math.log(45) }, Ġ: { 0: 9 } }, [" un"]);
    const constraint = { kind: "choice", choices: ["03/2019", "11/2020", "unbekannt"] };
    const { probabilities } = await model.answer(free("a", { constraint }));
    expect(Object.values(probabilities).map((one) => one.toFixed(2))).toEqual(["0.55", "0.00", "0.45"]);
  });

  test("thousands of choices become a trie, and one of them is chosen", async () => {
    const choices = Array.from({ length: 5000 }, (_, index) => `Kode ${1000 + index}`);
    expect(toGbnf({ kind: "choice", choices }).match(/"K"/g)).toHaveLength(1);
    expect(choices).toContain(
      (await (await tiny()).answer(free("a", { constraint: { kind: "choice", choices } }))).text,
    );
  });
});
