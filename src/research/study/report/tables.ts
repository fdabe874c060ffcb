import { stringify } from "csv-stringify/sync";
import { groups } from "d3-array";
import { FEWEST_CLUSTERS, type Share } from "../../../evaluation/statistics.js";
import { STEPS, type Step } from "../../../extraction/paper/variants.js";
import { GRID } from "../best.js";
import { METRICS } from "../metrics.js";
import { CITATION, PUBLISHED_DATE_ERROR } from "../published.js";
import { BASELINES } from "../study.js";
import type { RunReport, StudyReport } from "./summary.js";

export const END_TO_END = "end_to_end";

/** The figures that the article's tables and plots show for each step, and the one that it lacks. */
export const SHOWN: Record<Step, string[]> = {
  1: ["p_correct_total", "recall", "specificity", "p_na"],
  2: [
    "p_snippets_correct",
    "p_all_diagnoses_found_in_snippets_with_diagnoses",
    "p_no_other_diagnoses_found_for_snippet",
    "p_na",
  ],
  3: ["p_correct_total", END_TO_END, "p_na"],
};

const TITLES: Record<Step, string> = {
  1: "Table A-1. Step 1: is there a tumor diagnosis?",
  2: "Table A-2. Step 2: the ICD-10 code",
  3: "Table A-3. Step 3: the date of first diagnosis",
};

export function metricOf(step: Step, key: string): { title: string; denominator: string } {
  return METRICS[step][key] ?? { title: "End to end", denominator: "all snippets, fully right after all three steps" };
}

export function shareOf(run: RunReport, key: string): Share | null {
  return run.shares[key] ?? run.endToEnd;
}

export interface Table {
  title: string;
  caption: string;
  /** The baselines have other columns than the models, and so a block of their own. */
  blocks: { head: string[]; rows: { model: string; earlier: string; figure: string; cells: string[][] }[] }[];
  /** `rules` and `guided` have no variants, so each is one row, with a column a figure. */
  methods: { head: string[]; rows: { name: string; cells: string[][] }[] };
}

export function howToRead({ hasPublished }: StudyReport): string {
  const cells =
    "A cell gives the figure, its count and denominator, and its 95% interval from a seeded bootstrap over patients; " +
    `"too few" stands where fewer than ${FEWEST_CLUSTERS} patients contribute.`;
  const published =
    'For steps 2 and 3 the supplement publishes one figure a model and variant, on its "own" or on the "best" earlier result.';
  return hasPublished ? `${cells} ${published} Published figures: ${CITATION}.` : `${cells} The design: ${CITATION}.`;
}

export const ABOUT_METHODS =
  "These methods read a snippet in one go, and are scored here as the study scores its steps: each tumor counts as a label.";

export function toTable(report: StudyReport, step: Step): Table {
  const runs = report.runs.filter((run) => run.step === step);
  return {
    title: TITLES[step],
    caption: SHOWN[step].map((key) => `${metricOf(step, key).title}: of ${metricOf(step, key).denominator}.`).join(" "),
    blocks: groups(runs, ({ variant }) => BASELINES.includes(variant)).map(([, block]) => {
      const rank = (variant: string): number => GRID[step].indexOf(variant);
      const head = [...new Set(block.map(({ variant }) => variant))].sort((a, b) => rank(a) - rank(b));
      const rows = groups(block, ({ model, earlier }) => `${model} ${earlier}`).flatMap(([, chain]) =>
        SHOWN[step].map((key) => ({
          model: chain[0]?.model ?? "",
          earlier: chain[0] ? describeEarlier(chain[0], report) : "",
          figure: metricOf(step, key).title,
          cells: head.map((variant) =>
            toCell(
              chain.find((run) => run.variant === variant),
              key,
            ),
          ),
        })),
      );
      return { head, rows };
    }),
    methods: {
      head: SHOWN[step].map((key) => metricOf(step, key).title),
      rows: report.methods
        .filter((run) => run.step === step)
        .map((run) => ({ name: run.name, cells: SHOWN[step].map((key) => toCell(run, key)) })),
    },
  };
}

