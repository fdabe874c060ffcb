import type { Method } from "../extraction/method.js";
import { VERSION } from "../files/package.js";
import { programHash } from "../files/program-hash.js";
import type { Provenance } from "../store/runs.js";

export function provenanceOf({ name, model, promptHash, settings, notes }: Omit<Method, "read">): Provenance {
  const repeatable = model?.capabilities.repeatable ?? true;
  return {
    method: name,
    model: model?.identity ?? null,
    promptHash,
    settings,
    versions: { tumordoku: VERSION, reader: programHash("documents"), logic: programHash("run") },
    repeatable,
    notes: [
      ...notes,
      ...(model?.notes ?? []),
      ...(repeatable ? [] : ["With --parallel or --server, the same run may give other results."]),
    ],
  };
}
