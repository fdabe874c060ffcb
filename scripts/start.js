import { join, relative } from "node:path";
import { ROOT, run, setUp } from "./setup.js";

/**
 * @param {string[]} args passed on to `tumordoku extract`
 * @returns {Promise<number>} an exit code
 */
async function start(args) {
  const built = await setUp();
  if (built !== 0) return built;

  // npm runs scripts in the package's folder; INIT_CWD is where the user typed the command.
  const cwd = process.env.INIT_CWD || process.cwd();
  const main = join(ROOT, "dist", "cli", "main.js");

  const method = /--method[= ](\w+)/.exec(args.join(" "))?.[1];
  const fallback = [];
  if (method !== "rules" && !args.some((arg) => /^(--model(=|$)|--help$|-h$)/.test(arg))) {
    // `model pull` prints a path, which would spoil the output of --json.
    const pulled = await run(process.execPath, [main, "model", "pull"], { cwd, stdio: ["ignore", "ignore", 2] });
    if (pulled > 128) return pulled;
    if (pulled !== 0) {
      console.error("\nThe default model could not be fetched. To use your own: npm start -- --model FILE.gguf");
      if (method) return 1;
      console.error("Going on without a model, with --method rules.\n");
      fallback.push("--method", "rules");
    }
  }
  const letters = relative(cwd, join(ROOT, "fixtures", "letters")) || ".";
  return run(process.execPath, [main, "extract", letters, ...fallback, ...args], { cwd, stdio: "inherit" });
}

process.exitCode = await start(process.argv.slice(2));
