import { NOTHING_TO_REPORT, RELATIVES } from "./heading-words.js";
import { mayNameTumor, wordsOf } from "./headings.js";
import type { Reading, Section, SectionKind } from "./reading.js";
import type { Span } from "./spans.js";
import { type Emphasis, type TextLine, textLines } from "./text-lines.js";

/** What a layout knows beyond the text. */
export interface SectionHints {
  emphasis: Emphasis[];
  /** Headers, footers and sidebars, in order. They stand after the whole body. */
  margins: Span[];
}

interface OpenSection {
  section: Section;
  /** The number of its latest numbered entry. */
  number: number | null;
  /** Its heading's line says that there is nothing to report. */
  isBlank: boolean;
  /** The bullet of its first entry. */
  bullet: string | null;
}

/** How many lines an entry's own details may take before the list counts as ended. */
const LOOKAHEAD = 40;

export function findSections(text: string, hints: SectionHints = { emphasis: [], margins: [] }): Section[] {
  const lines = textLines(text.slice(0, hints.margins[0]?.start), hints.emphasis);
  const sections: Section[] = [];
  let open: OpenSection | undefined;
  for (const [index, line] of lines.entries()) {
    if (!open || ends(open, line, () => lines.slice(index + 1, index + LOOKAHEAD))) {
      open = { section: sectionFrom(line), number: null, bullet: null, isBlank: reportsNothing(line) };
      sections.push(open.section);
      noteEntry(open, line.heading ? markerAfterHeading(line) : null);
    } else {
      noteEntry(open, line.marker);
    }
    open.section.end = line.end;
  }
  return [...sections, ...hints.margins.map((span): Section => ({ ...span, kind: "margin", heading: null }))];
}

/** Of a text that has no layout. */
export function plainReading(text: string): Reading {
  return { text, pages: [], lines: [], unreadPages: [], sections: findSections(text) };
}

function sectionFrom({ start, end, heading, greeting }: TextLine): Section {
  if (!heading || greeting) return { start, end, kind: "other", heading: null };
  const kind: SectionKind =
    heading.topic === "diagnosis" || heading.topic === "family-history" ? heading.topic : "other";
  return { start, end, kind, heading: { start, end: start + heading.length } };
}

function markerAfterHeading(line: TextLine): TextLine["marker"] {
  return textLines(line.text.slice(line.heading?.length, 200), [])[0]?.marker ?? null;
}

function noteEntry(open: OpenSection, marker: TextLine["marker"]): void {
  if (typeof marker === "string" && open.number === null) open.bullet ??= marker;
  if (typeof marker === "number" && marker > (open.number ?? 0)) open.number = marker;
}

function ends(open: OpenSection, line: TextLine, following: () => TextLine[]): boolean {
  const topic = line.heading?.topic;
  if (line.greeting || topic === "diagnosis") return true;
  switch (open.section.kind) {
    case "diagnosis":
      return endsDiagnoses(open, line, following);
    case "family-history":
      return open.isBlank ? !namesRelative(line) : endsFamilyHistory(open.section, line);
    default:
      return topic === "unknown" ? isSetOff(line) && isMarkedAsHeading(line.text) : topic !== undefined;
  }
}

function endsDiagnoses(open: OpenSection, line: TextLine, following: () => TextLine[]): boolean {
  const topic = line.heading?.topic;
  if (topic === "detail" || (!topic && !line.prose)) return false;
  if (isEntry(open, line)) return false;
  if (!topic) return hasContent(open.section) && !listResumes(open, line, following());
  if (topic === "unknown" && !(line.large && isSetOff(line))) return false;
  return !listResumes(open, line, following());
}

/** "3. Allergie: Penicillin" is the third diagnosis, while "2. Anamnese" after a blank line is a heading. */
function isEntry(open: OpenSection, line: TextLine): boolean {
  if (typeof line.marker === "string") return true;
  const counted = line.marker === (open.number ?? 0) + 1;
  return counted && !isSetOff(line);
}

/** Whether further diagnoses follow what could be the next heading. */
function listResumes(open: OpenSection, label: TextLine, following: TextLine[]): boolean {
  const treatment = label.heading?.topic === "treatment";
  const inline = label.heading !== null && !standsAlone(label);
  let sameBlock = !label.afterBlank;
  let ownNumber = 0;
  for (const line of following) {
    sameBlock &&= !line.afterBlank;
    const topic = line.heading?.topic;
    if (line.marker === ownNumber + 1) ownNumber += 1;
    else if (open.number !== null && line.marker === open.number + 1) return !isSetOff(line);
    if (line.greeting || line.prose || topic === "diagnosis") return false;
    if ((topic === "major" || topic === "family-history") && (line.afterBlank || standsAlone(line))) return false;

    if (inline && (treatment || sameBlock) && open.bullet !== null && line.marker === open.bullet) return true;
    // Directly under a label that is set off stands the label's own text, which may well name the tumor.
    const mayBeEntry = treatment ? line.afterBlank || !label.afterBlank : inline && sameBlock;
    if (mayBeEntry && !topic && beginsWithTumor(line, label)) return true;
  }
  return false;
}

function beginsWithTumor(line: TextLine, label: TextLine): boolean {
  const ofRelative = label.heading?.topic === "family-history" || namesRelative(line);
  return !ofRelative && !/^\d/.test(line.text) && mayNameTumor(line.text.slice(0, 60));
}

/** Ends early when in doubt: a tumor in this section is taken for a relative's. */
function endsFamilyHistory(section: Section, line: TextLine): boolean {
  const topic = line.heading?.topic;
  if (topic && topic !== "unknown") return true;
  if (namesRelative(line)) return false;
  return hasContent(section) && (line.afterBlank || line.prose || topic === "unknown");
}

function reportsNothing({ text, heading }: TextLine): boolean {
  return (
    heading !== null &&
    wordsOf(text.slice(heading.length, heading.length + 200)).some((word) => NOTHING_TO_REPORT.test(word)) &&
    !/[,:]$/.test(text)
  );
}

function namesRelative(line: TextLine): boolean {
  return wordsOf(line.text.slice(0, 200)).some((word) => RELATIVES.test(word));
}

function isMarkedAsHeading(text: string): boolean {
  return text.endsWith(":") || text === text.toUpperCase();
}

function isSetOff(line: TextLine): boolean {
  return line.afterBlank && standsAlone(line);
}

function standsAlone(line: TextLine): boolean {
  return line.heading?.length === line.text.length;
}

/** Whether anything stands under the heading. */
function hasContent(section: Section): boolean {
  return section.end > (section.heading?.end ?? section.start);
}
