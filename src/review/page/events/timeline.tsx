import type { VNode } from "preact";
import type { DocumentedEvent, PatientEvent } from "../../../cases/events/event.js";
import type { PatientTumor } from "../../../cases/patient.js";
import { diagnosisDate } from "../words.js";
import { type EventDesk, EventRow, Gist } from "./event-row.js";

/** Those of this tumor, or without one those of none. */
export function eventsOf(events: PatientEvent[], tumor?: PatientTumor): PatientEvent[] {
  return events.filter(({ tumorId }) => tumorId === (tumor?.tumorId ?? null));
}

/** What the hospital has documented, and no letter names. */
function documentedOnly(events: PatientEvent[], tumor?: PatientTumor): DocumentedEvent[] {
  const named = new Set(events.map(({ documented }) => JSON.stringify(documented)));
  return tumor?.known?.events?.filter((one) => !named.has(JSON.stringify(one))) ?? [];
}

export function hasTimeline(events: PatientEvent[], tumor?: PatientTumor): boolean {
  return eventsOf(events, tumor).length + documentedOnly(events, tumor).length > 0;
}

export function Timeline({ tumor, desk }: { tumor?: PatientTumor; desk: EventDesk }): VNode | null {
  const { events } = desk.patient;
  if (!hasTimeline(events, tumor)) return null;
  const rows: [date: string | null, row: VNode][] = [];
  const diagnosed = tumor?.values.firstDiagnosis;
  if (diagnosed) {
    rows.push([
      // It comes before what is dated only by its month.
      events.find(({ date }) => date && date.length > 4 && diagnosed.startsWith(date))?.date ?? diagnosed,
      <li key="diagnosis" class="event origin">
        <div class="gist">
          <span class="when">{diagnosisDate(tumor.values)}</span>
          <b class="kind">Erstdiagnose</b>
          <span class="what">{tumor.values.label}</span>
        </div>
      </li>,
    ]);
  }
  for (const event of eventsOf(events, tumor))
    rows.push([event.date ?? event.end, <EventRow key={event.id} event={event} desk={desk} />]);
  for (const [index, event] of documentedOnly(events, tumor).entries()) {
    rows.push([
      event.date ?? event.end,
      <li key={index} class="event documented">
        <div class="gist">
          <Gist event={event} />
          <small class="state muted">dokumentiert</small>
        </div>
      </li>,
    ]);
  }
  return (
    <ol class={`timeline ${tumor ? "attached" : ""}`} aria-label="Ereignisse">
      {rows.sort(([a], [b]) => (a ?? "9").localeCompare(b ?? "9")).map(([, row]) => row)}
    </ol>
  );
}
