import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { CaseView, Marking, Patterns } from "../../api.js";
import { Button, Form, TextField } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { Problem } from "../parts/messages.js";
import { PatternDialog } from "../records/pattern-dialog.js";
import { useLoaded, withQuery } from "../server.js";
import type { OpenCase } from "./use-case.js";

export const PATIENT_FROM = {
  reviewer: "von Hand eingetragen",
  table: "aus der Tabelle oder Nachricht",
  pattern: "automatisch erkannt",
};

interface Props {
  open: OpenCase;
  view: CaseView;
  initial: string;
  onClose(): void;
}

/** Gives this letter its patient, or makes a rule for all letters of the place where the number stands. */
export function PatientDialog({ open, view, initial, onClose }: Props): VNode {
  const [typed, setTyped] = useState(initial);
  const [patterns, setPatterns] = useState<Patterns | null>(null);
  const number = typed.trim();
  const markings = useLoaded<Marking[]>(number ? withQuery(`cases/${view.id}/markings`, { number }) : null);
  const save = async (): Promise<void> => {
    const patient = number || null;
    const done = patient === null ? "ohne Patient." : `Patient ${patient}.`;
    if (patient === view.patient || (await open.act({ kind: "patient", patient }, done))) onClose();
  };
  if (patterns)
    return (
      <PatternDialog
        patterns={patterns}
        onClose={() => setPatterns(null)}
        onSaved={() => open.reload().then(onClose)}
      />
    );
  const now = view.patient && view.patientFrom ? `${view.patient}, ${PATIENT_FROM[view.patientFrom]}` : "keine";
  return (
    <Dialog title="Patient zuordnen" onClose={onClose}>
      <Form class="stack" onSubmit={save}>
        <TextField
          label="Patientennummer"
          value={typed}
          onValue={setTyped}
          maxLength={200}
          hint={`Gespeichert: ${now}. Sie können die Nummer auch im Brief markieren und dann P drücken.`}
        />
        {/\d/.test(view.file) && (
          <p class="offers">
            <span class="muted">Oder im Dateinamen anklicken:</span>
            {view.file.split(/(\d+)/).map((part, index) =>
              index % 2 ? (
                <Button key={index} onClick={() => setTyped(part)}>
                  {part}
                </Button>
              ) : (
                part
              ),
            )}
          </p>
        )}
        {markings.isCurrent &&
          markings.data?.map(({ where, before, after, patterns: next }, index) => (
            <div key={index} class="note plain buttons">
              <span class="grow">
                {where === "path" ? "Im Dateinamen" : "Im Brief"}: {before}
                <mark class="selection">{number}</mark>
                {after}
              </span>
              <Button onClick={() => setPatterns(next)}>In allen Briefen so erkennen …</Button>
            </div>
          ))}
        {markings.data?.length === 0 && number !== "" && number !== view.patient && (
          <small class="muted">Aus dieser Nummer folgt keine Regel für andere Briefe; sie gilt nur für diesen.</small>
        )}
        <Problem problem={open.problem} lead="Nicht gespeichert." />
        <div class="buttons end">
          <Button onClick={onClose}>Abbrechen</Button>
          <Button type="submit" look="primary" shortcut="Enter">
            Für diesen Brief speichern
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
