import { Command } from "commander";
import { VERSION } from "../package.js";
import { withDb, withEngineFlags, withExtractFlags } from "./flags.js";

/** A command's module is loaded only when it runs, so that `--help` and light commands start quickly. */
export function createProgram(signal: AbortSignal, exitWith: (code: number) => void): Command {
  const program = new Command("tumordoku")
    .description("Finds the tumors in German doctors' letters, with ICD-10 code and date of first diagnosis.")
    .version(VERSION)
    .showHelpAfterError("Add --help to see how the command is used.")
    .exitOverride();

  withExtractFlags(program.command("extract"))
    .description("read letters and report their tumors")
    .argument("<path...>", "files and folders")
    .action(async (paths, flags) => exitWith(await (await import("./extract.js")).run(paths, flags, signal)));

  withExtractFlags(program.command("evaluate"))
    .description("score a method on annotated documents")
    .argument("<file>", "the annotated documents")
    .action(async (file, flags) => exitWith(await (await import("./evaluate.js")).run(file, flags, signal)));

  withDb(program.command("runs"))
    .description("list the stored runs")
    .option("--json", "print each run's whole record, one a line")
    .action(async (flags) => exitWith((await import("./runs.js")).run(flags)));

  const model = program.command("model").description("download and list models");
  model
    .command("pull")
    .description("download a model and verify it")
    .argument("[name]", "a name from `model list` (default: the default model)")
    .action(async (name) => exitWith(await (await import("./model.js")).pull(name, signal)));
  model
    .command("list")
    .description("list the known models")
    .option("--json", "print JSON instead of a table")
    .action(async (flags) => exitWith(await (await import("./model.js")).list(flags)));

  withEngineFlags(withDb(program.command("doctor")))
    .description("check the back end, the memory, the models and the database")
    .option("--model <file|name>", "also load this model and ask it a question")
    .action(async (flags) => exitWith(await (await import("./doctor.js")).run(flags)));

  return program;
}
