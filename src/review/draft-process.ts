// The process that `draftApart` starts.
import { lightFormat } from "date-fns/lightFormat";
import { composeExport, keepTrial, toBytes } from "../export/compose.js";
import { EXTENSIONS } from "../export/output.js";
import type { ExportFormat } from "../export/request.js";
import { saveDraft } from "../store/deliveries.js";
import { openStore } from "../store/open.js";
import type { ExportAnswer, Refusal } from "./api.js";
import type { DraftOrder } from "./draft-apart.js";
import { fileNameOf } from "./file-names.js";
import { toRefusal } from "./requests.js";

const STEMS: Partial<Record<ExportFormat, string>> = { obds: "obds", fhir: "fhir", annotations: "annotationen" };
const FORGOTTEN = "Während des Exports wurde ein Brief gelöscht. Bitte exportieren Sie erneut.";

async function makeDraft({ db, request, by }: DraftOrder): Promise<ExportAnswer | Refusal> {
  const store = openStore({ db });
  try {
    store.requireDisk();
    const [selection, data] = await composeExport(store, request);
    const bytes = data === null ? null : toBytes(data);
    const { kind, entries } = selection;
    const lacking = selection.report.lacking.map((notice) => ({
      ...notice,
      documents: notice.cases.map((id, index) => fileNameOf(store, id) ?? notice.documents[index] ?? ""),
    }));
    const report = { ...selection.report, lacking };
    keepTrial(selection);
    if (!bytes || !selection.hasEntries) return { ...report, draft: null };
    const name = `${STEMS[request.format] ?? "tumoren"}-${lightFormat(new Date(), "yyyy-MM-dd-HHmmss")}${EXTENSIONS[request.format]}`;
    const draft = saveDraft(store, { kind, name, written: report.written, bytes, entries }, by);
    return draft === null ? { error: FORGOTTEN } : { ...report, draft };
  } finally {
    store.close();
  }
}

process.once("disconnect", () => process.exit());
process.once("message", async (order: DraftOrder) => {
  process.send?.(await makeDraft(order).catch(toRefusal), () => process.disconnect());
});
