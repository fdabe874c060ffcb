import { lightFormat } from "date-fns/lightFormat";
import { composeExport, keepTrial, toBytes } from "../export/compose.js";
import { EXTENSIONS } from "../export/output.js";
import type { ExportFormat, ExportRequest } from "../export/request.js";
import { saveDraft } from "../store/deliveries.js";
import type { Store } from "../store/store.js";
import type { ExportAnswer, Refusal } from "./api.js";
import { withFileNames } from "./file-names.js";

const STEMS: Partial<Record<ExportFormat, string>> = { obds: "obds", fhir: "fhir", annotations: "annotationen" };
const FORGOTTEN = "Während des Exports wurde ein Brief gelöscht. Bitte exportieren Sie erneut.";

/** Makes an export, and stores it among the deliveries as one that is not yet sent. */
export async function makeDraft(store: Store, request: ExportRequest, by: string): Promise<ExportAnswer | Refusal> {
  store.requireDisk();
  const [selection, data] = await composeExport(store, request);
  const bytes = data === null ? null : toBytes(data);
  const { kind, entries } = selection;
  const report = { ...selection.report, lacking: selection.report.lacking.map((one) => withFileNames(store, one)) };
  keepTrial(selection);
  if (!bytes || !selection.hasEntries) return { ...report, draft: null };
  const name = `${STEMS[request.format] ?? "tumoren"}-${lightFormat(new Date(), "yyyy-MM-dd-HHmmss")}${EXTENSIONS[request.format]}`;
  const draft = saveDraft(store, { kind, name, written: report.written, bytes, entries }, by);
  return draft === null ? { error: FORGOTTEN } : { ...report, draft };
}
