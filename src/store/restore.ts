import { createReadStream, existsSync, renameSync, rmSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { errorCode, TumordokuError, UsageError } from "../errors.js";
import { makeWholeFile } from "../files/whole-file.js";
import { backupFile, backupFolder, DEFAULT_DB, makeBackupFolder, removeDatabase } from "./backup-folder.js";
import { realFile, sizeOf } from "./database-file.js";
import { forgetAgain } from "./forget-again.js";
import { latestMarks, loggedMarks, logMarks, type Mark, storedMarks } from "./forgotten.js";
import type { StoreOptions } from "./open.js";
import { Store } from "./store.js";
import { isFault, StoreError } from "./store-error.js";

export interface Restored {
  /** How many the database now holds. */
  documents: number;
  /** What was removed from it because it has been forgotten since the backup. */
  forgotten: { documents: number; importedRows: number };
  /** Where the earlier database now lies. Null if there was none, or only an empty file. */
  replaced: { file: string; isDamaged: boolean } | null;
}

/** Puts a backup in the database's place, without what has been forgotten since. The backup itself is not changed. */
export async function restore(file: string, { db = DEFAULT_DB }: StoreOptions = {}): Promise<Restored> {
  const [backup, target] = [realFile(file), realFile(db)];
  if (!existsSync(backup) || !statSync(backup).isFile()) {
    throw new TumordokuError(`There is no backup ${file}. \`tumordoku restore\` without a file lists the desk's own.`);
  }
  if (backup === target) throw new UsageError(`${file} is the database itself. Name a backup.`);
  const current = takeOver(db);
  try {
    let restored!: Restored;
    await makeWholeFile(target, async (part) => {
      // The backup's own folder knows what was forgotten where a database is restored under another name.
      const marks = latestMarks(loggedMarks(backupFolder(db)), loggedMarks(dirname(backup)), current.marks);
      const counts = await withCopy(backup, part, (copy) => {
        const { documents, imported } = forgetAgain(copy, marks);
        logMarks(db, latestMarks(marks.values(), storedMarks(copy)).values());
        const forgotten = { documents: documents.length, importedRows: imported.length };
        return { documents: copy.value("SELECT count(*) FROM documents") ?? 0, forgotten };
      });
      // Windows moves no file that is open.
      current.store?.close();
      restored = { ...counts, replaced: setAside(target, current.isSound) };
    });
    return restored;
  } finally {
    current.store?.close();
  }
}

/** Keeps all other commands out of the present database, and reads what can be read of it. */
function takeOver(db: string): { store?: Store; marks: Mark[]; isSound: boolean } {
  let [store, marks]: [Store | undefined, Mark[]] = [undefined, []];
  if (!existsSync(db)) return { marks, isSound: false };
  try {
    store = new Store(db, { create: false, alone: true });
    marks = storedMarks(store);
    return { store, marks, isSound: store.isSound() };
  } catch (error) {
    if (isFault(error, "damaged")) return { store, marks, isSound: false };
    store?.close();
    if (!isFault(error, "locked")) throw error;
    throw new StoreError(
      `${db} is open in another command or program, so nothing was restored. ` +
        "End that, the review page too, then run the same command again.",
      "locked",
    );
  }
}

/** Checks a copy, since opening the backup itself would upgrade it. */
async function withCopy<T>(backup: string, part: string, action: (copy: Store) => T): Promise<T> {
  const unusable = (cause: string): TumordokuError =>
    new TumordokuError(`${backup} ${cause}, so nothing was restored. Name another backup.`);
  let copy: Store | undefined;
  try {
    for (const suffix of ["", "-wal"].filter((suffix) => existsSync(backup + suffix))) {
      await writeFile(part + suffix, createReadStream(backup + suffix), { mode: 0o600 });
    }
    copy = new Store(part, { create: false });
    if (!copy.isSound()) throw unusable("is damaged");
    const result = action(copy);
    // The copy's log is about to be deleted, and closing would not tell if it could not be merged.
    copy.mergeLog();
    return result;
  } catch (error) {
    if (isFault(error, "damaged")) throw unusable("is damaged, cut short or no database");
    if (errorCode(error) === "EACCES") throw unusable("may not be read");
    throw error instanceof StoreError ? new StoreError(error.message.replaceAll(part, backup), error.fault) : error;
  } finally {
    copy?.close();
    for (const suffix of ["-wal", "-shm"]) rmSync(part + suffix, { force: true });
  }
}

/** Leaves nothing in the database's place: a stale log would be merged into the restored file, and ruin it. */
function setAside(db: string, isSound: boolean): Restored["replaced"] {
  const file = backupFile(db, isSound ? "replaced" : "damaged");
  const isKept = existsSync(db) && sizeOf(db) + sizeOf(`${db}-wal`) > 0;
  if (isKept) {
    makeBackupFolder(db);
    for (const suffix of ["", "-wal"]) if (existsSync(db + suffix)) renameSync(db + suffix, file + suffix);
  }
  removeDatabase(db);
  return isKept ? { file, isDamaged: !isSound } : null;
}
