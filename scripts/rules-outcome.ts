import { readByRules } from "../dist/extraction/draft.js";
import { withReadingDoubts } from "../dist/extraction/reading-doubts.js";
import { type Outcome, toOutcome } from "../dist/fields/result.js";
import type { Reading } from "../dist/text/reading.js";

/** What `extract --method rules` reports, without the cost of a database. */
export function rulesOutcome(reading: Reading): Outcome {
  const findings = readByRules(reading);
  return toOutcome(withReadingDoubts({ ...findings, tumors: findings.tumors.map(({ tumor }) => tumor) }, reading));
}
