import { type Command, Option } from "commander";
import { atLeast, JSON_FLAG, MODEL_HELP, PROMPTS, withDb, withEngineFlags } from "./flags.js";

const WHOLE = ["--whole", "before giving up on a question, read on however long the record is"] as const;

function withAskFlags(command: Command): Command {
  return withEngineFlags(withDb(command))
    .option("--model <file|name>", MODEL_HELP)
    .option(...PROMPTS)
    .option(...JSON_FLAG);
}

function withScoreFlags(command: Command): Command {
  return withAskFlags(command)
    .option("--limit <n>", "only the first n patients", atLeast(1))
    .option("--fresh", "use no stored answer")
    .option("--readmit", "read documents again that `forget` has barred");
}

export function addAskCommands(program: Command, signal: AbortSignal): void {
  withAskFlags(program.command("ask").requiredOption("--patient <id>", "the patient's number"))
    .description("answer a question with quotes from a patient's letters, or look for the tumors' open fields")
    .argument("[question]", "in German (default: ask for each tumor's open fields)")
    .option(...WHOLE)
    .option("--reason", "without a question: have the model reason before each turn (DR-CoT)")
    .action(async (question, flags) => (await import("./ask.js")).run(question, flags, signal));

  const score = program.command("score").description("measure `ask` on labelled patients");
  withScoreFlags(score.command("questions"))
    .description("score the replies to labelled questions")
    .argument("<file>", "patients with their documents and questions")
    .option(...WHOLE)
    .action(async (file, flags) => (await import("./score.js")).questions(file, flags, signal));
  withScoreFlags(score.command("history"))
    .description("count the fields that are right after each turn, with and without DR-CoT")
    .argument("<file>", "the annotated documents")
    .addOption(
      new Option("--start <from>", "what is known before the first turn (default: bare)").choices(["bare", "rules"]),
    )
    .action(async (file, flags) => (await import("./score.js")).history(file, flags, signal));
}
