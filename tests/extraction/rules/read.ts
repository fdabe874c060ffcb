import { readByRules } from "../../../src/extraction/draft.js";
import { type Outcome, toOutcome } from "../../../src/fields/result.js";
import type { Reading } from "../../../src/text/reading.js";
import { findSections } from "../../../src/text/sections.js";

/** `⏎` stands for a line break. */
export function readingOf(written: string): Reading {
  const text = written.replaceAll("⏎", "\n");
  return { text, pages: [], lines: [], sections: findSections(text), unreadPages: [] };
}

export function read(text: string): Outcome {
  const findings = readByRules(readingOf(text));
  return toOutcome({ ...findings, tumors: findings.tumors.map(({ tumor }) => tumor) });
}

/** Such as `C61 2019-03, C67`. */
export function tumorsIn(text: string): string {
  return read(text)
    .tumors.map(({ icd10, firstDiagnosis }) => [icd10, firstDiagnosis ?? []].flat().join(" "))
    .join(", ");
}

export function flagsIn(text: string): string[] {
  const { tumors, warnings } = read(text);
  return [...tumors.flatMap(({ reasons }) => reasons), ...warnings];
}

export function letter(body: string, date = "14.05.2021"): string {
  return `Musterstadt, den ${date}⏎⏎Sehr geehrte Frau Kollegin,⏎⏎wir berichten über Herrn Probe, geb. 04.05.1950.⏎⏎${body}`;
}

/** For a text that leaves room for doubt: a wrong reading must not look sure. */
export function isRightOrFlagged(text: string, right: string): boolean {
  return tumorsIn(text) === right || flagsIn(text).length > 0;
}
