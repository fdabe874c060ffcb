import type { FileData } from "../files/whole-file.js";
import { saveExported } from "../store/exported.js";
import { storedFields } from "../store/own-fields.js";
import { keepTumor } from "../store/patient-tumors.js";
import type { Store } from "../store/store.js";
import { toBundle } from "./fhir/bundle.js";
import { toObds } from "./obds/document.js";
import { documentedMessages } from "./obds/documented.js";
import type { UserStatements } from "./obds/report.js";
import { type GivenTables, statementsOf } from "./obds/statements.js";
import { fhirResources, obdsMessages } from "./reports.js";
import type { ExportRequest } from "./request.js";
import type { ReviewedResult } from "./reviewed.js";
import { scopeOf } from "./scope.js";
import { Selection } from "./selection.js";
import { annotations, byLetter, byPatient, type PatientRows } from "./tables.js";
import { PLAIN_FORMATS, toJsonLines } from "./write-results.js";

/**
 * The selection's account is complete only once the data have been gone through. They are null where there is no valid
 * file. `documents` limits the export to those of one `extract` call.
 */
export async function composeExport(
  store: Store,
  request: ExportRequest,
  tables: GivenTables = {},
  documents?: number[],
): Promise<[Selection, FileData | null]> {
  const statements = request.format === "obds" ? statementsOf(store, tables) : undefined;
  const selection = new Selection(
    store,
    request,
    scopeOf(store, { run: request.run, masterOf: statements?.masterOf }, documents),
  );
  return [selection, await dataOf(selection, statements)];
}

async function dataOf(selection: Selection, statements: UserStatements | undefined): Promise<FileData | null> {
  const { format, by, documented } = selection.request;
  if (format === "fhir") return toBundle(fhirResources(selection));
  if (format === "obds") {
    const messagesOf = documented ? documentedMessages : obdsMessages;
    return statements ? toObds(messagesOf(selection, statements), statements.sender) : null;
  }
  if (format === "annotations") {
    const lines = toJsonLines(annotations(selection));
    const first = lines.next();
    return first.done ? null : flatten([[first.value], lines], (part) => part);
  }
  const own = storedFields(selection.store);
  if (by !== "patient") return PLAIN_FORMATS[format](byLetter(selection), own);
  const patients = byPatient(selection);
  if (format !== "jsonl") return PLAIN_FORMATS[format](flatten(patients, rowsOf), own);
  return toJsonLines(
    flatten(patients, ({ patient, tumors, documents, pathOf, events, comorbidities, fields, letters }) => [
      {
        patient,
        tumors: tumors.map((row, index) => ({
          ...row.tumors[0],
          documents: documents[index],
          path: pathOf(index).map(({ case: { name }, ...step }) => ({ ...step, document: name })),
          events: row.events.map((event) => ({ ...event, tumor: index })),
        })),
        events,
        comorbidities,
        fields,
        letters,
      },
    ]),
  );
}

/** The comorbidities and the events of no tumor go with the patient's first row, and own fields with each. */
function rowsOf({ tumors, letters, events, comorbidities, fields }: PatientRows): ReviewedResult[] {
  return [...tumors, ...letters].map((row, index) =>
    index === 0
      ? { ...row, fields, events: [...row.events, ...events], ...(comorbidities && { comorbidities }) }
      : { ...row, fields },
  );
}

function* flatten<Whole, Part>(wholes: Iterable<Whole>, partsOf: (whole: Whole) => Iterable<Part>): Generator<Part> {
  for (const whole of wholes) yield* partsOf(whole);
}

/** All that an export leaves behind before it is sent. */
export function keepTrial({ store, kind, confirmed, rehashed }: Selection): void {
  store.inBatches(confirmed, (tumor) => keepTumor(store, tumor, false));
  store.inBatches(rehashed, (item) => saveExported(store, kind, item));
}

export function toBytes(data: FileData): Uint8Array {
  if (data instanceof Uint8Array) return data;
  return Buffer.concat(Array.from(typeof data === "string" ? [data] : data, (part) => Buffer.from(part)));
}
