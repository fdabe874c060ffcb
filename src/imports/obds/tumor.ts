import type { KnownTumor } from "../../cases/patient.js";
import type { RegistryMessage } from "../../cases/registry-message.js";
import type { TumorValues } from "../../fields/values.js";
import { findPerformance } from "../../oncology/performance.js";

/** The schema still allows these codes. */
const OBSOLETE_BASES: Record<string, string> = { "6": "7.2", "7": "7.1" };

/** A tumor as its diagnosis describes it, or else its last message. */
export function toKnownTumor(messages: RegistryMessage[]): KnownTumor {
  const diagnosis = messages.findLast(({ type }) => type === "Diagnose");
  const { tumorId = "", tumor = {} } = diagnosis ?? messages.at(-1) ?? {};
  const { code, side = null, firstDiagnosis = null, morphology, topography, ...further } = tumor;
  const values = {
    ...further,
    basis: OBSOLETE_BASES[tumor.basis ?? ""] ?? tumor.basis,
    performance: tumor.performance?.endsWith("%")
      ? findPerformance(`KPS ${tumor.performance}`)[0]?.value
      : tumor.performance,
  };
  return {
    ...{ id: tumorId, code: code ?? "", side: side as KnownTumor["side"], firstDiagnosis, messages },
    ...(diagnosis && { values: values as Partial<TumorValues> }),
  };
}
