import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { toTypedDate } from "../../../text/typed-date.js";
import type { DueList } from "../../api.js";
import { Button, Choice } from "../parts/controls.js";
import { Badge, Empty, Problem } from "../parts/messages.js";
import { focusRow, offsetOf, PAGE_SIZE, Paging } from "../parts/paging.js";
import { Search } from "../parts/search.js";
import { go, letterLink, link } from "../route.js";
import { ask, type Query, useTask } from "../server.js";
import { shared, useShared } from "../shared.js";
import { counted, number } from "../words.js";

type Report = DueList["reports"][number];

/** A large database takes a while, so the last list stays in sight while the next is made. */
const lastList = shared<DueList | null>(null);

const ONLY: Record<string, [name: string, fits: (report: Report) => boolean]> = {
  "": ["Alle", () => true],
  overdue: ["Überfällig", ({ isOverdue }) => isOverdue],
  lacking: ["Es fehlt etwas", ({ problems }) => problems.length > 0],
  ready: ["Bereit zum Export", ({ problems }) => problems.length === 0],
};

export function DuePage({ query }: { query: Record<string, string> }): VNode {
  const [list, task, offset, { search = "", only = "" }] = [useShared(lastList), useTask(), offsetOf(query), query];
  const renew = (): Promise<void> => task.run(async () => lastList.set(await ask<DueList>("due")));
  useEffect(() => void renew(), []);
  useEffect(() => {
    if (!document.activeElement?.matches("input, select, .row-link")) focusRow(0);
  }, [list]);
  const reports = useMemo(() => {
    const words = search.toLowerCase().split(/\s+/);
    const isFound = ({ patient, code, label }: Report): boolean =>
      words.every((word) => `${patient} ${code} ${label}`.toLowerCase().includes(word));
    return list?.reports.filter((one) => (ONLY[only]?.[1](one) ?? true) && isFound(one)) ?? [];
  }, [list, search, only]);
  const change = (changes: Query): void => go(link("faellig", { search, only, ...changes }), "replaceState");
  const ready = list?.reports.filter(({ problems }) => problems.length === 0).length ?? 0;
  const overdue = list?.reports.filter(({ isOverdue }) => isOverdue).length ?? 0;
  return (
    <div class="listing">
      <div class="buttons">
        <h1>Fällige Meldungen</h1>
        <span class="grow muted" role="status">
          {task.isBusy
            ? `Die Liste wird ${list ? "aktualisiert" : "erstellt"} …`
            : list && `${number(list.reports.length)} offen, davon ${number(overdue)} überfällig`}
        </span>
        {ready > 0 && <a href={link("export")}>{counted(ready, "Meldung ist", "Meldungen sind")} bereit zum Export</a>}
        <Button disabled={task.isBusy} onClick={renew}>
          Aktualisieren
        </Button>
      </div>
      <div class="buttons filters">
        <Search label="Patient, Code, Meldung" value={search} onValue={(to) => change({ search: to })} />
        <Choice
          label="Auswahl"
          value={only}
          options={Object.entries(ONLY).map(([key, [name]]) => [key, name])}
          onValue={(to) => change({ only: to })}
        />
        {list && <Paging offset={offset} total={reports.length} onOffset={(to) => change({ offset: to })} />}
      </div>
      <Problem problem={task.problem} />
      {list && reports.length === 0 && (
        <Empty title={list.reports.length > 0 ? "Keine Meldung passt zu dieser Auswahl" : "Es ist nichts fällig"} />
      )}
      {reports.length > 0 && <DueTable reports={reports.slice(offset, offset + PAGE_SIZE)} />}
    </div>
  );
}

function DueTable({ reports }: { reports: Report[] }): VNode {
  return (
    <div class="sheet">
      <table class="due">
        <thead>
          <tr>
            {["Frist", "Patient", "Tumor", "Meldung", "Datum", "Was fehlt"].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {reports.map((report, row) => (
            <tr key={row}>
              <td>
                {report.deadline ? toTypedDate(report.deadline) : <span class="muted">–</span>}{" "}
                {report.isOverdue && <small class="alarm">überfällig</small>}
              </td>
              <td class="cut">
                {report.patient ?? <span class="muted">{report.documents[0] ?? "ohne Patient"}</span>}
              </td>
              <td>{report.code}</td>
              <td>
                <a class="row-link" href={placeToMend(report)}>
                  {report.label}
                </a>{" "}
                {report.isChanged && <Badge tone="plain">geändert</Badge>}
              </td>
              <td>{report.date && toTypedDate(report.date)}</td>
              <td class="lacks">
                {report.problems.join("; ") || <Badge tone="good">bereit</Badge>}{" "}
                {report.problems.some((problem) => problem.includes("Stammdaten")) && (
                  <a href={link("stammdaten")}>Zu den Stammdaten</a>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function placeToMend({ patient, cases: [letter], tumorId, eventId }: Report): string {
  if (patient === null && letter) return letterLink(letter, null, { event: eventId });
  return link("patienten", { id: patient, event: eventId, tumor: eventId ? null : tumorId });
}
