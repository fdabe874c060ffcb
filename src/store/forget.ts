import { group } from "d3-array";
import { sub } from "date-fns/sub";
import { TumordokuError, UsageError } from "../errors.js";
import { storedPath } from "./documents.js";
import { type CleanedBackups, cleanBackups } from "./forget-again.js";
import { logForgotten } from "./forgotten.js";
import { type StoreOptions, withStore } from "./open.js";
import { zerosAre } from "./patient-numbers.js";
import {
  eraseTraces,
  listDocuments,
  listImported,
  listPatients,
  type Reach,
  type Removal,
  type Removed,
  reachOf,
  removeFromStore,
  rootsOf,
  type StoredDocument,
} from "./removal.js";
import type { Store } from "./store.js";
import { findUnassigned, type Unassigned } from "./unassigned.js";

export interface ForgetOptions extends StoreOptions {
  /** Each is a file, a folder, a document's id, or `FILE#ID` for a row of a table. */
  documents?: string[];
  patients?: string[];
  /** Only what was first stored longer ago than this: `90d`, `12w`, `6m` or `10y`. */
  olderThan?: string;
  /** Go on although other documents may be about one of the patients. They stay. */
  keepDoubtful?: boolean;
  /** Only tell what would be removed. */
  dryRun?: boolean;
}

export interface Forgotten extends Removed, CleanedBackups {
  documents: { id: string; source: string; patient: string | null }[];
  /** Rows from `registry import`. */
  knownTumors: number;
  /** Patients from `registry patients`. */
  masterData: number;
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
  const ids = [...new Set(patients.map((patient) => patient.trim()))];
  return withStore(options, (store) => {
    const choose = (): Removal => {
      const all = listDocuments(store);
      const chosen = isNamed ? documentsCalled(names, all, store.path) : all;
      const held = ids.length > 0 ? listPatients(store) : [];
      const found = ids.map((id) => {
        const numbers = spellingsOf(store, id, held);
        const others = findUnassigned(store, all, numbers);
        const isKnown = numbers.some((one) => held.includes(one)) || others.sure.length > 0;
        if (!isKnown && others.doubtful.length === 0) throw unknown(store.path, `patient ${id}`);
        return { numbers, ...others };
      });
      const whose = isNamed ? found.flatMap(({ numbers }) => numbers) : patientsWithRowsBefore(store, before);
      const isDue = ({ addedAt }: StoredDocument): boolean => !before || addedAt <= before;
      const documents = [...chosen, ...found.flatMap(({ sure }) => sure)].filter(isDue);
      const removal = { all, documents, patients: whose.map((id) => ({ id, isWhole: !before, upTo: before })) };
      const doubtful = found.flatMap((one) => one.doubtful).filter(({ document }) => isDue(document));
      if (!options.keepDoubtful && doubtful.length > 0) refuseDoubtful(doubtful, reachOf(store, removal));
      return removal;
    };
    if (dryRun) return summary(reachOf(store, choose()));
    let removed: Reach & Removed;
    try {
      removed = store.transaction(() => {
        if (!isNamed) store.run("DELETE FROM skipped WHERE added_at <= ?", before ?? "");
        return removeFromStore(store, choose());
      });
    } catch (error) {
      // The name may be unknown because an interrupted `forget` has removed it, and left the rest undone.
      finish(store);
      throw error;
    }
    return { ...summary(removed), answers: removed.answers, studies: removed.studies, ...finish(store) };
  });
}

/** Logs what has been forgotten, erases its traces from the file, and cleans the backups. */
function finish(store: Store): CleanedBackups | undefined {
  try {
    // Before the slow rewrite, so that `restore` knows of it whatever happens then.
    logForgotten(store);
  } catch {
    // The traces must go all the same. The second attempt, below, reports the failure.
  }
  return eraseTraces(store, () => cleanBackups(store.path, logForgotten(store)));
}

function summary({ documents, imported }: Reach): Forgotten {
  const count = (table: string): number =>
    new Set(imported.filter((row) => row.table === table).map(({ key }) => key)).size;
  return {
    knownTumors: count("known_tumors"),
    masterData: count("master_data"),
    documents: documents.map(({ name, path, owner }) => ({ id: name, source: path, patient: owner })),
    answers: 0,
    studies: 0,
    backups: 0,
    deletedBackups: [],
  };
}

function spellingsOf(store: Store, id: string, held: string[]): string[] {
  const bare = (number: string): string => number.replace(/^0+/, "");
  return [...new Set([id, ...(zerosAre(store) === "ignored" ? held.filter((one) => bare(one) === bare(id)) : [])])];
}

function refuseDoubtful(doubtful: Unassigned["doubtful"], { documents }: Reach): void {
  const going = new Set(documents);
  const left = doubtful.filter(({ document }) => !going.has(document));
  if (left.length === 0) return;
  const lines = left.map(({ document, cause }) => `  ${placeOf(document).replace(/\p{Cc}/gu, " ")} ${cause}`);
  const lead = "Nothing was removed, since these documents may be about the patient too:";
  const remedy =
    "Look at them on the review page. Then name those that must go as well, and add --keep-doubtful if the others stay.";
  throw new TumordokuError([lead, ...new Set(lines), remedy].join("\n"));
}

/** As the command takes it. */
function placeOf({ path, name, format }: StoredDocument): string {
  return format === "snippet" ? `${path}#${name}` : path;
}

function patientsWithRowsBefore(store: Store, before = ""): string[] {
  return [...new Set(listImported(store).flatMap(({ patient, addedAt }) => (addedAt <= before ? [patient] : [])))];
}

const UNITS: Record<string, string> = { d: "days", w: "weeks", m: "months", y: "years" };

function startOfPeriod(period: string): string {
  const [, count, letter] = /^(\d{1,4}) ?([dwmy])$/i.exec(period.trim()) ?? [];
  const unit = UNITS[letter?.toLowerCase() ?? ""];
  if (!unit) throw new UsageError("--older-than takes days, weeks, months or years, such as 90d, 12w, 6m or 10y.");
  return sub(new Date(), { [unit]: Number(count) }).toISOString();
}

function documentsCalled(names: string[], all: StoredDocument[], db: string): StoredDocument[] {
  if (names.length === 0) return [];
  const wanted = new Set(names.map(storedPath));
  const places = all.flatMap((document) =>
    [...rootsOf(document.path), storedPath(`${document.path}#${document.name}`)]
      .filter((place) => wanted.has(place))
      .map((place) => ({ place, document })),
  );
  const [byPlace, byId] = [group(places, ({ place }) => place), group(all, ({ name }) => name)];
  return names.flatMap((given) => {
    const byPath = (byPlace.get(storedPath(given)) ?? []).map(({ document }) => document);
    return unambiguous(given, byPath, byId.get(given) ?? [], db);
  });
}

function unambiguous(given: string, byPath: StoredDocument[], byId: StoredDocument[], db: string): StoredDocument[] {
  const found = [...new Set([...byPath, ...byId])];
  if (found.length === 0) throw unknown(db, `document ${given}`);
  if (byId.length === 0 || new Set(found.map(({ path }) => path)).size === 1) return found;
  const paths = [...new Set(found.map(placeOf))];
  throw new TumordokuError(
    `${given} could mean several documents, so nothing was removed. Name one of ${paths.slice(0, 5).join(", ")}.`,
  );
}

function unknown(db: string, what: string): TumordokuError {
  return new TumordokuError(`${db} holds no ${what}, so nothing was removed. Check the name and --db.`);
}
