import type { Warning } from "../fields/reasons.js";
import type { Findings } from "../fields/result.js";
import type { Tumor } from "../fields/tumor.js";
import { mayNameTumor } from "../text/headings.js";
import type { Doubt, Reading, Recognition } from "../text/reading.js";
import { overlap, type Span } from "../text/spans.js";
import { readTicks } from "../text/ticks.js";
import { mayGarbleDiagnosis, resemblesTumorStem } from "./garbled-text.js";

/** Adds what no method can see: that the text itself may not be the letter's. */
export function withReadingDoubts(findings: Findings, reading: Reading): Findings {
  const { text, ocr, unreadPages } = reading;
  const warnings: Warning[] = unreadPages.length > 0 ? ["page-unread", ...findings.warnings] : [...findings.warnings];
  if (reading.header?.isCancelled) warnings.push("cancelled");
  warnings.push(...(reading.warnings ?? []));
  if (mayGarbleDiagnosis(text)) warnings.push("text-garbled");
  if (hasUnclearTicks(findings, text)) warnings.push("ticks-unclear");
  if (!ocr) return { ...findings, warnings };
  if (ocr.pages.length > 0) warnings.push("ocr-used");
  if (ocr.doubtfulPages.length > 0 || mayHideTumor(findings, reading, ocr)) warnings.push("ocr-text-doubtful");
  const tumors = findings.tumors.map((tumor): Tumor => {
    if (!restsOnDoubt(tumor, reading, ocr)) return tumor;
    // The confidence was calibrated on text that is right.
    return { ...tumor, confidence: null, needsReview: true, reasons: [...tumor.reasons, "ocr-doubtful"] };
  });
  return { ...findings, tumors, warnings };
}

function hasUnclearTicks({ tumors }: Findings, text: string): boolean {
  const { unclear, denied } = readTicks(text);
  const hasTumor = (span: Span, following: number): boolean =>
    tumors.some(
      ({ evidence }) => evidence.diagnosis && overlap(linesAround(text, evidence.diagnosis, following), span),
    );
  return (
    unclear.some((line) => mayNameTumor(text.slice(line.start, line.end)) || hasTumor(line, 1)) ||
    denied.some((question) => hasTumor(question, 0))
  );
}

/** A negation, a suspicion, a side or an `ED` is a short word, or one that begins like these. */
const SMALL_WORD = /^.{1,6}$|^(?:Aus|Verd|Erst)/i;
/** Such as `CLL`, `Mamma-Ca` or `C61`, in which one wrong sign leaves nothing to recognize. */
const ABBREVIATION = /^\(?(?![IVX]+[ABC]?\b)(?:[A-Z]{3,5}|[CD]\d\d)\b|-C.{1,2}$/;
/** A rare word that is read right gets a confidence of 30 to 50, and one below this is often wrong. */
const GARBLED = 25;

function restsOnDoubt({ evidence, firstDiagnosis }: Tumor, { text }: Reading, { doubts }: Recognition): boolean {
  const spans = Object.values(evidence).filter((span) => span !== null);
  if (!evidence.diagnosis) return doubts.length > 0;
  const line = linesAround(text, evidence.diagnosis, 0);
  const entry = linesAround(text, evidence.diagnosis, 2);
  const { diagnosis, date } = evidence;
  return doubts.some((doubt) => {
    const word = text.slice(doubt.start, doubt.end);
    if (spans.some((span) => overlap(span, doubt))) return true;
    if (date && doubt.end <= date.start && date.start - doubt.end <= 1) return true;
    if (looksLikeDate(word)) return overlap(doubt, firstDiagnosis ? line : entry);
    return overlap(doubt, line) && SMALL_WORD.test(word) && isBeside(doubt, diagnosis);
  });
}

function looksLikeDate(word: string): boolean {
  return /\d.?[/.]|[/.].?\d|\d{3}/.test(word);
}

function isBeside(doubt: Doubt, diagnosis: Span): boolean {
  return doubt.start < diagnosis.end + 20 && doubt.end > diagnosis.start - 30;
}

/** The lines that the span touches, and so many after them. */
function linesAround(text: string, { start, end }: Span, following: number): Span {
  let last = end - 1;
  for (let count = 0; count <= following && last >= 0; count++) last = text.indexOf("\n", last + 1);
  return { start: text.lastIndexOf("\n", start) + 1, end: last < 0 ? text.length : last };
}

/** A doubtful word that may be what is left of a diagnosis, or that may have had a mention set aside. */
function mayHideTumor(
  { tumors, setAside }: Findings,
  { text, sections }: Reading,
  { doubts, pages }: Recognition,
): boolean {
  const known = tumors.flatMap(({ evidence }) => evidence.diagnosis ?? []);
  const hasDiagnoses = sections.some(({ kind }) => kind === "diagnosis");
  // Under the diagnoses, the rules notice a name that is misread with confidence by its ending. Elsewhere nothing does.
  if (pages.length > 0 && !hasDiagnoses && tumors.length + setAside.length === 0) return true;
  return doubts.some((doubt) => {
    const word = text.slice(doubt.start, doubt.end);
    const kind = sections.find((section) => overlap(section, doubt))?.kind;
    if (kind === "margin" || known.some((span) => overlap(span, doubt))) return false;
    if (setAside.some(({ evidence }) => isBeside(doubt, evidence)) || resemblesTumorWord(word)) return true;
    if (kind === "diagnosis" && ABBREVIATION.test(word)) return true;
    return (kind === "diagnosis" || !hasDiagnoses) && doubt.confidence < GARBLED && /\p{L}{3}/u.test(word);
  });
}

function resemblesTumorWord(word: string): boolean {
  return !mayNameTumor(word) && resemblesTumorStem(word);
}
