// Measures the ways of reading the same diagnosis blocks with one model, each in a process of its own.
// Usage: npm run bench -- [--model FILE|NAME] [--gpu cuda] [--server URL] …; see docs/measurements/speed.md

import { spawnSync } from "node:child_process";
import { statSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { formatTable } from "../../../dist/cli/table.js";
import { BACKENDS } from "../../../dist/model/gguf/options.js";
import { defaultModel, resolveModelPath } from "../../../dist/model/known-models.js";
import { SNIPPET_LENGTH } from "../../../dist/text/passages.js";
import { annotatedRows } from "../../fixtures/rows.js";
import { inScratchFolder } from "../../scratch-folder.js";
import { compileLlamaServer, startLlamaServer } from "./llama-server.js";
import { type Figures, type Task, WAYS, type Way } from "./ways.js";
import { measureWithoutModel } from "./without-model.js";

const { values: flags } = parseArgs({
  options: {
    model: { type: "string" },
    limit: { type: "string", default: "20" },
    threads: { type: "string", default: String(availableParallelism()) },
    only: { type: "string" },
    gpu: { type: "string", default: "cpu" },
    parallel: { type: "string" },
    server: { type: "string" },
    "server-model": { type: "string" },
    calibration: { type: "string" },
    "llama-server": { type: "string" },
    "right-answers": { type: "boolean", default: false },
    json: { type: "boolean", default: false },
  },
});

const gpu = BACKENDS.find((backend) => backend === flags.gpu);
const letters = flags.only ?? (gpu === "cpu" ? "abcdwker" : "abcdwgk");
const parallel = Number(flags.parallel ?? (gpu === "cpu" ? 1 : 8));

function measure(task: Task): Figures {
  const args = [fileURLToPath(new URL("one-way.js", import.meta.url)), JSON.stringify(task)];
  const { status, signal, stdout, stderr } = spawnSync(process.execPath, args, {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (status !== 0) throw new Error(stderr || `(${task.name}) ended with ${signal ?? status}.`);
  return JSON.parse(stdout);
}

function chosenWays(): Way[] {
  const named = [...letters].flatMap((letter) => WAYS.filter(({ name }) => name === letter));
  return named.filter(({ calibrated }) => !calibrated || flags.calibration);
}

async function measureWays(folder: string) {
  const chosen = chosenWays();
  const model = chosen.some(({ method }) => method !== "rules")
    ? resolveModelPath(flags.model ?? defaultModel())
    : undefined;
  const needsProgram = flags.server === undefined && chosen.some(({ onServer }) => onServer);
  const program = needsProgram && (flags["llama-server"] ?? compileLlamaServer(gpu === "cuda"));
  const blocks = annotatedRows("held-out")
    .filter(({ text }) => text.length <= SNIPPET_LENGTH)
    .slice(0, Number(flags.limit));
  const file = join(folder, "blocks.jsonl");
  writeFileSync(file, blocks.map((row) => JSON.stringify(row)).join("\n"));

  const threads = Number(flags.threads);
  const common = { file, calibration: flags.calibration, rightAnswers: flags["right-answers"] };
  const ways = [];
  for (const way of chosen) {
    const { name, title } = way;
    console.error(`(${name}) ${title} …`);
    const server =
      way.onServer && program && model ? await startLlamaServer(program, model, threads, parallel) : undefined;
    const reader = way.onServer
      ? { model: flags["server-model"], options: { server: server?.url ?? flags.server, parallel } }
      : { model, options: { gpu, threads, parallel } };
    try {
      const figures = measure({ ...common, ...way, ...reader, db: join(folder, `${name}.sqlite`) });
      ways.push({ name, title, ...figures, peakMb: figures.peakMb + (server?.peakMb() ?? 0) });
    } finally {
      await server?.stop();
    }
  }
  const whole = ways.find(({ name }) => name === "a")?.answers ?? {};
  return {
    model: model ? basename(model) : null,
    modelMb: model ? statSync(model).size / 2 ** 20 : null,
    blocks: blocks.length,
    threads,
    parallel,
    ways: ways.map(({ answers, ...way }) => {
      const shared = Object.keys(answers).filter((key) => key in whole);
      const differing = shared.filter((key) => answers[key] !== whole[key]).length;
      return { ...way, againstWhole: way.name !== "a" && shared.length > 0 ? { differing, of: shared.length } : null };
    }),
  };
}

async function measureAll(folder: string) {
  return {
    processor: cpus()[0]?.model,
    rightAnswers: flags["right-answers"],
    ...(await measureWays(folder)),
    withoutModel: letters.includes("r") ? await measureWithoutModel(folder) : null,
  };
}

type Report = Awaited<ReturnType<typeof measureAll>>;

function describe({ model, modelMb, blocks, threads, processor, ways, withoutModel }: Report): string {
  const guided = ways.find(({ name }) => name === "d");
  const whole = (value: number) => Math.round(value).toLocaleString("en");
  const head = [
    "",
    "Letters an hour",
    "(d) is as fast, times",
    "Start s",
    "Evaluated",
    "Generated",
    "Peak MB",
    "Times the file",
    "Fully right",
    "Outside",
    "Differ from (a)",
  ];
  const rows = ways.map((way) => [
    `(${way.name}) ${way.title}`,
    whole(way.lettersAnHour),
    guided ? (guided.lettersAnHour / way.lettersAnHour).toFixed(2) : "-",
    ...[way.startSeconds, way.evaluatedTokens].map(whole),
    way.generatedTokens.toFixed(1),
    whole(way.peakMb),
    modelMb && way.backend === "cpu" ? (way.peakMb / modelMb).toFixed(2) : "-",
    way.fullyRight === null ? "-" : `${way.fullyRight} of ${blocks}`,
    way.outside === null ? "-" : `${(100 * way.outside).toFixed(1)}%`,
    way.againstWhole ? `${way.againstWhole.differing} of ${way.againstWhole.of}` : "-",
  ]);
  return [
    `${blocks} blocks, ${model ?? "no model"}, ${gpu}, ${parallel} at once, ${threads} threads of ${processor}. Tokens are a letter's.`,
    formatTable(head, rows),
    ...Object.entries(withoutModel ?? {}).map(([what, value]) => `${what}: ${whole(value)}`),
  ].join("\n");
}

try {
  // npm runs scripts in the package's folder; INIT_CWD is where the user typed the command.
  process.chdir(process.env.INIT_CWD || ".");
  if (![flags.limit, flags.threads, `${parallel}`].every((value) => /^[1-9]\d*$/.test(value))) {
    throw new Error("--limit, --threads and --parallel take a whole number above 0.");
  }
  if (!gpu) throw new Error(`--gpu takes one of ${BACKENDS.join(", ")}.`);
  const report = await inScratchFolder(measureAll);
  console.log(flags.json ? JSON.stringify(report) : describe(report));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
