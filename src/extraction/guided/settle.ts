import type { Reason } from "../../fields/reasons.js";
import type { Findings } from "../../fields/result.js";
import type { Tumor, TumorReading } from "../../fields/tumor.js";
import { reportability } from "../../oncology/registry.js";
import type { Reading } from "../../text/reading.js";
import { overlap } from "../../text/spans.js";
import { type Calibration, listCounts, type Opinion, weigh } from "../calibration.js";
import { evidenceAt } from "../evidence.js";
import { toThoughts } from "../reasoning/notes.js";
import { dateReasons } from "../rules/read-by-rules.js";
import type { Case } from "./cases.js";
import { IMPLAUSIBLE_DATE, READING_DOUBTS } from "./doubts.js";
import type { TwoReadings } from "./read-twice.js";

/** The third reader: what two readings make, given how far the model has earned its say. */
export function settle(
  reading: Reading,
  { findings, cases, problems, inParts }: TwoReadings,
  calibration: Calibration | null,
): Findings {
  // An incomplete list loses nothing if even the model's surest lone finding would be noise.
  const warnings = [
    ...findings.warnings,
    ...(listCounts(calibration) ? problems : []),
    ...(inParts ? (["read-in-parts"] as const) : []),
  ];
  const result: Findings = { tumors: [], setAside: [...findings.setAside], warnings };
  const dispute = (one: Case, reason: "model-only" | "model-rejected"): void => {
    const evidence = evidenceAt(reading, one.mentions[0]);
    const readings = { rules: one.rules?.readings.rules ?? null, model: modelReading(one) };
    result.setAside.push({ label: one.rules?.label ?? evidence.text, reason, evidence, readings, ...reasoningOf(one) });
    warnings.push("tumor-disputed");
  };

  for (const one of cases) {
    const { say } = weigh(calibration, one.presence);
    if (one.presence.relation === "dissents" && say === "answer") dispute(one, "model-rejected");
    else if (one.rules) result.tumors.push(decide(reading, one, calibration));
    else if (say === "flag") dispute(one, "model-only");
    else if (say === "answer") {
      result.tumors.push(decide(reading, one, calibration));
      result.setAside = result.setAside.filter(({ evidence }) => !overlap(evidence, one.mentions[0]));
    }
  }
  const place = ({ evidence }: Tumor): number => evidence.diagnosis?.start ?? 0;
  if (cases.some(({ rules }) => !rules)) result.tumors.sort((a, b) => place(a) - place(b));
  return result;
}

function reasoningOf({ context: { notes } }: Case): Pick<Tumor, "reasoning"> {
  return notes.length > 0 ? { reasoning: toThoughts(notes) } : {};
}

function modelReading({ presence, code, date }: Case): TumorReading | null {
  if (presence.relation === "dissents" || code.relation === "unasked") return null;
  return { icd10: code.value, firstDiagnosis: date?.value?.value ?? null };
}

function decide(reading: Reading, one: Case, calibration: Calibration | null): Tumor {
  const { base } = one;
  const tumor = {
    ...base,
    evidence: { ...base.evidence },
    readings: { rules: base.readings.rules, model: modelReading(one) },
  };
  const reasons = new Set(base.reasons);
  const chances: (number | null)[] = [];
  const drop = (doubts: Reason[]): void => {
    for (const doubt of doubts) reasons.delete(doubt);
  };
  /** Whether the model's answer replaces the rules'. */
  const prevails = (opinion: Opinion, flag: Reason, overruled: Reason): boolean => {
    const { say, model, rules, reassures } = weigh(calibration, opinion);
    const wins = opinion.relation === "alone" || (opinion.relation === "dissents" && say === "answer");
    chances.push(wins ? model : rules);
    if (opinion.relation === "alone") reasons.add("model-only");
    else if (opinion.relation !== "dissents") drop(reassures ? READING_DOUBTS[opinion.step] : []);
    else if (say !== "noise") reasons.add(wins ? overruled : flag);
    return wins;
  };

  prevails(one.presence, "diagnosis-disputed", "diagnosis-disputed");
  if (prevails(one.code, "code-disputed", "code-overruled")) {
    Object.assign(tumor, { icd10: one.code.value, icd10Full: null, reportable: reportability(one.code.value) });
  }
  if (one.date && prevails(one.date, "date-disputed", "date-overruled")) {
    const date = one.date.value;
    tumor.firstDiagnosis = date?.value ?? null;
    tumor.evidence.date = date && evidenceAt(reading, date);
    drop([...READING_DOUBTS.date, ...IMPLAUSIBLE_DATE]);
    for (const reason of date ? dateReasons(reading, one.mentions, date) : []) reasons.add(reason);
  }
  const product = chances.reduce((all, chance) => (all === null || chance === null ? null : all * chance), 1);
  const confidence = product === null ? null : Number(product.toFixed(3));
  return { ...tumor, confidence, needsReview: reasons.size > 0, reasons: [...reasons], ...reasoningOf(one) };
}
