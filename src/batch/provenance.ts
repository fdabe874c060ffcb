import type { Method } from "../extraction/method.js";
import { programHash, VERSION } from "../package.js";
import type { Provenance } from "../store/runs.js";

export function readerVersion(): string {
  return programHash(["dist/documents"]);
}

export function provenanceOf({ name, model, promptHash, settings, notes }: Omit<Method, "read">): Provenance {
  const logic = programHash(["dist/extraction", "dist/german", "dist/model", "dist/oncology"]);
  const repeatable = model?.capabilities.repeatable ?? true;
  return {
    method: name,
    model: model?.identity ?? null,
    promptHash,
    settings,
    versions: {
      tumordoku: VERSION,
      reader: readerVersion(),
      logic,
      lexicon: programHash(["data/cues", "data/lexicon"]),
    },
    repeatable,
    notes: [
      ...notes,
      ...(model?.notes ?? []),
      ...(repeatable ? [] : ["With --parallel or --server, the same run may give other results."]),
    ],
  };
}
