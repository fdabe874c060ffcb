import { randomUUID } from "node:crypto";
import { stringify } from "csv-stringify/sync";
import { Hono } from "hono";
import { TumordokuError } from "../../errors.js";
import { composeExport, readStatements } from "../../export/export.js";
import { PATIENT_COLUMNS } from "../../export/obds/master-data.js";
import type { UserStatements } from "../../export/obds/report.js";
import { SENDER_COLUMNS } from "../../export/obds/sender.js";
import { UserFileError } from "../../export/obds/user-table.js";
import { EXTENSIONS } from "../../export/output.js";
import { isBefore, localDay } from "../../export/period.js";
import {
  EXPORT_FORMATS,
  type ExportFormat,
  type ExportRequest,
  GROUPINGS,
  PERIOD_DATES,
} from "../../export/request.js";
import { Selection } from "../../export/selection.js";
import { isPlainFormat } from "../../export/write-results.js";
import { exactly } from "../../files/json-shape.js";
import type { UserFile } from "../../files/read-file.js";
import type { FileData } from "../../files/whole-file.js";
import { saveExported } from "../../store/exported.js";
import { causeInGerman } from "../../wording/failures.js";
import type { ExportAnswer } from "../api.js";
import { COUNT, FLAG, jsonValue, refuse } from "../requests.js";
import type { Workplace } from "../workplace.js";

const DATE = { type: "string", format: "date" };
const checkRequest = jsonValue<ExportRequest>(
  exactly(
    { format: { enum: EXPORT_FORMATS } },
    { by: { enum: GROUPINGS }, run: COUNT, from: DATE, to: DATE, dateOf: { enum: PERIOD_DATES }, changed: FLAG },
  ),
);

const FILES: Record<ExportFormat, [name: string, type: string]> = {
  csv: ["tumoren", "text/csv; charset=utf-8"],
  xlsx: ["tumoren", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"],
  jsonl: ["tumoren", "application/jsonl"],
  obds: ["obds", "application/xml"],
  fhir: ["fhir", "application/fhir+json"],
  annotations: ["annotationen", "application/jsonl"],
};
const RECEIPTS_KEPT = 5;

export function exportRoutes({ store }: Workplace): Hono {
  const awaited = new Map<string, Pick<Selection, "kind" | "exported">>();
  return new Hono()
    .put("/exports", async (context) => {
      const form = await context.req.formData().catch(() => new FormData());
      const request = await requestIn(form);
      if (request.run !== undefined && !store.get("SELECT 1 FROM runs WHERE id = ?", request.run)) {
        throw refuse(404, "Diesen Lauf gibt es nicht.");
      }
      const statements = request.format === "obds" ? await statementsIn(form) : undefined;
      const selection = new Selection(store, request);
      const data = await composeExport(selection, statements);
      const [stem, type] = FILES[request.format];
      const name = `${stem}-${localDay(new Date())}${EXTENSIONS[request.format]}`;
      const file = data === null ? null : { name, type, base64: toBuffer(data).toString("base64") };
      const receipt = randomUUID();
      awaited.set(receipt, { kind: selection.kind, exported: selection.exported });
      for (const old of [...awaited.keys()].slice(0, -RECEIPTS_KEPT)) awaited.delete(old);
      return context.json({ ...selection.report, file, receipt } satisfies ExportAnswer);
    })
    .post("/exports/:receipt", (context) => {
      const receipt = context.req.param("receipt");
      const exported = awaited.get(receipt);
      if (!exported) throw refuse(404, "Dieser Export ist nicht mehr bekannt. Bitte exportieren Sie erneut.");
      saveExported(store, exported.kind, exported.exported);
      awaited.delete(receipt);
      return context.json({});
    })
    .get("/exports/templates/:name{sender|patients}", (context) => {
      const isSender = context.req.param("name") === "sender";
      const header = Object.keys(isSender ? SENDER_COLUMNS : PATIENT_COLUMNS);
      return context.body(stringify([header], { bom: true, delimiter: ";", record_delimiter: "\r\n" }), 200, {
        "Content-Type": FILES.csv[1],
        "Content-Disposition": `attachment; filename="${isSender ? "absender" : "stammdaten"}.csv"`,
      });
    });
}

async function requestIn(form: FormData): Promise<ExportRequest> {
  const request = checkRequest(await new Response(form.get("request")).json().catch(() => undefined));
  const { format, from, to } = request;
  if (from && to && isBefore(to, from)) throw refuse(400, "Das Ende des Zeitraums liegt vor seinem Anfang.");
  return isPlainFormat(format) ? request : { ...request, by: undefined };
}

async function statementsIn(form: FormData): Promise<UserStatements> {
  const open = async (field: string, title: string): Promise<UserFile> => {
    const file = form.get(field);
    if (!file || typeof file === "string") throw refuse(400, `Für oBDS fehlt die Datei mit ${title}.`);
    return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  };
  const files = [await open("sender", "den Absenderdaten"), await open("patients", "den Stammdaten")] as const;
  return readStatements(...files).catch((error: unknown) => {
    if (!(error instanceof TumordokuError)) throw error;
    if (error instanceof UserFileError) throw refuse(400, error.german);
    const file = files.find(({ name }) => error.message.includes(`${name} `));
    const row = /^Row (\d+) /.exec(error.message)?.[1];
    throw refuse(400, `${file?.name ?? "Datei"}${row ? `, Zeile ${row}` : ""}: ${causeInGerman(error.message)}`);
  });
}

function toBuffer(data: FileData): Buffer {
  if (data instanceof Uint8Array) return Buffer.from(data);
  return Buffer.concat(Array.from(typeof data === "string" ? [data] : data, (part) => Buffer.from(part)));
}
