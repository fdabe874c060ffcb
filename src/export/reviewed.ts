// A result as people have left it. It has the shape of the machine's, so that what reads the one can read the other.

import { type Case, currentTumors, openWarnings } from "../cases/case.js";
import type { CaseTumor } from "../cases/case-tumor.js";
import type { Signature, Verdict } from "../cases/decision.js";
import type { Patient, PatientFlag, PatientTumor, Standing } from "../cases/patient.js";
import { type DocumentResult, hasOpenSuspicion } from "../fields/result.js";
import { bareTumor, type Tumor } from "../fields/tumor.js";
import { DETAILS, MANUAL, type ManualKey, pick, realSide, type TumorValues } from "../fields/values.js";
import { fieldsOfLetter, fieldsOfPatient, type WithFields } from "./own-fields.js";
import { lastDecision, lettersOf } from "./period.js";
import { eventsOfTumor, type ReviewedEvent } from "./reviewed-events.js";

/** What a patient's other letters, and the documented tumors, say about a tumor. */
export interface Identity {
  tumorId: string | null;
  standing: Standing | null;
  patientFlags: PatientFlag[];
}

export interface ReviewedTumor extends Omit<Tumor, "fields">, Identity, WithFields {
  decision: (Signature & { verdict: Verdict }) | null;
  /** What only a person states, in the codes of oBDS. Its `side` may also be `U` or `T`. */
  obds: Pick<TumorValues, "side" | ManualKey>;
}

export interface ReviewedResult extends Omit<DocumentResult, "tumors" | "events" | "fields">, WithFields {
  tumors: ReviewedTumor[];
  events: ReviewedEvent[];
  run: number;
  closed: Signature | null;
  rejected: (Signature & { label: string; code: string | null })[];
  /** How many of its tumors are not in `tumors`: they lie outside the period, or stand with their patient. */
  tumorsElsewhere: number;
}

type IsTerminal = (code: string) => boolean;

export function identityOf(tumor: PatientTumor | undefined): Identity {
  return { tumorId: tumor?.tumorId ?? null, standing: tumor?.standing ?? null, patientFlags: tumor?.flags ?? [] };
}

export function reviewedTumor(tumor: CaseTumor, identity: Identity, isTerminal: IsTerminal): ReviewedTumor {
  const { machine, decision, values } = tumor;
  const { label, code, firstDiagnosis } = values;
  const bare = bareTumor(label, code?.slice(0, 3) ?? null);
  const { fields, ...read } = machine ?? bare;
  const isAsRead = code === (read.icd10Full ?? read.icd10);
  const stated = { side: realSide(values), ...pick(values, DETAILS) };
  const evidence = { ...read.evidence, ...values.evidence };
  for (const name of ["side", ...DETAILS] as const) {
    if (stated[name] !== read[name]) evidence[name] = null;
  }
  return {
    ...read,
    ...{ label, icd10: bare.icd10, firstDiagnosis, ...stated, evidence },
    icd10Full: machine && isAsRead && !decision ? machine.icd10Full : code !== null && isTerminal(code) ? code : null,
    reportable: machine && isAsRead ? machine.reportable : bareTumor(label, code).reportable,
    confidence: isAsRead && firstDiagnosis === read.firstDiagnosis ? read.confidence : null,
    ...(decision && { needsReview: false, reasons: [] }),
    decision: decision && pick(decision, ["verdict", "by", "at"]),
    ...identity,
    obds: pick(values, ["side", ...MANUAL]),
  };
}

/** Nobody knows yet whether the letter holds a further tumor. */
export function mayHideTumor(found: Case): boolean {
  return !found.closed && (found.outcome.status !== "done" || hasOpenSuspicion({ warnings: openWarnings(found) }));
}

export function rejectedIn({ tumors }: Case): ReviewedResult["rejected"] {
  return tumors.flatMap(({ decision, values: { label, code } }) =>
    decision?.verdict === "rejected" ? [{ label, code, by: decision.by, at: decision.at }] : [],
  );
}

export function reviewedLetter(found: Case, tumors: ReviewedTumor[], events: ReviewedEvent[] = []): ReviewedResult {
  const { name, source, patient, run, closed } = found;
  // The machine's would include those that people have struck.
  const { comorbidities: _, ...outcome } = found.outcome;
  return {
    ...{ id: name, source, patient, ...outcome, warnings: openWarnings(found), tumors, events },
    fields: fieldsOfLetter(found, null).fields,
    needsReview: mayHideTumor(found) || tumors.some(({ needsReview }) => needsReview),
    ...{ run, closed, rejected: rejectedIn(found), tumorsElsewhere: currentTumors(found).length - tumors.length },
  };
}

/** A patient's tumor as a result of its own, which names all its letters. The quotations are from one of them. */
export function reviewedAcrossLetters(patient: Patient, tumor: PatientTumor, isTerminal: IsTerminal): ReviewedResult[] {
  const [letters, decision] = [lettersOf(patient, tumor), lastDecision(patient, tumor)];
  const candidates = tumor.sources.filter((source) => !tumor.decided || source.tumor.decision);
  const lead =
    candidates.find((one) => one.tumor.values.firstDiagnosis === tumor.values.firstDiagnosis) ?? candidates[0];
  const letter = letters.find(({ id }) => id === lead?.case.id);
  if (!lead || !letter) return [];
  const { diagnosis, date } = lead.tumor.values.evidence;
  const isDateQuoted = lead.tumor.values.firstDiagnosis === tumor.values.firstDiagnosis;
  const values = { ...tumor.values, evidence: { diagnosis, date: isDateQuoted ? date : null } };
  const merged = {
    ...reviewedTumor({ ...lead.tumor, decision, values }, identityOf(tumor), isTerminal),
    ...fieldsOfPatient(patient, tumor.tumorId),
  };
  merged.reasons = decision ? [] : [...new Set(tumor.sources.flatMap((one) => one.tumor.machine?.reasons ?? []))];
  merged.needsReview =
    tumor.flags.length > 0 || (!decision && candidates.some((one) => one.tumor.machine?.needsReview));
  const named = [letter, ...letters.filter((other) => other !== letter)];
  return [
    {
      ...reviewedLetter(letter, [], eventsOfTumor(patient, tumor.tumorId)),
      id: named.map(({ name }) => name).join(", "),
      source: [...new Set(named.map(({ source }) => source))].join(", "),
      ...{ tumors: [merged], needsReview: merged.needsReview, rejected: [], tumorsElsewhere: 0 },
    },
  ];
}
