// The formats that other systems take in. They hold a patient's tumors, and cannot show a doubt beside one.

import type { Patient, PatientTumor } from "../cases/patient.js";
import { mayBeReported } from "../fields/gaps.js";
import { essenceOfReport } from "./changes.js";
import { UNREAD } from "./conflicts.js";
import { type Condition, lackingForFhir, toCondition, withdrawnCondition } from "./fhir.js";
import { type Report, toReport, type UserStatements } from "./obds/report.js";
import { oldEssenceOfReport } from "./old-hashes.js";
import { datesInLetter, datesOfTumor, fitToPeriod, lettersOf } from "./period.js";
import { mayHideTumor } from "./reviewed.js";
import type { Selection, Unit } from "./selection.js";

function* tumorsOf(selection: Selection): Generator<[Unit, Patient, PatientTumor]> {
  for (const patient of selection.scope.patients()) {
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

export function* obdsReports(selection: Selection, statements: UserStatements): Generator<Report> {
  for (const [unit, patient, tumor] of tumorsOf(selection)) {
    if (!mayBeReported(tumor.values) || !tumor.decided) {
      selection.report.leftOut[mayBeReported(tumor.values) ? "unconfirmed" : "notReportable"]++;
      continue;
    }
    if (!selection.isInPeriod(datesOfTumor(patient, tumor), unit)) continue;
    const report = toReport(patient, tumor, statements, selection.codes.isTerminal);
    if (Array.isArray(report)) {
      selection.lacks(unit, report);
      continue;
    }
    const written = { report: essenceOfReport(report, statements.sender) };
    if (!selection.takes(unit, { written, oldEssence: () => oldEssenceOfReport(report) })) continue;
    selection.names(patient, tumor);
    yield report;
  }
  selection.withdrawals();
}

export function* fhirConditions(selection: Selection): Generator<Condition> {
  for (const [unit, patient, tumor] of tumorsOf(selection)) {
    if (!selection.isInPeriod(datesOfTumor(patient, tumor), unit)) continue;
    const problems = lackingForFhir(patient, tumor);
    const { label, code, firstDiagnosis, dateNote, side } = tumor.values;
    const condition = [label, code, firstDiagnosis, dateNote, side, tumor.decided];
    if (problems.length > 0) selection.lacks(unit, problems);
    else if (selection.takes(unit, { written: { condition }, oldEssence: () => condition })) {
      selection.names(patient, tumor);
      yield toCondition(unit.item, patient, tumor, selection.codes.year);
    }
  }
  for (const { item, patient, letters } of selection.withdrawals()) {
    selection.entries.withdrawn.push({ item, documents: letters.map(({ id }) => id) });
    yield withdrawnCondition(item, patient ?? "");
  }
}
