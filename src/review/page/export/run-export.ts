import type { ExportAnswer, ExportFormat, ExportReport, ExportRequest, Template } from "../../api.js";
import { readDate } from "../editor/date-field.js";
import { ask, bytesOf, Refused, send } from "../server.js";
import { shared } from "../shared.js";

export interface ExportForm extends Required<Pick<ExportRequest, "format" | "by" | "dateOf" | "changed">> {
  run: string;
  from: string;
  to: string;
  files: Partial<Record<Template, File>>;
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
  files: {},
});
export const lastExport = shared<(ExportReport & { fileName: string | undefined }) | null>(null);

export function hasGrouping(format: ExportFormat): boolean {
  return format === "xlsx" || format === "csv" || format === "jsonl";
}

function bound(typed: string): string | undefined {
  const date = readDate(typed);
  if (date.kind === "date") return date.value;
  if (date.kind === "empty") return undefined;
  throw new Refused({ error: "Bitte berichtigen Sie den Zeitraum." });
}

export async function runExport({ format, by, dateOf, changed, run, from, to, files }: ExportForm): Promise<void> {
  lastExport.set(null);
  const request: ExportRequest = {
    ...{ format, dateOf, changed, from: bound(from), to: bound(to) },
    by: hasGrouping(format) ? by : undefined,
    run: run ? Number(run) : undefined,
  };
  const body = new FormData();
  body.set("request", JSON.stringify(request));
  for (const [name, file] of Object.entries(format === "obds" ? files : {})) {
    body.set(name, new File([await bytesOf(file)], file.name));
  }
  const { file, receipt, ...report }: ExportAnswer = await (await send("exports", { method: "PUT", body })).json();
  if (file) download(file);
  lastExport.set({ ...report, fileName: file?.name });
  await ask(`exports/${receipt}`, "POST");
}

const DOWNLOAD_KEEPS_MS = 600_000;

function download({ name, type, base64 }: NonNullable<ExportAnswer["file"]>): void {
  const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_KEEPS_MS);
}
