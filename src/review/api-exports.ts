// The exports of the review page. Refusals are those of api.ts.
import type { ExportReport } from "../export/request.js";

/**
 * `PUT api/exports` takes a `FormData`: `request`, an `ExportRequest` as JSON, and for `obds` the files `sender` and
 * `patients` (CSV or XLSX). Nothing counts as exported yet. Once the page has handed the file to the browser, or has
 * shown `withdrawn` where there is no file, it sends `POST api/exports/RECEIPT`, which answers with `{}`.
 */
export interface ExportAnswer extends ExportReport {
  /** Null where an oBDS file or annotations would be empty. */
  file: { name: string; type: string; base64: string } | null;
  receipt: string;
}

/** `GET api/exports/templates/sender` and `…/patients` give a CSV file with the header to fill in. */
export type Template = "sender" | "patients";

export type { ExportFormat, ExportReport, ExportRequest, Notice } from "../export/request.js";
