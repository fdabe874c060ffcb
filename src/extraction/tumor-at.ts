import type { Tumor } from "../fields/tumor.js";
import type { CodingOptions } from "../oncology/find-mentions.js";
import type { Reading } from "../text/reading.js";
import { findSections } from "../text/sections.js";
import { overlap, type Span } from "../text/spans.js";
import { readByRules } from "./draft.js";
import { evidenceAt } from "./evidence.js";

/** In characters, on either side of a wording. It holds a whole letter, and bounds the work in a longer document. */
const REACH = 50_000;

/** What the rules read around a wording, once they are told that it names a tumor of this code. */
export function tumorAt(reading: Reading, span: Span, icd10: string, options: CodingOptions): Tumor | undefined {
  const coding = { icd10, icd10Full: null, alternatives: [], doubts: [] };
  const from = Math.max(0, span.start - REACH);
  const head = shift(span, -from);
  const { tumors } = readByRules(partOf(reading, { start: from, end: span.end + REACH }), {
    ...options,
    extraMentions: [{ ...head, head, kind: "entity", coding }],
  });
  const told = tumors.find(({ mentions }) => mentions.some((mention) => overlap(mention, head)))?.tumor;
  if (!told) return undefined;
  const placed = Object.entries(told.evidence).map(([name, found]) => [
    name,
    found && evidenceAt(reading, shift(found, from)),
  ]);
  return { ...told, evidence: Object.fromEntries(placed) };
}

function partOf(reading: Reading, part: Span): Reading {
  const text = reading.text.slice(part.start, part.end);
  if (text.length === reading.text.length) return reading;
  return { ...reading, text, lines: [], sections: findSections(text) };
}

function shift({ start, end }: Span, by: number): Span {
  return { start: start + by, end: end + by };
}
