import { getLlama, getLlamaGpuTypes, getModuleVersion, type Llama, LlamaLogLevel } from "node-llama-cpp";
import { usableCores } from "../../files/cores.js";
import { ModelUnavailableError } from "../language-model.js";
import { EngineLog } from "./engine-log.js";
import { whyNoAddon, whyNvidiaIsUnused } from "./machine.js";
import type { GgufOptions } from "./options.js";

export interface Engine {
  llama: Llama;
  /** Where the model will run. On Apple Silicon, `cpu` is the Metal binary with no layer on the GPU. */
  backend: Gpu | "cpu";
  version: string;
  threads: number;
  log: EngineLog;
  /** Why a GPU of this machine goes unused, and the remedy. */
  unusedGpu: string | undefined;
}

type Gpu = Exclude<Llama["gpu"], false>;

const log = new EngineLog();
/** It never falls, since a model that is still open waits for all its threads. */
let mostThreads = 1;
const started = new Map<Llama["gpu"], Promise<Llama | undefined>>();

/**
 * Starts a prebuilt binary; nothing is ever downloaded or compiled. It is started once and stays: after a second
 * start, the addon would write its log to the terminal.
 */
function start(binary: Llama["gpu"]): Promise<Llama | undefined> {
  const llama =
    started.get(binary) ??
    getLlama({
      ...{ gpu: binary, build: "never", skipDownload: true, progressLogs: false },
      logLevel: LlamaLogLevel.error,
      logger: (_level, line) => log.add(line),
    }).catch(() => undefined);
  started.set(binary, llama);
  return llama;
}

/** Chooses the back end. */
export async function startEngine({ gpu = "auto", threads }: GgufOptions): Promise<Engine> {
  const supported = await getLlamaGpuTypes("supported");
  let found: { llama: Llama; backend: Engine["backend"] } | undefined;
  let integrated: string | undefined;
  // Asked for a back end of another platform, the library would start some other one.
  const wanted = gpu === "auto" ? supported : (await getLlamaGpuTypes("allValid")).filter((type) => type === gpu);
  for (const backend of wanted.filter((type) => type !== false)) {
    const llama = await start(backend);
    // The Vulkan binary starts wherever its loader is installed, with or without a device.
    const devices = llama?.gpu === backend ? await llama.getGpuDeviceNames() : [];
    if (llama && devices.length > 0) {
      const { total, unifiedSize } = await llama.getVramState();
      if (gpu === "auto" && backend === "vulkan" && unifiedSize >= total) integrated = devices.join(", ");
      else found = { llama, backend };
    }
    if (found) break;
  }
  const wantsCuda = (gpu === "auto" || gpu === "cuda") && found?.backend !== "cuda";
  const unusedNvidia = wantsCuda ? await whyNvidiaIsUnused(supported.includes("cuda")) : undefined;
  if (!found && gpu !== "auto" && gpu !== "cpu") {
    throw new ModelUnavailableError(
      `--gpu ${gpu} was asked for, but this machine has no working ${gpu} device. ` +
        `${unusedNvidia ?? "If it has such a GPU, install its driver."} Or run with --gpu cpu.`,
    );
  }
  const llama = found?.llama ?? (await start(supported.includes(false) ? false : "metal"));
  if (!llama) throw new ModelUnavailableError(whyNoAddon());
  // The library's own minimum of 4 threads slows 2 cores down a hundredfold.
  const own = threads ?? Math.max(1, Math.min(llama.cpuMathCores, usableCores()));
  mostThreads = Math.max(mostThreads, own);
  llama.maxThreads = mostThreads;
  return {
    llama,
    backend: found?.backend ?? "cpu",
    version: `node-llama-cpp ${await getModuleVersion()}, llama.cpp ${llama.llamaCppRelease.release}`,
    threads: own,
    log,
    unusedGpu:
      unusedNvidia ??
      (integrated && `The integrated ${integrated} is not used, since it is often slower. Compare with --gpu vulkan.`),
  };
}

export interface EngineReport extends Omit<Engine, "llama" | "log"> {
  devices: string[];
  gpuMemory: { total: number; free: number } | null;
}

export async function inspectEngine(options: GgufOptions): Promise<EngineReport> {
  const { llama, log: _log, ...engine } = await startEngine(options);
  const { total, free } = await llama.getVramState();
  const devices = await llama.getGpuDeviceNames();
  return { ...engine, devices, gpuMemory: engine.backend === "cpu" ? null : { total, free } };
}
