import type { Comorbidity } from "../../fields/comorbidity.js";
import type { CatalogEntry } from "../../oncology/catalog/catalog.js";
import { evidenceAt } from "../evidence.js";
import type { Method } from "../method.js";
import { type Candidate, findCandidates } from "./candidates.js";
import { diagnosisCatalog } from "./catalog.js";
import { type ComorbidityPrompts, withModelsView } from "./questions.js";

export interface ComorbiditySetup {
  /** The catalogue's, outside chapter II. */
  entries: CatalogEntry[];
  /** For a method with a model. */
  prompts: ComorbidityPrompts | undefined;
  /** The hash of both. */
  version: string;
}

/** The method, reading the patient's other diagnoses too. */
export function withComorbidities(method: Method, { entries, prompts, version }: ComorbiditySetup): Method {
  const catalog = diagnosisCatalog(entries);
  return {
    ...method,
    settings: { ...method.settings, comorbidities: version },
    async read(reading, ask, learnt) {
      const findings = await method.read(reading, ask, learnt);
      const tumors = findings.tumors.flatMap(({ evidence }) => evidence.diagnosis ?? []);
      const judged: Candidate[] = [];
      for (const candidate of findCandidates(reading, catalog, tumors)) {
        judged.push(
          prompts && method.model
            ? await withModelsView(candidate, { text: reading.text, catalog, prompts, ask })
            : candidate,
        );
      }
      const standing = judged.filter(({ stands }) => stands);
      // The model may have chosen a code that another place has given already.
      const isRepeat = (one: Candidate): boolean =>
        standing.some(
          (other) =>
            other.coded.icd10 === one.coded.icd10 &&
            other.coded.icd10Full === one.coded.icd10Full &&
            (other.reasons.length - one.reasons.length || other.start - one.start) < 0,
        );
      const comorbidities = standing
        .filter((one) => !isRepeat(one))
        .map(({ coded, reasons, ...span }): Comorbidity => {
          return { ...coded, evidence: evidenceAt(reading, span), needsReview: reasons.length > 0, reasons };
        });
      return { ...findings, comorbidities };
    },
  };
}
