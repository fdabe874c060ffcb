import { TumordokuError, UsageError } from "../errors.js";
import { isDisease } from "../extraction/comorbidities/catalog.js";
import { loadComorbidityPrompts } from "../extraction/comorbidities/questions.js";
import type { ComorbiditySetup } from "../extraction/comorbidities/with-comorbidities.js";
import { hashJson } from "../files/hash.js";
import { loadOtherChapters } from "../store/catalog.js";
import type { Store } from "../store/store.js";
import type { BatchOptions } from "./options.js";

/** Refuses what would make every letter seem to name no comorbidity. Undefined where none are asked for. */
export async function planComorbidities(
  store: Store,
  options: Pick<BatchOptions, "comorbidities" | "method" | "prompts">,
): Promise<ComorbiditySetup | undefined> {
  if (!options.comorbidities) return undefined;
  if (options.method === "paper") {
    throw new UsageError("--comorbidities goes with the methods guided and rules. Leave out --method paper.");
  }
  const entries = loadOtherChapters(store);
  if (!entries.some(({ code }) => isDisease(code))) {
    throw new TumordokuError(
      `--comorbidities needs all chapters of ICD-10-GM, which ${store.path} does not hold. Download the ClaML file ` +
        "and, if you can, Alpha-ID from the BfArM, and run `tumordoku catalog import FILE...` with the same --db. " +
        "Version 0.1.0 kept only chapter II of a catalogue, so import that one again.",
    );
  }
  const prompts = options.method === "rules" ? undefined : await loadComorbidityPrompts(options.prompts);
  return { entries, prompts, version: hashJson([entries, prompts ?? null]) };
}
