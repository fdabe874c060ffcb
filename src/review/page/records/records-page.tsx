import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Imports, KnownImport } from "../../api.js";
import { confirmed } from "../insist.js";
import { Button, FileButton } from "../parts/controls.js";
import { Flags, Problem } from "../parts/messages.js";
import { ask, bytesOf, refreshDesk, send, useLoaded, useTask, withQuery } from "../server.js";
import { counted, moment, number } from "../words.js";
import { NumberPanel } from "./number-panel.js";
import { refreshZeros } from "./zeros.js";

/** What the hospital knows already. It is imported once, and serves every export. */
export function RecordsPage(): VNode {
  const [version, setVersion] = useState(0);
  const { data, problem } = useLoaded<Imports>("imports", version);
  const onChanged = (): void => {
    setVersion((before) => before + 1);
    refreshZeros();
    void refreshDesk();
  };
  const table = { imports: data?.imports ?? [], onChanged };
  return (
    <div class="columns">
      <div class="stack">
        <h1>Stammdaten</h1>
        <Problem problem={problem} />
        <Table
          kind="patients"
          title="Patienten"
          state={counted(data?.patients ?? 0, "Patient", "Patienten")}
          {...table}
        >
          Name, Geburtsdatum, Geschlecht, Kasse und Anschrift. Die Meldung braucht sie, und jeder Brief wird mit ihnen
          verglichen. Eine spätere Datei ergänzt die frühere.
        </Table>
        <Table
          kind="sender"
          title="Absender"
          state={data?.sender ? `Melder-ID ${data.sender.reporterId}` : "fehlt"}
          {...table}
        >
          Die Kennungen, die Ihnen das Krebsregister zugeteilt hat. Tragen Sie auch „Meldebegründung“ und „Eigene
          Leistung“ ein, wenn sie für alle Meldungen gelten; sonst braucht sie jeder Tumor einzeln.
        </Table>
        <Table
          kind="tumors"
          title="Dokumentierte Tumoren"
          state={counted(data?.tumors ?? 0, "Tumor", "Tumoren")}
          {...table}
        >
          Freiwillig: eine Tabelle aus Ihrer Tumordokumentation mit den Spalten Patient, ICD-10, Seite, Diagnosedatum
          und Tumor-ID. Dann steht bei jedem Tumor, ob er neu oder bekannt ist.
        </Table>
      </div>
      <NumberPanel />
    </div>
  );
}

interface TableProps extends Pick<Imports, "imports"> {
  kind: "patients" | "sender" | "tumors";
  title: string;
  state: string;
  onChanged(): void;
  children: ComponentChildren;
}

function Table({ kind, title, state, imports, onChanged, children }: TableProps): VNode {
  const [result, setResult] = useState<KnownImport | null>(null);
  const task = useTask();
  const take = async (file: File): Promise<void> => {
    setResult(null);
    const body = await bytesOf(file);
    setResult(await (await send(withQuery(`imports/${kind}`, { name: file.name }), { method: "PUT", body })).json());
    onChanged();
  };
  const takeBack = async (id: number): Promise<void> => {
    const text =
      "Danach gilt wieder, was zuvor importiert war. Ihre Entscheidungen und alle gesendeten Tumor-IDs bleiben.";
    if (!(await confirmed({ title: "Import zurücknehmen?", text, yes: "Zurücknehmen" }))) return;
    await ask(`imports/${id}`, "DELETE");
    setResult(null);
    onChanged();
  };
  return (
    <section class="panel" aria-label={title}>
      <div class="buttons">
        <h2>{title}</h2>
        <span class="muted grow">{state}</span>
        {kind !== "tumors" && (
          <a href={`api/templates/${kind}`} download>
            Vorlage mit Erläuterung
          </a>
        )}
        <FileButton
          label={task.isBusy ? "Wird importiert …" : `${title} importieren`}
          accept=".csv,.xlsx"
          onFiles={([file]) => file && task.run(() => take(file))}
        />
      </div>
      <p class="muted">{children}</p>
      <Problem lead="Nicht importiert." problem={task.problem} />
      {result && (
        <>
          <p class="note good" role="status">
            Importiert: {number(result.added)} neu, {number(result.updated)} geändert, {number(result.unchanged)}{" "}
            unverändert.
          </p>
          <Flags texts={[...result.errors, ...result.notes]} />
        </>
      )}
      {imports
        .filter((one) => one.kind === kind)
        .map(({ id, name, addedAt, rows }) => (
          <div key={id} class="buttons">
            <span class="grow cut">
              {name || "Frühere Importe"}{" "}
              <span class="muted">
                · {moment(addedAt)} · {counted(rows, "Zeile", "Zeilen")}
              </span>
            </span>
            <Button look="quiet" onClick={() => task.run(() => takeBack(id))}>
              Zurücknehmen
            </Button>
          </div>
        ))}
    </section>
  );
}
