// Fits the weights in data/weights to annotated documents. Each file is one source, such as one hospital's style.
// Usage: node dist-scripts/fit/weights.js [--leave-out] FILE[=TIMES]...
// A source with =2 counts twice.
// With --leave-out nothing is written: each source is read with weights fitted on the others, and the flag's threshold is tabled.
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { formatTable } from "../../dist/cli/table.js";
import { readAnnotations } from "../../dist/evaluation/annotations.js";
import { readByRules } from "../../dist/extraction/draft.js";
import { QUESTIONS, type Question, type Scorer, scoresBy, shippedScorer } from "../../dist/extraction/rules/scorer.js";
import { type Example, fitLogit } from "./logit.js";
import { judgeOf, type Labelled } from "./right-options.js";
import { readingOf, trialOf } from "./trial.js";
import { writeWeights } from "./write-weights.js";

const PENALTIES: Record<Question, number> = { site: 1.5, detail: 1, side: 1.5, date: 1.2, tumor: 1, code: 1 };

const { values: flags, positionals: files } = parseArgs({
  options: { "leave-out": { type: "boolean" } },
  allowPositionals: true,
});

const sources = await Promise.all(
  files.map(async (argument) => {
    const [file = "", times = "1"] = argument.split("=");
    const rows = await readAnnotations(file);
    const labelledKeys = new Set(
      rows.flatMap(({ annotation }) => annotation.tumors.flatMap(({ details }) => Object.keys(details))),
    );
    const documents = rows.map((row): Labelled => ({ ...row, labelledKeys }));
    const examples = documents.flatMap(examplesOf).map((example) => ({ ...example, weight: Number(times) }));
    return { name: basename(file, ".jsonl"), documents, examples };
  }),
);

/** The choices that the rules meet in a document. Later ones depend on earlier ones, which the shipped weights decide. */
function examplesOf(document: Labelled): (Example & { question: Question })[] {
  const examples: (Example & { question: Question })[] = [];
  const scorer: Scorer = (question, options, subject) => {
    const isRight = judgeOf(question, options, subject, document);
    const judged = options.map(({ value, signs }) => ({ signs, isRight: isRight?.(value) ?? false }));
    if (judged.some((option) => option.isRight) && judged.some((option) => !option.isRight))
      examples.push({ question, options: judged, weight: 1 });
    return shippedScorer(question, options, subject);
  };
  readByRules(readingOf(document.text), { scorer });
  return examples;
}

function fit(examples: (Example & { question: Question })[]): Map<Question, Map<string, number>> {
  return new Map(
    QUESTIONS.map((question) => [
      question,
      fitLogit(
        examples.filter((example) => example.question === question),
        PENALTIES[question],
      ),
    ]),
  );
}

if (flags["leave-out"]) {
  const read = sources.map((source) => {
    const weights = fit(sources.flatMap((other) => (other === source ? [] : other.examples)));
    const scorer: Scorer = (question, options) => scoresBy(weights.get(question) ?? new Map(), options);
    const results = source.documents.map((document) => trialOf(document, scorer));
    return { name: source.name, results };
  });
  const THRESHOLDS = [0, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95];
  const rowOf = ({ name, results }: (typeof read)[number]): string[] => {
    const right = (some: typeof results): string => `${some.filter(({ isRight }) => isRight).length}/${some.length}`;
    return [
      name,
      right(results),
      ...THRESHOLDS.map((threshold) => right(results.filter(({ chance }) => chance >= threshold))),
    ];
  };
  console.log("Right of all, and right of the unflagged at each threshold:");
  const all = { name: "all", results: read.flatMap(({ results }) => results) };
  console.log(formatTable(["Source left out", "All", ...THRESHOLDS.map(String)], [...read, all].map(rowOf)));
} else {
  for (const [question, weights] of fit(sources.flatMap(({ examples }) => examples))) writeWeights(question, weights);
}
