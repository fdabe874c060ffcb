// What an action decides about each mention of an event.
import { areSameValue, unknownValues } from "../../fields/events/event.js";
import { type Action, ActionRefused, AskAgain } from "../actions.js";
import type { Case } from "../case.js";
import { type Patient, tumorOf } from "../patient.js";
import { eventsIn, type PatientEvent, standingEvents } from "./event.js";
import { closenessOf } from "./likeness.js";
import { type EventFields, type NewEventDecision, toFields } from "./mention.js";
import { freeId } from "./merge.js";

export interface DecidedEvent extends NewEventDecision {
  case: number;
  key: string;
}

/** `found` is one of the patient's cases. */
export function eventDecisionsOf(action: Action, found: Case, patient: Patient): DecidedEvent[] {
  const named = (id: string): PatientEvent => patient.events.find((event) => event.id === id) ?? missing();
  const leadOf = (tumorId: string | null | undefined): EventFields => {
    const lead = patient.tumors.find((tumor) => tumor.tumorId === tumorId)?.sources[0]?.tumor.id;
    return lead === undefined ? {} : { tumor: lead };
  };
  const decide = (event: PatientEvent, changes: Partial<NewEventDecision> = {}): DecidedEvent[] => {
    const { id, kind, decision, sources } = event;
    const verdict = decision && decision.verdict !== "rejected" ? decision.verdict : "confirmed";
    const shown = { ...toFields(event), ...leadOf(event.tumorId) };
    const decided = { id, kind, verdict, corrected: {}, ...changes, confirmed: { ...shown, ...changes.confirmed } };
    return sources.map((source) => ({ case: source.case.id, key: source.mention.key, ...decided }));
  };
  const confirm = (events: PatientEvent[], restUnknown = false): DecidedEvent[] =>
    events.flatMap((event) =>
      decide(event, { confirmed: restUnknown ? toFields({ ...event, values: unknownValues(event) }) : {} }),
    );

  switch (action.kind) {
    case "close": {
      const own = standingEvents(eventsIn(patient.events, found)).filter(
        ({ documented, isNew }) => isNew || !documented,
      );
      return confirm(action.restUnknown ? own : own.filter(({ isNew }) => isNew), action.restUnknown);
    }
    case "confirm-events":
      return confirm(action.events.map(named), action.restUnknown);
    case "reject-event":
      return decide(named(action.event), { verdict: "rejected" });
    case "correct-event": {
      const event = named(action.event);
      if (event.kind !== action.facts.kind)
        throw new ActionRefused(
          "Die Art lässt sich nicht ändern. Bitte verwerfen Sie das Ereignis und ergänzen Sie ein neues.",
        );
      const tumorId = action.of === null ? null : (tumorOf(patient, action.of) ?? missing()).tumorId;
      const [shown, given] = [
        { ...toFields(event), ...leadOf(event.tumorId) },
        { ...toFields(action.facts), ...leadOf(tumorId) },
      ];
      const keys = Object.keys({ ...shown, ...given }).filter((key) => !areSameValue(shown[key], given[key]));
      const corrected = Object.fromEntries(keys.map((key) => [key, given[key] ?? null]));
      // To fill in what no letter says corrects nothing.
      const isCorrection = keys.some((key) => key in shown) && event.decision?.verdict !== "added";
      return decide(event, { corrected, ...(isCorrection && { verdict: "corrected" }) });
    }
    case "add-event": {
      const { facts, of, isFurther } = action;
      const tumorId = of === null ? null : (tumorOf(patient, of) ?? missing()).tumorId;
      const isTwin = (event: PatientEvent): boolean =>
        event.tumorId === tumorId && closenessOf(event, facts) === "same-day";
      if (!isFurther && standingEvents(patient.events).some(isTwin))
        throw new AskAgain("Ein solches Ereignis gibt es zu diesem Datum schon.");
      const id = freeId([found.revision, facts], new Set(patient.events.map((event) => event.id)));
      return [
        {
          case: found.id,
          key: id,
          id,
          kind: facts.kind,
          verdict: "added",
          confirmed: {},
          corrected: { ...toFields(facts), ...leadOf(tumorId) },
        },
      ];
    }
    default:
      return [];
  }
}

function missing(): never {
  throw new ActionRefused("Das gibt es bei diesem Patienten nicht mehr. Bitte laden Sie die Seite neu.");
}
