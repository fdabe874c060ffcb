import type { Case } from "../cases/case.js";
import type { Patient } from "../cases/patient.js";
import { hashJson } from "../files/hash.js";
import type { CodeList } from "../oncology/code-list.js";
import { caseIds } from "../store/case-list.js";
import { loadCase } from "../store/cases.js";
import { loadCodeList } from "../store/catalog.js";
import { type ExportedItem, exportedDocuments, exportedHash, exportedItems } from "../store/exported.js";
import { allPatients, patientFinder } from "../store/patients.js";
import type { Store } from "../store/store.js";
import { type Dates, fitToPeriod } from "./period.js";
import type { ExportReport, ExportRequest, Notice } from "./request.js";

/** A letter, a patient or a patient's tumor: what is new, changed or withdrawn as a whole. */
export interface Unit extends Pick<ExportedItem, "item" | "patient" | "code"> {
  letters: Pick<Case, "id" | "name">[];
}

const WITHDRAWN = "Wurde früher exportiert und gilt so nicht mehr (verworfen, zurückgenommen oder anders zugeordnet)";

/** Decides what goes into one export, and keeps the account of it. */
export class Selection {
  readonly store: Store;
  readonly request: ExportRequest;
  readonly codes: CodeList;
  readonly kind: string;
  readonly patientOf: (found: Case) => Patient;
  /** To be saved once the file has arrived. */
  readonly exported: ExportedItem[] = [];
  readonly report: ExportReport = {
    written: 0,
    lacking: [],
    withdrawn: [],
    leftOut: { outsidePeriod: 0, withoutDate: 0, unchanged: 0, unconfirmed: 0, notReportable: 0 },
  };
  readonly #documents: number[] | undefined;
  readonly #vanished: Set<string>;

  constructor(store: Store, request: ExportRequest, documents?: number[]) {
    this.store = store;
    this.request = request;
    this.codes = loadCodeList(store);
    this.kind = request.by === "patient" ? `${request.format} by patient` : request.format;
    this.#documents = documents;
    // The letters of one `extract` call are compared with all others, those of a chosen run only with each other.
    this.patientOf = patientFinder(store, documents ? undefined : request.run);
    this.#vanished = new Set(exportedItems(store, this.kind));
  }

  *letters(): Generator<Case> {
    const { store, request } = this;
    const sql = "SELECT document_id FROM results WHERE run_id = ? ORDER BY id";
    for (const id of this.#documents ?? (request.run ? store.column<number>(sql, request.run) : caseIds(store))) {
      const found = loadCase(store, id, request.run);
      if (found) yield found;
    }
  }

  /** Where the documents are limited, a tumor of theirs still has the values of all its letters. */
  *patients(): Generator<Patient> {
    if (!this.#documents) return yield* allPatients(this.store, this.request.run);
    const [wanted, met] = [new Set(this.#documents), new Set<string>()];
    for (const found of this.letters()) {
      if (found.patient !== null && met.has(found.patient)) continue;
      if (found.patient !== null) met.add(found.patient);
      const patient = this.patientOf(found);
      const tumors = patient.tumors.filter(({ sources }) => sources.some((source) => wanted.has(source.case.id)));
      const named = new Set(tumors.flatMap(({ sources }) => sources.map((source) => source.case.id)));
      yield { ...patient, tumors, cases: patient.cases.filter(({ id }) => wanted.has(id) || named.has(id)) };
    }
  }

  /** Also counts what is left out. */
  isInPeriod(dates: Dates): boolean {
    const fit = fitToPeriod(dates, this.request);
    if (fit !== "inside") this.report.leftOut[fit]++;
    return fit === "inside";
  }

  /** Notes that the unit still exists, so that it is not withdrawn. */
  stands({ item }: Unit): void {
    this.#vanished.delete(item);
  }

  lacks({ letters, patient, code }: Omit<Unit, "item">, problems: string[]): void {
    this.report.lacking.push(toNotice({ letters, patient, code }, problems));
  }

  /** Whether to write it. `essence` is all that counts as a change; `count` is what it adds to the report. */
  takes({ item, letters, patient, code }: Unit, essence: unknown, count = 1): boolean {
    const hash = hashJson(essence).slice(0, 32);
    if (this.request.changed && exportedHash(this.store, this.kind, item) === hash) {
      this.report.leftOut.unchanged += count;
      return false;
    }
    this.report.written += count;
    this.exported.push({ item, hash, documents: letters.map(({ id }) => id), patient, code });
    return true;
  }

  /** After a whole pass: what was exported before and has not come up. */
  withdraw(): Unit[] {
    // An export of one run or of some documents cannot tell what is gone.
    if (this.request.run || this.#documents) return [];
    return [...this.#vanished].map((item) => {
      const letters = exportedDocuments(this.store, this.kind, item);
      const { patient = null, code = null } = letters[0] ?? {};
      this.report.withdrawn.push(toNotice({ letters, patient, code }, [WITHDRAWN]));
      this.exported.push({ item, hash: "", documents: [], patient, code });
      return { item, letters, patient, code };
    });
  }
}

function toNotice({ letters, patient, code }: Omit<Unit, "item">, problems: string[]): Notice {
  return { cases: letters.map(({ id }) => id), documents: letters.map(({ name }) => name), patient, code, problems };
}
