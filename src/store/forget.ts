import { sub } from "date-fns/sub";
import { TumordokuError, UsageError } from "../errors.js";
import { fingerprintOf, storedPath } from "./documents.js";
import { type StoreOptions, withStore } from "./open.js";
import {
  barDocuments,
  eraseTraces,
  isWithin,
  type KnownRow,
  listDocuments,
  listKnownTumors,
  type Removed,
  removeDocuments,
  removePatients,
  type StoredDocument,
} from "./removal.js";

export interface ForgetOptions extends StoreOptions {
  /** Each is a file, a folder, a document's id, or `FILE#ID` for a row of a table. */
  documents?: string[];
  patients?: string[];
  /** Only what was first stored longer ago than this: `90d`, `12w`, `6m` or `10y`. */
  olderThan?: string;
  /** Only tell what would be removed. */
  dryRun?: boolean;
}

export interface Forgotten extends Removed {
  documents: { id: string; source: string; patient: string | null }[];
  /** Rows from `registry import`. */
  knownTumors: number;
}

/** Removes documents, with their copies, results and answers, and bars them from later runs. All of them, or none. */
export function forget(options: ForgetOptions): Forgotten {
  const { documents: names = [], patients = [], olderThan, dryRun } = options;
  const isNamed = names.length + patients.length > 0;
  if (!isNamed && olderThan === undefined) {
    throw new UsageError("Name a document, or give --patient or --older-than.");
  }
  if ([...names, ...patients].some((name) => name.trim() === "")) {
    throw new UsageError("A name is empty. Name a document or a patient.");
  }
  const before = olderThan === undefined ? undefined : startOfPeriod(olderThan);
  const ids = patients.map((patient) => patient.trim());
  return withStore(options, (store) => {
    try {
      return store.transaction(() => {
        const all = listDocuments(store);
        const known = listKnownTumors(store, isNamed ? ids : undefined);
        const named = [
          ...names.flatMap((name) => documentsCalled(name, all, store.path)),
          ...ids.flatMap((patient) => documentsOf(patient, all, known, store.path)),
        ];
        const isDue = ({ addedAt }: { addedAt: string }): boolean => !before || addedAt < before;
        const chosen = (isNamed ? named : all).filter(isDue);
        const fingerprints = new Set(chosen.map(fingerprintOf));
        const going = all.filter((document) => fingerprints.has(fingerprintOf(document)));
        if (!dryRun) {
          barDocuments(store, going);
          removePatients(store, known.filter(isDue), before ? [] : ids);
        }
        return {
          knownTumors: known.filter(isDue).length,
          documents: going.map(({ name, path, owner }) => ({ id: name, source: path, patient: owner })),
          ...(dryRun ? { answers: 0, studies: 0 } : removeDocuments(store, going)),
        };
      });
    } finally {
      if (!dryRun) eraseTraces(store);
    }
  });
}

const UNITS: Record<string, string> = { d: "days", w: "weeks", m: "months", y: "years" };

function startOfPeriod(period: string): string {
  const [, count, letter] = /^(\d{1,4}) ?([dwmy])$/i.exec(period.trim()) ?? [];
  const unit = UNITS[letter?.toLowerCase() ?? ""];
  if (!unit) throw new UsageError("--older-than takes days, weeks, months or years, such as 90d, 12w, 6m or 10y.");
  return sub(new Date(), { [unit]: Number(count) }).toISOString();
}

function documentsCalled(given: string, all: StoredDocument[], db: string): StoredDocument[] {
  const full = storedPath(given);
  const byPath = all.filter(({ path, name }) => isWithin(path, full) || storedPath(`${path}#${name}`) === full);
  const byId = all.filter(({ name }) => name === given);
  const found = [...new Set([...byPath, ...byId])];
  if (found.length === 0) throw unknown(db, `document ${given}`);
  if (byId.length === 0 || new Set(found.map(({ path }) => path)).size === 1) return found;
  const paths = [...new Set(found.map(({ path, name, format }) => (format === "snippet" ? `${path}#${name}` : path)))];
  throw new TumordokuError(
    `${given} could mean several documents, so nothing was removed. Name one of ${paths.slice(0, 5).join(", ")}.`,
  );
}

function documentsOf(patient: string, all: StoredDocument[], known: KnownRow[], db: string): StoredDocument[] {
  const found = all.filter((document) => document.owner === patient);
  if (found.length === 0 && !known.some((row) => row.patient === patient)) throw unknown(db, `patient ${patient}`);
  return found;
}

function unknown(db: string, what: string): TumordokuError {
  return new TumordokuError(`${db} holds no ${what}, so nothing was removed. Check the name and --db.`);
}
