import type { VNode } from "preact";
import type { ExportFormat, Run, Template } from "../../api.js";
import { DateField } from "../editor/date-field.js";
import { Button, Check, Choice, FileButton, Form } from "../parts/controls.js";
import { Empty, Problem } from "../parts/messages.js";
import { useLoaded, useTask } from "../server.js";
import { useShared } from "../shared.js";
import { moment } from "../words.js";
import { ExportResult } from "./export-result.js";
import { type ExportForm, exportForm, hasGrouping, lastExport, runExport } from "./run-export.js";

const FORMATS: [ExportFormat, string][] = [
  ["xlsx", "Excel (XLSX)"],
  ["csv", "CSV"],
  ["obds", "oBDS-Meldungen (XML)"],
  ["fhir", "FHIR-Bundle"],
  ["jsonl", "JSON Lines"],
  ["annotations", "Annotationen"],
];
const GROUPINGS: [ExportForm["by"], string][] = [
  ["letter", "nach Brief"],
  ["patient", "nach Patient"],
];
const PERIOD_DATES: [ExportForm["dateOf"], string][] = [
  ["diagnosis", "Erstdiagnose"],
  ["read", "Tag des Einlesens"],
  ["decided", "Tag der Prüfung"],
];
const MASTER_FILES: [Template, string][] = [
  ["sender", "Absender"],
  ["patients", "Stammdaten"],
];

export function ExportPage(): VNode {
  const [form, result, task] = [useShared(exportForm), useShared(lastExport), useTask()];
  const runs = useLoaded<Run[]>("runs").data ?? [];
  const bound = <Name extends keyof ExportForm>(name: Name) => ({
    value: form[name],
    onValue: (value: ExportForm[Name]) => exportForm.set({ ...exportForm.get(), [name]: value }),
  });
  const runNames = runs.map(({ id, startedAt, name }): [string, string] => [`${id}`, `${moment(startedAt)} · ${name}`]);
  return (
    <div class="columns form-first">
      <Form class="panel" onSubmit={() => task.run(() => runExport(form))}>
        <h1>Export</h1>
        <div class="pair">
          <Choice label="Format" options={FORMATS} {...bound("format")} />
          {hasGrouping(form.format) && <Choice label="Gliederung" options={GROUPINGS} {...bound("by")} />}
        </div>
        {form.format === "obds" &&
          MASTER_FILES.map(([name, title]) => (
            <div key={name} class="buttons">
              <FileButton
                label={`${title} wählen`}
                accept=".csv,.xlsx"
                onFiles={([file]) => file && bound("files").onValue({ ...form.files, [name]: file })}
              />
              <span class="grow cut">{form.files[name]?.name ?? <span class="muted">noch keine Datei</span>}</span>
              <a href={`api/exports/templates/${name}`} aria-label={`Vorlage für ${title}`} download>
                Vorlage
              </a>
            </div>
          ))}
        <div class="pair">
          <DateField label="Von (leer: ohne Grenze)" name="from" {...bound("from")} />
          <DateField label="Bis einschließlich" name="to" {...bound("to")} />
        </div>
        <div class="pair">
          <Choice label="Der Zeitraum gilt für" options={PERIOD_DATES} {...bound("dateOf")} />
          <Choice label="Lauf" options={[["", "jeweils der neueste"], ...runNames]} {...bound("run")} />
        </div>
        <Check checked={form.changed} onValue={bound("changed").onValue}>
          Nur, was seit dem letzten Export neu oder geändert ist
        </Check>
        <Problem problem={task.problem} />
        <div class="buttons">
          <Button type="submit" look="primary" disabled={task.isBusy}>
            {task.isBusy ? "Wird erstellt …" : "Exportieren"}
          </Button>
        </div>
      </Form>
      {result ? (
        <ExportResult {...result} />
      ) : (
        <Empty title="Hier erscheint das Ergebnis">
          <p>Exportiert wird Ihre Entscheidung; wo es keine gibt, das automatische Ergebnis.</p>
          <p>An das Register (oBDS) gehen nur bestätigte, vollständige Tumoren.</p>
        </Empty>
      )}
    </div>
  );
}
