import { Argument, Command, Option } from "commander";
import { PERIOD_DATES } from "../export/request.js";
import { VERSION } from "../files/package.js";
import { addAskCommands } from "./ask-commands.js";
import {
  atLeast,
  COMORBIDITIES,
  commaList,
  JSON_FLAG,
  numberList,
  OWN_FIELDS,
  PROMPTS,
  port,
  repeated,
  withDb,
  withEngineFlags,
  withExtractFlags,
  withFormatFlags,
  withInputFlags,
  withMemoryFlags,
  withModelFlags,
  withReasonFlags,
  withReflectFlag,
  withSettleFlag,
  withStudyId,
  withTuningFlags,
} from "./flags.js";
import { printable } from "./printable.js";

/** A command's module is loaded only when it runs, so that `--help` and light commands start quickly. */
export function createProgram(signal: AbortSignal): Command {
  const program = new Command("tumordoku")
    .description("Finds the tumors in German doctors' letters, with ICD-10 code and date of first diagnosis.")
    .version(VERSION)
    .showHelpAfterError("Add --help to see how the command is used.")
    .configureOutput({ writeErr: (text) => process.stderr.write(printable(text)) })
    .exitOverride();

  const extract = withFormatFlags(withExtractFlags(program.command("extract")));
  extract.option("--watch", "go on reading the files that arrive in the folders, until Ctrl-C");
  withInputFlags(withSettleFlag(extract))
    .description("read letters and report their tumors")
    .argument("<path...>", "files and folders")
    .action(async (paths, flags) => (await import("./extract.js")).run(paths, flags, signal));

  withExtractFlags(program.command("evaluate"))
    .description("score a method on annotated documents")
    .argument("<file>", "the annotated documents")
    .option("--limit <n>", "only the first n documents", atLeast(1))
    .option("--errors <file>", "write the wrong documents, with their text, to a .html file")
    .option("--stream", "learn from each document after answering it, for this run only")
    .option("--curve <file>", "plot the stream's learning curve to a .svg or .html file")
    .action(async (file, flags) => (await import("./evaluate.js")).run(file, flags, signal));

  const review = withEngineFlags(withReflectFlag(withReasonFlags(withDb(program.command("review")))))
    .description("open the review page")
    .option("--port <n>", "the port on this machine (default: a free one)", port)
    .option("--reviewer <name>", "who signs the decisions (default: the last name entered, or the system's user name)")
    .option("--model <file|name>", "offer this model first, beside those in the models folder")
    .option(...PROMPTS)
    .option(...COMORBIDITIES)
    .option(...OWN_FIELDS)
    .option("--no-open", "print the address, but start no browser")
    .option("--watch <folder>", "add the files that arrive in this folder; repeat it for more", repeated);
  withInputFlags(withMemoryFlags(withSettleFlag(review))).action(async (flags) =>
    (await import("./review.js")).run(flags, signal),
  );

  withFormatFlags(withDb(program.command("export")).requiredOption("--out <file>", "the file to write"))
    .description("write the results, with what people have decided")
    .option("--run <n>", "only this run's documents and findings (default: each document's latest)", atLeast(1))
    .option("--from <date>", "the period's first year, month or day, such as 2025-01")
    .option("--to <date>", "its last")
    .addOption(
      new Option("--date-of <event>", "what must lie in the period (default: diagnosis)").choices(PERIOD_DATES),
    )
    .option("--changed", "make a delivery of what is new or changed since the last of this kind")
    .option("--documented", "for oBDS: write the imported messages, and nothing from the letters")
    .option("--reviewer <name>", "who makes the delivery (default: the system's user name)")
    .option("--json", "print the report as JSON")
    .action(async (flags) => (await import("./export.js")).run(flags));

  addAskCommands(program, signal);

  withDb(program.command("due"))
    .description("list what the registry is still owed, by deadline")
    .option("--months <n>", "the months from an event to its deadline (default: 2)", atLeast(0))
    .option("--sender <file>", "a table that says who reports")
    .option("--patients <file>", "a table of the patients' master data")
    .option("--json", "print JSON")
    .action(async (flags) => (await import("./due.js")).run(flags));

  const deliveries = program.command("deliveries").description("list what has been sent, and what is withdrawn");
  withDb(deliveries.command("list", { isDefault: true }))
    .description("list the deliveries and the open withdrawals")
    .option("--json", "print JSON")
    .action(async (flags) => (await import("./deliveries.js")).list(flags));
  withDb(deliveries.command("fetch"))
    .description("write a delivery's file again")
    .argument("<n>", "its number", atLeast(1))
    .requiredOption("--out <file>", "the new file")
    .action(async (id, flags) => (await import("./deliveries.js")).fetch(id, flags));
  withDb(deliveries.command("told"))
    .description("note that the recipient knows of a withdrawal")
    .argument("<key...>", "the withdrawals")
    .option("--reviewer <name>", "who told them (default: the system's user name)")
    .action(async (keys, flags) => (await import("./deliveries.js")).told(keys, flags));

  withDb(program.command("runs"))
    .description("list the stored runs and studies")
    .option("--study <n>", "list only this study's runs", atLeast(1))
    .option("--json", "print each run's whole record, one a line")
    .option("--failed [run]", "list a run's failed documents with their causes (default: the latest)", atLeast(1))
    .action(async (flags) => (await import("./runs.js")).run(flags));

  withStudyId(withDb(program.command("compare")))
    .description("compare two runs document by document, or rank many")
    .argument("<run...>", "the runs' numbers, or names of study runs, in which * matches anything")
    .option("--model-alone", "judge what each model read by itself, not the results")
    .option(...JSON_FLAG)
    .action(async (runs, flags) => (await import("./compare.js")).run(runs, flags));

  withDb(program.command("forget"))
    .description("remove documents or patients for good")
    .argument("[document...]", "files, folders, ids, or FILE#ID for a row of a table")
    .option("--patient <id>", "all documents and imported data of this patient; repeat it for more", repeated)
    .option("--keep-doubtful", "go on although other documents may be about that patient")
    .option("--older-than <period>", "what was stored longer ago than this, such as 90d, 6m or 10y")
    .option("--dry-run", "only list what would be removed")
    .option("--json", "print JSON")
    .action(async (documents, flags) => (await import("./forget.js")).run(documents, flags));

  withDb(program.command("backup"))
    .description("copy the database safely, also while it is in use")
    .argument("<file>", "the new copy")
    .action(async (file, flags) => {
      await (await import("../store/open.js")).backUp(file, flags);
      console.log(`Copied ${flags.db} to ${file}.`);
    });

  withDb(program.command("restore"))
    .description("put a backup in the database's place, without what was forgotten since")
    .argument("[file]", "the backup (default: only list the daily backups)")
    .action(async (file, flags) => (await import("./restore.js")).run(file, flags));

  const study = program.command("study").description("reproduce the UroLlmEval study");
  const annotations = ["--annotations <file>", "annotated snippets (default: UroLlmEvalSet, downloaded once)"] as const;
  withEngineFlags(withDb(study.command("run")))
    .description("run the grid of prompt variants")
    .option("--model <file|name>", "a model; repeat it for more", repeated)
    .option(...annotations)
    .option(...PROMPTS)
    .option("--method <list>", "paper, which is the grid, and rules or guided beside it (default: paper)", commaList)
    .option("--no-calibration", "have guided ask its model everything, and score the model alone too")
    .option("--variants <list>", "only these variants, such as 1:6-uro,2:0-uro-ctx,3:0", commaList)
    .option("--limit <n>", "only the first n snippets", atLeast(1))
    .option("--step1-from <run>", "the run that step 2 builds on")
    .option("--step2-from <run>", "the run that step 3 builds on")
    .action(async (flags) => (await import("./study.js")).run(flags, signal));
  withDb(study.command("list"))
    .description("list the studies")
    .option("--json", "print each study with its runs' names, one a line")
    .action(async (flags) => (await import("./study.js")).list(flags));
  withStudyId(withDb(study.command("report")))
    .description("give the article's tables and figures")
    .option("--out <dir>", "write the tables and report.html into this folder")
    .option("--with <runs>", "the numbered runs to show beside the grid (default: rules and guided)", numberList)
    .option("--json", "print every run's figures as JSON")
    .action(async (flags) => (await import("./study.js")).report(flags));
  withDb(study.command("import"))
    .description("read result files in the authors' layout")
    .argument("<dir>", "the folder of CSV files")
    .option(...annotations)
    .action(async (dir, flags) => (await import("./study.js")).importFiles(dir, flags, signal));
  withStudyId(withDb(study.command("export")))
    .description("write result files in the authors' layout")
    .argument("<dir>", "the folder for the CSV files")
    .action(async (dir, flags) => (await import("./study.js")).exportFiles(dir, flags));

  const model = program.command("model").description("download, list and calibrate models");
  model
    .command("pull")
    .description("download a model and verify it")
    .argument("[name]", "a name from `model list` (default: the default model)")
    .action(async (name) => (await import("./model.js")).pull(name, signal));
  model
    .command("list")
    .description("list the known models")
    .option(...JSON_FLAG)
    .action(async (flags) => (await import("./model.js")).list(flags));

  withModelFlags(model.command("calibrate"))
    .description("measure how far a model can be trusted beside the rules")
    .option("--annotations <file>", "annotated documents of your own (default: the shipped set)")
    .option("--out <file>", "add the counts to a file like those in data/calibrations, and not to the database")
    .option("--fields <file>", "count only your own fields, on the labels of --annotations")
    .addOption(new Option("--only <questions>", "count only the questions about these").choices(["tumors", "events"]))
    .action(async (flags) => (await import("./calibrate.js")).run(flags, signal));

  const prompts = program.command("prompts").description("measure and improve the wording of guided's prompts");
  withTuningFlags(prompts.command("sensitivity"))
    .description("score equivalent wordings of each step's instruction")
    .option("--model <file|name>", "a model; repeat it for more (default: the default model)", repeated)
    .option("--step <n>", "only this step: 1, 2 or 3", atLeast(1))
    .option("--wordings <dir>", "a folder of wordings in place of the built-in ones")
    .option("--by <field>", "compare the subgroups of this annotation field, such as sex")
    .option("--out <dir>", "write the figures and a plot into this folder")
    .action(async (file, flags) => (await import("./prompts.js")).sensitivity(file, flags, signal));
  withTuningFlags(prompts.command("optimize"))
    .description("search for a better prompt, and test it on held-out patients")
    .requiredOption("--step <n>", "the step: 1, 2 or 3", atLeast(1))
    .requiredOption("--out <dir>", "the folder for every candidate, and for the prompts if a gain is shown")
    .option("--model <file|name>", "the model that the prompt is for (default: the default model)")
    .option("--optimizer-model <file|name>", "the model that rewrites the prompt (default: the same)")
    .option("--rounds <n>", "rounds of criticism and rewriting (default: 5)", atLeast(0))
    .option("--seed <n>", "decides the split and the cases shown (default: 1)", atLeast(0))
    .action(async (file, flags) => (await import("./prompts.js")).optimize(file, flags, signal));

  const catalog = program.command("catalog").description("use the BfArM's ICD-10-GM files");
  withDb(catalog.command("import"))
    .description("import ClaML, syst_kodes.txt or Alpha-ID")
    .argument("<file...>", "the files, or their ZIPs")
    .action(async (files, flags) => (await import("./catalog.js")).importFiles(files, flags));

  const registry = program.command("registry").description("import what the hospital knows already");
  withDb(registry.command("import"))
    .description("import documented tumors, and from oBDS their events and patients too")
    .argument("<file>", "a CSV, XLSX or oBDS file")
    .option("--json", "print JSON")
    .action(async (file, flags) => (await import("./registry.js")).importTumors(file, flags));
  withDb(registry.command("patients"))
    .description("import the patients' master data")
    .argument("<file>", "a CSV or XLSX file")
    .option("--json", "print JSON")
    .action(async (file, flags) => (await import("./registry.js")).importPatients(file, flags));
  withDb(registry.command("sender"))
    .description("import who reports to the registry")
    .argument("<file>", "a CSV or XLSX file")
    .action(async (file, flags) => (await import("./registry.js")).sender(file, flags));
  withDb(registry.command("list"))
    .description("list the imports of tumors and patients")
    .option("--json", "print JSON")
    .action(async (flags) => (await import("./registry.js")).list(flags));
  withDb(registry.command("undo"))
    .description("take an import back")
    .argument("<n>", "its number", atLeast(1))
    .action(async (id, flags) => (await import("./registry.js")).undo(id, flags));
  withDb(registry.command("zeros"))
    .description("say whether 004711 and 4711 are one patient")
    .addArgument(new Argument("<meaning>", "what leading zeros are").choices(["ignored", "significant"]))
    .action(async (meaning, flags) => (await import("./registry.js")).zeros(meaning, flags));

  const memory = program.command("memory").description("fill the memory of confirmed cases");
  withDb(memory.command("import"))
    .description("seed the memory from annotated documents")
    .argument("<file>", "the annotated documents")
    .option("--reviewer <name>", "who vouches for them (default: the system's user name)")
    .option("--readmit", "import documents again that `forget` has barred")
    .option("--json", "print JSON")
    .action(async (file, flags) => (await import("./memory.js")).importFile(file, flags, signal));

  withEngineFlags(withDb(program.command("doctor")))
    .description("check the back end, the memory, the models and the database")
    .option("--model <file|name>", "also load this model and ask it a question")
    .action(async (flags) => (await import("./doctor.js")).run(flags));

  return program;
}
