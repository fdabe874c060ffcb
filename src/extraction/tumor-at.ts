import type { Tumor } from "../fields/tumor.js";
import { DETAILS } from "../fields/values.js";
import { type CodingOptions, findMentions } from "../oncology/find-mentions.js";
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
  const wording = shift(span, -from);
  // A head is one token, which would hide the side in `Raumforderung der linken Niere`.
  const [word, ...others] = findMentions(reading.text.slice(span.start, span.end), options);
  const head = word?.kind === "mass" && others.length === 0 ? shift(word.head, wording.start) : wording;
  const { tumors } = readByRules(partOf(reading, { start: from, end: span.end + REACH }), {
    ...options,
    confirmed: head,
    extraMentions: [{ ...wording, head, kind: "entity", coding }],
  });
  const named = tumors.filter(({ mentions }) => mentions.some((mention) => overlap(mention, head)));
  const [first, second] = named.map(({ tumor }) => tumor);
  if (!first) return undefined;
  const told = first.side === "L" && second?.side === "R" ? onBothSides(first, second) : first;
  const placed = Object.entries(told.evidence).map(([name, found]) => [
    name,
    found && evidenceAt(reading, shift(found, from)),
  ]);
  return { ...told, evidence: Object.fromEntries(placed) };
}

/** The rules make two tumors of `beidseits`. As one, it has the values in which they do not differ. */
function onBothSides(left: Tumor, right: Tumor): Tumor {
  const both: Tumor = { ...left, side: "B", evidence: { ...left.evidence } };
  for (const key of ["firstDiagnosis", ...DETAILS] as const) {
    if (left[key] === right[key]) continue;
    both[key] = null;
    both.evidence[key === "firstDiagnosis" ? "date" : key] = null;
  }
  return both;
}

function partOf(reading: Reading, part: Span): Reading {
  const text = reading.text.slice(part.start, part.end);
  if (text.length === reading.text.length) return reading;
  return { ...reading, text, lines: [], sections: findSections(text) };
}

function shift({ start, end }: Span, by: number): Span {
  return { start: start + by, end: end + by };
}
