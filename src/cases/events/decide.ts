// What an action decides about each mention of an event.
import { areSameValue, type EventFacts } from "../../fields/events/event.js";
import { type Action, ActionRefused, AskAgain } from "../actions.js";
import type { Case } from "../case.js";
import { type Patient, tumorOf } from "../patient.js";
import { faultIn } from "./check.js";
import { canFill, eventsIn, type PatientEvent, restOf, standingEvents } from "./event.js";
import { closenessOf } from "./likeness.js";
import { type EventDecision, type EventFields, type NewEventDecision, toFields } from "./mention.js";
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
    const { id, kind, sources } = event;
    const verdict = decisionsOf(event).findLast((one) => one.verdict !== "rejected")?.verdict ?? "confirmed";
    // A correction is not confirmed anew, so that taking it back restores what the letters say.
    const isOpen = ([key]: [string, unknown]): boolean => verdict === "added" || !(key in correctionsOf(event));
    const shown = Object.entries({ ...toFields(event), ...leadOf(event.tumorId) }).filter(isOpen);
    const confirmed = { ...Object.fromEntries(shown), ...changes.confirmed };
    const decided = { id, kind, verdict, corrected: {}, ...changes, confirmed };
    return sources.map((source) => ({ case: source.case.id, key: source.mention.key, ...decided }));
  };
  const confirm = (events: PatientEvent[], restUnknown = false): DecidedEvent[] =>
    events.flatMap((event) => decide(event, { confirmed: restUnknown ? restOf(event) : {} }));
  /** The id of the tumor, once the facts are found to be valid for it. */
  const checked = ({ facts, of }: { facts: EventFacts; of: number | null }, shown?: EventFacts): string | null => {
    const tumor = of === null || facts.kind === "death" ? undefined : (tumorOf(patient, of) ?? missing());
    const fault = faultIn(facts, tumor?.values.code ?? null, shown);
    if (fault) throw new ActionRefused(fault.error);
    return tumor?.tumorId ?? null;
  };

  switch (action.kind) {
    case "close": {
      const isDue = (event: PatientEvent): boolean => event.isNew || (action.restUnknown === true && canFill(event));
      return confirm(eventsIn(patient.events, found).filter(isDue), action.restUnknown);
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
      const tumorId = checked(action, event);
      const [shown, given] = [
        { ...toFields(event), ...leadOf(event.tumorId) },
        { ...toFields(action.facts), ...leadOf(tumorId) },
      ];
      const keys = Object.keys({ ...shown, ...given }).filter((key) => !areSameValue(shown[key], given[key]));
      const corrected = Object.fromEntries(keys.map((key) => [key, given[key] ?? null]));
      // To fill in what no letter says corrects nothing.
      const isCorrection = keys.some((key) => key in shown) && event.sources.some(({ mention }) => mention.machine);
      return decide(event, { corrected, ...(isCorrection && { verdict: "corrected" }) });
    }
    case "add-event": {
      const { facts, isFurther } = action;
      const tumorId = checked(action);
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

/** Each once or more, in their order. */
function decisionsOf({ sources }: PatientEvent): EventDecision[] {
  return sources.flatMap(({ mention }) => mention.decisions).sort((a, b) => a.action - b.action);
}

function correctionsOf(event: PatientEvent): EventFields {
  return Object.assign({}, ...decisionsOf(event).map(({ corrected }) => corrected));
}

function missing(): never {
  throw new ActionRefused("Das gibt es bei diesem Patienten nicht mehr. Bitte laden Sie die Seite neu.");
}
