import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { type Fault, LONGEST_TEXT } from "../../../cases/events/check.js";
import { gapsIn, type PatientEvent } from "../../../cases/events/event.js";
import { EVENT_KINDS, type EventFacts, type EventKind, fieldsOf, kindOf } from "../../../fields/events/event.js";
import type { EventField } from "../../../fields/events/kind.js";
import { VERDICTS_IN_GERMAN } from "../../../wording/decisions.js";
import type { PatientView } from "../../api.js";
import { DateField } from "../editor/date-field.js";
import { EditorFrame, mayOverwrite } from "../editor/frame.js";
import { Check, Choice, TextField } from "../parts/controls.js";
import { shortTumor, signed } from "../words.js";
import type { EventDecisions } from "./decisions.js";
import { type EventDraft, fromEventDraft, itemsIn, toEventDraft } from "./draft.js";
import { labelled } from "./words.js";

export interface EventEditing {
  /** As it was when the editor opened. Null for a new one. */
  event: PatientEvent | null;
  tumorId: string | null;
  /** Where the focus starts. */
  field: "kind" | "date" | "values";
}

interface Props {
  editing: EventEditing;
  /** As stored now. */
  patient: PatientView;
  decide: EventDecisions;
  onDone(): void;
  /** What went wrong in saving. */
  children: ComponentChildren;
}

const stateOf = (event: PatientEvent | null): string =>
  JSON.stringify(event && [event.date, event.end, event.values, event.tumorId, event.decision]);

export function EventEditor({ editing, patient, decide, onDone, children }: Props): VNode {
  // Only what was typed is kept, so that after a conflict the other fields show the newer state.
  const [typed, setTyped] = useState<EventDraft>({});
  const [kind, setKind] = useState<EventKind>(editing.event?.kind ?? "operation");
  const [chosenTumor, chooseTumor] = useState<string | null>(null);
  const [fault, setFault] = useState<Fault | null>(null);
  const stored = patient.events.find(({ id }) => id === editing.event?.id) ?? null;
  const isOvertaken = stateOf(stored) !== stateOf(editing.event);
  const base: EventFacts = stored ?? editing.event ?? { kind, date: null, end: null, values: {} };
  const tumor = patient.tumors.find(({ tumorId }) => tumorId === (chosenTumor ?? (stored ?? editing).tumorId));
  const code = tumor?.values.code ?? null;
  const ofOrgan = new Map(fieldsOf(kind, code));
  const { label, hasEnd } = kindOf(kind);
  const draft = { ...toEventDraft(base), ...typed };
  // A field that depends on another, as the kind of a complication does, appears when that one calls for it.
  const isCalledFor = ({ isRequired }: EventField): boolean => {
    if (typeof isRequired !== "object") return true;
    return itemsIn(draft[isRequired.with] ?? "").some((value) => isRequired.among?.includes(value) ?? true);
  };
  const fields = fieldsOf(kind).filter(
    ([key, field]) => key in base.values || (ofOrgan.has(key) && isCalledFor(field)),
  );
  const bound = (name: string) => ({
    name,
    value: draft[name] ?? "",
    onValue: (value: string): void => {
      setTyped((before) => ({ ...before, [name]: value }));
      setFault(null);
    },
  });
  const save = async (): Promise<void> => {
    const shown = ["date", ...(hasEnd ? ["end"] : []), ...fields.map(([key]) => key)];
    const own = Object.fromEntries(Object.entries(typed).filter(([key]) => shown.includes(key)));
    const checked = fromEventDraft(own, base, code, stored === null);
    if ("error" in checked) return setFault(checked);
    if (isOvertaken && !(await mayOverwrite())) return;
    if (await decide.save(stored, checked, tumor?.tumorId ?? null)) onDone();
  };
  const tumors = patient.tumors.map(({ tumorId, values }): [string, string] => [tumorId, shortTumor(values)]);
  const firstValue = (editing.event && gapsIn(editing.event)[0]) ?? fields[0]?.[0] ?? "date";
  return (
    <EditorFrame
      label="Ereignis bearbeiten"
      first={editing.field === "values" ? firstValue : editing.field}
      isTouched={Object.keys(typed).length > 0}
      {...{ fault, problem: children }}
      onSave={save}
      onCancel={onDone}
    >
      <h2 class="wide">{editing.event ? `${label} korrigieren` : "Ereignis ergänzen"}</h2>
      {isOvertaken && <NewerState stored={stored} />}
      {!editing.event && (
        <Choice
          {...{ label: "Art", name: "kind", value: kind }}
          options={EVENT_KINDS.map((one) => [one, kindOf(one).label])}
          onValue={(one: EventKind) => setKind(one)}
        />
      )}
      {kind !== "death" && (tumors.length > 1 || (tumors.length > 0 && editing.tumorId === null)) && (
        <Choice
          label="Tumor"
          value={tumor?.tumorId ?? ""}
          options={tumor ? tumors : [["", "–"], ...tumors]}
          onValue={chooseTumor}
        />
      )}
      <DateField label={hasEnd ? "Beginn" : "Datum"} {...bound("date")} />
      {hasEnd && <DateField label="Ende" {...bound("end")} />}
      {fields.map(([key, field]) => (
        <ValueInput key={`${kind} ${key}`} field={field} {...bound(key)} />
      ))}
    </EditorFrame>
  );
}

function NewerState({ stored }: { stored: PatientEvent | null }): VNode {
  const decision = stored?.decision;
  return (
    <div class="note warn wide">
      <strong>Gespeichert ist jetzt: </strong>
      {stored ? labelled(stored) : "Dieses Ereignis gibt es nicht mehr. Ihre Eingabe würde es neu anlegen."}
      {decision && ` (${VERDICTS_IN_GERMAN[decision.verdict]}: ${signed(decision)})`}
    </div>
  );
}

interface InputProps {
  field: EventField;
  name: string;
  value: string;
  onValue(value: string): void;
}

function ValueInput({ field, ...bound }: InputProps): VNode {
  const label = field.kind === "number" && field.unit ? `${field.label} (${field.unit})` : field.label;
  if (field.kind === "choice") {
    // The code comes first, so that typing it chooses the entry.
    const options = Object.entries(field.choices).map(
      ([code, words]) => [code, words ? `${code} – ${words}` : code] as const,
    );
    return <Choice label={label} options={[["", "–"], ...options]} {...bound} />;
  }
  if (field.kind === "list" && field.choices) return <Ticks label={label} choices={field.choices} {...bound} />;
  const placeholder = "example" in field ? `etwa ${field.example}` : undefined;
  return (
    <TextField {...{ label, placeholder }} maxLength={field.kind === "list" ? undefined : LONGEST_TEXT} {...bound} />
  );
}

function Ticks(props: Omit<InputProps, "field"> & { label: string; choices: Record<string, string> }): VNode {
  const ticked = itemsIn(props.value);
  const tick = (code: string) => (isTicked: boolean) =>
    props.onValue((isTicked ? [...ticked, code] : ticked.filter((other) => other !== code)).join(", "));
  return (
    <fieldset class="ticks wide">
      <legend>{props.label}</legend>
      {Object.entries(props.choices).map(([code, words]) => (
        <Check key={code} name={props.name} checked={ticked.includes(code)} onValue={tick(code)}>
          {words}
        </Check>
      ))}
    </fieldset>
  );
}
