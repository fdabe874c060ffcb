import { type Case, type CaseTumor, currentTumors } from "../cases/case.js";
import type { Patient } from "../cases/patient.js";
import { pick, realSide, SEARCHED } from "../fields/values.js";
import { readingOf } from "../store/documents.js";
import { keepTumorId } from "../store/patients.js";
import { essenceOfResult } from "./changes.js";
import { datesInLetter, datesOfTumor, fitToPeriod } from "./period.js";
import {
  type Identity,
  identityOf,
  mayHideTumor,
  type ReviewedResult,
  reviewedAcrossLetters,
  reviewedLetter,
  reviewedTumor,
} from "./reviewed.js";
import type { Selection, Unit } from "./selection.js";

function letterUnit(found: Case): Unit {
  return { item: String(found.id), letters: [found], patient: null, code: null };
}

/** Whether the letter itself belongs to the period, whatever its tumors do. */
function concernsPeriod({ request, report }: Selection, found: Case): boolean {
  const rejected = found.tumors.filter(({ decision }) => decision?.verdict === "rejected");
  if (rejected.some((tumor) => fitToPeriod(datesInLetter(found, tumor), request) === "inside")) return true;
  const fit = fitToPeriod(datesInLetter(found), request);
  if (fit !== "inside" && currentTumors(found).length === 0) {
    // A letter that is free of tumors lacks no date of diagnosis.
    report.leftOut[mayHideTumor(found) || request.dateOf === "decided" ? fit : "outsidePeriod"]++;
  }
  return fit === "inside";
}

/** A letter is written whole when anything in it has changed, so that its rows can replace the earlier ones. */
export function* byLetter(selection: Selection): Generator<ReviewedResult> {
  const { store, codes, request } = selection;
  // A patient's letters are merged once. Each tumor's identity waits here for its letter.
  const identities = new Map<number, Identity>();
  const identify = (found: Case, { id }: CaseTumor): Identity => {
    if (!identities.has(id)) {
      for (const tumor of selection.patientOf(found).tumors) {
        if (tumor.decided) keepTumorId(store, tumor);
        for (const source of tumor.sources) identities.set(source.tumor.id, identityOf(tumor));
      }
    }
    const identity = identities.get(id) ?? identityOf(undefined);
    identities.delete(id);
    return identity;
  };
  for (const found of selection.letters()) {
    const tumors = currentTumors(found)
      .filter((tumor) => selection.isInPeriod(datesInLetter(found, tumor)))
      .map((tumor) => reviewedTumor(tumor, identify(found, tumor), codes.isTerminal));
    if (tumors.length === 0 && !concernsPeriod(selection, found)) continue;
    const result = reviewedLetter(found, tumors);
    const count = request.format === "jsonl" ? 1 : Math.max(1, tumors.length);
    if (selection.takes(letterUnit(found), essenceOfResult(result), count)) yield result;
  }
}

export interface PatientRows {
  patient: Patient["id"];
  /** One for each tumor. */
  tumors: ReviewedResult[];
  /** The names of each tumor's letters. */
  documents: string[][];
  /** Those with something else to say: unread, in doubt, with a rejected tumor, or of a patient who has none. */
  letters: ReviewedResult[];
}

export function* byPatient(selection: Selection): Generator<PatientRows> {
  for (const patient of selection.patients()) {
    const item = JSON.stringify(patient.id ?? patient.cases[0]?.id);
    const unit = { item, letters: patient.cases, patient: patient.id, code: null };
    selection.stands(unit);
    const chosen = patient.tumors.filter((tumor) => selection.isInPeriod(datesOfTumor(patient, tumor)));
    const tumors = chosen.flatMap((tumor) => reviewedAcrossLetters(patient, tumor, selection.codes.isTerminal));
    const letters = patient.cases
      .filter(
        (found) =>
          patient.tumors.length === 0 || mayHideTumor(found) || currentTumors(found).length < found.tumors.length,
      )
      .filter((found) => tumors.length > 0 || concernsPeriod(selection, found))
      .map((found) => reviewedLetter(found, []));
    const rows = [...tumors, ...letters];
    if (rows.length === 0 || !selection.takes(unit, rows.map(essenceOfResult), rows.length)) continue;
    for (const tumor of chosen) if (tumor.decided) keepTumorId(selection.store, tumor);
    const documents = chosen.map(({ sources }) => [...new Set(sources.map((source) => source.case.name))]);
    yield { patient: patient.id, tumors, documents, letters };
  }
  selection.withdraw();
}

/** A letter with one tumor in the period keeps all its labels: without them, a right finding would count as wrong. */
export function* annotations(selection: Selection): Generator<object> {
  const names = new Set<string>();
  for (const found of selection.letters()) {
    if (!found.closed) {
      selection.report.leftOut.unconfirmed++;
      continue;
    }
    const unit = letterUnit(found);
    selection.stands(unit);
    const id = names.has(found.name) ? `${found.name}#${found.id}` : found.name;
    names.add(id);
    const tumors = currentTumors(found);
    const inside = tumors.find((tumor) => fitToPeriod(datesInLetter(found, tumor), selection.request) === "inside");
    if (!selection.isInPeriod(datesInLetter(found, inside ?? tumors[0]))) continue;
    const reading = readingOf(selection.store, found.id, found.run);
    if (!reading || reading.unreadPages.length > 0) {
      selection.lacks(unit, ["Der Text des Briefes ist nicht vollständig lesbar"]);
      continue;
    }
    const annotation = toAnnotation(found, id, reading.text, selection.codes.isTerminal);
    if (selection.takes(unit, annotation)) yield annotation;
  }
  selection.withdraw();
}

/** A closed case in the shape of UroLlmEvalSet. A date that a person estimated is not one that the text gives. */
function toAnnotation(found: Case, id: string, text: string, isTerminal: (code: string) => boolean): object {
  const label = currentTumors(found).map(({ values }) => {
    const { code, firstDiagnosis, dateNote, evidence } = values;
    const icd10Full = code !== null && isTerminal(code) ? code : null;
    const details = { quote: evidence.diagnosis?.text, icd10Full, side: realSide(values), ...pick(values, SEARCHED) };
    return {
      diagnosis: code?.slice(0, 3),
      date: (dateNote === null && firstDiagnosis) || "0",
      ...Object.fromEntries(Object.entries(details).filter(([, value]) => value)),
    };
  });
  return { id, patient: found.patient, text, label };
}
