// Comorbidities as people have left them. Struck ones are not exported.
import type { Case } from "../cases/case.js";
import { asDecided, comorbiditiesOf, isStruck, type PatientComorbidity } from "../cases/comorbidities.js";
import type { Patient } from "../cases/patient.js";
import type { Comorbidity } from "../fields/comorbidity.js";
import { COMORBIDITY_REASONS_IN_GERMAN } from "../wording/comorbidities.js";
import { VERDICTS_IN_GERMAN } from "../wording/decisions.js";
import type { Cell } from "./columns.js";

export interface ReviewedComorbidity extends Comorbidity, Pick<PatientComorbidity, "decision"> {
  /** By patient: every place that names it. */
  sources?: (Pick<Comorbidity, "icd10Full" | "evidence"> & { document: string })[];
}

/** Where the run has not looked for any, only the confirmed ones, or else absent, which is not the same as none. */
export interface WithComorbidities {
  comorbidities?: ReviewedComorbidity[];
}

const wasSearched = (found: Case): boolean => found.outcome.comorbidities !== undefined;
const standingOf = (patient: Patient): PatientComorbidity[] => comorbiditiesOf(patient).filter((one) => !isStruck(one));

export function comorbiditiesOfLetter(patient: Patient, found: Case): WithComorbidities {
  const comorbidities = standingOf(patient).flatMap(({ sources, decision }) =>
    sources.flatMap(({ case: { id }, ...own }) =>
      id === found.id ? { ...(decision ? asDecided(own) : own), decision } : [],
    ),
  );
  if (comorbidities.length === 0 && !wasSearched(found)) return {};
  return { comorbidities: comorbidities.sort((a, b) => a.evidence.start - b.evidence.start) };
}

export function comorbiditiesOfPatient(patient: Patient): WithComorbidities {
  const standing = standingOf(patient);
  if (standing.length === 0 && !patient.cases.some(wasSearched)) return {};
  return {
    comorbidities: standing.map(({ sources, ...merged }) => ({
      ...merged,
      sources: sources.map(({ case: { name }, icd10Full, evidence }) => ({ document: name, icd10Full, evidence })),
    })),
  };
}

/** What counts as a change for `--changed`. Without any, a letter is as it was before there were some. */
export function essenceOfComorbidities({ comorbidities = [] }: WithComorbidities): Record<string, unknown> {
  const essence = comorbidities.map((one) => [codeOf(one), one.needsReview, one.decision?.verdict].join()).sort();
  return essence.length > 0 ? { comorbidities: essence } : {};
}

/** A label must be whole, so there is one only once a person has confirmed all that is not struck. */
export function labelOfComorbidities(patient: Patient, found: Case): { comorbidities?: string[] } {
  const { comorbidities = [] } = wasSearched(found) ? comorbiditiesOfLetter(patient, found) : {};
  const isDecided = comorbidities.length > 0 && comorbidities.every((one) => one.decision && !one.needsReview);
  return isDecided ? { comorbidities: comorbidities.map(codeOf) } : {};
}

const codeOf = ({ icd10, icd10Full }: Comorbidity): string => icd10Full ?? icd10;

type Row = Comorbidity & Partial<ReviewedComorbidity>;

/** For one cell: the codes, each doubtful one with a question mark. */
export function comorbiditiesInBrief(comorbidities: Row[] | undefined): Cell {
  const codes = comorbidities?.map((one) => codeOf(one) + (one.needsReview ? "?" : ""));
  return codes && (codes.join(", ") || "keine gefunden");
}

export const COMORBIDITY_COLUMNS: Record<string, (one: Row, result: { id: string; patient: string | null }) => Cell> = {
  Dokument: ({ sources }, { id }) => (sources ? [...new Set(sources.map(({ document }) => document))].join(", ") : id),
  Patient: (_, { patient }) => patient,
  "ICD-10": ({ icd10 }) => icd10,
  "ICD-10 endständig": ({ icd10Full }) => icd10Full,
  Bezeichnung: ({ title }) => title,
  Fundstelle: ({ evidence }) => evidence.text,
  Briefseite: ({ evidence }) => evidence.page,
  Prüfen: ({ needsReview }) => (needsReview ? "ja" : "nein"),
  Prüfgründe: ({ reasons }) => reasons.map((reason) => COMORBIDITY_REASONS_IN_GERMAN[reason]).join(". "),
  Entscheidung: ({ decision }) => (decision ? VERDICTS_IN_GERMAN[decision.verdict] : "ungeprüft"),
  "Entschieden von": ({ decision }) => decision?.by,
};
