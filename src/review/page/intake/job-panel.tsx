import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Desk, Job } from "../../api.js";
import { Button, Choice } from "../parts/controls.js";
import { Question } from "../parts/dialog.js";
import { Problem } from "../parts/messages.js";
import { link } from "../route.js";
import { askDesk, useTask } from "../server.js";
import { counted, number } from "../words.js";

export function JobPanel({ desk: { job, models, counts }, isUploading }: { desk: Desk; isUploading: boolean }): VNode {
  const [chosen, choose] = useState<string | null>(null);
  const [isAsking, setAsking] = useState(false);
  const task = useTask();
  const isIdle = job.state === "idle";
  const model = (isIdle && chosen) || job.model;
  const call = (path: string, method: string, body?: object) => () => task.run(() => askDesk(path, method, body));
  return (
    <section class="panel">
      <h2 aria-live="polite">{headline(job)}</h2>
      {(!isIdle || (job.done > 0 && job.waiting > 0)) && (
        <div>
          <progress aria-label="Einlesen" value={job.done} max={job.done + job.waiting || 1} />
          <p class="muted">
            {number(job.done)} von {number(job.done + job.waiting)} gelesen
            {job.failed > 0 && `, davon ${number(job.failed)} fehlgeschlagen`}
            {!isIdle && ` · ${timeLeft(job.secondsLeft)}. Fertige Fälle können Sie schon prüfen.`}
          </p>
        </div>
      )}
      <Problem problem={task.problem ?? job.problem} />
      <div class="buttons baseline">
        <Choice
          label="Modell"
          value={model}
          options={models.map(({ id, name }) => [id, name])}
          onValue={choose}
          disabled={!isIdle}
        />
        {isIdle ? (
          <Button look="primary" disabled={job.waiting === 0 && !isUploading} onClick={call("job", "POST", { model })}>
            {job.done > 0 && job.waiting > 0 ? "Einlesen fortsetzen" : "Einlesen starten"}
          </Button>
        ) : (
          <Button disabled={job.state === "stopping"} onClick={call("job", "DELETE")}>
            Anhalten
          </Button>
        )}
        {isIdle && job.waiting > 0 && <Button onClick={() => setAsking(true)}>Wartende verwerfen</Button>}
        <span class="grow" />
        {counts.open > 0 && (
          <a
            class={`button ${isIdle && job.waiting === 0 ? "primary" : ""}`}
            href={link(counts.patients > 0 ? "patienten" : "liste")}
          >
            {counts.patients > 0
              ? counted(counts.patients, "Patienten", "Patienten")
              : counted(counts.open, "offenen Fall", "offene Fälle")}{" "}
            prüfen
          </a>
        )}
      </div>
      {isIdle && counts.failed > 0 && (
        <div class="note warn buttons">
          <a class="grow" href={link("liste", { list: "failed" })}>
            {counted(counts.failed, "Dokument wurde", "Dokumente wurden")} nicht oder nicht ganz gelesen
          </a>
          <Button onClick={call("job", "POST", { model, retry: true })}>Fehlgeschlagene erneut versuchen</Button>
        </div>
      )}
      {isAsking && (
        <Question
          title={`${counted(job.waiting, "wartendes Dokument", "wartende Dokumente")} verwerfen?`}
          yes="Verwerfen"
          onYes={call("queue", "DELETE")}
          onClose={() => setAsking(false)}
        >
          Was schon gelesen ist, bleibt erhalten. Ihre Dateien werden nicht verändert.
        </Question>
      )}
    </section>
  );
}

function headline({ state, waiting, done, failed }: Job): string {
  if (state !== "idle") return state === "running" ? "Die Briefe werden gelesen" : "Wird angehalten …";
  if (waiting > 0) return `${counted(waiting, "Dokument wartet", "Dokumente warten")} auf das Einlesen`;
  if (done === 0) return "Kein Dokument wartet";
  const read = `Fertig: ${counted(done - failed, "Dokument", "Dokumente")} gelesen`;
  return failed > 0 ? `${read}, ${number(failed)} fehlgeschlagen` : read;
}

function timeLeft(seconds: number | null): string {
  if (seconds === null) return "Die Dauer wird noch geschätzt";
  const minutes = Math.round(seconds / 60);
  if (seconds < 60) return "Noch weniger als eine Minute";
  if (minutes < 60) return `Noch etwa ${counted(minutes, "Minute", "Minuten")}`;
  return `Noch etwa ${Math.floor(minutes / 60)} Std. ${minutes % 60} Min`;
}
