import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { CaseView } from "../../api.js";
import { useKeys } from "../keys.js";
import { CaseState } from "../list/case-table.js";
import { Button, Form, TextField } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { Problem } from "../parts/messages.js";
import { go, link } from "../route.js";
import { fileOf, number } from "../words.js";
import type { OpenCase } from "./use-case.js";

interface HeadProps {
  open: OpenCase;
  view: CaseView;
  query: Record<string, string>;
  /** While a tumor is being edited. */
  isLocked: boolean;
  /** Takes the place of leaving. */
  onEscape: (() => void) | null;
  onDone(): void;
}

const PATIENT_FROM = { reviewer: "von Hand eingetragen", table: "aus der Tabelle", pattern: "nach Muster erkannt" };

export function CaseHead({ open, view, query, isLocked, onEscape, onDone }: HeadProps): VNode {
  const [isNaming, setNaming] = useState(false);
  const to = (id: number | null | undefined): (() => void) | undefined =>
    id && !isLocked ? () => go(link(`fall/${id}`, query)) : undefined;
  const [previous, next] = [to(open.neighbours?.previous), to(open.neighbours?.next)];
  const leave = (): void => go(link("liste", query));
  const name = (): void => {
    onDone();
    open.forgetProblem();
    setNaming(true);
  };
  useKeys(isLocked ? {} : { ArrowLeft: previous, ArrowRight: next, Escape: onEscape ?? leave, p: name });
  return (
    <div class="buttons case-head">
      <Button look="quiet" shortcut="Esc" disabled={isLocked} onClick={leave}>
        ‹ Liste
      </Button>
      <h1 class="cut">{view.name}</h1>
      <CaseState closed={view.closed} status={view.outcome.status} flagged={view.outcome.needsReview} />
      <span class="muted cut grow" title={fileOf(view.source)}>
        {fileOf(view.source)}
      </span>
      <Button
        shortcut="P"
        disabled={isLocked}
        title={view.patientFrom ? PATIENT_FROM[view.patientFrom] : ""}
        onClick={name}
      >
        {view.patient === null ? "Patient zuordnen" : <b class="cut">Patient {view.patient}</b>}
      </Button>
      <span class="muted remaining">
        {open.neighbours && `noch ${number(open.neighbours.open + Number(!view.closed))} offen`}
      </span>
      <Button aria-label="Voriger Fall" disabled={!previous} onClick={previous}>
        ←
      </Button>
      <Button aria-label="Nächster Fall" disabled={!next} onClick={next}>
        →
      </Button>
      {isNaming && <PatientDialog open={open} view={view} onClose={() => setNaming(false)} />}
    </div>
  );
}

function PatientDialog({ open, view, onClose }: { open: OpenCase; view: CaseView; onClose(): void }): VNode {
  const [typed, setTyped] = useState(view.patient ?? "");
  const save = async (): Promise<void> => {
    const patient = typed.trim() || null;
    const done = patient === null ? "ohne Patient." : `Patient ${patient}.`;
    if (patient === view.patient || (await open.act({ kind: "patient", patient }, done))) onClose();
  };
  const now = view.patient && view.patientFrom ? `${view.patient}, ${PATIENT_FROM[view.patientFrom]}` : "keine";
  return (
    <Dialog title="Patient zuordnen" onClose={onClose}>
      <Form class="stack" onSubmit={save}>
        <TextField
          label="Patientennummer"
          value={typed}
          onValue={setTyped}
          maxLength={200}
          hint={`Gespeichert: ${now}. Briefe mit derselben Nummer werden zusammengeführt.`}
        />
        <Problem problem={open.problem} lead="Nicht gespeichert." />
        <div class="buttons end">
          <Button onClick={onClose}>Abbrechen</Button>
          <Button type="submit" look="primary" shortcut="Enter">
            Speichern
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
