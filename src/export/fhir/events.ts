import type { EventFacts, EventKind, ValuesOf } from "../../fields/events/event.js";
import type { PartialDate } from "../../text/partial-date.js";
import { ofCourse, ofDeath, ofHistology, ofMetastasis, ofStage } from "./observations.js";
import { type Resource, referenceTo, uuidOf } from "./resource.js";
import { ofBoard, ofOperation, ofRadiotherapy, ofSystemicTherapy } from "./treatments.js";

export interface EventContext extends Pick<EventFacts, "date" | "end"> {
  /** A reference to the tumor. A death has none. */
  condition: object | undefined;
  firstDiagnosis: PartialDate | null;
  /** The lasting id of one of the event's resources. */
  idOf(part: string): string;
}

const WRITERS: { [Kind in EventKind]: (values: ValuesOf<Kind>, context: EventContext) => Resource[] } = {
  histology: ofHistology,
  stage: ofStage,
  metastasis: ofMetastasis,
  operation: ofOperation,
  radiotherapy: ofRadiotherapy,
  "systemic-therapy": ofSystemicTherapy,
  course: ofCourse,
  board: ofBoard,
  death: ofDeath,
};

/** `item` is what the event is known by in every export. */
export function resourcesOfEvent(
  item: string,
  { kind, date, end, values }: EventFacts,
  tumor?: { condition: Resource; firstDiagnosis: PartialDate | null },
): Resource[] {
  return WRITERS[kind](values, {
    ...{ date, end, idOf: (part) => uuidOf("Event", item, part) },
    ...{ condition: tumor && referenceTo(tumor.condition.id), firstDiagnosis: tumor?.firstDiagnosis ?? null },
  });
}

/** A delivery keeps each resource's hash under this key, so that it can be withdrawn without its event. */
export const keyOf = ({ type, id }: Resource): string => `${type}/${id}`;

/** What R4 demands even of a withdrawn resource. */
const REQUIRED: Partial<Record<Resource["type"], object>> = {
  Observation: { code: { text: "zurückgezogen" } },
  MedicationStatement: { medicationCodeableConcept: { text: "zurückgezogen" } },
  CarePlan: { intent: "plan" },
};

/** Takes the place of a resource that was delivered under this key. */
export function withdrawnResource(key: string): Resource {
  const [type, id] = key.split("/") as [Resource["type"], string];
  return { type, id, elements: { status: "entered-in-error", ...REQUIRED[type] } };
}
