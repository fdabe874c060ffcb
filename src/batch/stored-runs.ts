import type { DocumentResult } from "../extraction/result.js";
import { resultsOfRun } from "../store/results.js";
import { type RunSummary, summariseRun, summariseRuns } from "../store/runs.js";
import type { StoreOptions } from "./options.js";
import { withStore } from "./session.js";

export function listRuns(options: StoreOptions = {}): RunSummary[] {
  return withStore(options, summariseRuns);
}

export function readResults(run: number, options: StoreOptions = {}): DocumentResult[] {
  return withStore(options, (store) => resultsOfRun(store, summariseRun(store, run).id).map(({ result }) => result));
}
