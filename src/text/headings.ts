import {
  BESIDE_FAMILY_HISTORY,
  DETAIL,
  DIAGNOSIS,
  FAMILY_HISTORY,
  FAMILY_HISTORY_PHRASES,
  MAJOR,
  NOT_DIAGNOSIS,
  PRIMARY,
  QUALIFIERS,
  SECONDARY,
  TREATMENT,
  TUMOR_STEMS,
  TUMOR_WORDS,
} from "./heading-words.js";
import { oncePerWord } from "./remember.js";

/** `unknown` has the shape of a heading but none of the listed words. */
export type Topic = "diagnosis" | "family-history" | "major" | "treatment" | "detail" | "unknown";

export interface Heading {
  topic: Topic;
  /** How much of the line it takes, with its colon. */
  length: number;
}

export interface Setting {
  /** The line before it breaks off in the middle of a sentence. */
  midSentence: boolean;
  /** How many of its first characters are bold or large. */
  emphasized: number;
}

export const BULLET = /^(?:[-–—•·▪■◦○●►➢*+\uF020-\uF0FF]|o(?=\s))\s*/;

const MAX_LENGTH = 100;
const NUMBERING = /^(?:(?:\d{1,2}(?:\.\d{1,2}){0,2}|[IVX]{1,4}|[A-Ha-h])(?:\.?\)|\.)\s*|\d{1,2}(?:\.\d)?\s+)/;
/** The rest of an entry, with a heading run in after it: `Gleason 5+5) Nebendiagnosen:`. */
const ENDS_ENTRY = /[\d)] \p{L}*diagnosen?:$/iu;
const TUMOR_CODE = /\b(?:C\d\d|D[0-4]\d)\b|\b[cp]T[\dai]/;

/** The heading with which a trimmed line begins, if any. */
export function headingOf(line: string, setting: Setting = { midSentence: false, emphasized: 0 }): Heading | null {
  const head = line.slice(0, MAX_LENGTH);
  const colon = head.indexOf(":") + 1;
  const numbering = NUMBERING.exec(head)?.[0].length ?? 0;
  const gap = head.slice(numbering).search(/\t| {3}/);
  const candidates = [
    gap > 0 && (colon === 0 || numbering + gap < colon) ? numbering + gap : 0,
    colon,
    line.length < MAX_LENGTH ? line.length : 0,
    setting.emphasized < MAX_LENGTH ? setting.emphasized : 0,
  ];
  let unknown: Heading | null = null;
  for (const length of candidates.filter((candidate, at) => candidate > 0 && candidates.indexOf(candidate) === at)) {
    const topic = topicOf(line.slice(0, length), setting.midSentence, length <= setting.emphasized);
    if (topic === "unknown") unknown ??= { topic, length };
    else if (topic) return { topic, length };
  }
  return runInHeading(head, setting) ?? unknown;
}

export function isSecondaryHeading(heading: string): boolean {
  const words = labelWords(heading);
  const diagnoses = words.filter((word) => DIAGNOSIS.test(word));
  const namesBoth = diagnoses.length > 1 && diagnoses.some((word) => !SECONDARY.test(word));
  return words.some((word) => SECONDARY.test(word)) && !words.some((word) => PRIMARY.test(word)) && !namesBoth;
}

/** A rough test, used only to keep more text with the diagnoses. */
export function mayNameTumor(text: string): boolean {
  const names = (word: string): boolean => TUMOR_WORDS.test(word) || TUMOR_STEMS.some((stem) => word.includes(stem));
  return TUMOR_CODE.test(text) || wordsOf(text.replaceAll(/\bca\./g, "")).some(names);
}

export function wordsOf(text: string): string[] {
  return (
    text
      .normalize("NFKC")
      .toLowerCase()
      .replaceAll("\u00AD", "")
      .match(/\p{L}+/gu) ?? []
  );
}

function topicOf(label: string, midSentence: boolean, emphasized: boolean): Topic | null {
  const colon = label.endsWith(":");
  if (/[.,;]$/.test(label) || (midSentence && !colon && !emphasized)) return null;
  const words = labelWords(label);
  const has = (list: RegExp): boolean => words.some((word) => listsOf(word).includes(list));
  if (words.length === 0) return null;

  const allKnown = words.every(isHeadingWord);
  const isDated = (): boolean => /\d[./]\d|\d{4}/.test(label.replace(NUMBERING, ""));
  if (has(DIAGNOSIS)) {
    if (has(NOT_DIAGNOSIS) && !words.includes("icd")) return null;
    if (ENDS_ENTRY.test(label.replace(NUMBERING, "").replace(/\([^()]*\)/g, "")) || /^0\d /.test(label)) return null;
    const announces = colon && /^folgende/.test(words.at(-2) ?? "");
    return (allKnown && (!isDated() || words.includes("icd"))) ||
      announces ||
      ((colon || emphasized) && words.length <= 5)
      ? "diagnosis"
      : null;
  }
  if (isFamilyHistory(words)) return "family-history";
  if (/^[-–—•·*+o]\s*[^-*+\s]/.test(label) && BULLET.test(label)) return null;
  // "Positive Familienanamnese" or "Adjuvante Therapie" without a colon may as well be an entry.
  if (allKnown || (colon && words.length <= 5 && !mayNameTumor(words[0] ?? ""))) {
    if (has(FAMILY_HISTORY) && !colon && !words.includes("und")) return null;
    if (has(DETAIL)) return "detail";
    if (has(MAJOR)) return "major";
    // "OP 04/2019: …" is one event among others.
    if (has(TREATMENT)) return isDated() ? "detail" : "treatment";
  }
  const shouted = label.length > 5 && label === label.toUpperCase() && !/\d/.test(label);
  return words.length <= 4 && (colon || shouted || emphasized) && !mayNameTumor(label) ? "unknown" : null;
}

/** "Diagnosen Prostatakarzinom": a heading in a left column, of which only a space is left. */
function runInHeading(head: string, setting: Setting): Heading | null {
  const first = /^(\p{Lu}\p{L}+) +(?=[\p{Lu}•–-]|1[.)] )/u.exec(head)?.[1];
  if (!first || setting.midSentence) return null;
  const topic = topicOf(first, false, false);
  return topic === "diagnosis" || topic === "family-history" ? { topic, length: first.length } : null;
}

function isFamilyHistory(words: string[]): boolean {
  const own = words.filter((word) => !listsOf(word).includes(BESIDE_FAMILY_HISTORY)).join(" ");
  if (own === "familien" && words.length > 1) return words.some((word) => word.endsWith("anamnese"));
  return FAMILY_HISTORY.test(own) || FAMILY_HISTORY_PHRASES.includes(own);
}

const HEADING_LISTS = [QUALIFIERS, DIAGNOSIS, MAJOR, TREATMENT, DETAIL];
const listsOf = oncePerWord((word) =>
  [...HEADING_LISTS, NOT_DIAGNOSIS, FAMILY_HISTORY, BESIDE_FAMILY_HISTORY].filter((list) => list.test(word)),
);

function isHeadingWord(word: string): boolean {
  return listsOf(word).some((list) => HEADING_LISTS.includes(list));
}

function labelWords(label: string): string[] {
  const bare = label
    .replace(NUMBERING, "")
    .replace(/\([^()]*\)|\/-?e?n\b/g, "")
    // Spaced-out type: single spaces part the letters, wider gaps the words.
    .replace(/(?=. . )(?<!\p{L})\p{L}(?: \p{L}(?!\p{L})){2,}/gu, (spaced) => spaced.replaceAll(" ", ""));
  return wordsOf(bare);
}
