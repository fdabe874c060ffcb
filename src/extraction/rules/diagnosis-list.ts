import { SNIPPET_LENGTH } from "../../text/passages.js";
import type { Reading, Section } from "../../text/reading.js";
import type { Letter } from "../letter.js";

const REPORT_HEADING = /^\W*(?:(?:histo|patho|zyto|endosk|sono|radio)\S*\s+)?diagnose\W*$/i;

/** A whole letter that sums up its diagnoses. */
export function hasDiagnosisList({ reading, lists }: Letter): boolean {
  return reading.text.length >= SNIPPET_LENGTH && lists.size > 0;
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
