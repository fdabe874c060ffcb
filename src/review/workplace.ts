import type { PatientPatterns } from "../documents/patient-pattern.js";
import type { DocumentReader } from "../documents/reader.js";
import type { ExtractOptions } from "../run/options.js";
import { loadSetting } from "../store/settings.js";
import type { Store } from "../store/store.js";

export interface ReviewOptions extends Omit<ExtractOptions, "method" | "variants" | "fresh" | "signal" | "onProgress"> {
  /** Default: a free one. */
  port?: number;
  /** Who signs the decisions. Default: the system's user name. */
  reviewer?: string;
}

/** What the routes share while the server runs. */
export interface Workplace {
  options: ReviewOptions;
  store: Store;
  /** For the pictures of pages. */
  reader: DocumentReader;
  reviewer: string;
}

/** Those of the command line, or else those that were last set on the page. */
export function patientPatterns({ store, options }: Workplace): Required<PatientPatterns> {
  return {
    patientInPath: options.patientInPath ?? loadSetting(store, "patientInPath") ?? "",
    patientInText: options.patientInText ?? loadSetting(store, "patientInText") ?? "",
  };
}
