// The editors as the patient's page shows them: with what the letters say beside them.
import type { VNode } from "preact";
import { tumorOf } from "../../../cases/patient.js";
import { machineValues } from "../../../fields/tumor.js";
import type { PatientView } from "../../api.js";
import { type Editing, Editor } from "../editor/editor.js";
import type { EventDecisions } from "../events/decisions.js";
import { type EventEditing, EventEditor } from "../events/event-editor.js";
import { labelled } from "../events/words.js";
import { Problem } from "../parts/messages.js";
import { inOneLine } from "../parts/tumor-facts.js";
import { leadOf } from "./merged-tumor.js";
import type { OpenPatient } from "./use-patient.js";

interface Props {
  open: OpenPatient;
  patient: PatientView;
  onDone(): void;
}

export function EditTumor({ open, patient, editing, onDone }: Props & { editing: Editing }): VNode {
  const { tumors, cases } = patient;
  const edited = tumorOf(patient, editing.tumor ?? 0);
  const stored = tumors.map((one) => ({
    id: one === edited ? (editing.tumor ?? 0) : leadOf(one),
    values: one.values,
    decision: null,
  }));
  return (
    <>
      <Editor
        {...{ editing, stored }}
        revision={cases.map(({ revision }) => revision).join()}
        onCancel={onDone}
        onSave={async (_, values) => {
          const action = { kind: "correct", scope: "tumor", tumor: editing.tumor ?? 0, values } as const;
          if (await open.act(action, `Angaben zu ${values.code}.`, true)) onDone();
        }}
      >
        <Problem lead="Nicht gespeichert." problem={open.problem} />
      </Editor>
      <section class="panel">
        <h2>Das steht in den Briefen</h2>
        {edited?.sources.map(({ case: letter, tumor: { id, machine, values } }) => (
          <div key={id} class="entry">
            {inOneLine(machine ? machineValues(machine) : values)}
            <small class="muted path">{letter.file}</small>
          </div>
        ))}
      </section>
    </>
  );
}

export function EditEvent({ open, ...props }: Props & { editing: EventEditing; decide: EventDecisions }): VNode {
  const read = props.editing.event?.sources.flatMap(({ case: letter, mention: { machine } }) =>
    machine ? { ...machine, file: letter.file } : [],
  );
  return (
    <>
      <EventEditor {...props}>
        <Problem lead="Nicht gespeichert." problem={open.problem} />
      </EventEditor>
      {!!read?.length && (
        <section class="panel">
          <h2>Das steht in den Briefen</h2>
          {read.map((one, index) => (
            <div key={index} class="entry">
              „{one.evidence.event.text}“<small>{labelled(one)}</small>
              <small class="muted path">{one.file}</small>
            </div>
          ))}
        </section>
      )}
    </>
  );
}
