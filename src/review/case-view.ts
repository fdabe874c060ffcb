import type { Case } from "../cases/case.js";
import type { Patient } from "../cases/patient.js";
import { evidenceAt } from "../extraction/evidence.js";
import { letterDates } from "../extraction/letter.js";
import { tumorAt } from "../extraction/tumor-at.js";
import { bareTumor, machineValues } from "../fields/tumor.js";
import { type Evidence, pick, type TumorValues } from "../fields/values.js";
import { codeWording } from "../oncology/code-wording.js";
import { loadCodeList } from "../store/catalog.js";
import { formatOf, readingOf } from "../store/documents.js";
import type { Store } from "../store/store.js";
import type { Reading } from "../text/reading.js";
import type { Span } from "../text/spans.js";
import type { CaseView } from "./api.js";
import { toPatientView } from "./patient-view.js";

export function toView(store: Store, found: Case, patient: Patient): CaseView {
  const reading = readingOf(store, found.document, found.run);
  const [list, format] = [loadCodeList(store), formatOf(store, found.document)];
  const tumors = found.tumors.map((tumor) => {
    const { diagnosis, date } = tumor.values.evidence;
    const evidence = { diagnosis: foundAgain(reading, diagnosis), date: foundAgain(reading, date) };
    return { ...tumor, values: { ...tumor.values, evidence } };
  });
  const readings = [...found.outcome.tumors, ...found.outcome.setAside].flatMap((one) =>
    Object.values(one.readings ?? {}),
  );
  const codes = [
    ...tumors.flatMap(({ values, machine }) => [values.code, machine && machineValues(machine).code]),
    ...readings.map((one) => one?.icd10),
  ];
  return {
    ...found,
    tumors,
    letter: reading ? pick(reading, ["text", "pages", "lines", "unreadPages"]) : null,
    original: format === "pdf" || format === "image" ? "pages" : format && format !== "snippet" ? "file" : null,
    among: toPatientView(store, patient, [found.id]),
    dates: reading ? datesOf(reading) : [],
    titles: Object.fromEntries(
      codes.flatMap((code) => (code && list.find(code)) || []).map(({ code, title }) => [code, title]),
    ),
  };
}

/** A decision may be older than the reading, whose offsets can differ. */
function foundAgain(reading: Reading | undefined, evidence: Evidence | null): Evidence | null {
  if (!reading || !evidence) return null;
  const distance = (at: number): number => Math.abs(at - evidence.start);
  const [start] = [
    reading.text.lastIndexOf(evidence.text, evidence.start),
    reading.text.indexOf(evidence.text, evidence.start),
  ]
    .filter((at) => at >= 0)
    .sort((a, b) => distance(a) - distance(b));
  return start === undefined ? null : evidenceAt(reading, { start, end: start + evidence.text.length });
}

const MOST_DATES = 60;

function datesOf(reading: Reading): CaseView["dates"] {
  const { letter, events } = letterDates(reading);
  const others = events.slice(0, MOST_DATES).map(({ value, ...span }) => ({ value, isLetterDate: false, span }));
  return letter ? [{ value: letter, isLetterDate: true, span: null }, ...others] : others;
}

/** What the rules make of a selection, once they are told that it names a tumor. */
export function propose(reading: Reading, selection: Span): TumorValues {
  const selected = reading.text.slice(selection.start, selection.end);
  const start = selection.start + selected.length - selected.trimStart().length;
  const diagnosis = evidenceAt(reading, { start, end: start + selected.trim().length });
  const label = diagnosis.text.replace(/\s+/g, " ");
  const coding = codeWording(label);
  const bare = { ...bareTumor(label, coding?.icd10 ?? null), icd10Full: coding?.icd10Full ?? null };
  // A mass has no code, but its organ says whether it has a side.
  const icd10 = (coding ?? codeWording(label.replace(/^(?:\p{Ll}+ )*\S+/u, "Karzinom")))?.icd10 ?? "C80";
  const told = tumorAt(reading, diagnosis, icd10, {}) ?? bare;
  const values = machineValues({ ...told, label, icd10: bare.icd10, icd10Full: bare.icd10Full });
  return { ...values, evidence: { diagnosis, date: values.evidence.date } };
}
