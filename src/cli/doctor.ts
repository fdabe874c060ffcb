import { existsSync } from "node:fs";
import { stat } from "node:fs/promises";
import { freemem, totalmem } from "node:os";
import { TumordokuError } from "../errors.js";
import { defaultModel, isDownloaded, knownModels, modelsFolder, resolveModelPath } from "../model/known-models.js";
import { type ModelOptions, openModel } from "../model/open-model.js";
import { DEFAULT_DB, listBackups } from "../store/backup-folder.js";
import { networkShareWarning } from "../store/network-share.js";
import type { StoreOptions } from "../store/open.js";
import { formatBytes, formatCount } from "../wording/units.js";
import { formatTable } from "./table.js";

interface Finding {
  /** `advice` does not keep tumordoku from working. */
  verdict: "ok" | "advice" | "problem";
  /** What was found and, unless it is ok, what to do. */
  text: string;
}

type Options = ModelOptions & StoreOptions & { model?: string };

/** The default model with its context takes about 5 GB. */
const COMFORTABLE_MEMORY = 7.5e9;

const CHECKS: Record<string, (options: Options) => Promise<Finding>> = {
  "Back end": async (options) => {
    const { inspectEngine } = await import("../model/gguf/engine.js");
    const { backend, version, threads, devices, gpuMemory, unusedGpu } = await inspectEngine(options);
    const where = gpuMemory
      ? `${devices.join(", ")}, ${formatBytes(gpuMemory.free)} of ${formatBytes(gpuMemory.total)} free`
      : formatCount(threads, "thread");
    const text = `${backend} (${where}); ${version}.`;
    if (unusedGpu) return { verdict: "advice", text: `${text} ${unusedGpu}` };
    const hint = gpuMemory || options.gpu === "cpu" ? "" : " No GPU was found; if there is one, install its driver.";
    return { verdict: "ok", text: text + hint };
  },
  Memory: async () => {
    const total = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
    const text = `${formatBytes(Math.min(freemem(), total))} of ${formatBytes(total)} free.`;
    if (total >= COMFORTABLE_MEMORY) return { verdict: "ok", text };
    return { verdict: "advice", text: `${text} That is little for the default model: lower --context-size.` };
  },
  Models: async ({ model, ...options }) => {
    if (model !== undefined || options.server !== undefined) return tryModel(model, options);
    const names = knownModels()
      .filter(isDownloaded)
      .map(({ name }) => name);
    const text = `${names.join(", ") || "None"} in ${modelsFolder()}.`;
    if (names.includes(defaultModel())) return { verdict: "ok", text };
    const remedy = `Fetch the default, ${defaultModel()}, with \`tumordoku model pull\`, or pass --model FILE.gguf.`;
    return { verdict: "advice", text: `${text} ${remedy}` };
  },
  Database: async ({ db = DEFAULT_DB }) => {
    // Imported here, so that a binary built for another Node is a finding.
    const { listRuns } = await import("../store/stored-runs.js");
    const { sqliteVersion } = await import("../store/store.js");
    const isExpected = existsSync(db) || listBackups({ db }).length > 0;
    const state = isExpected ? `holds ${formatCount(listRuns({ db }).length, "run")}` : "does not exist yet";
    const text = `${db} ${state}; SQLite ${sqliteVersion()} on Node ${process.versions.node}.`;
    const warning = networkShareWarning(db);
    return warning ? { verdict: "advice", text: `${text} ${warning}` } : { verdict: "ok", text };
  },
};

export async function run(options: Options): Promise<void> {
  const rows: string[][] = [];
  for (const [topic, check] of Object.entries(CHECKS)) {
    const { verdict, text } = await check(options).catch((error: unknown): Finding => {
      const unexpected = `${String(error).split("\n")[0]} Install tumordoku again under this version of Node.`;
      return { verdict: "problem", text: error instanceof TumordokuError ? error.message : unexpected };
    });
    rows.push([topic, verdict, text]);
    if (verdict === "problem") process.exitCode = 1;
  }
  console.log(formatTable([], rows));
}

async function tryModel(fileOrName: string | undefined, options: ModelOptions): Promise<Finding> {
  const notes: string[] = [];
  const model = await openModel(fileOrName, options, { onLoad: (note) => notes.push(note) });
  try {
    const messages = [{ role: "user", content: "Guten Tag!" } as const];
    await model.answer({ messages, constraint: { kind: "free" }, maxTokens: 4 });
    if (options.server !== undefined || fileOrName === undefined) {
      const isWarned = notes.length > 1;
      return { verdict: isWarned ? "advice" : "ok", text: [...notes, "It answers.", ...(model.notes ?? [])].join(" ") };
    }
    const { size } = await stat(resolveModelPath(fileOrName));
    return { verdict: "ok", text: `${notes.join(" ")} It has ${formatBytes(size)}, and it answers.` };
  } finally {
    await model.close();
  }
}
