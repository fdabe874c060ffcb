import { quantile } from "d3-array";
import { clusterOf, estimate, type Share, type Tally } from "../../../evaluation/statistics.js";
import { bestOverall, inGridOrder } from "../best.js";
import { hasArticleData } from "../data-set.js";
import { dateError, endToEnd } from "../end-to-end.js";
import { toItems } from "../items.js";
import type { MethodRow } from "../methods.js";
import { METRICS, tallies } from "../metrics.js";
import { type Published, publishedFor } from "../published.js";
import { BASELINE_MODEL, isOwnChain, type Study, type StudyRun } from "../study.js";
import { differences } from "./differences.js";

export interface RunReport extends Pick<StudyRun, "name" | "step" | "model" | "variant"> {
  /** The run that fed it. */
  earlier: string | null;
  /** Whether one model answered every step of its chain. */
  own: boolean;
  /** By the authors' keys; null where the denominator is 0. */
  metrics: Record<string, number | null>;
  /** The same figures with their counts and intervals. */
  shares: Record<string, Share>;
  /** For step 3: the snippets that its whole chain gets fully right. */
  endToEnd: Share | null;
  /** Only on the article's own data. */
  published: Published | null;
}

export interface StudyReport {
  study: number;
  snippets: number;
  patients: number;
  /** Whether the data are the article's, so that its figures stand beside these. */
  hasPublished: boolean;
  best: { step1: string | null; step2: string | null };
  /** Over all models' wrong dates, where a date is annotated. */
  dateError: { count: number; quartiles: [number, number, number] | null };
  differences: Record<string, string>;
  runs: RunReport[];
  /** `rules` and `guided` under the study's scoring, one entry a step. `run` is the number that `compare` takes. */
  methods: (RunReport & { run: number })[];
}

const FEWEST_FOR_QUARTILES = 5;

export function summarise(study: Study, methods: MethodRow[]): StudyReport {
  const errors = study.runs
    .filter(({ step, model }) => step === 3 && model !== BASELINE_MODEL)
    .flatMap((run) => toItems(run, study))
    .flatMap(({ right, given, expected }) => (right ? [] : (dateError(given?.trim() ?? "", expected) ?? [])));
  const at = (p: number): number => quantile(errors, p) ?? 0;
  const best = { step1: bestOverall(study, 1)?.name ?? null, step2: bestOverall(study, 2)?.name ?? null };
  const hasPublished = hasArticleData(study);
  return {
    study: study.id,
    snippets: study.snippets.filter(Boolean).length,
    patients: new Set(study.snippets.flatMap(({ source }, index) => clusterOf(source.patient, index))).size,
    hasPublished,
    best,
    dateError: {
      count: errors.length,
      quartiles: errors.length >= FEWEST_FOR_QUARTILES ? [at(0.25), at(0.5), at(0.75)] : null,
    },
    differences: differences(study, best),
    runs: study.runs.toSorted(inGridOrder).map((run) => ({
      ...summariseRun(study, run, () => endToEnd(study, run)),
      published: hasPublished ? publishedFor(run) : null,
    })),
    methods: methods.flatMap((row) =>
      row.steps.map((step) => ({ ...summariseRun(study, step, () => row.endToEnd), published: null, run: row.run })),
    ),
  };
}

function summariseRun(study: Study, run: StudyRun, wholeChain: () => Tally[]): Omit<RunReport, "published"> {
  const { name, step, model, variant } = run;
  const items = toItems(run, study);
  const shares = Object.keys(METRICS[step]).map((key) => [key, estimate(tallies(study, run, key, items))] as const);
  const metrics = Object.fromEntries(shares.map(([key, { value }]) => [key, value]));
  if (step === 1) metrics.n_correct_total = items.filter(({ right }) => right).length;
  return {
    name,
    step,
    model,
    variant,
    earlier: run.earlier?.name ?? null,
    own: isOwnChain(run),
    metrics,
    shares: Object.fromEntries(shares),
    endToEnd: step === 3 ? estimate(wholeChain()) : null,
  };
}
