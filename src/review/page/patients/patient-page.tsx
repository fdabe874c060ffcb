import { Fragment, type VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { PatientEvent } from "../../../cases/events/event.js";
import { type PatientTumor, tumorOf } from "../../../cases/patient.js";
import type { PatientRecord } from "../../api.js";
import { AskPanel } from "../ask/ask-panel.js";
import { showAsking, useAsking } from "../ask/asking.js";
import { ComorbidityList } from "../comorbidities/comorbidity-list.js";
import type { Editing } from "../editor/editor.js";
import { eventDecisions } from "../events/decisions.js";
import type { EventEditing } from "../events/event-editor.js";
import type { EventDesk } from "../events/event-row.js";
import { eventsOf, hasTimeline, Timeline } from "../events/timeline.js";
import { PatientFields } from "../fields/patient-fields.js";
import { useKeys } from "../keys.js";
import { Card } from "../parts/card.js";
import { Button } from "../parts/controls.js";
import { Problem } from "../parts/messages.js";
import { go, link } from "../route.js";
import { personName, shortTumor } from "../words.js";
import { EditEvent, EditTumor } from "./editors.js";
import { LettersPanel } from "./letters-panel.js";
import { leadOf, MergedTumor, needsWork } from "./merged-tumor.js";
import { type OpenPatient, usePatient } from "./use-patient.js";

/** The ids of what a link has asked for. */
interface Linked {
  tumor?: string | undefined;
  event?: string | undefined;
}

export function PatientPage({ id, linked }: { id: string; linked: Linked }): VNode {
  const open = usePatient(id);
  const person = open.patient?.person ?? null;
  return (
    <div class="columns patient">
      <header class="buttons across">
        <a class="button quiet" href={link("patienten")}>
          ‹ Patienten <kbd>Esc</kbd>
        </a>
        <h1 class="cut">Patient {open.patient?.id ?? id}</h1>
        <span class="cut">{personName(person)}</span>
        {open.patient && !person?.isFromMasterData && <small class="muted">ohne Stammdaten</small>}
        <Problem problem={open.failure} />
      </header>
      {open.patient && <Workplace open={open} patient={open.patient} linked={linked} />}
    </div>
  );
}

/** What the arrow keys choose from. */
type Item = PatientTumor | PatientEvent;

const isEvent = (item: Item | undefined): item is PatientEvent => item !== undefined && "kind" in item;
const keyOf = (item: Item): string | number => (isEvent(item) ? item.id : leadOf(item));

/** In the order of the page. */
function itemsOf({ tumors, events }: PatientRecord): Item[] {
  return [...tumors.flatMap((tumor) => [tumor, ...eventsOf(events, tumor)]), ...eventsOf(events)];
}

function firstChoice(items: Item[], linked: Linked): string | number {
  const first =
    items.find((item) => (isEvent(item) ? item.id === linked.event : item.tumorId === linked.tumor)) ??
    items.find((item) => (isEvent(item) ? item.isNew : needsWork(item)));
  return first ? keyOf(first) : 0;
}

function Workplace({ open, patient, linked }: { open: OpenPatient; patient: PatientRecord; linked: Linked }): VNode {
  const { tumors, events } = patient;
  const items = itemsOf(patient);
  const isAsking = useAsking(patient.id).isShown;
  const [chosen, choose] = useState(() => firstChoice(items, linked));
  const [editing, setEditing] = useState<Editing | EventEditing | null>(null);
  const active =
    (typeof chosen === "number" ? tumorOf(patient, chosen) : events.find(({ id }) => id === chosen)) ?? items[0];
  const activeTumor = tumors.find(({ tumorId }) => tumorId === active?.tumorId);
  // The keys go on to act on an event that has just been added.
  useLayoutEffect(() => {
    if (open.added) choose(open.added);
  }, [open.added]);
  const edit = (next: Editing | EventEditing): void => {
    if (!open.seen.admits()) return;
    open.forgetProblem();
    setEditing(next);
  };
  const move = (step: number) => (): void => {
    const next = active && items[items.indexOf(active) + step];
    if (next) choose(keyOf(next));
  };
  useKeys(
    editing
      ? {}
      : {
          ArrowUp: move(-1),
          ArrowDown: move(1),
          z: open.undo,
          "Ctrl+z": open.undo,
          Escape: () => go(link("patienten")),
        },
  );
  const decide = eventDecisions(tumors, (action, done) => open.act(action, done, editing !== null));
  if (editing) {
    const props = { open, patient, onDone: () => setEditing(null) };
    return "event" in editing ? (
      <EditEvent {...{ ...props, editing, decide }} />
    ) : (
      <EditTumor {...{ ...props, editing }} />
    );
  }
  const desk: EventDesk = {
    ...{ patient, decide, active: isEvent(active) ? active.id : undefined },
    onChoose: ({ id }) => choose(id),
    onEdit: (event, field) => edit({ event, tumorId: event.tumorId, field }),
  };
  const addEvent = (): void =>
    edit({ event: null, tumorId: (activeTumor ?? tumors[0])?.tumorId ?? null, field: "kind" });
  return (
    <>
      <div class="stack scrolling">
        {isAsking && <AskPanel {...{ open, patient }} />}
        {tumors.length > 1 && (
          <Overview {...{ tumors, events }} active={activeTumor} onChoose={(tumor) => choose(leadOf(tumor))} />
        )}
        {tumors.length === 0 && <h2 class="no-tumor">Aus den Briefen ist kein Tumor erfasst</h2>}
        {tumors.map((tumor) => (
          <Fragment key={leadOf(tumor)}>
            <Card isActive={tumor === active} onChoose={() => choose(leadOf(tumor))}>
              <MergedTumor
                {...{ patient, tumor }}
                isActive={tumor === active}
                isBrief={hasTimeline(events, tumor)}
                act={open.act}
                onEdit={(field) => edit({ tumor: leadOf(tumor), values: tumor.values, field })}
              />
            </Card>
            <Timeline tumor={tumor} desk={desk} />
          </Fragment>
        ))}
        {eventsOf(events).some(({ kind }) => kind !== "death") && <h3>Keinem Tumor zugeordnet</h3>}
        <Timeline desk={desk} />
        <PatientFields patient={patient} act={open.act} />
        <ComorbidityList patient={patient} act={open.act} problem={open.problem} />
      </div>
      <LettersPanel {...{ open, patient, decide }} onAddEvent={addEvent} onAsk={() => showAsking(patient.id, true)} />
    </>
  );
}

interface OverviewProps {
  tumors: PatientTumor[];
  events: PatientEvent[];
  active: PatientTumor | undefined;
  onChoose(tumor: PatientTumor): void;
}

/** One card can fill the screen, and hide that there are more. */
function Overview({ tumors, events, active, onChoose }: OverviewProps): VNode {
  return (
    <nav class="offers overview" aria-label="Tumoren">
      {tumors.map((tumor) => (
        <Button
          key={leadOf(tumor)}
          aria-pressed={tumor === active}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => onChoose(tumor)}
        >
          {needsWork(tumor) || eventsOf(events, tumor).some(({ isNew }) => isNew) ? "!" : "✓"}{" "}
          {shortTumor(tumor.values)}
        </Button>
      ))}
    </nav>
  );
}
