import type { DocumentResult } from "../fields/result.js";
import { type StoreOptions, withStore } from "./open.js";
import { resultsOfRun } from "./results.js";
import { type RunSummary, summariseRun, summariseRuns } from "./runs.js";

export function listRuns(options: StoreOptions = {}): RunSummary[] {
  return withStore(options, summariseRuns);
}

export function readResults(run: number, options: StoreOptions = {}): DocumentResult[] {
  return withStore(options, (store) => resultsOfRun(store, summariseRun(store, run).id).map(({ result }) => result));
}

/** The failed documents of a run; by default of the latest one that has documents. */
export function readFailures(run: number | undefined, options: StoreOptions = {}): DocumentResult[] {
  return withStore(options, (store) => {
    const id = run ? summariseRun(store, run).id : summariseRuns(store).findLast(({ documents }) => documents > 0)?.id;
    return id ? resultsOfRun(store, id, "failed").map(({ result }) => result) : [];
  });
}
