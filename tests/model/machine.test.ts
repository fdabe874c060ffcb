import { chmodSync } from "node:fs";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { EngineLog } from "../../src/model/gguf/engine-log.js";
import { scratch } from "../support/scratch.js";
import { writeTinyGguf } from "../support/tiny-gguf.js";
import { free } from "./contract.js";

/** The real CPU binary, which poses as each back end of the machine that a test describes. */
const machine = vi.hoisted(() => ({ backends: null, isBroken: false, loaded: [], cpu: undefined }));
vi.mock("node-llama-cpp", async (original) => {
  const real = await original();
  const broken = () => Promise.reject(new Error("NoBinaryFoundError"));
  return {
    ...real,
    getLlamaGpuTypes: async (which) => machine.backends?.map(({ gpu }) => gpu) ?? real.getLlamaGpuTypes(which),
    getLlama: async (options) => {
      if (machine.isBroken) return broken();
      if (!machine.backends) return real.getLlama(options);
      const found = machine.backends.find(({ gpu }) => gpu === options.gpu);
      if (!found) return broken();
      machine.cpu ??= await real.getLlama({ ...options, gpu: false });
      const llama = machine.cpu;
      const { devices = [], unifiedSize = 0 } = found;
      const overrides = {
        gpu: found.gpu,
        getGpuDeviceNames: async () => devices,
        getVramState: async () => ({ total: 8e9, free: 8e9, unifiedSize }),
        loadModel: (settings) => {
          machine.loaded.push(settings);
          return llama.loadModel(settings);
        },
      };
      const bound = (value) => (typeof value === "function" ? value.bind(llama) : value);
      return new Proxy(llama, { get: (_, name) => overrides[name] ?? bound(llama[name]) });
    },
  };
});
afterEach(() => {
  Object.assign(machine, { backends: null, isBroken: false, loaded: [] });
  vi.unstubAllEnvs();
});

const { path, write } = scratch();
const file = writeTinyGguf(path("tiny.gguf"));
/** A process starts each binary once, so each machine gets the modules anew. */
async function openModel(...args) {
  vi.resetModules();
  return (await import("../../src/model/gguf/gguf-model.js")).openGguf(...args);
}
const CPU = { gpu: false };
async function open(backends, options = {}) {
  machine.backends = backends;
  const model = await openModel(file, { threads: 1, contextSize: 256, ...options });
  onTestFinished(() => model.close());
  return model;
}

describe("the back end", () => {
  test("on this machine, a GPU is reported only if layers run on it", async () => {
    const onLoad = vi.fn();
    const model = await openModel(file, { threads: 1, contextSize: 256 }, { onLoad });
    await model.answer(free("a")).finally(() => model.close());
    expect(onLoad.mock.calls[0][0]).toMatch(/on cpu \(1 thread\)|\([1-9]\d* of \d+ layers on the GPU/);
  });

  test("a Vulkan loader without a device is the CPU, and an error if Vulkan was asked for", async () => {
    expect((await open([{ gpu: "vulkan" }, CPU])).identity.backend).toBe("cpu");
    await expect(open([{ gpu: "vulkan" }, CPU], { gpu: "vulkan" })).rejects.toThrow("no working vulkan device");
  });

  test("an integrated GPU is taken only when asked for, a card at once", async () => {
    const integrated = [{ gpu: "vulkan", devices: ["Iris Xe"], unifiedSize: 8e9 }, CPU];
    expect(await open(integrated)).toMatchObject({
      identity: { backend: "cpu" },
      notes: [expect.stringMatching(/Iris Xe.*--gpu vulkan/)],
    });
    expect((await open(integrated, { gpu: "vulkan" })).identity.backend).toBe("vulkan");
    expect((await open([{ gpu: "vulkan", devices: ["Radeon"] }, CPU])).identity.backend).toBe("vulkan");
  });

  test("Apple Silicon, which has only a Metal binary, runs on the CPU when asked to", async () => {
    const apple = [{ gpu: "metal", devices: ["M2"], unifiedSize: 8e9 }];
    expect((await open(apple)).identity.backend).toBe("metal");
    const model = await open(apple, { gpu: "cpu" });
    await model.answer(free("a"));
    expect([model.identity.backend, machine.loaded[0].gpuLayers]).toEqual(["cpu", 0]);
  });

  test("an addon that does not load is not blamed on the model", async () => {
    machine.isBroken = true;
    await expect(open([CPU])).rejects.toThrow("this system cannot load it. The model is not at fault.");
  });
});

describe.skipIf(process.platform !== "linux" || process.arch !== "x64")("an NVIDIA card that goes unused", () => {
  function withCard(script: string) {
    chmodSync(write("nvidia-smi", `#!/bin/sh\n${script}\n`), 0o755);
    vi.stubEnv("PATH", `${path("")}:${process.env.PATH}`);
  }

  test.each([
    ["echo 'RTX 4060, 560.35'", [CPU], "RTX 4060: its driver is there, but CUDA's libraries are not. Install cudart"],
    ["echo 'RTX 4060, 560.35'", [{ gpu: "vulkan", devices: ["RTX 4060"] }, CPU], "CUDA's libraries are not"],
    ["echo 'RTX 4060, 560.35'", [{ gpu: "cuda" }, CPU], "do not start with it and its driver 560.35"],
    ["echo 'GTX 1060, 470.82'", [CPU], "its driver 470.82 is too old"],
    ["exit 9", [CPU], "reaches no card"],
  ])("is named with the cause: %s", async (script, backends, cause) => {
    withCard(script);
    expect((await open(backends)).notes.join()).toContain(cause);
    await expect(open(backends, { gpu: "cuda" })).rejects.toThrow(cause);
  });

  test("is not mentioned when CUDA runs, or when the CPU was asked for", async () => {
    withCard("echo 'RTX 4060, 560.35'");
    expect((await open([{ gpu: "cuda", devices: ["RTX 4060"] }, CPU])).notes).toBeUndefined();
    expect((await open([CPU], { gpu: "cpu" })).notes).toBeUndefined();
  });
});

describe("llama.cpp's log", () => {
  test("tells of a lack of memory, and never quotes a grammar", async () => {
    const log = new EngineLog();
    log.add('parse: error parsing grammar: root ::= "Erika Muster"');
    expect(await log.cause()).toBeUndefined();
    log.add(
      "ggml_backend_cuda_buffer_type_alloc_buffer: allocating 5120 MiB on device 0: cudaMalloc failed: out of memory",
    );
    expect(await log.cause()).toBe("out of memory");
  });
});
