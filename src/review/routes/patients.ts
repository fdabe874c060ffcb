import { Hono } from "hono";
import { isRoutine } from "../../cases/case.js";
import { toCaseRow } from "../../cases/case-row.js";
import type { Patient } from "../../cases/patient.js";
import { TumordokuError } from "../../errors.js";
import { gapsOf } from "../../fields/gaps.js";
import { pick } from "../../fields/values.js";
import { exactly } from "../../files/json-shape.js";
import { limitsOf } from "../../files/limits.js";
import { type ImportWords, saveKnownTable } from "../../imports/known-tumors/import-known.js";
import { readKnownTable } from "../../imports/known-tumors/table.js";
import { loadCodeList } from "../../store/catalog.js";
import { countKnownTumors, knownTumorsOf } from "../../store/known-tumors.js";
import { listPatients, loadPatient, patientFinder } from "../../store/patients.js";
import type { Store } from "../../store/store.js";
import type { PatientList, PatientRow, PatientView, Refusal } from "../api.js";
import { COUNT, query, refuse, text } from "../requests.js";
import type { Workplace } from "../workplace.js";
import { caseOf } from "./cases.js";

const readList = query<{ search?: string; offset: number; limit: number }>(
  exactly({}, { search: text(300), offset: { ...COUNT, default: 0 }, limit: { ...COUNT, maximum: 200, default: 50 } }),
);
const readId = query<{ id: string }>(exactly({ id: text(1000) }));
const readName = query<{ name: string }>(exactly({ name: text(1000) }));

export function patientRoutes({ store, options }: Workplace): Hono {
  return new Hono()
    .get("/patients", (context) => {
      const { offset, limit, ...filter } = readList(context);
      const { patients, total } = listPatients(store, filter, offset, limit);
      return context.json({ rows: patients.map(toRow), total, known: countKnownTumors(store) } satisfies PatientList);
    })
    .get("/patient", (context) => {
      const patient = loadPatient(store, readId(context).id);
      if (!patient) throw refuse(404, "Zu dieser Patientennummer gibt es keinen Brief.");
      return context.json(toView(store, patient));
    })
    .get("/cases/:id{[0-9]+}/patient", (context) => {
      const found = caseOf(store, context);
      return context.json(toView(store, patientFinder(store)(found)));
    })
    .put("/known-tumors", async (context) => {
      const [{ name }, bytes] = [readName(context), new Uint8Array(await context.req.arrayBuffer())];
      const table = await readKnownTable(name, bytes, limitsOf(options)).catch((error: unknown) => {
        if (error instanceof TumordokuError) return { error: UNREADABLE, detail: error.message } satisfies Refusal;
        throw error;
      });
      if ("error" in table) return context.json(table, 400);
      return context.json(saveKnownTable(store, table, GERMAN));
    });
}

function toRow({ id, cases, tumors }: Patient): PatientRow {
  return {
    id: id ?? "",
    letters: cases.length,
    open: cases.filter(({ closed }) => !closed).length,
    tumors: tumors.map((tumor) => pick(tumor, ["values", "decided", "flags", "standing", "tumorId"])),
  };
}

function toView(store: Store, { id, cases, tumors }: Patient): PatientView {
  const { find, isTerminal } = loadCodeList(store);
  const known = id === null ? [] : knownTumorsOf(store, id);
  const named = tumors.flatMap(({ values, sources }) => [values, ...sources.map(({ tumor }) => tumor.values)]);
  const entries = [...named, ...known].flatMap(({ code }) => find(code ?? "") ?? []);
  return {
    ...{ id, tumors, known },
    cases: cases.map((found) => toCaseRow(found, isRoutine(found, isTerminal))),
    gaps: Object.fromEntries(tumors.map(({ tumorId, values }) => [tumorId, gapsOf(values, isTerminal)])),
    titles: Object.fromEntries(entries.map(({ code, title }) => [code, title])),
  };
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
    `(zuerst ${first}). Sie werden nicht zugeordnet. Bitte schreiben Sie sie wie in den Briefen.`,
};
