// Gives the model's opinions on events the say that it has earned.
import type { DocumentEvent } from "../../../fields/events/event.js";
import type { EventReason } from "../../../fields/reasons.js";
import type { Findings } from "../../../fields/result.js";
import { isLegible, type Reading } from "../../../text/reading.js";
import { type Calibration, reassures, sayOf } from "../../calibration.js";
import { evidenceAt } from "../../evidence.js";
import type { Opinion } from "./inquiry.js";
import { isGrave } from "./leads.js";

export function settleEvents(
  reading: Reading,
  findings: Findings,
  opinions: Opinion[],
  calibration: Calibration,
): Findings {
  // What becomes of each event, in the rules' order.
  const events = new Map(findings.events?.map((event) => [event, event]));
  const rejected: DocumentEvent[] = [];
  for (const opinion of opinions) {
    const { event, happened } = opinion;
    const say = happened && sayOf(calibration, happened.situation);
    if (!events.has(event)) {
      if (say !== "noise") events.set(event, event);
    } else if (say === "answer" && !isGrave(event.kind)) {
      events.delete(event);
      rejected.push(event);
    } else events.set(event, withDate(reading, withPresence(reading, opinion, calibration), opinion, calibration));
  }
  const [first] = rejected;
  return {
    ...findings,
    events: [...events.values()].sort((a, b) => a.evidence.event.start - b.evidence.event.start),
    ...(first && {
      warnings: [...findings.warnings, "event-rejected"],
      inDoubt: { ...findings.inDoubt, "event-rejected": first.evidence.event },
    }),
  };
}

function withReasons(event: DocumentEvent, added: EventReason[], settled?: EventReason): DocumentEvent {
  const reasons = [...new Set([...event.reasons.filter((reason) => reason !== settled), ...added])];
  return { ...event, reasons, needsReview: reasons.length > 0 };
}

function withPresence(reading: Reading, { event, happened }: Opinion, calibration: Calibration): DocumentEvent {
  if (!happened) return event;
  if (sayOf(calibration, happened.situation) !== "noise") return withReasons(event, ["event-disputed"]);
  // Both readers see the same recognized text, so their agreement says nothing about a misread word.
  const isSettled = reassures(calibration, happened.situation) && isLegible(reading, event.evidence.event);
  return isSettled ? withReasons(event, [], "event-doubtful") : event;
}

function withDate(reading: Reading, event: DocumentEvent, { date }: Opinion, calibration: Calibration): DocumentEvent {
  if (!date) return event;
  const say = sayOf(calibration, date.situation);
  if (say === "flag") return withReasons(event, ["event-date-disputed"]);
  const { date: ofRules, ...evidence } = event.evidence;
  if (say === "noise") {
    // The doubt may be about a therapy's end, which the model was not asked about.
    const isSettled = reassures(calibration, date.situation) && !event.end && ofRules && isLegible(reading, ofRules);
    return isSettled ? withReasons(event, [], "event-date-doubtful") : event;
  }
  // The rules' chance was that of the event in their month.
  const overruled = { ...event, date: date.value?.value ?? null, confidence: null, evidence };
  if (!date.value) {
    return event.end
      ? withReasons(overruled, ["event-date-overruled"])
      : withReasons(overruled, ["event-undated", "event-date-overruled"], "event-date-doubtful");
  }
  const dated = { ...overruled, evidence: { ...evidence, date: evidenceAt(reading, date.value) } };
  return withReasons(dated, ["event-date-doubtful", "event-date-overruled"], "event-undated");
}
