import type { Outcome } from "../fields/result.js";
import { removeOutdatedFailures } from "../store/results.js";
import { finishRun } from "../store/runs.js";
import { formatCount } from "../wording/units.js";
import type { Observers } from "./options.js";
import type { Work } from "./process-document.js";

type Counted = { documentId: number; patient: string | null; outcome: Outcome; reused: boolean };

/**
 * Gives a function that counts one document, or null for a forgotten one, and tells whether that was the last. It
 * reports the progress, and finishes the run with the last document.
 */
export function progressCounter(
  { store, run, desk }: Pick<Work, "store" | "run" | "desk">,
  { total, wasTried }: { total: number; wasTried(path: string): boolean },
  { onNote, onProgress }: Observers,
): (document: Counted | null) => boolean {
  const progress = { run: run.id, done: 0, total, reused: 0 };
  const failures = new Set<number>();
  let [forgotten, withoutPatient] = [0, 0];
  onProgress?.({ ...progress });
  return (document) => {
    if (!document) forgotten++;
    if (!document || document.reused) progress.reused++;
    if (document?.patient === null) withoutPatient++;
    if (document?.outcome.status === "failed") failures.add(document.documentId);
    const isLast = ++progress.done === total;
    if (isLast) {
      removeOutdatedFailures(store, run, failures, wasTried);
      finishRun(store, run);
      if (forgotten > 0) onNote?.(forgottenNote(forgotten));
      if (desk?.rule.find && withoutPatient > 0) {
        onNote?.(`The patterns found no patient, or several, in ${formatCount(withoutPatient, "document")}.`);
      }
    }
    onProgress?.({ ...progress });
    return isLast;
  };
}

export function forgottenNote(count: number): string {
  return `Passed over ${formatCount(count, "forgotten document")}. --readmit reads such documents again.`;
}
