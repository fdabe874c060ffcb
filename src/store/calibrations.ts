// A model's counts of tumors and of events are a row each, under the hash of their own prompts.
import { group } from "d3-array";
import { type Calibration, isOfEvents } from "../extraction/calibration.js";
import type { GuidedReaders } from "../extraction/guided/guided-method.js";
import type { Store } from "./store.js";

export function saveCalibration(
  store: Store,
  runId: number,
  { model, promptHash, eventPrompts }: GuidedReaders,
  calibration: Calibration,
): void {
  const sql = "INSERT OR REPLACE INTO calibrations (model_hash, prompt_hash, run_id, calibration) VALUES (?, ?, ?, ?)";
  const byHash = group(calibration, (tally) => (isOfEvents(tally) ? eventPrompts.hash : promptHash));
  store.transaction(() => {
    for (const [hash, tallies] of byHash) store.run(sql, model.identity.hash, hash, runId, JSON.stringify(tallies));
  });
}

export function findCalibration(store: Store, { model, promptHash, eventPrompts }: GuidedReaders): Calibration {
  const sql = "SELECT calibration FROM calibrations WHERE model_hash = ? AND prompt_hash = ?";
  return [promptHash, eventPrompts.hash].flatMap(
    (hash): Calibration => JSON.parse(store.value<string>(sql, model.identity.hash, hash) ?? "[]"),
  );
}
