// Measures the ways of reading the same diagnosis blocks with one model, each in a process of its own.
// See docs/measurements/speed.md.
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs, promisify } from "node:util";
import { formatTable } from "../../dist/cli/table.js";
import { packagePath } from "../../dist/files/package.js";
import { defaultModel, resolveModelPath } from "../../dist/model/known-models.js";
import { SNIPPET_LENGTH } from "../../dist/text/passages.js";
import { compileLlamaServer, startLlamaServer } from "./llama-server.js";
import { measureWithoutModel } from "./without-model.js";

const WAYS = {
  a: { title: "paper, every prompt whole", method: "paper", whole: true },
  b: { title: "paper on llama-server", method: "paper", onServer: true },
  c: { title: "paper", method: "paper" },
  s: { title: "study run, the same prompts", method: "study" },
  d: { title: "guided", method: "guided" },
  k: { title: "guided, calibrated", method: "guided", calibrated: true },
  e: { title: "rules", method: "rules" },
};

const { values: flags } = parseArgs({
  options: {
    model: { type: "string" },
    limit: { type: "string", default: "20" },
    threads: { type: "string", default: String(availableParallelism()) },
    only: { type: "string" },
    calibration: { type: "string" },
    "llama-server": { type: "string" },
    "right-answers": { type: "boolean", default: false },
    json: { type: "boolean", default: false },
  },
});

/**
 * @param {object} settings
 * @returns {Promise<any>}
 */
async function measure(settings) {
  const args = [packagePath("scripts/bench/one-way.js"), JSON.stringify(settings)];
  return JSON.parse((await promisify(execFile)(process.execPath, args)).stdout);
}

/** @param {string} folder */
async function measureWays(folder) {
  const names = [...(flags.only ?? "abcsdke")].filter((name) => name in WAYS && (name !== "k" || flags.calibration));
  const model = names.some((name) => name !== "e") ? resolveModelPath(flags.model ?? defaultModel()) : null;
  const program = names.includes("b") && (flags["llama-server"] ?? compileLlamaServer());
  const blocks = readFileSync(packagePath("fixtures/held-out.jsonl"), "utf8")
    .trim()
    .split("\n")
    .filter((line) => JSON.parse(line).text.length <= SNIPPET_LENGTH)
    .slice(0, Number(flags.limit));
  const file = join(folder, "blocks.jsonl");
  writeFileSync(file, blocks.join("\n"));

  const threads = Number(flags.threads);
  const common = { file, model, threads, calibration: flags.calibration, rightAnswers: flags["right-answers"] };
  const ways = [];
  for (const name of names) {
    console.error(`(${name}) ${WAYS[name].title} …`);
    const server = WAYS[name].onServer ? await startLlamaServer(program, model, threads) : undefined;
    try {
      const way = await measure({ ...common, ...WAYS[name], server: server?.url, db: join(folder, `${name}.sqlite`) });
      ways.push({ name, title: WAYS[name].title, ...way, peakMb: way.peakMb + (server?.peakMb() ?? 0) });
    } finally {
      await server?.stop();
    }
  }
  const whole = ways.find(({ name }) => name === "a")?.answers ?? {};
  return {
    model: model && basename(model),
    blocks: blocks.length,
    threads,
    ways: ways.map(({ answers, ...way }) => {
      const shared = Object.keys(answers).filter((key) => key in whole);
      const differing = shared.filter((key) => answers[key] !== whole[key]).length;
      return { ...way, againstWhole: way.name !== "a" && shared.length > 0 ? { differing, of: shared.length } : null };
    }),
  };
}

/** @param {any} report */
function describe({ model, blocks, threads, processor, ways, withoutModel }) {
  const whole = (/** @type {number} */ value) => Math.round(value).toLocaleString("en");
  const head = [
    "",
    "Letters an hour",
    "Evaluated",
    "Generated",
    "Peak MB",
    "Fully right",
    "Outside",
    "Differ from (a)",
  ];
  const rows = ways.map((way) => [
    `(${way.name}) ${way.title}`,
    ...[way.lettersAnHour, way.evaluatedTokens].map(whole),
    way.generatedTokens.toFixed(1),
    whole(way.peakMb),
    way.fullyRight === null ? "-" : `${way.fullyRight} of ${blocks}`,
    way.outside === null ? "-" : `${(100 * way.outside).toFixed(1)}%`,
    way.againstWhole ? `${way.againstWhole.differing} of ${way.againstWhole.of}` : "-",
  ]);
  return [
    `${blocks} blocks, ${model ?? "no model"}, ${threads} threads of ${processor}. Tokens are a letter's.`,
    formatTable(head, rows),
    ...Object.entries(withoutModel ?? {}).map(([what, value]) => `${what}: ${whole(value)}`),
  ].join("\n");
}

const folder = mkdtempSync(join(tmpdir(), "tumordoku-bench-"));
try {
  // npm runs scripts in the package's folder; INIT_CWD is where the user typed the command.
  process.chdir(process.env.INIT_CWD || ".");
  if (![flags.limit, flags.threads].every((value) => /^[1-9]\d*$/.test(value))) {
    throw new Error("--limit and --threads take a whole number above 0.");
  }
  const report = {
    processor: cpus()[0]?.model,
    rightAnswers: flags["right-answers"],
    ...(await measureWays(folder)),
    withoutModel: (flags.only ?? "r").includes("r") ? await measureWithoutModel(folder) : null,
  };
  console.log(flags.json ? JSON.stringify(report) : describe(report));
} catch (error) {
  console.error(error.stderr || error.message);
  process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
