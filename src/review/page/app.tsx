import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Desk } from "../api.js";
import { CasePage } from "./case/case-page.js";
import { DuePage } from "./due/due-page.js";
import { ExportPage } from "./export/export-page.js";
import { FieldsPage } from "./fields/fields-page.js";
import { Help } from "./help.js";
import { AskedQuestion } from "./insist.js";
import { DropTarget } from "./intake/drop-target.js";
import { Intake } from "./intake/intake.js";
import { TableDialog } from "./intake/table-dialog.js";
import { useKeys } from "./keys.js";
import { WorkList } from "./list/work-list.js";
import { Button } from "./parts/controls.js";
import { Badge } from "./parts/messages.js";
import { Patients } from "./patients/patient-list.js";
import { PatientPage } from "./patients/patient-page.js";
import { RecordsPage } from "./records/records-page.js";
import { ZerosBanner } from "./records/zeros.js";
import { Reviewer } from "./reviewer.js";
import { go, link, notice, type Route, route, type View } from "./route.js";
import { desk, outage, refreshDesk } from "./server.js";
import { useShared } from "./shared.js";
import { number } from "./words.js";

const TITLES: [View, string][] = [
  ["einlesen", "Einlesen"],
  ["patienten", "Patienten"],
  ["liste", "Arbeitsliste"],
  ["faellig", "Fällig"],
  ["stammdaten", "Stammdaten"],
  ["felder", "Felder"],
  ["export", "Export"],
];
const KEY_HINTS: Record<string, string> = {
  liste: "↑ ↓ wählen · Enter öffnen · 1 bis 5 Liste wechseln",
  patienten: "↑ ↓ wählen · Enter weiter · ? alle Tasten",
  faellig: "↑ ↓ wählen · Enter öffnen · ← → blättern",
  fall: "↑ ↓ wählen · ← → blättern · ? alle Tasten",
};
const POLL_MS = { idle: 5000, reading: 700 };

export function App(): VNode {
  const [where, state, down] = [useShared(route), useShared(desk), useShared(outage)];
  const [isHelping, setHelping] = useState(false);
  const isReading = state !== null && state.job.state !== "idle";
  useEffect(() => {
    let timer: number | undefined;
    let isOver = false;
    const poll = async (): Promise<void> => {
      await refreshDesk();
      if (!isOver) timer = window.setTimeout(poll, isReading ? POLL_MS.reading : POLL_MS.idle);
    };
    void poll();
    return () => {
      isOver = true;
      clearTimeout(timer);
    };
  }, [isReading]);
  useEffect(() => {
    if (!state || where.view) return;
    const hasWork = state.counts.open + state.counts.closed > 0 && state.job.waiting === 0;
    go(link(!hasWork ? "einlesen" : state.counts.patients > 0 ? "patienten" : "liste"), "replaceState");
  });
  useKeys({ "?": () => setHelping(true), F1: () => setHelping(true) });

  const section = where.view !== "fall" ? where.view : where.query.patient ? "patienten" : "liste";
  const open: Partial<Record<View, number>> = { liste: state?.counts.open, patienten: state?.counts.patients };
  return (
    <>
      <header class="top">
        <span class="brand">tumordoku</span>
        <nav aria-label="Bereiche">
          {TITLES.map(([view, title]) => (
            <a key={view} href={link(view)} aria-current={view === section ? "page" : undefined}>
              {title}
              {!!open[view] && <span class="count">{number(open[view])}</span>}
            </a>
          ))}
        </nav>
        {!!state?.job.waiting && (
          <a href={link("einlesen")}>
            {isReading ? "Liest ein, noch" : "Noch nicht eingelesen:"} {number(state.job.waiting)}
          </a>
        )}
        <Reviewer />
        <Button look="quiet" shortcut="?" onClick={() => setHelping(true)}>
          Hilfe
        </Button>
      </header>
      {down && (
        <p class="banner bad" role="alert">
          <strong>Es kann nichts gespeichert werden.</strong> {down}
        </p>
      )}
      {state?.warnings.map((warning) => (
        <p key={warning} class="banner warn">
          {warning}
        </p>
      ))}
      {state && !isReading && where.view !== "fall" && <ZerosBanner version={`${where.view} ${state.counts.open}`} />}
      <main>{state && where.view && <Current where={where} state={state} />}</main>
      <StatusBar hint={KEY_HINTS[where.view]} />
      <DropTarget />
      <TableDialog />
      <AskedQuestion />
      {isHelping && <Help onClose={() => setHelping(false)} />}
    </>
  );
}

function Current({ where: { view, id, query }, state }: { where: Route; state: Desk }): VNode {
  if (view === "einlesen") return <Intake desk={state} />;
  if (view === "fall") return <CasePage key={id} id={Number(id)} query={query} />;
  if (view === "patienten")
    return query.id ? (
      <PatientPage key={query.id} id={query.id} linked={query} />
    ) : (
      <Patients query={query} counts={state.counts} />
    );
  if (view === "faellig") return <DuePage query={query} />;
  if (view === "stammdaten") return <RecordsPage />;
  if (view === "felder") return <FieldsPage desk={state} />;
  if (view === "export") return <ExportPage />;
  return <WorkList query={query} counts={state.counts} />;
}

function StatusBar({ hint }: { hint: string | undefined }): VNode {
  const said = useShared(notice);
  return (
    <footer class="status">
      <span role="status" class="cut">
        {said?.text}
      </span>
      {said?.undo && (
        <Button look="quiet" shortcut="Z" onClick={said.undo}>
          Zurücknehmen
        </Button>
      )}
      <span role="status" class="paging">
        {said?.warning && <Badge tone="warn">{said.warning}</Badge>}
      </span>
      {!said?.warning && <span class="muted">{hint}</span>}
    </footer>
  );
}
