import { TumordokuError } from "../errors.js";
import { hashJson } from "../files/hash.js";
import type { ModelIdentity } from "../model/language-model.js";
import type { Store } from "./store.js";

/** What made a run. */
export interface Provenance {
  method: string;
  model: ModelIdentity | null;
  /** Where several took turns; `model` is then null. */
  models?: ModelIdentity[];
  promptHash: string | null;
  settings: Record<string, unknown>;
  versions: Record<string, string> & { reader: string };
  /** False where the same run could give another result. */
  repeatable: boolean;
  notes: string[];
}

export interface RunRequest {
  command: string;
  inputs: string[];
  /** Tells apart runs over inputs of the same name, such as two versions of an annotation file. */
  inputHash?: string;
  provenance: Provenance;
  fresh?: boolean;
}

export interface Run {
  id: number;
  recipe: string;
  fresh: boolean;
  /** Its results change no case that has another. */
  isExperiment: boolean;
}

/** The same command continues its run. With `fresh` it starts anew, unless a fresh run was left unfinished. */
export function beginRun(store: Store, { command, inputs, inputHash, provenance, fresh = false }: RunRequest): Run {
  const recipe = hashJson({ ...provenance, notes: null });
  const key = hashJson({ command, inputs, inputHash, recipe });
  const isExperiment = provenance.method === "paper";
  return store.transaction(() => {
    const last = store.get<{ id: number; fresh: number; finished: number }>(
      "SELECT id, fresh, finished_at IS NOT NULL AS finished FROM runs WHERE key = ? ORDER BY id DESC",
      key,
    );
    const unfinishedFresh = Boolean(last?.fresh && !last.finished);
    if (last && (!fresh || unfinishedFresh)) {
      store.run("UPDATE runs SET finished_at = NULL, fresh = ? WHERE id = ?", Number(unfinishedFresh), last.id);
      return { id: last.id, recipe, fresh: unfinishedFresh, isExperiment };
    }
    const id = store.insert("runs", {
      key,
      recipe,
      command,
      inputs: JSON.stringify(inputs),
      provenance: JSON.stringify(provenance),
      fresh: Number(fresh),
      started_at: new Date().toISOString(),
    });
    return { id, recipe, fresh, isExperiment };
  });
}

export function finishRun(store: Store, run: Run): void {
  store.run("UPDATE runs SET finished_at = ? WHERE id = ?", new Date().toISOString(), run.id);
}

export interface RunSummary extends Provenance {
  id: number;
  command: string;
  inputs: string[];
  startedAt: string;
  /** Null while it runs, and after it was interrupted. */
  finishedAt: string | null;
  documents: number;
  failed: number;
  flagged: number;
  tumors: number;
  seconds: number;
  /** The questions that this run put to the model; stored answers that it used are not counted. */
  questions: number;
  promptTokens: number;
  evaluatedTokens: number;
  generatedTokens: number;
}

export function summariseRuns(store: Store): RunSummary[] {
  const rows = store.all<Omit<RunSummary, keyof Provenance | "inputs"> & { provenance: string; inputs: string }>(`
    SELECT id, command, inputs, provenance, started_at AS startedAt, finished_at AS finishedAt,
      (SELECT count(*) FROM results WHERE run_id = runs.id) AS documents,
      (SELECT count(*) FROM results WHERE run_id = runs.id AND status = 'failed') AS failed,
      (SELECT count(*) FROM results WHERE run_id = runs.id AND needs_review) AS flagged,
      (SELECT count(*) FROM findings JOIN results ON results.id = result_id WHERE run_id = runs.id) AS tumors,
      max((SELECT total(seconds) FROM results WHERE run_id = runs.id),
          (SELECT total(seconds) FROM answers WHERE run_id = runs.id)) AS seconds,
      (SELECT count(*) FROM answers WHERE run_id = runs.id) AS questions,
      (SELECT total(prompt_tokens) FROM answers WHERE run_id = runs.id) AS promptTokens,
      (SELECT total(evaluated_tokens) FROM answers WHERE run_id = runs.id) AS evaluatedTokens,
      (SELECT total(generated_tokens) FROM answers WHERE run_id = runs.id) AS generatedTokens
    FROM runs ORDER BY id`);
  return rows.map(({ provenance, ...row }) => ({ ...row, inputs: JSON.parse(row.inputs), ...JSON.parse(provenance) }));
}

export function summariseRun(store: Store, id: number | string): RunSummary {
  const run = summariseRuns(store).find((summary) => String(summary.id) === String(id));
  if (!run) throw new TumordokuError(`${store.path} has no run ${id}. \`tumordoku runs\` lists them.`);
  return run;
}
