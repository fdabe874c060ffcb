import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { isOpen } from "../../../cases/case-row.js";
import { canFill } from "../../../cases/events/event.js";
import type { PatientList, PatientView } from "../../api.js";
import type { EventDecisions } from "../events/decisions.js";
import { allNewWereShown } from "../events/in-sight.js";
import { useKeys } from "../keys.js";
import { BulkDialog } from "../list/bulk.js";
import { CaseState, remarkOn } from "../list/case-table.js";
import { Button } from "../parts/controls.js";
import { History } from "../parts/history.js";
import { Problem } from "../parts/messages.js";
import { go, letterLink, link } from "../route.js";
import { useSeen } from "../seen.js";
import { ask } from "../server.js";
import { counted, shortTumor } from "../words.js";
import { hasNews, needsWork } from "./merged-tumor.js";
import type { OpenPatient } from "./use-patient.js";

interface Props {
  open: OpenPatient;
  patient: PatientView;
  decide: EventDecisions;
  onAddEvent(): void;
  onAsk(): void;
}

/** What is left to do for the patient as a whole, and their letters. */
export function LettersPanel({ open, patient, decide, onAddEvent, onAsk }: Props): VNode {
  const { id, cases, tumors, events, fields, known } = patient;
  const [isBulk, setBulk] = useState(false);
  // It appears anew after the editor, whose Enter may come twice.
  const shown = useSeen(true);
  const [unclosed, routine] = [cases.filter(({ closed }) => !closed), cases.filter((row) => row.routine)];
  const questions = tumors.flatMap((tumor) => tumor.questions).length;
  const [fresh, fillable] = [events.filter(({ isNew }) => isNew), events.filter((one) => one.isNew || canFill(one))];
  const undecided = patient.comorbidities.filter(({ decision }) => !decision).length;
  const news = [
    unclosed.length > 0 && counted(unclosed.length, "offener Brief", "offene Briefe"),
    tumors.some(hasNews) && counted(tumors.filter(hasNews).length, "Tumor mit Neuem", "Tumoren mit Neuem"),
    fresh.length > 0 && counted(fresh.length, "neues Ereignis", "neue Ereignisse"),
    fields.some(({ isConflict }) => isConflict) && "ein Widerspruch in einem eigenen Feld",
    cases.some(({ asks }) => asks.includes("unreviewed-fields")) && "eigene Felder",
    undecided > 0 && counted(undecided, "Begleiterkrankung", "Begleiterkrankungen"),
    questions > 0 && "offene Fragen",
    cases.some(({ asks }) => asks.includes("other-person")) && "ein Brief passt nicht zur Person",
  ].filter(Boolean);
  const next =
    unclosed[0] ??
    cases.find(
      ({ asks, newEvents }) =>
        asks.includes("other-person") || asks.includes("unreviewed-fields") || newEvents.length > 0,
    );
  const goOn = async (): Promise<void> => {
    if (!shown.admits()) return;
    if (next) return go(letterLink(next.id, id));
    const { rows } = await ask<PatientList>("patients?only=open&limit=2");
    go(link("patienten", { id: rows.find((row) => row.id !== id)?.id }));
  };
  const confirmNew = fresh.length > 0 && (() => allNewWereShown() && decide.confirm(fresh));
  const fillRest = events.some(canFill) && (() => allNewWereShown() && decide.confirm(fillable, true));
  useKeys({ f: onAsk });
  useKeys({ Enter: goOn, a: confirmNew, r: fillRest, e: onAddEvent, s: routine.length > 0 && (() => setBulk(true)) });
  return (
    <section class="panel">
      <p class={`note ${cases.some(isOpen) || undecided > 0 ? "warn" : "good"}`} role="status">
        {news.length > 0 ? `Zu prüfen: ${news.join(", ")}.` : "Alles geprüft."}
      </p>
      <Problem lead="Nicht gespeichert." problem={open.problem} />
      {confirmNew && (
        <Button look={tumors.some(needsWork) ? undefined : "primary"} shortcut="A" onClick={confirmNew}>
          {counted(fresh.length, "neues Ereignis", "neue Ereignisse")} bestätigen
        </Button>
      )}
      <div class="buttons">
        <Button look="quiet" shortcut="E" onClick={onAddEvent}>
          Ereignis ergänzen
        </Button>
        {fillRest && (
          <Button
            look="quiet"
            shortcut="R"
            title="Alle Ereignisse bestätigen und ihre fehlenden Angaben als „unbekannt“ eintragen"
            onClick={fillRest}
          >
            Alle: Rest unbekannt
          </Button>
        )}
      </div>
      {routine.length > 0 && (
        <Button shortcut="S" onClick={() => setBulk(true)}>
          {counted(routine.length, "Brief", "Briefe")} ohne Hinweis abschließen
        </Button>
      )}
      <Button
        look={tumors.some(needsWork) || confirmNew ? undefined : "primary"}
        shortcut="Enter"
        data-ready={shown.isSeen && open.seen.isSeen}
        onClick={goOn}
      >
        {next ? "Nächsten offenen Brief prüfen" : "Zum nächsten Patienten"}
      </Button>
      <div class="buttons">
        <h2 class="grow">Briefe</h2>
        <Button look="quiet" shortcut="F" onClick={onAsk}>
          Akte befragen
        </Button>
      </div>
      {cases.map((row, index) => (
        <div key={row.id} class="entry">
          <div class="buttons">
            <span class="chip">{index + 1}</span>
            <a class="grow cut" href={letterLink(row.id, id)} title={row.file}>
              {row.file}
            </a>
            <CaseState {...row} />
          </div>
          {isOpen(row) && (
            <small class="muted cut" title={remarkOn(row)}>
              {remarkOn(row)}
            </small>
          )}
        </div>
      ))}
      <h2>Bereits dokumentiert</h2>
      {known.length === 0 && <p class="muted">Für diesen Patienten ist kein Tumor importiert.</p>}
      {known.map((one) => (
        <p key={one.id}>
          <b>{shortTumor(one)}</b> <span class="muted">· ID {one.id}</span>
        </p>
      ))}
      <History patient={patient} onChanged={open.reload} />
      {isBulk && <BulkDialog filter={{ patient: id }} onChanged={open.reload} onClose={() => setBulk(false)} />}
    </section>
  );
}
