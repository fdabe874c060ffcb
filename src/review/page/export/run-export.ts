import type { ExportAnswer, ExportFormat, ExportRequest } from "../../api.js";
import { readDate } from "../editor/date-field.js";
import { ask, Refused } from "../server.js";
import { shared } from "../shared.js";

export interface ExportForm extends Required<Pick<ExportRequest, "format" | "by" | "dateOf" | "changed">> {
  run: string;
  from: string;
  to: string;
}

// Both stay while a person goes off to complete the cases that the report names.
export const exportForm = shared<ExportForm>({
  format: "xlsx",
  by: "letter",
  dateOf: "diagnosis",
  changed: false,
  run: "",
  from: "",
  to: "",
});
export const lastExport = shared<ExportAnswer | null>(null);

export function hasGrouping(format: ExportFormat): boolean {
  return format === "xlsx" || format === "csv" || format === "jsonl";
}

function bound(typed: string): string | undefined {
  const date = readDate(typed);
  if (date.kind === "date") return date.value;
  if (date.kind === "empty") return undefined;
  throw new Refused({ error: "Bitte berichtigen Sie den Zeitraum." });
}

export async function runExport({ format, by, dateOf, changed, run, from, to }: ExportForm): Promise<void> {
  lastExport.set(null);
  const request: ExportRequest = {
    ...{ format, dateOf, changed, from: bound(from), to: bound(to) },
    by: hasGrouping(format) ? by : undefined,
    run: run ? Number(run) : undefined,
  };
  const answer = await ask<ExportAnswer>("exports", "POST", request);
  lastExport.set(answer);
  if (answer.draft !== null)
    Object.assign(document.createElement("a"), { href: fileLink(answer.draft), download: "" }).click();
}

export function fileLink(delivery: number): string {
  return `api/deliveries/${delivery}/file`;
}

export const FORMATS: [ExportFormat, string][] = [
  ["xlsx", "Excel (XLSX)"],
  ["csv", "CSV"],
  ["obds", "oBDS-Meldungen (XML)"],
  ["fhir", "FHIR-Bundle"],
  ["jsonl", "JSON Lines"],
  ["annotations", "Annotationen"],
];
