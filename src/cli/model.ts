import { SingleBar } from "cli-progress";
import { TumordokuError, UsageError } from "../errors.js";
import type { Progress } from "../files/hub/download.js";
import {
  defaultModel,
  isDownloaded,
  type KnownModel,
  knownModels,
  modelBytes,
  modelPath,
  modelsFolder,
} from "../model/known-models.js";
import type { PullStart } from "../model/pull.js";
import { formatBytes, formatDuration } from "../wording/units.js";
import { formatTable } from "./table.js";

const PLAIN_LINE_EVERY_MS = 15_000;

const VERIFIED: Record<KnownModel["verified"], string> = {
  hub: "yes",
  "second-hand": "second-hand",
  nothing: "no",
};

export async function pull(name: string | undefined, signal: AbortSignal): Promise<void> {
  // Loaded here so that no other command loads the hub client.
  const { pullModel } = await import("../model/pull.js");
  let display = progressDisplay();
  const onStart = (start: PullStart): void => {
    display.stop();
    announce(start);
    display = progressDisplay();
  };
  try {
    const options = { signal, onStart, onProgress: (progress: Progress) => display.update(progress) };
    const path = await pullModel(name ?? defaultModel(), options).finally(() => display.stop());
    console.log(path);
  } catch (error) {
    if (signal.aborted) {
      console.error("Interrupted. The same command resumes the download.");
      process.exitCode = 130;
      return;
    }
    if (!(error instanceof TumordokuError) || error instanceof UsageError) throw error;
    throw new TumordokuError(`${error.message}\nAny GGUF model that you already have works too: --model FILE.gguf`);
  }
}

export async function list(options: { json?: boolean }): Promise<void> {
  const defaultName = defaultModel();
  const models = knownModels().map((model) => ({
    ...model,
    bytes: modelBytes(model),
    default: model.name === defaultName,
    downloaded: isDownloaded(model),
    path: modelPath(model),
  }));
  if (options.json) {
    for (const model of models) console.log(JSON.stringify(model));
    return;
  }
  const table = formatTable(
    ["Name", "Model", "Parameters", "Size", "Licence", "Verified", "Downloaded"],
    models.map((model) => [
      model.default ? `${model.name} (default)` : model.name,
      model.title,
      model.parameters ?? "?",
      model.bytes === null ? "?" : formatBytes(model.bytes),
      model.licence ?? "?",
      VERIFIED[model.verified],
      model.downloaded ? "yes" : "no",
    ]),
  );
  process.stdout.write(
    `${table}\n\nVerified: whether the entry was checked against the hub, or only against what others report.\n` +
      `\`tumordoku model pull NAME\` downloads to ${modelsFolder()}\n`,
  );
}

function announce({ model, path, bytes, part, parts, replaces }: PullStart): void {
  if (replaces) console.error(`${path} does not have the size or hash of ${model.name}.`);
  const which = parts > 1 ? `, part ${part} of ${parts}` : "";
  const size = bytes === null ? "" : ` (${formatBytes(bytes)})`;
  console.error(`Downloading ${model.title}${which}${size} from ${model.repo} to ${path}`);
}

function progressDisplay(): { update: (progress: Progress) => void; stop: () => void } {
  const bar = process.stderr.isTTY
    ? new SingleBar({ format: "{bar} {percentage}%  {text}", barsize: 24, linewrap: true, stream: process.stderr })
    : undefined;
  let first: { at: number; received: number } | undefined;
  let printedAt = Number.NEGATIVE_INFINITY;

  function update({ received, total }: Progress): void {
    const now = performance.now();
    const starting = first === undefined;
    if (first === undefined || received < first.received) first = { at: now, received };
    const seconds = (now - first.at) / 1000;
    const text = describe({ received, total }, seconds < 1 ? 0 : (received - first.received) / seconds);
    if (bar && total !== null) {
      if (starting) bar.start(total, received, { text });
      else bar.update(received, { text });
    } else if (received === total || now - printedAt >= PLAIN_LINE_EVERY_MS) {
      printedAt = now;
      console.error(text);
    }
  }
  return { update, stop: () => bar?.stop() };
}

function describe({ received, total }: Progress, bytesPerSecond: number): string {
  if (total === null) return formatBytes(received);
  const amount = `${formatBytes(received)} of ${formatBytes(total)}`;
  if (received >= total) return `${amount}, checking the hash`;
  return bytesPerSecond > 0 ? `${amount}, ${formatDuration((total - received) / bytesPerSecond)} left` : amount;
}
