// A table's row may state the date of first diagnosis and the certainty in columns of their own. Every method reads the
// row's text without them, and they are applied to what it has found.
import type { Comorbidity } from "../fields/comorbidity.js";
import type { Reason } from "../fields/reasons.js";
import type { Findings } from "../fields/result.js";
import type { Tumor } from "../fields/tumor.js";
import type { Evidence } from "../fields/values.js";
import { areCompatible } from "../text/partial-date.js";
import type { Reading, RowStatements } from "../text/reading.js";
import type { Span } from "../text/spans.js";

export function withoutRowStatements(reading: Reading): Reading {
  if (!reading.row) return reading;
  const { start: end } = reading.row;
  const sections = reading.sections
    .filter(({ start }) => start < end)
    .map((section) => ({ ...section, end: Math.min(section.end, end) }));
  return { ...reading, text: reading.text.slice(0, end), sections, row: undefined };
}

export function withRowStatements(findings: Findings, { text, row }: Reading): Findings {
  const cell = ({ start, end }: Span): Evidence => ({ text: text.slice(start, end), start, end, page: 1 });
  const stated = row?.certainty ? withCertainty(findings, text, row.certainty.value, cell(row.certainty)) : findings;
  if (stated.comorbidities && row?.certainty && row.certainty.value !== "confirmed") {
    stated.comorbidities = unconfirmed(stated.comorbidities, text.slice(0, row.start), row.certainty.value !== null);
  }
  return row?.date ? { ...stated, tumors: withDate(stated.tumors, row.date, cell(row.date)) } : stated;
}

/** In "Pneumonie bei Bronchialkarzinom" or a list of diagnoses, the column may be about another than the tumor. */
const OTHER_DIAGNOSIS = /\b(?:bei|nach|mit|unter|und|Z\. ?n)\b|[,;\n]/i;
const HEADING = /^\s*(?:[^\n,;]*:\n\s*)?/;

/** A row that is marked as suspected or excluded loses its only diagnosis. Of several, each is in doubt. */
function unconfirmed(comorbidities: Comorbidity[], text: string, isUnderstood: boolean): Comorbidity[] {
  if (isUnderstood && !OTHER_DIAGNOSIS.test(text.replace(HEADING, "").trim())) return [];
  return comorbidities.map((one) => ({
    ...one,
    needsReview: true,
    reasons: [...new Set([...one.reasons, "comorbidity-doubtful" as const])],
  }));
}

function withCertainty(
  findings: Findings,
  text: string,
  certainty: NonNullable<RowStatements["certainty"]>["value"],
  cell: Evidence,
): Findings {
  const { tumors, setAside, warnings } = findings;
  if (certainty === "confirmed") return findings;
  const [only] = tumors;
  const evidence = tumors.length === 1 && only?.evidence.diagnosis;
  if (!certainty || !evidence || OTHER_DIAGNOSIS.test(text.slice(0, evidence.start).replace(HEADING, ""))) {
    return { ...findings, tumors: tumors.map((tumor) => flagged(tumor, "diagnosis-doubtful", cell)) };
  }
  const isOpen = certainty === "suspected" && only.reportable !== "no";
  return {
    ...findings,
    tumors: [],
    events: findings.events?.map((event) => ({ ...event, tumor: null })),
    setAside: [...setAside, { label: only.label, reason: certainty, evidence }],
    warnings: isOpen ? [...warnings, "suspicion-unresolved"] : warnings,
  };
}

function withDate(tumors: Tumor[], { value }: NonNullable<RowStatements["date"]>, cell: Evidence): Tumor[] {
  const agrees = ({ firstDiagnosis }: Tumor): boolean =>
    Boolean(value && firstDiagnosis && areCompatible(value, firstDiagnosis));
  // Of several tumors, the column dates one, and does not say which.
  if (tumors.length > 1 && tumors.some(agrees)) return tumors;
  return tumors.map((tumor) => {
    const own = tumor.firstDiagnosis;
    if (own && !agrees(tumor)) return flagged(tumor, "date-conflict", cell);
    if (!value || tumors.length > 1) return flagged(tumor, "date-unassigned", cell);
    if (own && own.length >= value.length) return tumor;
    return { ...tumor, firstDiagnosis: value, evidence: { ...tumor.evidence, date: cell } };
  });
}

function flagged(tumor: Tumor, reason: Reason, cell: Evidence): Tumor {
  return {
    ...tumor,
    // The confidence was calibrated on text alone.
    confidence: null,
    needsReview: true,
    reasons: [...new Set([...tumor.reasons, reason])],
    inDoubt: { ...tumor.inDoubt, [reason]: cell },
  };
}
