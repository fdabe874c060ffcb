import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { isOpen } from "../../../cases/case-row.js";
import { type PatientTumor, tumorOf } from "../../../cases/patient.js";
import { machineValues } from "../../../fields/tumor.js";
import type { PatientList, PatientView } from "../../api.js";
import { type Editing, Editor } from "../editor/editor.js";
import { useKeys } from "../keys.js";
import { BulkDialog } from "../list/bulk.js";
import { CaseState, remarkOn } from "../list/case-table.js";
import { Card } from "../parts/card.js";
import { Button } from "../parts/controls.js";
import { History } from "../parts/history.js";
import { Problem } from "../parts/messages.js";
import { inOneLine } from "../parts/tumor-facts.js";
import { go, letterLink, link } from "../route.js";
import { useSeen } from "../seen.js";
import { ask } from "../server.js";
import { counted, personName, shortTumor } from "../words.js";
import { hasNews, leadOf, MergedTumor } from "./merged-tumor.js";
import { type OpenPatient, usePatient } from "./use-patient.js";

export function PatientPage({ id }: { id: string }): VNode {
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
      {open.patient && <Workplace open={open} patient={open.patient} />}
    </div>
  );
}

const needsWork = (tumor: PatientTumor): boolean => hasNews(tumor) || tumor.questions.length > 0;

function Workplace({ open, patient }: { open: OpenPatient; patient: PatientView }): VNode {
  const { tumors, cases } = patient;
  const [chosen, choose] = useState(() => tumors.filter(needsWork).map(leadOf)[0] ?? 0);
  const [editing, setEditing] = useState<Editing | null>(null);
  const active = tumorOf(patient, chosen) ?? tumors[0];
  const move = (step: number) => (): void => {
    const next = active && tumors[tumors.indexOf(active) + step];
    if (next) choose(leadOf(next));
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
  const problem = <Problem lead="Nicht gespeichert." problem={open.problem} />;
  if (editing) {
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
          onCancel={() => setEditing(null)}
          onSave={async (_, values) => {
            const action = { kind: "correct", scope: "tumor", tumor: editing.tumor ?? 0, values } as const;
            if (await open.act(action, `Angaben zu ${values.code}.`)) setEditing(null);
          }}
        >
          {problem}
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
  return (
    <>
      <div class="stack">
        {tumors.length > 1 && <Overview {...{ tumors, active }} onChoose={(tumor) => choose(leadOf(tumor))} />}
        {problem}
        {tumors.length === 0 && <h2 class="no-tumor">Aus den Briefen ist kein Tumor erfasst</h2>}
        {tumors.map((tumor) => (
          <Card key={leadOf(tumor)} isActive={tumor === active} onChoose={() => choose(leadOf(tumor))}>
            <MergedTumor
              {...{ patient, tumor }}
              isActive={tumor === active}
              act={open.act}
              onEdit={(field) =>
                open.seen.admits() && setEditing({ tumor: leadOf(tumor), values: tumor.values, field })
              }
            />
          </Card>
        ))}
      </div>
      <Letters open={open} patient={patient} />
    </>
  );
}

interface OverviewProps {
  tumors: PatientTumor[];
  active: PatientTumor | undefined;
  onChoose(tumor: PatientTumor): void;
}

/** One card can fill the screen, and hide that there are more. */
function Overview({ tumors, active, onChoose }: OverviewProps): VNode {
  return (
    <nav class="offers overview" aria-label="Tumoren">
      {tumors.map((tumor) => (
        <Button
          key={leadOf(tumor)}
          aria-pressed={tumor === active}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => onChoose(tumor)}
        >
          {needsWork(tumor) ? "!" : "✓"} {shortTumor(tumor.values)}
        </Button>
      ))}
    </nav>
  );
}

function Letters({ open, patient }: { open: OpenPatient; patient: PatientView }): VNode {
  const { id, cases, tumors, known } = patient;
  const [isBulk, setBulk] = useState(false);
  // It appears anew after the editor, whose Enter may come twice.
  const shown = useSeen(true);
  const [unclosed, routine] = [cases.filter(({ closed }) => !closed), cases.filter((row) => row.routine)];
  const questions = tumors.flatMap((tumor) => tumor.questions).length;
  const news = [
    unclosed.length > 0 && counted(unclosed.length, "offener Brief", "offene Briefe"),
    tumors.some(hasNews) && counted(tumors.filter(hasNews).length, "Tumor mit Neuem", "Tumoren mit Neuem"),
    questions > 0 && "offene Fragen",
    cases.some(({ asks }) => asks.includes("other-person")) && "ein Brief passt nicht zur Person",
  ].filter(Boolean);
  const next = unclosed[0] ?? cases.find(({ asks }) => asks.includes("other-person"));
  const goOn = async (): Promise<void> => {
    if (!shown.admits()) return;
    if (next) return go(letterLink(next.id, id));
    const { rows } = await ask<PatientList>("patients?only=open&limit=2");
    go(link("patienten", { id: rows.find((row) => row.id !== id)?.id }));
  };
  useKeys({ Enter: goOn, s: routine.length > 0 && (() => setBulk(true)) });
  return (
    <section class="panel">
      <p class={`note ${cases.some(isOpen) ? "warn" : "good"}`} role="status">
        {news.length > 0 ? `Zu prüfen: ${news.join(", ")}.` : "Alles geprüft."}
      </p>
      <h2>Briefe</h2>
      {cases.map((row) => (
        <div key={row.id}>
          <div class="buttons">
            <a class="grow cut" href={letterLink(row.id, id)} title={row.file}>
              {row.file}
            </a>
            <CaseState {...row} />
          </div>
          {isOpen(row) && <small class="muted">{remarkOn(row)}</small>}
        </div>
      ))}
      {routine.length > 0 && (
        <Button shortcut="S" onClick={() => setBulk(true)}>
          {counted(routine.length, "Brief", "Briefe")} ohne Hinweis abschließen
        </Button>
      )}
      <Button
        look={tumors.some(needsWork) ? undefined : "primary"}
        shortcut="Enter"
        data-ready={shown.isSeen && open.seen.isSeen}
        onClick={goOn}
      >
        {next ? "Nächsten offenen Brief prüfen" : "Zum nächsten Patienten"}
      </Button>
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
