import { type MasterRow, PATIENT_COLUMNS, withChecks } from "../../export/obds/master-data.js";
import { readUserRow } from "../../export/obds/user-table.js";
import type { Element } from "../../files/office/xml.js";
import { at, dateAt, textAt } from "./elements.js";

/** A patient's master data, read as a row of the patients' table would be. `row` is the patient's place in the file. */
export function readPerson(patient: Element, row: number): MasterRow {
  const person = at(patient, "Patienten_Stammdaten");
  const insurance = person?.children.find(({ name }) => name.startsWith("Versichertendaten_"));
  const cells: Partial<Record<string, string | null>> = {
    Patient: patient.attributes.Patient_ID,
    Geburtsdatum: dateAt(person, "Geburtsdatum"),
    IKNR: textAt(insurance, "IKNR") ?? textAt(insurance, "Ersatzkode"),
    Versichertennummer: insurance?.children.find(({ name }) => name.endsWith("Versichertennummer"))?.text,
    Straße: textAt(person, "Adresse/Strasse"),
  };
  // The other columns have the names of their elements.
  const cellOf = (name: string): string | undefined =>
    cells[name] ?? textAt(person, name) ?? textAt(person, `Adresse/${name}`);
  return withChecks(readUserRow(PATIENT_COLUMNS, row, cellOf));
}
