import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Delivery } from "../../../store/deliveries.js";
import type { Withdrawal } from "../../../store/withdrawals.js";
import type { Deliveries } from "../../api.js";
import { confirmed } from "../insist.js";
import { Button } from "../parts/controls.js";
import { Problem } from "../parts/messages.js";
import { letterLink } from "../route.js";
import { ask, useLoaded, useTask } from "../server.js";
import { counted, signed } from "../words.js";
import { FORMATS, fileLink } from "./run-export.js";

const askIfSent = ({ name, kind }: Delivery): typeof TOLD => ({
  title: "Haben Sie die Datei abgeschickt?",
  text: `Die Einträge von ${name} (${kindInWords(kind)}) gelten dann als geliefert. Das lässt sich nicht zurücknehmen.`,
  yes: "Ja, sie ist gesendet",
});

const TOLD = {
  title: "Weiß der Empfänger von der Rücknahme?",
  text: "Sie steht dann nicht mehr auf dieser Liste. Das lässt sich nicht zurücknehmen.",
  yes: "Ja, sie ist mitgeteilt",
};

function kindInWords(kind: string): string {
  const name = FORMATS.find(([format]) => kind.split(" ")[0] === format)?.[1];
  return kind.endsWith("by patient") ? `${name} nach Patient` : (name ?? kind);
}

export function DeliveryList({ version }: { version: unknown }): VNode {
  const [changes, setChanges] = useState(0);
  const { data, problem } = useLoaded<Deliveries>(`deliveries?changes=${changes}`, version);
  const task = useTask();
  const call = (path: string, method: string, question?: typeof TOLD) => () =>
    task.run(async () => {
      if (question && !(await confirmed(question))) return;
      await ask(path, method).finally(() => setChanges(changes + 1));
    });
  const { deliveries = [], withdrawals = [], told = [] } = data ?? {};
  const [drafts, sent] = [deliveries.filter((one) => !one.sent), deliveries.filter((one) => one.sent)];
  return (
    <>
      <Problem problem={task.problem ?? problem} />
      {drafts.length > 0 && (
        <section class="panel" aria-label="Noch nicht gesendet">
          <h2>Noch nicht gesendet</h2>
          <p class="muted">Eine Datei gilt erst als geliefert, wenn Sie es hier sagen. Bis dahin ist sie eine Probe.</p>
          {drafts.map((draft) => (
            <div key={draft.id} class="buttons">
              <File {...draft} />
              <Button onClick={call(`deliveries/${draft.id}/sent`, "POST", askIfSent(draft))}>
                Als gesendet markieren
              </Button>
              <Button look="quiet" onClick={call(`deliveries/${draft.id}`, "DELETE")}>
                Verwerfen
              </Button>
            </div>
          ))}
        </section>
      )}
      {withdrawals.length > 0 && (
        <section class="panel" aria-label="Rücknahmen">
          <h2>Rücknahmen</h2>
          <p class="note warn">
            Das wurde gesendet und gilt nicht mehr. Bitte teilen Sie es dem Empfänger mit; nur eine FHIR-Datei sagt es
            selbst.
          </p>
          {withdrawals.map((one) => (
            <div key={one.key} class="buttons">
              <Withdrawn {...one} />
              <Button onClick={call(`withdrawals/${one.key}/told`, "POST", TOLD)}>Als mitgeteilt markieren</Button>
            </div>
          ))}
        </section>
      )}
      <section class="panel" aria-label="Lieferungen">
        <h2>Lieferungen</h2>
        {data && sent.length === 0 && <p class="muted">Noch keine Datei ist als gesendet markiert.</p>}
        {sent.map((delivery) => (
          <File key={delivery.id} {...delivery} />
        ))}
        {told.length > 0 && <h3>Mitgeteilte Rücknahmen</h3>}
        {told.map((one) => (
          <Withdrawn {...one} key={one.key + one.at} note={`mitgeteilt von ${signed(one)}`} />
        ))}
      </section>
    </>
  );
}

function File({ id, kind, name, written, made, sent, hasFile, isOutdated }: Delivery): VNode {
  return (
    <div class="grow entry">
      {hasFile ? (
        <a href={fileLink(id)} download>
          {name}
        </a>
      ) : (
        `${name} (mit einem gelöschten Brief entfernt)`
      )}
      <small class="muted">
        {kindInWords(kind)} · {counted(written, "Eintrag", "Einträge")} ·{" "}
        {sent ? `gesendet von ${signed(sent)}` : `erstellt von ${signed(made)}`}
      </small>
      {isOutdated && (
        <p class="note warn">Veraltet: Zu ihren Briefen wurde seitdem entschieden. Exportieren Sie neu.</p>
      )}
    </div>
  );
}

function Withdrawn({
  kind,
  patient,
  code,
  tumorId,
  event,
  messageId,
  letters: [letter],
  note,
}: Omit<Withdrawal, "key"> & { note?: string }): VNode {
  return (
    <div class="grow entry">
      <span>
        <b>{code}</b> {patient !== null && `Patient ${patient} · `}
        {letter && <a href={letterLink(letter.id, null)}>{letter.name}</a>}
      </span>
      <small class="muted">
        {[kindInWords(kind), event, tumorId && `Tumor-ID ${tumorId}`, messageId && `Meldung-ID ${messageId}`, note]
          .filter(Boolean)
          .join(" · ")}
      </small>
    </div>
  );
}
