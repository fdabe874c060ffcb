// Reads an annotated document with no threshold, so that any threshold can be tried afterwards.
import type { AnnotatedDocument } from "../../dist/evaluation/annotations.js";
import { judge } from "../../dist/evaluation/judgement.js";
import { readByRules } from "../../dist/extraction/draft.js";
import type { Scorer } from "../../dist/extraction/rules/scorer.js";
import type { Reading } from "../../dist/text/reading.js";
import { findSections } from "../../dist/text/sections.js";

export interface Trial {
  /** The highest threshold at which the document is unflagged; -1 if it is flagged at any. */
  chance: number;
  isRight: boolean;
}

export function readingOf(text: string): Reading {
  return { text, pages: [], lines: [], sections: findSections(text), unreadPages: [] };
}

export function trialOf({ text, annotation }: AnnotatedDocument, scorer?: Scorer): Trial {
  const { tumors, warnings } = readByRules(readingOf(text), { scorer, sure: 0 });
  const found = tumors.map(({ tumor }) => tumor);
  const isFlagged = warnings.length > 0 || found.some(({ needsReview }) => needsReview);
  return {
    chance: isFlagged ? -1 : Math.min(1, ...found.map(({ confidence }) => confidence ?? 0)),
    isRight: judge({ result: { status: "done", tumors: found }, annotation }).fullyRight,
  };
}
