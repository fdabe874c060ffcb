import { toCaseRow } from "../cases/case-row.js";
import { comorbiditiesOf } from "../cases/comorbidities.js";
import type { Patient } from "../cases/patient.js";
import { gapsOf } from "../fields/gaps.js";
import { loadCodeList } from "../store/catalog.js";
import { historyOf } from "../store/history.js";
import { knownTumorsOf, masterRowOf } from "../store/imports.js";
import { identityIn } from "../store/patients.js";
import type { Store } from "../store/store.js";
import type { PatientView } from "./api.js";

/** `withHistory` are the cases whose history it gives. */
export function toPatientView(
  store: Store,
  patient: Patient,
  withHistory = patient.cases.map(({ id }) => id),
): PatientView {
  const { id, cases, tumors, events, fields } = patient;
  const { find, isTerminal } = loadCodeList(store);
  const known = id === null ? [] : knownTumorsOf(store, id);
  const named = tumors.flatMap(({ values, sources }) => [values, ...sources.map(({ tumor }) => tumor.values)]);
  const entries = [...named, ...known].flatMap(({ code }) => find(code ?? "") ?? []);
  return {
    ...{ id, tumors, events, fields, known, person: personOf(store, patient), history: historyOf(store, withHistory) },
    comorbidities: comorbiditiesOf(patient),
    cases: cases.map((found) => toCaseRow(found, patient, isTerminal)),
    gaps: Object.fromEntries(tumors.map(({ tumorId, values }) => [tumorId, gapsOf(values, isTerminal)])),
    titles: Object.fromEntries(entries.map(({ code, title }) => [code, title])),
  };
}

export function personOf(store: Store, { id, cases }: Patient): PatientView["person"] {
  const master = id === null ? undefined : masterRowOf(store, id);
  if (master) return { ...identityIn(master), isFromMasterData: true };
  const stated = cases.find(({ person, contradicts }) => person?.surname && contradicts.length === 0)?.person;
  return stated ? { ...stated, isFromMasterData: false } : null;
}