export function describeEarlier({ earlier, own }: RunReport, { best }: StudyReport): string {
  const roles = [earlier === best.step1 || earlier === best.step2 ? "best" : [], own ? "own" : []].flat();
  return earlier === null ? "" : `${earlier}${roles.length > 0 ? ` (${roles.join(", ")})` : ""}`;
}

function toCell(run: RunReport | undefined, key: string): string[] {
  const share = run && shareOf(run, key);
  if (!share) return ["not run"];
  const published = run.published?.metrics[key];
  const chain = run.step === 1 ? "" : run.published?.own ? " (own)" : " (best)";
  const beside = published === undefined ? [] : [`published ${published.toFixed(2)}${chain}`];
  if (share.value === null) return ["no data", ...beside];
  const interval = share.interval?.map((bound) => bound.toFixed(2)).join("–") ?? "too few";
  return [share.value.toFixed(2), `${share.count}/${share.of}`, interval, ...beside];
}

export function describeDateError({ dateError: { count, quartiles }, hasPublished }: StudyReport): string {
  const days = ([low, median, high]: number[]): string => `median ${median} days, quartiles ${low} and ${high}`;
  const ours = quartiles ? days(quartiles) : "too few for quartiles";
  const published = hasPublished ? ` Published: ${days(PUBLISHED_DATE_ERROR)}.` : "";
  return `Of the models' ${count} wrong dates where one is annotated: ${ours}.${published}`;
}

function tableToMarkdown({ title, caption, blocks, methods }: Table, step: Step): string {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replace(/[|_<\\]/g, "\\$&")).join(" | ")} |`;
  const table = (names: string[], body: string[][]): string =>
    [names, names.map(() => "---"), ...body].map(line).join("\n");
  const cell = ([value, ...rest]: string[]): string => (rest.length > 0 ? `${value} (${rest.join("; ")})` : `${value}`);
  const lead = (model: string, earlier: string, figure: string): string[] =>
    step === 1 ? [model, figure] : [model, earlier, figure];
  const parts = blocks.map(({ head, rows }) =>
    table(
      [...lead("Model", "Earlier run", "Figure"), ...head],
      rows.map(({ model, earlier, figure, cells }) => [...lead(model, earlier, figure), ...cells.map(cell)]),
    ),
  );
  const others = methods.rows.map(({ name, cells }) => [name, ...cells.map(cell)]);
  if (others.length > 0) parts.push(table(["Method", ...methods.head], others), ABOUT_METHODS);
  return `${[`## ${title}`, caption, ...parts].join("\n\n")}\n`;
}

export function toMarkdown(report: StudyReport): string {
  const differences = Object.entries(report.differences).map(([topic, text]) => `- **${topic}.** ${text}`);
  return [
    `# Study ${report.study}\n\n${howToRead(report)}\n`,
    `## What differs from the article\n\n${differences.join("\n")}\n`,
    ...STEPS.map((step) => tableToMarkdown(toTable(report, step), step)),
    `## Date error\n\n${describeDateError(report)}\n`,
  ].join("\n");
}

/** One row a figure, unrounded, for a statistics program. */
function toCsv(report: StudyReport, step: Step): string {
  const head = "model variant earlier_run metric value count denominator counted_over low high published published_run";
  const rows = [...report.runs, ...report.methods]
    .filter((run) => run.step === step)
    .flatMap((run) =>
      [...Object.keys(run.shares), ...(run.endToEnd ? [END_TO_END] : [])].map((key) => {
        const { value, count, of, interval } = shareOf(run, key) ?? {};
        const published = run.published?.metrics[key];
        const source = published === undefined ? null : run.published?.run;
        const over = metricOf(step, key).denominator;
        return [
          run.model,
          run.variant,
          run.earlier,
          key,
          value,
          count,
          of,
          over,
          interval?.[0],
          interval?.[1],
          published,
          source,
        ];
      }),
    );
  return stringify([head.split(" "), ...rows], { escape_formulas: true });
}

export function tableFiles(report: StudyReport): Record<string, string> {
  return Object.fromEntries(
    STEPS.flatMap((step) => [
      [`table-a${step}.csv`, toCsv(report, step)],
      [`table-a${step}.md`, `${tableToMarkdown(toTable(report, step), step)}\n${howToRead(report)}\n`],
    ]),
  );
}
