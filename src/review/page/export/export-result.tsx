import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ExportAnswer, ExportReport, Notice } from "../../api.js";
import { Button } from "../parts/controls.js";
import { PAGE_SIZE } from "../parts/paging.js";
import { letterLink, link } from "../route.js";
import { counted, number } from "../words.js";

const LEFT_OUT: Record<keyof ExportReport["leftOut"], string> = {
  outsidePeriod: "außerhalb des Zeitraums",
  withoutDate: "ohne Datum für den Zeitraum",
  unchanged: "unverändert",
  unconfirmed: "noch nicht bestätigt",
  notReportable: "nicht meldepflichtig",
  notOwn: "keine eigene Leistung",
  documented: "schon dokumentiert",
};

export function ExportResult({ draft, written, leftOut, lacking }: ExportAnswer): VNode {
  const passed = Object.entries(leftOut).flatMap(([why, count]) =>
    count > 0 ? `${number(count)} ${LEFT_OUT[why as keyof typeof LEFT_OUT]}` : [],
  );
  return (
    <section class="panel">
      <h2>Ergebnis</h2>
      <p class={`note ${draft ? "good" : "warn"}`} role="status">
        {draft
          ? `Die Datei mit ${counted(written, "Eintrag", "Einträgen")} wird heruntergeladen.`
          : "Es gibt nichts zu exportieren; keine Datei wurde erstellt."}
      </p>
      {passed.length > 0 && <p class="muted">Ausgelassen: {passed.join(", ")}.</p>}
      <Notices title="Nicht exportiert, weil Angaben fehlen oder Fragen offen sind" notices={lacking} />
    </section>
  );
}

function Notices({ title, notices }: { title: string; notices: Notice[] }): VNode | null {
  const [shown, setShown] = useState(PAGE_SIZE);
  if (notices.length === 0) return null;
  return (
    <div>
      <h3>
        {title} ({number(notices.length)})
      </h3>
      <table class="sources">
        <tbody>
          {notices.slice(0, shown).map(({ cases, documents, patient, code, problems }, row) => (
            <tr key={row}>
              <td>
                {cases.map((id, index) => (
                  <div key={id} class="cut">
                    <a href={letterLink(id, patient)}>{documents[index] ?? `Fall ${id}`}</a>
                  </div>
                ))}
              </td>
              <td>
                <b>{code}</b>{" "}
                {patient === null ? (
                  <span class="muted">ohne Patient</span>
                ) : (
                  <a href={link("patienten", { id: patient })}>Patient {patient}</a>
                )}
              </td>
              <td>{problems.join("; ")}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {notices.length > shown && (
        <Button look="quiet" onClick={() => setShown(shown + PAGE_SIZE)}>
          Mehr zeigen
        </Button>
      )}
    </div>
  );
}
