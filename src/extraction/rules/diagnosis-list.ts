import type { Reading, Section } from "../../documents/document.js";
import { SNIPPET_LENGTH } from "../../documents/passages.js";

const REPORT_HEADING = /^\W*(?:(?:histo|patho|zyto|endosk|sono|radio)\S*\s+)?diagnose\W*$/i;

/** A whole letter that sums up its diagnoses. */
export function hasDiagnosisList({ text, sections }: Reading): boolean {
  return text.length >= SNIPPET_LENGTH && sections.some(({ kind }) => kind === "diagnosis");
}

/** The letter's own lists. A plain `Diagnose:` further down concludes a pasted report, which repeats their tumors. */
export function findDiagnosisLists({ text, sections }: Reading): Set<Section> {
  const lists = new Set<Section>();
  let isPastList = false;
  for (const section of sections) {
    const { kind, heading } = section;
    const concludesReport =
      isPastList && heading !== null && REPORT_HEADING.test(text.slice(heading.start, heading.end));
    if (kind !== "diagnosis") isPastList = lists.size > 0 && text.length >= SNIPPET_LENGTH;
    else if (!concludesReport) lists.add(section);
  }
  return lists;
}
