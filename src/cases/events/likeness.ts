// When two mentions of one tumor's events are the same event.
import {
  areSameValue,
  type EventFacts,
  type EventValue,
  fieldsOf,
  isOfKind,
  kindOf,
} from "../../fields/events/event.js";
import type { EventField } from "../../fields/events/kind.js";
import { formulasDiffer, stagesIn } from "../../fields/stages.js";
import { areCompatible, daysApart } from "../../text/partial-date.js";

/** From the surest sign to the weakest. */
export const CLOSENESS = ["same-day", "near", "undated"] as const;
export type Closeness = (typeof CLOSENESS)[number];

/** Null where they are two events. */
export function closenessOf(a: EventFacts, b: EventFacts): Closeness | null {
  if (a.kind !== b.kind || areToldApart(a, b)) return null;
  const { slackDays } = kindOf(a.kind);
  const [one, other] = [a.date ?? a.end, b.date ?? b.end];
  const isAlike = differingValues(a, b).length === 0;
  if (one === null || other === null) return isAlike || slackDays === Infinity ? "undated" : null;
  if ((a.date && b.date && areCompatible(a.date, b.date)) || (a.end && b.end && areCompatible(a.end, b.end)))
    return "same-day";
  const isDuring = (date: string, { date: from, end }: EventFacts): boolean =>
    from !== null && end !== null && from <= date && date <= end;
  const isNear = daysApart(one, other) <= slackDays || isDuring(one, b) || isDuring(other, a);
  // Letters date a stage by the diagnosis or by an examination, but seldom reach the same formula twice.
  const isSameStage =
    isOfKind(a, "stage") && a.values.tnm !== undefined && a.values.tnm === b.values.tnm && daysApart(one, other) < 183;
  return slackDays === Infinity || (isAlike && (isNear || isSameStage)) ? "near" : null;
}

function areToldApart(a: EventFacts, b: EventFacts): boolean {
  if (isOfKind(a, "stage") && isOfKind(b, "stage")) {
    const [one, other] = [a, b].map(({ values }) => [...stagesIn(values.tnm ?? null).keys()].join());
    return one && other
      ? one !== other
      : !["uicc", "system"].some((key) => a.values[key] && b.values[key]) && !(a.values.uicc ?? b.values.uicc);
  }
  return fieldsOf(a.kind).some(([key, { tellsApart }]) => {
    const [one, other] = [[a.values[key] ?? []].flat(), [b.values[key] ?? []].flat()];
    return tellsApart && one.length > 0 && other.length > 0 && !one.some((item) => other.includes(item));
  });
}

export function isVague(field: EventField | undefined, value: EventValue | null): boolean {
  return (field?.kind === "choice" && value === field.unknown) || (field?.vague?.includes(String(value)) ?? false);
}

/** The keys of the values that both state, and that contradict each other. One that says more contradicts nothing. */
export function differingValues(a: EventFacts, b: EventFacts): string[] {
  return fieldsOf(a.kind).flatMap(([key, field]) => {
    const [one, other] = [a.values[key], b.values[key]];
    // A letter of another department may rightly call our service somebody else's.
    if (one === undefined || other === undefined || field.isWording || key === "ownService" || areSameValue(one, other))
      return [];
    if (isVague(field, one) || isVague(field, other)) return [];
    if (field.kind === "choice") return key;
    if (key === "tnm") return formulasDiffer(String(one), String(other)) ? key : [];
    if (field.kind === "text")
      return String(one).includes(String(other)) || String(other).includes(String(one)) ? [] : key;
    const [shorter = [], longer = []] = [[one].flat(), [other].flat()].sort((x, y) => x.length - y.length);
    return shorter.every((item) => longer.includes(item)) ? [] : key;
  });
}
