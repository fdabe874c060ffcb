import { lightFormat } from "date-fns/lightFormat";
import type { Signature } from "../cases/decision.js";
import { FIELDS } from "../fields/declarations.js";
import type { DocumentEvent } from "../fields/events/event.js";
import type { DocumentResult } from "../fields/result.js";
import type { Tumor, TumorReading } from "../fields/tumor.js";
import { DESCRIBING, type DescribingKey, fieldOf, isDetail } from "../fields/values.js";
import { PATIENT_FLAG_WORDS, STANDING_WORDS, VERDICTS_IN_GERMAN } from "../wording/decisions.js";
import { causeInGerman } from "../wording/failures.js";
import {
  learntInGerman,
  REASONS_IN_GERMAN,
  REPORTABLE_IN_GERMAN,
  STATUS_IN_GERMAN,
  WARNINGS_IN_GERMAN,
} from "../wording/results.js";
import { comorbiditiesInBrief } from "./comorbidities.js";
import { ownCells, ownHeadings, type Tabled, type TabledValue } from "./own-fields.js";
import type { ReviewedResult, ReviewedTumor } from "./reviewed.js";
import type { ReviewedEvent } from "./reviewed-events.js";

export type Cell = string | number | null | undefined;

type Own = { fields?: Record<string, TabledValue> | undefined };
type RowTumor = Omit<Tumor, "fields"> & Partial<Omit<ReviewedTumor, "fields">> & Own;
/** The machine's result, or a reviewed one. */
export type Tabulated = Omit<DocumentResult, "tumors" | "events" | "fields"> &
  Partial<Omit<ReviewedResult, "tumors" | "events" | "fields">> &
  Own & {
    tumors: RowTumor[];
    events?: (DocumentEvent | ReviewedEvent)[];
  };

const datePart = (tumor: RowTumor | undefined, index: number): Cell => {
  const part = tumor?.firstDiagnosis?.split("-")[index];
  return part ? Number(part) : null;
};

const withoutTumor = ({ status, needsReview, closed, rejected, tumorsElsewhere }: Tabulated): Cell => {
  if (status !== "done") return "nicht ermittelt";
  if (tumorsElsewhere) return "siehe Hinweise";
  if (closed) return "kein Tumor (geprüft)";
  return needsReview || rejected?.length ? "kein gesicherter Tumor" : "kein Tumor gefunden";
};

const signature = (result: Tabulated, tumor: RowTumor | undefined): Signature | null | undefined =>
  tumor ? tumor.decision : result.closed;

export const when = ({ at }: Signature): string => lightFormat(at, "dd.MM.yyyy HH:mm");

const ELSEWHERE = "Tumoren dieses Briefes stehen in anderen Zeilen oder liegen außerhalb des Zeitraums";

/** The reading that the result did not follow, in a flagged case. */
const otherReading = (tumor: RowTumor | undefined): Cell => {
  if (!tumor?.needsReview) return null;
  const named = Object.entries({ Regeln: tumor.readings.rules, Modell: tumor.readings.model });
  return named
    .filter(([, one]) => one && (one.icd10 !== tumor.icd10 || one.firstDiagnosis !== tumor.firstDiagnosis))
    .map(([reader, one]) => `${reader}: ${one && inWords(one)}`)
    .join(". ");
};

const remarks = ({ error, warnings, setAside, tumorsElsewhere }: Tabulated, tumor: RowTumor | undefined): Cell => {
  if (error !== null) return `Das Dokument wurde nicht ausgewertet. ${causeInGerman(error)}`;
  const disputed = setAside.flatMap(({ label, readings }) => {
    const reading = readings?.model ?? readings?.rules;
    return reading ? [`Nur ${readings?.model ? "das Modell" : "die Regeln"}: ${label} (${inWords(reading)})`] : [];
  });
  return [
    ...warnings.map((warning) => WARNINGS_IN_GERMAN[warning]),
    ...disputed,
    ...(tumor?.learntFrom ? [learntInGerman(tumor.learntFrom)] : []),
    ...(tumorsElsewhere ? [ELSEWHERE] : []),
  ].join(". ");
};

const inWords = ({ icd10, firstDiagnosis }: TumorReading): string => `${icd10}, ${firstDiagnosis ?? "ohne Datum"}`;

type Columns = Record<string, (result: Tabulated, tumor: RowTumor | undefined) => Cell>;

function fieldColumns(keys: DescribingKey[]): Columns {
  const column = (key: DescribingKey): [string, Columns[string]] => [
    fieldOf(key).column ?? fieldOf(key).label,
    (_, tumor) => (isDetail(key) ? tumor?.[key] : tumor?.obds?.[key]),
  ];
  return Object.fromEntries(keys.map(column));
}

const COLUMNS: Columns = {
  Dokument: (result) => result.id,
  Patient: (result) => result.patient,
  Status: (result) => STATUS_IN_GERMAN[result.status],
  Prüfen: (result) => (result.needsReview ? "ja" : "nein"),
  Tumor: (result, tumor) => tumor?.label ?? withoutTumor(result),
  "ICD-10": (_, tumor) => tumor?.icd10,
  "ICD-10 endständig": (_, tumor) => tumor?.icd10Full,
  Seitenlokalisation: (_, tumor) => tumor?.obds?.side ?? tumor?.side,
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
  ...fieldColumns(["tnm", "grading", "gleason"]),
  Meldepflichtig: (_, tumor) => tumor?.reportable && REPORTABLE_IN_GERMAN[tumor.reportable],
  "Andere Lesart": (_, tumor) => otherReading(tumor),
  Entscheidung: (result, tumor) =>
    tumor?.decision ? VERDICTS_IN_GERMAN[tumor.decision.verdict] : signature(result, tumor) ? "geprüft" : "ungeprüft",
  "Entschieden von": (result, tumor) => signature(result, tumor)?.by,
  "Entschieden am": (result, tumor) => {
    const signed = signature(result, tumor);
    return signed && when(signed);
  },
  Lauf: (result) => result.run,
  "Tumor-ID": (_, tumor) => tumor?.tumorId,
  Abgleich: (_, tumor) => tumor?.standing && STANDING_WORDS[tumor.standing],
  "Hinweise zum Abgleich": (_, tumor) => tumor?.patientFlags?.map((flag) => PATIENT_FLAG_WORDS[flag]).join(". "),
  "Vermerk zum Datum": (_, tumor) => tumor?.obds?.dateNote && FIELDS.dateNote.choices[tumor.obds.dateNote],
  ...fieldColumns(["basis", "performance", "reportReason", "ownService"]),
  Verworfen: (result) => result.rejected?.map((one) => `${one.label} (${one.by}, ${when(one)})`).join("; "),
  // Programs rely on the order above. A field that has no place there follows at the end.
  ...fieldColumns(DESCRIBING),
  Begleiterkrankungen: (result) => comorbiditiesInBrief(result.comorbidities),
};

export const HEADER: string[] = Object.keys(COLUMNS);

/** Own fields come last. */
export function headerWith(own: Tabled[]): string[] {
  return [...HEADER, ...own.flatMap((field) => ownHeadings(field, HEADER))];
}

/** One row a tumor. A document without any still has its row, which says why. */
export function toRows(result: Tabulated, own: Tabled[]): Cell[][] {
  const tumors = result.tumors.length > 0 ? result.tumors : [undefined];
  return tumors.map((tumor) => [
    ...Object.values(COLUMNS).map((cell) => cell(result, tumor)),
    ...own.flatMap(({ key, of }) => ownCells((of === "patient" ? result : tumor)?.fields?.[key])),
  ]);
}
