import { isSettled } from "../../../cases/case.js";
import type { CaseTumor } from "../../../cases/case-tumor.js";
import { eventsIn, type PatientEvent } from "../../../cases/events/event.js";
import type { DocumentEvent } from "../../../fields/events/event.js";
import type { SetAside } from "../../../fields/result.js";
import type { TumorReading } from "../../../fields/tumor.js";
import type { TumorValues } from "../../../fields/values.js";
import { pageAt } from "../../../text/reading.js";
import type { Span } from "../../../text/spans.js";
import type { CaseView } from "../../api.js";

/** What the arrow keys choose from. */
export type Finding = { key: string } & (
  | { tumor: CaseTumor; aside?: never; event?: never }
  | { aside: SetAside; tumor?: never; event?: never }
  /** The event as all letters give it, and as this one has it. */
  | { event: PatientEvent; read: DocumentEvent[]; tumor?: never; aside?: never }
);

/** A mention that a person has adopted or excluded shows as the tumor that it became. */
export function findingsOf({ id, tumors, outcome, among }: CaseView): Finding[] {
  return [
    ...tumors.map((tumor) => ({ key: `tumor-${tumor.id}`, tumor })),
    ...eventsIn(among.events, { id }).map((event) => ({
      ...{ key: `event-${event.id}`, event },
      read: event.sources.flatMap((source) => (source.case.id === id && source.mention.machine) || []),
    })),
    ...outcome.setAside
      .map((aside, index) => ({ key: `aside-${index}`, aside }))
      .filter(({ aside }) => !isSettled(aside, { tumors })),
  ];
}

export function follows(values: TumorValues, { icd10, firstDiagnosis }: TumorReading): boolean {
  return (values.code?.slice(0, 3) ?? null) === icd10 && values.firstDiagnosis === firstDiagnosis;
}

/** Both readings, where they differ. */
export function disputeOf({ machine }: CaseTumor): [string, TumorReading][] {
  const { rules, model } = machine?.readings ?? {};
  if (!rules || !model || (rules.icd10 === model.icd10 && rules.firstDiagnosis === model.firstDiagnosis)) return [];
  return Object.entries({ Regeln: rules, Modell: model });
}

export function otherReading(tumor: CaseTumor): TumorReading | undefined {
  return disputeOf(tumor).findLast(([, reading]) => !follows(tumor.values, reading))?.[1];
}

export function withReading(view: CaseView, values: TumorValues, reading: TumorReading): TumorValues {
  const { icd10, firstDiagnosis } = reading;
  const coded = { ...values, code: icd10 === null || values.code?.startsWith(icd10) ? values.code : icd10 };
  return firstDiagnosis === values.firstDiagnosis ? coded : withDate(view, coded, firstDiagnosis, null);
}

/** The highlight moves to the nearest place where the letter gives the new date, if it does. */
export function withDate(
  view: CaseView,
  values: TumorValues,
  firstDiagnosis: TumorValues["firstDiagnosis"],
  dateNote: TumorValues["dateNote"],
): TumorValues {
  if (firstDiagnosis === values.firstDiagnosis) return { ...values, dateNote };
  const span = nearestDates(view, values).find(({ value }) => value === firstDiagnosis)?.span;
  const date =
    span && view.letter
      ? { ...span, text: view.letter.text.slice(span.start, span.end), page: pageAt(view.letter, span.start) }
      : null;
  return { ...values, firstDiagnosis, dateNote, evidence: { ...values.evidence, date } };
}

/** The dates in the text, each once, the nearest to the diagnosis first. */
export function nearestDates({ dates }: CaseView, { evidence }: TumorValues): CaseView["dates"] {
  const distance = (span: Span | null): number => Math.abs((span?.start ?? 0) - (evidence.diagnosis?.start ?? 0));
  return dates
    .filter(({ isLetterDate }) => !isLetterDate)
    .sort((a, b) => distance(a.span) - distance(b.span))
    .filter(({ value }, index, all) => all.findIndex((other) => other.value === value) === index);
}
