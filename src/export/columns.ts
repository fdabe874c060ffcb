import type { DocumentResult, Tumor, TumorReading } from "../extraction/result.js";
import { REASONS_IN_GERMAN, REPORTABLE_IN_GERMAN, STATUS_IN_GERMAN, WARNINGS_IN_GERMAN } from "./german.js";

export type Cell = string | number | null | undefined;

const datePart = (tumor: Tumor | undefined, index: number): Cell => {
  const part = tumor?.firstDiagnosis?.split("-")[index];
  return part ? Number(part) : null;
};

const withoutTumor = ({ status, needsReview }: DocumentResult): Cell =>
  status !== "done" ? "nicht ermittelt" : needsReview ? "kein gesicherter Tumor" : "kein Tumor gefunden";

/** The reading that the result did not follow, in a flagged case. */
const otherReading = (tumor: Tumor | undefined): Cell => {
  if (!tumor?.needsReview) return null;
  const named = Object.entries({ Regeln: tumor.readings.rules, Modell: tumor.readings.model });
  return named
    .filter(([, one]) => one && (one.icd10 !== tumor.icd10 || one.firstDiagnosis !== tumor.firstDiagnosis))
    .map(([reader, one]) => `${reader}: ${one && inWords(one)}`)
    .join(". ");
};

/** An error's cause is technical, and stays in English. */
const remarks = ({ error, warnings, setAside }: DocumentResult): Cell => {
  if (error !== null) return `Das Dokument wurde nicht ausgewertet. Meldung: ${error}`;
  const disputed = setAside.flatMap(({ label, readings }) => {
    const reading = readings?.model ?? readings?.rules;
    return reading ? [`Nur ${readings?.model ? "das Modell" : "die Regeln"}: ${label} (${inWords(reading)})`] : [];
  });
  return [...warnings.map((warning) => WARNINGS_IN_GERMAN[warning]), ...disputed].join(". ");
};

const inWords = ({ icd10, firstDiagnosis }: TumorReading): string => `${icd10}, ${firstDiagnosis ?? "ohne Datum"}`;

const COLUMNS: Record<string, (result: DocumentResult, tumor: Tumor | undefined) => Cell> = {
  Dokument: (result) => result.id,
  Patient: (result) => result.patient,
  Status: (result) => STATUS_IN_GERMAN[result.status],
  Prüfen: (result) => (result.needsReview ? "ja" : "nein"),
  Tumor: (result, tumor) => tumor?.label ?? withoutTumor(result),
  "ICD-10": (_, tumor) => tumor?.icd10,
  "ICD-10 endständig": (_, tumor) => tumor?.icd10Full,
  Seitenlokalisation: (_, tumor) => tumor?.side,
  Erstdiagnose: (_, tumor) => tumor?.firstDiagnosis,
  Jahr: (_, tumor) => datePart(tumor, 0),
  Monat: (_, tumor) => datePart(tumor, 1),
  Tag: (_, tumor) => datePart(tumor, 2),
  Konfidenz: (_, tumor) => tumor?.confidence,
  Prüfgründe: (_, tumor) => tumor?.reasons.map((reason) => REASONS_IN_GERMAN[reason]).join(". "),
  Hinweise: remarks,
  "Fundstelle Diagnose": (_, tumor) => tumor?.evidence.diagnosis?.text,
  "Fundstelle Datum": (_, tumor) => tumor?.evidence.date?.text,
  Briefseite: (_, tumor) => tumor?.evidence.diagnosis?.page,
  Quelle: (result) => result.source,
  TNM: (_, tumor) => tumor?.tnm,
  Grading: (_, tumor) => tumor?.grading,
  Gleason: (_, tumor) => tumor?.gleason,
  Meldepflichtig: (_, tumor) => tumor?.reportable && REPORTABLE_IN_GERMAN[tumor.reportable],
  "Andere Lesart": (_, tumor) => otherReading(tumor),
};

export const HEADER: string[] = Object.keys(COLUMNS);

/** One row a tumor. A document without any still has its row, which says why. */
export function toRows(result: DocumentResult): Cell[][] {
  const tumors = result.tumors.length > 0 ? result.tumors : [undefined];
  return tumors.map((tumor) => Object.values(COLUMNS).map((cell) => cell(result, tumor)));
}
