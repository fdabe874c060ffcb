import { type Context, Hono } from "hono";
import { TumordokuError } from "../../errors.js";
import { PATIENT_COLUMNS, readMasterData } from "../../export/obds/master-data.js";
import { readSender, SENDER_COLUMNS } from "../../export/obds/sender.js";
import { saveSender, storedSender } from "../../export/obds/statements.js";
import { toTemplate } from "../../export/obds/template.js";
import { UserFileError } from "../../export/obds/user-table.js";
import { exactly } from "../../files/json-shape.js";
import { limitsOf } from "../../files/limits.js";
import type { UserFile } from "../../files/read-file.js";
import { saveMasterTable } from "../../imports/import-statements.js";
import { type ImportWords, saveKnownTable } from "../../imports/known-tumors/import-known.js";
import { readKnownTable } from "../../imports/known-tumors/table.js";
import { countImported, listImports, takeBackImport } from "../../store/imports.js";
import { causeInGerman } from "../../wording/failures.js";
import type { Imports, KnownImport, Refusal } from "../api.js";
import { download } from "../download.js";
import { query, refuse, text } from "../requests.js";
import type { Workplace } from "../workplace.js";

const readName = query<{ name: string }>(exactly({ name: text(1000) }));

async function fileIn(context: Context): Promise<UserFile> {
  return { name: readName(context).name, bytes: new Uint8Array(await context.req.arrayBuffer()) };
}

export function importRoutes({ store, options }: Workplace): Hono {
  const imports = (): Imports => {
    const sender = storedSender(store);
    const ids = sender && { senderId: sender["Absender-ID"] ?? "", reporterId: sender["Melder-ID"] ?? "" };
    return { ...countImported(store), imports: listImports(store), sender: ids };
  };
  return new Hono()
    .get("/imports", (context) => context.json(imports()))
    .put("/imports/tumors", async (context) => {
      const { name, bytes } = await fileIn(context);
      const table = await readKnownTable(name, bytes, limitsOf(options)).catch((error: unknown) => {
        if (error instanceof TumordokuError) return { error: UNREADABLE, detail: error.message } satisfies Refusal;
        throw error;
      });
      if ("error" in table) return context.json(table, 400);
      return context.json(saveKnownTable(store, name, table, GERMAN));
    })
    .put("/imports/patients", async (context) => {
      const file = await fileIn(context);
      return context.json(saveMasterTable(store, file.name, await inGerman(file, readMasterData)));
    })
    .put("/imports/sender", async (context) => {
      const sender = await inGerman(await fileIn(context), readSender);
      const updated = Number(storedSender(store) !== null);
      saveSender(store, sender);
      return context.json({ added: 1 - updated, updated, unchanged: 0, errors: [], notes: [] } satisfies KnownImport);
    })
    .delete("/imports/:id{[0-9]+}", (context) => {
      if (!takeBackImport(store, Number(context.req.param("id"))))
        throw refuse(404, "Diesen Import gibt es nicht mehr.");
      return context.json(imports());
    })
    .get("/templates/sender", async (context) => download(context, "absender.xlsx", await toTemplate(SENDER_COLUMNS)))
    .get("/templates/patients", async (context) =>
      download(context, "stammdaten.xlsx", await toTemplate(PATIENT_COLUMNS)),
    );
}

function inGerman<Table>(file: UserFile, read: (file: UserFile) => Promise<Table>): Promise<Table> {
  return read(file).catch((error: unknown) => {
    if (!(error instanceof TumordokuError)) throw error;
    if (error instanceof UserFileError) throw refuse(400, error.german);
    const row = /^Row (\d+) /.exec(error.message)?.[1];
    throw refuse(400, `${file.name}${row ? `, Zeile ${row}` : ""}: ${causeInGerman(error.message)}`);
  });
}

const UNREADABLE =
  "Die Datei lässt sich nicht einlesen. Nötig ist eine CSV- oder XLSX-Datei mit je einer Spalte Patient, ICD-10, " +
  "Seite, Diagnosedatum und Tumor-ID.";

const GERMAN: ImportWords = {
  address: ({ sheet, row }) => `Zeile ${row}${sheet === null ? "" : ` in Blatt ${sheet}`}`,
  faults: {
    cells: "hat mehr Zellen als die Kopfzeile oder ein offenes Anführungszeichen. Bitte exportieren Sie als XLSX.",
    patient: "hat keine Patientennummer. Ein Name genügt nicht.",
    rounded: "hat eine von Excel gerundete Nummer. Bitte exportieren Sie die Spalte als Text.",
    id: "hat keine Tumor-ID mit 1 bis 50 Zeichen.",
    code: "hat keinen eindeutigen ICD-10-Code einer gesicherten Diagnose, etwa C50.4.",
    "no-primary": "hat keinen Code eines Primärtumors. Ein unbekannter Primärtumor ist C80.0.",
    side: "hat keine eindeutige Seite. Möglich sind L, R, B, M, U und T.",
    date: "hat ein unmögliches oder mehrdeutiges Datum. Möglich sind 31.12.2020, 12/2020 und 2020.",
    repeated: "hat Patient und Tumor-ID einer anderen Zeile, aber andere Werte. Bitte behalten Sie eine davon.",
  },
  absent: {
    side: "Keine Spalte heißt „Seite“; die Seite wird nicht verglichen.",
    date: "Keine Spalte heißt „Diagnosedatum“; das Datum wird nicht verglichen.",
  },
  skipped: (sheet) => `Blatt ${sheet} wurde übergangen: Es fehlt die Kopfzeile mit Patient, ICD-10 und Tumor-ID.`,
  nearMiss: (count, first) =>
    `Patientennummern, die sich nur durch führende Nullen, Großschreibung oder Satzzeichen von denen der Briefe unterscheiden: ${count} ` +
    `(zuerst ${first}). Sie werden nicht zugeordnet. Bitte schreiben Sie sie wie in den Briefen, oder beantworten Sie die Frage nach den führenden Nullen.`,
};
