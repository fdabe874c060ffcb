import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { gapsIn, type PatientEvent } from "../../../cases/events/event.js";
import { areSameValue, type EventFacts, kindOf } from "../../../fields/events/event.js";
import { EVENT_REASONS_IN_GERMAN } from "../../../wording/results.js";
import type { PatientView } from "../../api.js";
import { Badge } from "../parts/messages.js";
import type { EventDecisions } from "./decisions.js";
import { EventDetails, LetterChip, sourcesOf } from "./event-details.js";
import { beyond, isUnknown, labelled, phrasesOf, whenInWords } from "./words.js";

/** What the rows of a page share. */
export interface EventDesk {
  patient: PatientView;
  decide: EventDecisions;
  /** The id of the event on which the keys act. */
  active: string | undefined;
  onChoose(event: PatientEvent): void;
  onEdit(event: PatientEvent, field: "date" | "values"): void;
}

/** One line, which holds all that a confirmation covers. The chosen one shows its sources and buttons too. */
export function EventRow({
  event,
  desk,
  children,
}: {
  event: PatientEvent;
  desk: EventDesk;
  children?: ComponentChildren;
}): VNode {
  const { isNew, decision, confirmed, documented, reasons, values, doubtful } = event;
  const [row, isActive] = [useRef<HTMLLIElement>(null), desk.active === event.id];
  useLayoutEffect(() => {
    if (isActive) row.current?.scrollIntoView({ block: "nearest" });
  }, [isActive, decision?.action]);
  const before = confirmed ?? documented;
  const added = isNew && before && labelled(beyond(event, before));
  const remarks = [
    // The mark on a doubtful value says enough, until the row is chosen.
    ...reasons.flatMap((reason) =>
      reason === "event-value-doubtful" && !isActive ? [] : EVENT_REASONS_IN_GERMAN[reason],
    ),
    ...(added ? [`Neu gegenüber ${confirmed ? "der Prüfung" : "der Dokumentation"}: ${added}`] : []),
  ];
  const isAddition = (key: string): boolean => isNew && !!before && !areSameValue(before.values[key], values[key]);
  return (
    <li
      ref={row}
      class={`event ${isNew ? "new" : (decision?.verdict ?? "documented")}`}
      aria-current={isActive}
      onClickCapture={() => desk.onChoose(event)}
    >
      <div class="gist">
        <Gist event={event} markOf={(key) => (doubtful.includes(key) ? "doubt" : isAddition(key) && "diagnosis")}>
          {children}
          {remarks.length > 0 && <small class="remark">{remarks.join(". ")}</small>}
        </Gist>
        <span class="whose muted">{WHOSE[String(values.ownService)]}</span>
        <span class="state">
          <State event={event} />
        </span>
        <span class="chips">
          {sourcesOf(event).map((source) => (
            <LetterChip key={source.case.id} patient={desk.patient} letter={source.case} event={event.id} />
          ))}
        </span>
      </div>
      {isActive && <EventDetails event={event} desk={desk} />}
    </li>
  );
}

const WHOSE: Record<string, string> = { J: "eigen", N: "extern", U: "unklar" };

interface GistProps {
  event: EventFacts;
  /** The look of a value that needs attention. */
  markOf?(key: string): "doubt" | "diagnosis" | false;
  children?: ComponentChildren;
}

export function Gist({ event, markOf, children }: GistProps): VNode {
  const phrases = phrasesOf(event).filter(([key]) => !isUnknown(event, key));
  return (
    <>
      <span class="when">{whenInWords(event)}</span>
      <b class="kind">{kindOf(event.kind).label}</b>
      <span class="what">
        {phrases.map(([key, phrase], index) => {
          const mark = markOf?.(key);
          return [
            index > 0 && " · ",
            mark ? (
              <mark key={key} class={mark}>
                {phrase}
              </mark>
            ) : (
              phrase
            ),
          ];
        })}
        {children}
      </span>
    </>
  );
}

function State({ event }: { event: PatientEvent }): VNode {
  const { isNew, decision, documented } = event;
  if (isNew) return <Badge tone="warn">{decision || documented ? "Neues" : "neu"}</Badge>;
  if (decision?.verdict === "rejected") return <small class="muted">verworfen</small>;
  if (documented) return <small class="muted">dokumentiert</small>;
  return gapsIn(event).length > 0 ? <small class="remark">unvollständig</small> : <small class="done">✓ geprüft</small>;
}
