import { getLlama, getModuleVersion, type Llama, LlamaLogLevel } from "node-llama-cpp";
import { usableCores } from "../../files/cores.js";
import { ModelUnavailableError } from "../language-model.js";
import type { GgufOptions } from "./options.js";

export interface Engine {
  llama: Llama;
  backend: string;
  version: string;
  threads: number;
}

/** Starts llama.cpp from its prebuilt binaries; nothing is ever downloaded or compiled. */
export async function startEngine({ gpu = "auto", threads }: GgufOptions): Promise<Engine> {
  const llama = await getLlama({
    gpu: gpu === "cpu" ? false : gpu,
    build: "never",
    skipDownload: true,
    progressLogs: false,
    // Its log can quote a prompt or a grammar, and so a letter.
    logLevel: LlamaLogLevel.disabled,
  }).catch(() => undefined);
  if (!llama || (gpu !== "auto" && gpu !== (llama.gpu || "cpu"))) {
    await llama?.dispose();
    throw new ModelUnavailableError(
      gpu === "auto" || gpu === "cpu"
        ? "llama.cpp has no working binary on this machine. Install tumordoku again, with its optional dependencies."
        : `--gpu ${gpu} was asked for, but this machine has no working ${gpu} device. ` +
            "Install its driver, or run with --gpu cpu. `tumordoku doctor` shows what was found.",
    );
  }
  // The library's own minimum of 4 threads slows 2 cores down a hundredfold.
  llama.maxThreads = threads ?? Math.max(1, Math.min(llama.cpuMathCores, usableCores()));
  return {
    llama,
    backend: llama.gpu || "cpu",
    version: `node-llama-cpp ${await getModuleVersion()}, llama.cpp ${llama.llamaCppRelease.release}`,
    threads: llama.maxThreads,
  };
}

export interface EngineReport extends Omit<Engine, "llama"> {
  devices: string[];
  gpuMemory: { total: number; free: number } | null;
}

export async function inspectEngine(options: GgufOptions): Promise<EngineReport> {
  const { llama, ...engine } = await startEngine(options);
  const { total, free } = await llama.getVramState();
  const devices = await llama.getGpuDeviceNames();
  const gpuMemory = llama.gpu ? { total, free } : null;
  await llama.dispose();
  return { ...engine, devices, gpuMemory };
}
