import type { VNode } from "preact";
import type { Imports, Run } from "../../api.js";
import { DateField } from "../editor/date-field.js";
import { Button, Check, Choice, Form } from "../parts/controls.js";
import { Problem } from "../parts/messages.js";
import { link } from "../route.js";
import { useLoaded, useTask } from "../server.js";
import { useShared } from "../shared.js";
import { counted, moment } from "../words.js";
import { DeliveryList } from "./deliveries.js";
import { ExportResult } from "./export-result.js";
import { type ExportForm, exportForm, FORMATS, hasGrouping, lastExport, runExport } from "./run-export.js";

const GROUPINGS: [ExportForm["by"], string][] = [
  ["letter", "nach Brief"],
  ["patient", "nach Patient"],
];
const PERIOD_DATES: [ExportForm["dateOf"], string][] = [
  ["diagnosis", "Erstdiagnose"],
  ["read", "Tag des Einlesens"],
  ["decided", "Tag der Prüfung"],
];

export function ExportPage(): VNode {
  const [form, result, task] = [useShared(exportForm), useShared(lastExport), useTask()];
  const runs = useLoaded<Run[]>("runs").data ?? [];
  const imports = useLoaded<Imports>(form.format === "obds" ? "imports" : null).data;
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
          <Choice
            label="Format"
            options={FORMATS}
            value={form.format}
            onValue={(format) => exportForm.set({ ...form, format, changed: format === "obds" })}
          />
          {hasGrouping(form.format) && <Choice label="Gliederung" options={GROUPINGS} {...bound("by")} />}
        </div>
        {form.format === "obds" && imports && (
          <p class={`note ${imports.sender && imports.patients > 0 ? "plain" : "warn"}`}>
            {imports.sender ? `Melder-ID ${imports.sender.reporterId}` : "Der Absender fehlt"}, Stammdaten von{" "}
            {counted(imports.patients, "Patient", "Patienten")}. <a href={link("stammdaten")}>Zu den Stammdaten</a>
          </p>
        )}
        <div class="pair">
          <DateField label="Von (leer: ohne Grenze)" name="from" {...bound("from")} />
          <DateField label="Bis einschließlich" name="to" {...bound("to")} />
        </div>
        <div class="pair">
          <Choice label="Der Zeitraum gilt für" options={PERIOD_DATES} {...bound("dateOf")} />
          <Choice label="Lauf" options={[["", "jeweils der neueste"], ...runNames]} {...bound("run")} />
        </div>
        <Check checked={form.changed} onValue={bound("changed").onValue}>
          Nur, was seit der letzten Lieferung neu oder geändert ist
        </Check>
        <Problem problem={task.problem} />
        <div class="buttons">
          <Button type="submit" look="primary" disabled={task.isBusy}>
            {task.isBusy ? "Wird erstellt …" : "Exportieren"}
          </Button>
        </div>
        <small class="muted">
          Exportiert wird Ihre Entscheidung; wo es keine gibt, das automatische Ergebnis. An das Register (oBDS) gehen
          nur bestätigte, vollständige Tumoren.
        </small>
      </Form>
      <div class="stack">
        {result && <ExportResult {...result} />}
        <DeliveryList version={result} />
      </div>
    </div>
  );
}
