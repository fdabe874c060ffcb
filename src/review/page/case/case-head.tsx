import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { isOpen } from "../../../cases/case-row.js";
import type { CaseView } from "../../api.js";
import { useKeys } from "../keys.js";
import { CaseState } from "../list/case-table.js";
import { Button } from "../parts/controls.js";
import { go, link } from "../route.js";
import { number, personName } from "../words.js";
import { PATIENT_FROM, PatientDialog } from "./patient-dialog.js";
import { type OpenCase, wayBack } from "./use-case.js";

interface HeadProps {
  open: OpenCase;
  view: CaseView;
  query: Record<string, string>;
  /** While a tumor is being edited. */
  isLocked: boolean;
  /** The text that is selected in the letter. */
  marked: string | null | undefined;
  /** Takes the place of leaving. */
  onEscape: (() => void) | null;
  onDone(): void;
}

export function CaseHead({ open, view, query, isLocked, marked, onEscape, onDone }: HeadProps): VNode {
  const [naming, setNaming] = useState<string | null>(null);
  const to = (id: number | null | undefined): (() => void) | undefined =>
    id && !isLocked ? () => go(link(`fall/${id}`, query)) : undefined;
  const [previous, next] = [to(open.neighbours?.previous), to(open.neighbours?.next)];
  const row = view.among.cases.find(({ id }) => id === view.id);
  const leave = (): void => go(wayBack(query));
  const name = (): void => {
    if (!open.mayAct()) return;
    setNaming(marked ?? view.patient ?? "");
    onEscape?.();
    onDone();
    open.forgetProblem();
  };
  useKeys(isLocked ? {} : { ArrowLeft: previous, ArrowRight: next, Escape: onEscape ?? leave, p: name });
  return (
    <div class="buttons case-head">
      <Button look="quiet" shortcut="Esc" disabled={isLocked} onClick={leave}>
        ‹ {query.patient ? "Patient" : "Liste"}
      </Button>
      <h1 class="cut" title={view.file}>
        {view.file}
      </h1>
      {row && <CaseState {...row} />}
      <span class="muted cut grow">{personName(view.person)}</span>
      <Button
        shortcut="P"
        disabled={isLocked}
        title={view.patientFrom ? PATIENT_FROM[view.patientFrom] : ""}
        onClick={name}
      >
        {view.patient === null ? "Patient zuordnen" : <b class="cut">Patient {view.patient}</b>}
      </Button>
      <span class="muted remaining">
        {open.neighbours && `noch ${number(open.neighbours.open + Number(!row || isOpen(row)))} offen`}
      </span>
      <Button class="repeatable" aria-label="Voriger Fall" disabled={!previous} onClick={previous}>
        ←
      </Button>
      <Button class="repeatable" aria-label="Nächster Fall" disabled={!next} onClick={next}>
        →
      </Button>
      {naming !== null && <PatientDialog {...{ open, view }} initial={naming} onClose={() => setNaming(null)} />}
    </div>
  );
}
