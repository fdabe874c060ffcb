// What a model has earned on an own field is a calibration under the hash of the field's own question and prompts.
import { definitionHash } from "../extraction/own/definitions.js";
import type { FieldPrompts } from "../extraction/own/prompts.js";
import type { Trust } from "../extraction/own/trust.js";
import type { OwnField } from "../fields/own/definition.js";
import { hashJson } from "../files/hash.js";
import type { Store } from "./store.js";

const keyOf = (prompts: FieldPrompts, field: OwnField): string => hashJson([prompts.hash, definitionHash(field)]);

export function findTrust(store: Store, modelHash: string, prompts: FieldPrompts, field: OwnField): Trust {
  const sql = "SELECT calibration FROM calibrations WHERE model_hash = ? AND prompt_hash = ?";
  return JSON.parse(store.value<string>(sql, modelHash, keyOf(prompts, field)) ?? "{}");
}

export function saveTrust(
  store: Store,
  { run, modelHash }: { run: number; modelHash: string },
  prompts: FieldPrompts,
  field: OwnField,
  trust: Trust,
): void {
  const sql = "INSERT OR REPLACE INTO calibrations (model_hash, prompt_hash, run_id, calibration) VALUES (?, ?, ?, ?)";
  store.run(sql, modelHash, keyOf(prompts, field), run, JSON.stringify(trust));
}
