// The formats that other systems take in. They hold a patient's tumors, and cannot show a doubt beside one.

import type { Patient, PatientTumor } from "../cases/patient.js";
import { mayBeReported } from "../fields/gaps.js";
import { keepTumorId } from "../store/patients.js";
import { essenceOfReport } from "./changes.js";
import { type Condition, lackingForFhir, toCondition, withdrawnCondition } from "./fhir.js";
import { type Report, toReport, type UserStatements } from "./obds/report.js";
import { datesInLetter, datesOfTumor, fitToPeriod, lettersOf } from "./period.js";
import { mayHideTumor } from "./reviewed.js";
import type { Selection, Unit } from "./selection.js";

const UNREAD = "Der Brief wurde nicht vollständig gelesen und ist ungeprüft; er kann Tumoren enthalten";

function* tumorsOf(selection: Selection): Generator<[Unit, Patient, PatientTumor]> {
  for (const patient of selection.patients()) {
    for (const found of patient.cases) {
      if (!mayHideTumor(found) || fitToPeriod(datesInLetter(found), selection.request) === "outsidePeriod") continue;
      if (found.outcome.status !== "done")
        selection.lacks({ letters: [found], patient: patient.id, code: null }, [UNREAD]);
      else if (found.tumors.length === 0) selection.report.leftOut.unconfirmed++;
    }
    for (const tumor of patient.tumors) {
      const item = JSON.stringify([patient.id, tumor.tumorId]);
      yield [
        { item, letters: lettersOf(patient, tumor), patient: patient.id, code: tumor.values.code },
        patient,
        tumor,
      ];
    }
  }
}

/** A tumor without a date of diagnosis may belong to any period, so what it lacks is listed for each. */
function isWanted(selection: Selection, patient: Patient, tumor: PatientTumor): boolean {
  const { dateOf = "diagnosis" } = selection.request;
  const { firstDiagnosis, dateNote } = tumor.values;
  const lacksDate = firstDiagnosis === null && (dateNote === null || selection.request.format === "obds");
  return selection.isInPeriod(datesOfTumor(patient, tumor)) || (dateOf === "diagnosis" && lacksDate);
}

export function* obdsReports(selection: Selection, statements: UserStatements): Generator<Report> {
  for (const [unit, patient, tumor] of tumorsOf(selection)) {
    if (!mayBeReported(tumor.values) || !tumor.decided) {
      selection.report.leftOut[mayBeReported(tumor.values) ? "unconfirmed" : "notReportable"]++;
      continue;
    }
    selection.stands(unit);
    if (!isWanted(selection, patient, tumor)) continue;
    const report = toReport(patient, tumor, statements, selection.codes.isTerminal);
    if (Array.isArray(report)) selection.lacks(unit, report);
    else if (selection.takes(unit, essenceOfReport(report))) {
      keepTumorId(selection.store, tumor);
      yield report;
    }
  }
  selection.withdraw();
}

export function* fhirConditions(selection: Selection): Generator<Condition> {
  for (const [unit, patient, tumor] of tumorsOf(selection)) {
    selection.stands(unit);
    if (!isWanted(selection, patient, tumor)) continue;
    const problems = lackingForFhir(patient, tumor);
    const { label, code, firstDiagnosis, dateNote, side } = tumor.values;
    if (problems.length > 0) selection.lacks(unit, problems);
    else if (selection.takes(unit, [label, code, firstDiagnosis, dateNote, side, tumor.decided])) {
      keepTumorId(selection.store, tumor);
      yield toCondition(unit.item, patient, tumor, selection.codes.year);
    }
  }
  for (const { item, patient } of selection.withdraw()) yield withdrawnCondition(item, patient ?? "");
}
