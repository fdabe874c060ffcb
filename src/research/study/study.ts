import type { AnnotatedDocument } from "../../evaluation/annotations.js";
import type { Step } from "../../extraction/paper/variants.js";
import type { Message, ModelIdentity } from "../../model/language-model.js";

export const BASELINE_MODEL = "levenshtein-regex";

/** Each looks as many lines from the label as its index says. */
export const BASELINES: readonly string[] = [
  "regex-match-same-line",
  "regex-match-line-dist-1",
  "regex-match-line-dist-2",
];

/** A cell of the grid: one model and prompt variant, on one result of the step before. */
export interface Chain {
  step: Step;
  model: string;
  variant: string;
  earlier: Chain | null;
}

/** One question and its answer, as a line of the authors' result files. */
export interface Row {
  /** The snippet's index in the data set. */
  snippet: number;
  /** The prompt: ours as messages, an imported one as its cell. Null where nothing was asked. */
  query: Message[] | string | null;
  answer: string;
  /** From step 2 on. */
  label?: string;
  /** In step 3, the answer of step 2. */
  codeAnswer?: string;
  /** The date that a verify variant asks about. */
  queriedDate?: string;
}

export interface StudyRun extends Chain {
  name: string;
  earlier: StudyRun | null;
  /** Null for a baseline and for imported results. */
  identity: ModelIdentity | null;
  rows: Row[];
}

export interface StudyDescription {
  data: string;
  /** Whether the data are the 149 snippets of UroLlmEvalSet. */
  isUroLlmEvalSet: boolean;
  /** The user's prompt folder, and what it lacked. */
  prompts: string | null;
  promptNotes: string[];
}

export interface Study {
  id: number;
  description: StudyDescription;
  /** By snippet id. */
  snippets: AnnotatedDocument[];
  runs: StudyRun[];
}

/** The authors' file stem. An earlier step names its model only where it differs from the following step's. */
export function chainName({ step, model, variant, earlier }: Chain, following?: string): string {
  const own = `step${step}${model === following ? "" : `_${model}`}__${variant}`;
  return earlier ? `${own}_${chainName(earlier, model)}` : own;
}

export function parseChainName(name: string, following?: string): Chain | null {
  const [, digit, named, variant, rest] = /^step([123])(?:_(.+?))??__([^_]+)(?:_(step[12]_.+))?$/.exec(name) ?? [];
  const [step, model] = [Number(digit) as Step, named ?? following];
  if (!variant || !model) return null;
  const earlier = rest ? parseChainName(rest, model) : null;
  return (earlier?.step ?? (rest ? -1 : 0)) === step - 1 ? { step, model, variant, earlier } : null;
}

/** Whether one model answered every step. */
export function isOwnChain({ model, earlier }: Chain): boolean {
  return !earlier || (earlier.model === model && isOwnChain(earlier));
}

/** Whether the run came from result files. A baseline counts as imported if all that fed it was. */
export function isImported({ identity, earlier }: StudyRun): boolean {
  return identity === null && (!earlier || isImported(earlier));
}
