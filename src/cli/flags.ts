import { type Command, InvalidArgumentError, Option } from "commander";
import { EXPORT_FORMATS, GROUPINGS } from "../export/request.js";
import { METHODS } from "../extraction/method.js";
import { DATE_PROMPTS } from "../extraction/paper/variants.js";
import { STAGES } from "../extraction/reasoning/stages.js";
import { LIMIT_NAMES, LIMITS, limitFlag } from "../files/limits.js";
import { DEFAULT_EXAMPLES } from "../memory/options.js";
import { BACKENDS, DEFAULT_CONTEXT_SIZE } from "../model/gguf/options.js";
import { SERVER_DEFAULTS } from "../model/server/options.js";
import { SETTLE_SECONDS } from "../run/options.js";
import { DEFAULT_DB } from "../store/open.js";

export function atLeast(least: number): (value: string) => number {
  return (value) => {
    if (!/^\d{1,9}$/.test(value) || Number(value) < least) {
      throw new InvalidArgumentError(`Give a whole number of at least ${least}.`);
    }
    return Number(value);
  };
}

export function port(value: string): number {
  if (atLeast(0)(value) > 65_535) throw new InvalidArgumentError("Give a port from 0 to 65535.");
  return Number(value);
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function commaList(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(",").map((item) => item.trim())].filter(Boolean);
}

export function numberList(value: string, earlier: number[] = []): number[] {
  return [...earlier, ...commaList(value).map(atLeast(1))];
}

export function withDb(command: Command): Command {
  return command.option("--db <file>", "the SQLite database", DEFAULT_DB);
}

export function withStudyId(command: Command): Command {
  return command.option(
    "--study <n>",
    "the study's number (default: the one that was run or imported last)",
    atLeast(1),
  );
}

export function withEngineFlags(command: Command): Command {
  const { parallel, timeout, retries } = SERVER_DEFAULTS;
  return command
    .option("--server <url>", "use an OpenAI-compatible server's model; several share the work", repeated)
    .option("--allow-remote", "let the letters' text go to a server on another host")
    .option("--server-timeout <seconds>", `how long one request may take (default: ${timeout})`, atLeast(1))
    .option("--server-retries <n>", `retries when the server is busy or away (default: ${retries})`, atLeast(0))
    .addOption(new Option("--gpu <backend>", "the back end (default: auto)").choices(BACKENDS))
    .option("--gpu-layers <n>", "layers to put on the GPU (default: as many as fit)", atLeast(0))
    .option("--threads <n>", "CPU threads of the model, or of the rules (default: the available cores)", atLeast(1))
    .option("--context-size <n>", `tokens for a prompt and its answer (default: ${DEFAULT_CONTEXT_SIZE})`, atLeast(256))
    .option("--parallel <n>", `questions at once (default: 1; on CUDA up to 8; ${parallel} a server)`, atLeast(1))
    .option("--chat-template <file>", 'a Jinja file, or "chatml", in place of the model\'s own template');
}

export const PROMPTS = ["--prompts <dir>", "a folder of prompts in place of the built-in ones"] as const;
export const COMORBIDITIES = ["--comorbidities", "also code the other diagnoses, by the imported catalogue"] as const;
export const OWN_FIELDS = ["--fields <file>", "a JSON list of your own fields, which the model reads too"] as const;
export const JSON_FLAG = ["--json", "print JSON instead of a table"] as const;
export const MODEL_HELP = "a GGUF file, or a name from `model list` (default: the default model)";

/** For every command that asks one model about documents. */
export function withModelFlags(command: Command): Command {
  command.option("--model <file|name>", MODEL_HELP);
  return withAskingFlags(withReasonFlags(command));
}

function withAskingFlags(command: Command): Command {
  const datePrompt = new Option("--date-prompt <kind>", "ask for the date, or verify each (default: direct)");
  command
    .addOption(datePrompt.choices(DATE_PROMPTS))
    .option(...PROMPTS)
    .option(...JSON_FLAG)
    .option("--fresh", "use no stored answer or result")
    .option("--readmit", "read documents again that `forget` has barred");
  return withEngineFlags(withDb(command));
}

export function withExtractFlags(command: Command): Command {
  command
    .addOption(new Option("--method <name>", "how to answer the three questions (default: guided)").choices(METHODS))
    .option("--variants <list>", "paper's prompt designs, such as 1:4-gyn,2:2-gyn", commaList)
    .option("--no-calibration", "use no calibration, so that the model is asked everything and can only flag")
    .option(...COMORBIDITIES)
    .option(...OWN_FIELDS)
    .option("--out <file>", "also write the results to a file, in the format of its extension");
  withMemoryFlags(withAskingFlags(withReflectFlag(withReasonFlags(command))));
  return command
    .option("--model <file|name>", `${MODEL_HELP}; several take turns`, repeated)
    .option("--block-size <n>", "documents in a model's turn (default: its whole share)", atLeast(1));
}

export function withMemoryFlags(command: Command): Command {
  return command
    .option("--memory", "use the confirmed cases: their wordings, and similar ones as examples")
    .option("--memory-examples <n>", `how many examples a model is shown (default: ${DEFAULT_EXAMPLES})`, atLeast(0))
    .option("--embedding-model <file>", "find the examples with this GGUF's embeddings instead of by trigrams");
}

export function withFormatFlags(command: Command): Command {
  return command
    .addOption(new Option("--format <name>", "the file's format (default: by its extension)").choices(EXPORT_FORMATS))
    .addOption(new Option("--by <unit>", "list the tumors of each (default: letter)").choices(GROUPINGS))
    .option("--sender <file>", "for oBDS: a table that says who reports")
    .option("--patients <file>", "for oBDS: a table of the patients' master data");
}

export function withInputFlags(command: Command): Command {
  command.optionsGroup("Tables:");
  command.option("--text-column <name>", "the column with the text; repeat it for more (default: by header)", repeated);
  command.option("--id-column <name>", "the column with the snippet's id");
  command.option("--patient-column <name>", "the column with the patient's number");
  command.option("--date-column <name>", "the column with the date of first diagnosis, or none");
  command.option("--certainty-column <name>", "the column with the diagnosis's certainty (G, V, A, Z), or none");
  command.option("--encoding <name>", "of tables and text files that are not UTF-8 (default: windows-1252)");
  command.optionsGroup("Patients, where no column names them:");
  command.option("--patient-in-path <regex>", "its first group is the patient's number");
  command.option("--patient-in-text <regex>", "the same, in the letter's text");
  command.optionsGroup("Limits:");
  for (const name of LIMIT_NAMES) {
    command.option(`${limitFlag(name)} <n>`, `${LIMITS[name].help} (default: ${LIMITS[name].standard})`, atLeast(1));
  }
  return command;
}

export function withSettleFlag(command: Command): Command {
  const help = `with --watch: how long a file must stay unchanged (default: ${SETTLE_SECONDS})`;
  return command.option("--settle-seconds <n>", help, atLeast(1));
}

export function withReasonFlags(command: Command): Command {
  return command
    .option("--reason", "have the model weigh the findings and rank the candidates before it answers")
    .option("--without <stages>", `leave out stages: ${Object.values(STAGES).flat().join(", ")}`, commaList);
}

export function withReflectFlag(command: Command): Command {
  return command.option("--reflect", "have the model take a second look at each flagged tumor");
}

export function withTuningFlags(command: Command): Command {
  return withAskingFlags(command)
    .argument("<file>", "the annotated documents")
    .addOption(new Option("--question <name>", "one of step 1's two questions").choices(["diagnoses", "confirm"]))
    .option("--limit <n>", "only the first n documents", atLeast(1));
}
