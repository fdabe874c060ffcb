import { documentedPatients, knownTumorsOf } from "../../store/imports.js";
import type { Selection } from "../selection.js";
import type { Outgoing, UserStatements } from "./report.js";

/** The imported messages, under their own ids. They are the hospital's statements, so nothing is checked or derived. */
export function* documentedMessages(selection: Selection, { masterOf }: UserStatements): Generator<Outgoing> {
  const ids = new Set<string>();
  for (const patient of documentedPatients(selection.store)) {
    const master = masterOf(patient);
    for (const { code, messages = [] } of knownTumorsOf(selection.store, patient)) {
      for (const message of messages) {
        const problems = [
          ...(master?.problems.map((problem) => `Stammdaten: ${problem}`) ?? ["Stammdaten fehlen"]),
          ...(ids.size === ids.add(message.id).size ? ["Ein anderer Patient hat dieselbe Meldung_ID"] : []),
        ];
        if (problems.length > 0) {
          selection.lacks({ letters: [], patient, code }, problems);
          continue;
        }
        selection.report.written++;
        yield { person: { ...master?.values, Patient: patient }, message };
      }
    }
  }
}
