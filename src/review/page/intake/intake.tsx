import type { VNode } from "preact";
import type { Desk, Skipped } from "../../api.js";
import { Button, FileButton } from "../parts/controls.js";
import { Problem } from "../parts/messages.js";
import { askDesk, useLoaded, useTask } from "../server.js";
import { useShared } from "../shared.js";
import { counted, number } from "../words.js";
import { JobPanel } from "./job-panel.js";
import { cancelUploads, offer, type Uploads, upload, uploads } from "./uploads.js";

export function Intake({ desk }: { desk: Desk }): VNode {
  const sending = useShared(uploads);
  const take = (files: File[]): void => void upload(files.map(offer));
  return (
    <div class="columns">
      <div class="stack">
        <section class="panel">
          <h1>Briefe einlesen</h1>
          <div class="drop-area">
            <strong>Dateien oder ganze Ordner hierher ziehen</strong>
            <span class="muted">
              PDF, Scans, Word, Text, Tabellen, E-Mails, HL7 oder ZIP, bis {number(desk.maxUploadMb)} MB je Datei. Alles
              bleibt auf diesem Rechner.
            </span>
            <div class="buttons">
              <FileButton label="Dateien wählen" multiple onFiles={take} />
              <FileButton label="Ordner wählen" folder onFiles={take} />
            </div>
          </div>
          {sending && <UploadReport {...sending} />}
        </section>
        <JobPanel desk={desk} isUploading={!!sending?.left} />
      </div>
      <div class="stack">
        {desk.skipped > 0 && <SkippedFiles version={`${desk.skipped} ${sending?.left}`} />}
        <small class="muted path">Datenbank: {desk.database}</small>
      </div>
    </div>
  );
}

function UploadReport({ sent, left, documents, omitted, forgotten }: Uploads): VNode {
  return (
    <>
      {left > 0 ? (
        <div class="buttons">
          <span>
            Übertrage Datei {number(sent + 1)} von {number(sent + left)}
          </span>
          <progress class="grow" aria-label="Übertragung" value={sent} max={sent + left} />
          <Button onClick={cancelUploads}>Abbrechen</Button>
        </div>
      ) : (
        <p role="status">{counted(documents, "Dokument", "Dokumente")} angenommen.</p>
      )}
      {omitted > 0 && <p class="note warn">Nicht übernommen: {counted(omitted, "Datei", "Dateien")}.</p>}
      {forgotten > 0 && (
        <p class="note warn">
          Nicht übernommen, weil früher auf Wunsch gelöscht: {counted(forgotten, "Dokument", "Dokumente")}.
        </p>
      )}
    </>
  );
}

function SkippedFiles({ version }: { version: unknown }): VNode {
  const [{ data = [] }, task] = [useLoaded<Skipped[]>("skipped", version), useTask()];
  return (
    <section class="panel">
      <h2>Nicht übernommene Dateien</h2>
      <ul class="note warn omitted">
        {data.map(({ path, cause }) => (
          <li key={path}>
            <b>{path}</b> – {cause}
          </li>
        ))}
      </ul>
      <Problem problem={task.problem} />
      <Button onClick={() => task.run(() => askDesk("skipped", "DELETE"))}>Gesehen, Liste leeren</Button>
    </section>
  );
}
