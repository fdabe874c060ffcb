// A histology, a stage and a metastasis have no message of their own. This finds the message that each belongs to.
import { least } from "d3-array";
import { type EventFacts, isOfKind, kindOf } from "../../fields/events/event.js";
import { isInitial, isPathological, parseTnm, type Tnm } from "../../oncology/tnm-parts.js";
import { daysApart, type PartialDate } from "../../text/partial-date.js";
import { isBefore } from "../period.js";

/** What is found within so many days of the diagnosis belongs to it. */
const INITIAL_DAYS = 92;
/** How far a finding may lie from the examination that judges the course. */
const COURSE_DAYS = 31;

export interface Placement<Event> {
  diagnosis: Event[];
  /** By the operation or course. */
  hosted: Map<Event, Event[]>;
  /** What needs an operation or a course that is not there. */
  homeless: Event[];
}

export function isFinding({ kind }: EventFacts): boolean {
  return kind === "histology" || kind === "stage" || kind === "metastasis";
}

export function isRelapse({ kind, values }: EventFacts): boolean {
  return kind === "course" && ["P", "Y", "D"].includes(String(values.status));
}

export function formulaOf(event: EventFacts): Tnm | null {
  return isOfKind(event, "stage") ? parseTnm(event.values.tnm ?? "") : null;
}

/** `events` are one tumor's, in the order of time. A finding without a date is taken to be an initial one. */
export function placeFindings<Event extends EventFacts>(
  events: Event[],
  diagnosis: PartialDate | null,
): Placement<Event> {
  const placement: Placement<Event> = { diagnosis: [], hosted: new Map(), homeless: [] };
  const isEarly = ({ date }: Event): boolean => !date || !diagnosis || daysApart(date, diagnosis) <= INITIAL_DAYS;
  const nearest = ({ date }: Event, kind: "operation" | "course", days: number): Event | undefined => {
    const distance = (host: Event): number => (date && host.date ? daysApart(date, host.date) : Infinity);
    // A specimen is not examined before it is taken, and a year alone ties it to nothing.
    const fits = (host: Event): boolean =>
      host.kind === kind && distance(host) <= days && (kind === "course" || !isBefore(date ?? "", host.date ?? ""));
    return date?.length === 4 ? undefined : least(events.filter(fits), distance);
  };
  const isFirstOfItsKind = (formula: Tnm): boolean =>
    !placement.diagnosis.map(formulaOf).some((other) => other && isPathological(other) === isPathological(formula));

  const isSameStage = ({ values }: Event): boolean =>
    placement.diagnosis.some((other) => other.values.tnm === values.tnm);
  const followsRelapse = ({ date }: Event): boolean =>
    events.some((one) => isRelapse(one) && !isBefore(date ?? "", one.date ?? ""));

  const specimens: Event[] = [];
  for (const finding of events.filter(isFinding)) {
    const formula = formulaOf(finding);
    const operation = nearest(finding, "operation", daysAfterOperation(finding, diagnosis));
    const isOfDiagnosis = formula
      ? isInitial(formula) &&
        isFirstOfItsKind(formula) &&
        (isEarly(finding) || (isPathological(formula) && !followsRelapse(finding)))
      : isEarly(finding) && !operation;
    const isRepeated = formula !== null && isInitial(formula) && (isEarly(finding) || isSameStage(finding));
    const host = operation ?? (isOfDiagnosis || isRepeated ? undefined : nearest(finding, "course", COURSE_DAYS));
    if (isOfDiagnosis) placement.diagnosis.push(finding);
    if (host) placement.hosted.set(host, [...(placement.hosted.get(host) ?? []), finding]);
    else if (!isOfDiagnosis && !isRepeated) placement.homeless.push(finding);
    if (operation && finding.kind === "histology" && isEarly(finding)) specimens.push(finding);
  }
  // Without a biopsy, the first operation has made the diagnosis.
  if (!placement.diagnosis.some(({ kind }) => kind === "histology")) placement.diagnosis.push(...specimens.slice(0, 1));
  return placement;
}

/** How long after an operation the finding may be dated and still be of its specimen. Below zero if it cannot be. */
function daysAfterOperation(finding: EventFacts, diagnosis: PartialDate | null): number {
  const { kind, date, values } = finding;
  if (kind === "histology") {
    const mayBeBiopsy = date?.length === 7 && diagnosis?.startsWith(date);
    return values.coresTaken !== undefined || mayBeBiopsy ? -1 : kindOf(kind).slackDays;
  }
  if (kind !== "stage") return -1;
  const formula = formulaOf(finding);
  // A stage of another system is an operation's only if it bears its date.
  if (!formula) return 0;
  return isPathological(formula) || (!formula.T && formula.M?.prefix === "p") ? kindOf(kind).slackDays : -1;
}
