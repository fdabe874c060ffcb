import { areAlike, type OwnValue, toOwnValue } from "../../fields/own/definition.js";
import { type Action, ActionRefused } from "../actions.js";
import type { Case } from "../case.js";
import type { Patient } from "../patient.js";
import { type CaseField, type NewOwnDecision, unconfirmedFields } from "./case-field.js";
import type { FieldSource } from "./merge.js";

/** What an action decides about own fields. `found` is one of the patient's cases. */
export function ownDecisionsOf(action: Action, found: Case, patient: Patient): NewOwnDecision[] {
  const on = ({ field: { key, unit }, mention }: CaseField, letter: number) => ({ case: letter, key, unit, mention });
  if (action.kind === "close" && !action.dismissal) {
    return unconfirmedFields(found).map((one) => ({
      ...on(one, found.id),
      ...{ value: one.machine?.value ?? null, isRuling: false },
    }));
  }
  if (action.kind !== "field") return [];
  const isMeant = ({ field, mention }: CaseField): boolean => field.key === action.key && mention === action.of;
  const own = found.fields.find(isMeant);
  const merged = patient.fields.find(({ sources }) => sources.some(isMeant));
  if (!own || (action.isRuling && !merged)) {
    throw new ActionRefused("Dieses Feld gibt es hier nicht mehr. Bitte laden Sie die Seite neu.");
  }
  const value = action.value === null ? null : toOwnValue(own.field, action.value);
  if (value === undefined) throw new ActionRefused(`Dieser Wert passt nicht zum Feld „${own.field.label}“.`);
  if (!action.isRuling) return [{ ...on(own, found.id), value, isRuling: false }];
  const sources = merged?.sources ?? [];
  return sources.map((source) => ({
    ...on(source, source.case.id),
    ...{ value, isRuling: true, quoted: quotedLetter(value, [source, ...sources]) },
  }));
}

/** The first letter with this very quote, or else with a longer or shorter form of it. */
function quotedLetter(value: OwnValue | null, sources: FieldSource[]): number | undefined {
  if (value === null) return undefined;
  const quotes = sources
    .filter(({ field }) => field.kind === "quote")
    .flatMap(({ field, decision, machine, case: { id } }) =>
      [decision, machine, ...(machine?.others ?? [])].flatMap((one) =>
        one?.value ? { id, field, text: one.value } : [],
      ),
    );
  return (quotes.find(({ text }) => text === value) ?? quotes.find(({ field, text }) => areAlike(field, text, value)))
    ?.id;
}
