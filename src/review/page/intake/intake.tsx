import type { VNode } from "preact";
import type { Desk } from "../../api.js";
import { Button, FileButton } from "../parts/controls.js";
import { useShared } from "../shared.js";
import { counted, number } from "../words.js";
import { JobPanel } from "./job-panel.js";
import { SettingsPanel } from "./settings-panel.js";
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
              PDF, Scans, Word, Text oder Tabellen, bis {number(desk.maxUploadMb)} MB je Datei. Alles bleibt auf diesem
              Rechner.
            </span>
            <div class="buttons">
              <FileButton label="Dateien wählen" multiple onFiles={take} />
              <FileButton label="Ordner wählen" folder onFiles={take} />
            </div>
          </div>
          {sending && <UploadReport {...sending} />}
        </section>
        <JobPanel desk={desk} />
      </div>
      <SettingsPanel desk={desk} />
    </div>
  );
}

function UploadReport({ sent, left, documents, omitted }: Uploads): VNode {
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
      {omitted.length > 0 && (
        <div class="note warn">
          <strong>Nicht übernommen: {number(omitted.length)}</strong>
          <ul class="omitted">
            {omitted.map(({ name, why }, index) => (
              <li key={index}>
                <b>{name}</b> – {why}
              </li>
            ))}
          </ul>
        </div>
      )}
    </>
  );
}
