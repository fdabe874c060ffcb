import type { VNode } from "preact";
import type { Case } from "../../../cases/case.js";
import { canFill, type EventSource, gapsIn, type PatientEvent } from "../../../cases/events/event.js";
import { kindOf } from "../../../fields/events/event.js";
import { VERDICTS_IN_GERMAN } from "../../../wording/decisions.js";
import type { PatientView } from "../../api.js";
import { useKeys } from "../keys.js";
import { Button } from "../parts/controls.js";
import { go, letterLink } from "../route.js";
import { shortFile, signed } from "../words.js";
import type { EventDesk } from "./event-row.js";
import { against, isUnknown, labelled } from "./words.js";

/** One for each letter that has words for it. */
export function sourcesOf({ sources }: PatientEvent): EventSource[] {
  return sources.filter(({ mention }) => mention.machine);
}

interface ChipProps {
  patient: PatientView;
  letter: Pick<Case, "id" | "file">;
  event: string;
}

/** A link that shows the letter's number in the patient's list. */
export function LetterChip({ patient, letter: { id, file }, event }: ChipProps): VNode {
  return (
    <a class="chip" href={letterLink(id, patient.id, { event })} title={file} aria-label={file}>
      {patient.cases.findIndex((row) => row.id === id) + 1}
    </a>
  );
}

/** The chosen event's sources, gaps and keys. */
export function EventDetails({ event, desk }: { event: PatientEvent; desk: EventDesk }): VNode {
  const { patient, decide, onEdit } = desk;
  const { kind, isNew, decision, documented, values } = event;
  const [sources, isRejected] = [sourcesOf(event), decision?.verdict === "rejected"];
  const [first] = sources;
  const keys = {
    b: (isNew || isRejected) && (() => decide.confirm([event])),
    u: canFill(event) && (() => decide.confirm([event], true)),
    j: () => decide.attribute(event, "J"),
    x: () => decide.attribute(event, "N"),
    k: () => onEdit(event, "values"),
    v: !isRejected && (() => decide.reject(event)),
  };
  useKeys({
    ...keys,
    d: () => onEdit(event, "date"),
    q: first && (() => go(letterLink(first.case.id, patient.id, { event: event.id }))),
  });
  const button = (key: keyof typeof keys, text: string, more = {}): VNode | false =>
    keys[key] && (
      <Button shortcut={key.toUpperCase()} onClick={keys[key]} {...more}>
        {text}
      </Button>
    );
  const labels = (names: string[]): string => names.map((key) => kindOf(kind).values[key]?.label).join(", ");
  const [gaps, unknown] = [labels(gapsIn(event)), labels(Object.keys(values).filter((key) => isUnknown(event, key)))];
  const notes = [
    gaps && `Für oBDS fehlt: ${gaps}`,
    unknown && `Unbekannt: ${unknown}`,
    documented && `Bereits dokumentiert: ${labelled(documented)}`,
    decision && `${VERDICTS_IN_GERMAN[decision.verdict]}: ${signed(decision)}`,
  ];
  return (
    <div class="more">
      {sources.map(({ case: letter, mention: { key, machine } }) => {
        const other = machine && labelled(against(machine, event));
        return (
          <small key={`${letter.id} ${key}`} class="quote">
            <a href={letterLink(letter.id, patient.id, { event: event.id })}>{shortFile(letter)}</a> „
            {machine?.evidence.event.text}“{other && <span class="muted"> · dort: {other}</span>}
          </small>
        );
      })}
      {notes.filter(Boolean).map((note) => (
        <small key={note} class="muted">
          {note}
        </small>
      ))}
      <div class="buttons baseline">
        {button("b", "Bestätigen", { look: "primary" })}
        {button("j", "Eigene Leistung", { "aria-pressed": values.ownService === "J" })}
        {button("x", "Extern", { "aria-pressed": values.ownService === "N" })}
        {button("u", "Rest unbekannt")}
        {button("k", "Korrigieren")}
        {button("v", "Verwerfen")}
      </div>
    </div>
  );
}
