// What a document's annotation lets one ask, whatever the rules or an earlier step made of it.

import type { Draft } from "../../extraction/draft.js";
import { findWording } from "../../extraction/evidence.js";
import type { AnnotatedTumor, Annotation } from "../../fields/annotation.js";
import { codeWording } from "../../oncology/code-wording.js";
import { type CodingOptions, findMentions } from "../../oncology/find-mentions.js";
import type { Reading } from "../../text/reading.js";
import { overlap, overlapsAny, type Span } from "../../text/spans.js";

export interface Named {
  label: string;
  mentions: [Span, ...Span[]];
}

export interface Target extends Named, Pick<AnnotatedTumor, "icd10" | "firstDiagnosis"> {
  /** The lexicon's suggestions, as `guided` would show them. */
  codes: string[];
}

export interface Targets {
  tumors: Target[];
  /** Annotated tumors that neither a quote nor the rules point at. */
  unplaced: number;
  /** Wordings that count neither as missed nor as wrong. */
  optional: Span[];
  /** Wordings that are no confirmed tumor of the patient. */
  others: Named[];
}

const MOST_SET_ASIDE = 2;
/** The words at the start of an entry, up to a comma or bracket. */
const ENTRY = /^(?:[-•*\d.) \t]*)(\p{Lu}[\p{L}. -]{2,40}\p{L})(?= *(?:[,;(]|\r?$))/dgmu;

export function findTargets(reading: Reading, findings: Draft, annotation: Annotation, coding: CodingOptions): Targets {
  const { text } = reading;
  const named = (span: Span): Named => ({
    label: text
      .slice(span.start, span.end)
      .replace(/(?<=\p{Ll})-\s*\n\s*(?=\p{Ll})/gu, "")
      .replace(/\s+/g, " "),
    mentions: [span],
  });
  const counts = (code: string | null): boolean => !annotation.optional.includes(code ?? "");
  const labels = annotation.tumors.filter(({ icd10 }) => counts(icd10));
  const free = new Set(findings.tumors);
  const tumors = labels.flatMap(({ icd10, firstDiagnosis, quote }): Target[] => {
    const quoted = quote === null ? null : findWording(text, { start: 0, end: text.length }, quote);
    const sameCode = [...free].filter(({ tumor }) => tumor.icd10 === icd10);
    const found =
      [...free].find(({ mentions }) => quoted && mentions.some((mention) => overlap(mention, quoted))) ??
      sameCode.find(({ tumor }) => tumor.firstDiagnosis === firstDiagnosis) ??
      sameCode[0];
    const span = quoted ?? found?.tumor.evidence.diagnosis;
    if (!span) return [];
    if (found) free.delete(found);
    const { label } = named(span);
    const known = found ? { ...found, icd10: found.tumor.icd10 } : codeWording(label, coding);
    const codes = known ? [known.icd10 ?? "", ...known.alternatives] : [];
    return [{ icd10, firstDiagnosis, label, mentions: [span, ...(found?.mentions ?? [])], codes }];
  });

  const mentions = findMentions(text, coding);
  const codeAt = (span: Span): string | null => codeWording(named(span).label, coding)?.icd10 ?? null;
  const optional = [
    ...findings.tumors.flatMap((found) => (counts(found.tumor.icd10) ? [] : found.mentions)),
    ...(annotation.optional.length > 0 ? mentions.filter((mention) => !counts(codeAt(mention))) : []),
  ];
  const unplaced = labels.length - tumors.length;
  // Any wording might be the tumor that has no place.
  if (unplaced > 0) return { tumors, unplaced, optional, others: [] };

  const isTumor = overlapsAny([...tumors.flatMap((tumor) => tumor.mentions), ...optional]);
  // Asked by its wording alone, a mother's breast cancer cannot be told from the patient's own.
  const isAmbiguous = (span: Span): boolean =>
    tumors.some(
      ({ icd10, label }) =>
        icd10 === codeAt(span) || findWording(label, { start: 0, end: label.length }, named(span).label),
    );
  const setAside = findings.setAside.map(({ evidence }) => evidence);
  const isMention = overlapsAny([...mentions, ...setAside]);
  const others = [
    ...setAside.filter((span) => !isTumor(span) && !isAmbiguous(span)).slice(0, MOST_SET_ASIDE),
    ...entries(reading)
      .filter((span) => !isTumor(span) && !isMention(span))
      .slice(-1),
  ];
  return { tumors, unplaced, optional, others: others.map(named) };
}

/** Of the diagnosis sections, or of a text that has no sections. */
function entries({ text, sections }: Reading): Span[] {
  const isListed = overlapsAny(sections.filter(({ kind }) => kind === "diagnosis"));
  return [...text.matchAll(ENTRY)].flatMap((match) => {
    const [start, end] = match.indices?.[1] ?? [0, 0];
    const isHeading = /diagnose/i.test(match[0]);
    return !isHeading && (sections.length === 0 || isListed({ start, end })) ? [{ start, end }] : [];
  });
}
