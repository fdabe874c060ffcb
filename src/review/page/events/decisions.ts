import type { EventAction } from "../../../cases/actions.js";
import type { PatientEvent } from "../../../cases/events/event.js";
import type { PatientTumor } from "../../../cases/patient.js";
import type { EventFacts } from "../../../fields/events/event.js";
import { counted } from "../words.js";
import { eventName } from "./words.js";

/** What a person can decide about events, on the patient's page as on a letter's. Each tells whether it was stored. */
export interface EventDecisions {
  confirm(events: PatientEvent[], restUnknown?: boolean): Promise<boolean>;
  reject(event: PatientEvent): Promise<boolean>;
  /** Says whose service it was, and so confirms it. */
  attribute(event: PatientEvent, ownService: "J" | "N"): Promise<boolean>;
  /** `event` is null for a new one. */
  save(event: PatientEvent | null, facts: EventFacts, tumorId: string | null): Promise<boolean>;
}

export function eventDecisions(
  tumors: PatientTumor[],
  act: (action: EventAction, done: string) => Promise<boolean>,
): EventDecisions {
  const mentionOf = (tumorId: string | null): number | null =>
    tumors.find((tumor) => tumor.tumorId === tumorId)?.sources[0]?.tumor.id ?? null;
  return {
    confirm: (events, restUnknown = false) => {
      const named = events[0] && events.length === 1 ? eventName(events[0]) : counted(events.length, "", "Ereignisse");
      return act({ kind: "confirm-events", events: events.map(({ id }) => id), restUnknown }, `${named} bestätigt.`);
    },
    reject: (event) => act({ kind: "reject-event", event: event.id }, `${eventName(event)} verworfen.`),
    attribute: ({ id, kind, date, end, values, tumorId }, ownService) => {
      const facts = { kind, date, end, values: { ...values, ownService } };
      const done = `${eventName(facts)} ist ${ownService === "J" ? "eine eigene" : "keine eigene"} Leistung.`;
      return act({ kind: "correct-event", event: id, facts, of: mentionOf(tumorId) }, done);
    },
    save: (event, facts, tumorId) => {
      const given = { facts, of: mentionOf(tumorId) };
      return event
        ? act({ kind: "correct-event", event: event.id, ...given }, `Angaben zu ${eventName(facts)}.`)
        : act({ kind: "add-event", ...given }, `${eventName(facts)} ergänzt.`);
    },
  };
}
