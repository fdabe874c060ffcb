import type { Calibration } from "../extraction/calibration.js";
import type { Store } from "./store.js";

export function saveCalibration(
  store: Store,
  runId: number,
  modelHash: string,
  promptHash: string,
  calibration: Calibration,
): void {
  const sql = "INSERT OR REPLACE INTO calibrations (model_hash, prompt_hash, run_id, calibration) VALUES (?, ?, ?, ?)";
  store.run(sql, modelHash, promptHash, runId, JSON.stringify(calibration));
}

export function findCalibration(store: Store, modelHash: string, promptHash: string): Calibration {
  const sql = "SELECT calibration FROM calibrations WHERE model_hash = ? AND prompt_hash = ?";
  return JSON.parse(store.value<string>(sql, modelHash, promptHash) ?? "[]");
}
