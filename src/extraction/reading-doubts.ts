import type { Reading } from "../documents/document.js";
import type { Findings } from "./result.js";

/** Adds what no method can see: that the text itself may not be the letter's. */
export function withReadingDoubts(findings: Findings, reading: Reading): Findings {
  if (reading.unreadPages.length === 0) return findings;
  return { ...findings, warnings: ["page-unread", ...findings.warnings] };
}
