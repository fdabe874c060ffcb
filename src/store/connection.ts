import { closeSync, existsSync, mkdirSync, openSync, rmSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type Database from "better-sqlite3";
import { errorCode } from "../errors.js";
import { backupFolder, listBackups } from "./backup-folder.js";
import { realFile, sizeOf } from "./database-file.js";
import { MIGRATIONS } from "./migrations.js";
import { openSqlite } from "./sqlite.js";
import { RESTORE, StoreError, storeError } from "./store-error.js";

/** "TuDo", which tells our databases from other programs'. */
const APPLICATION_ID = 0x5475446f;

export const LOCK_WAIT_MS = 30_000;

export interface ConnectionOptions {
  create: boolean;
  /** Fails if another connection is open, and keeps all others out. */
  alone?: boolean;
}

/** Opens the file in the current format. */
export function connect(path: string, { create, alone }: ConnectionOptions): Database.Database {
  if (existsSync(path)) refuseEmptied(path, create);
  else createFile(path, create);
  const db = openSqlite(resolve(path), { timeout: alone ? 1000 : LOCK_WAIT_MS });
  try {
    if (alone) db.pragma("locking_mode = EXCLUSIVE");
    db.transaction(() => {
      checkFormat(db, path);
      refuseCut(db, path);
    })();
    useWriteAheadLog(db);
    db.pragma("synchronous = NORMAL");
    migrate(db);
    if (create) rmSync(creationMark(path), { force: true });
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** Opens the bytes of a database in memory, in the current format. */
export function connectToImage(image: Buffer, path: string): Database.Database {
  // These two bytes of the header ask for a write-ahead log, which a database in memory cannot have.
  const db = openSqlite(image.fill(1, 18, 20));
  checkFormat(db, path);
  migrate(db);
  return db;
}

function createFile(path: string, create: boolean): void {
  // A new database would look as if all work were gone, and its daily backups would push out those that hold it.
  if (listBackups({ db: path }).length > 0) {
    throw new StoreError(
      `There is no database ${path}, but there are backups of it. ${RESTORE}. ` +
        `To start anew instead, remove ${backupFolder(path)}, or name another database with --db.`,
    );
  }
  if (!create) {
    throw new StoreError(`There is no database ${path}. Run \`tumordoku extract\` first, or name another with --db.`);
  }
  mkdirSync(dirname(resolve(path)), { recursive: true });
  // SQLite gives its journal the permissions of the database.
  for (const file of [creationMark(path), path]) closeSync(openSync(file, "a", 0o600));
}

/** This file exists from before a new database's creation until it is filled. It tells that one from an emptied one. */
function creationMark(path: string): string {
  return `${path}-new`;
}

/** SQLite takes a file of one byte or none for a new database, and deletes its log. */
function refuseEmptied(path: string, create: boolean): void {
  // The mark comes first, since another first command may fill the file and remove the mark meanwhile.
  const isNew = existsSync(creationMark(path));
  const size = sizeOf(path);
  if (size > 1 || (size === 0 && create && isNew)) return;
  throw new StoreError(
    `The database ${path} is an empty file: it was cut short, or never written. ${RESTORE}, or delete it to start anew.`,
    "damaged",
  );
}

/** SQLite reads zeros for the missing end of a file, unless a whole page is gone and there is no log. */
function refuseCut(db: Database.Database, path: string): void {
  const needed = numberOf(db, "page_count") * numberOf(db, "page_size");
  // The log comes first, since another process may move its pages into the file meanwhile.
  if (sizeOf(`${realFile(path)}-wal`) + sizeOf(path) < needed) throw storeError(path, "SQLITE_CORRUPT");
}

function numberOf(db: Database.Database, pragma: string): number {
  return db.pragma(pragma, { simple: true }) as number;
}

function checkFormat(db: Database.Database, path: string): void {
  const isEmpty = db.prepare("SELECT 1 FROM sqlite_schema").get() === undefined;
  if (numberOf(db, "user_version") > MIGRATIONS.length) {
    throw new StoreError(
      `${path} was written by a newer version of tumordoku, and is left as it is. ` +
        "Update tumordoku, or name another database with --db.",
    );
  }
  if (!isEmpty && numberOf(db, "application_id") !== APPLICATION_ID) {
    throw new StoreError(`${path} is another program's database. Name another file with --db.`);
  }
}

function migrate(db: Database.Database): void {
  db.pragma("secure_delete = ON");
  db.pragma("temp_store = MEMORY");
  // A migration that rebuilds a table must not delete the rows that refer to it.
  db.pragma("foreign_keys = OFF");
  while (numberOf(db, "user_version") < MIGRATIONS.length) {
    db.transaction(() => {
      // Read again under the lock: another process may have got here first.
      const version = numberOf(db, "user_version");
      const migration = MIGRATIONS[version];
      if (migration === undefined) return;
      db.exec(migration);
      db.pragma(`application_id = ${APPLICATION_ID}`);
      db.pragma(`user_version = ${version + 1}`);
    }).immediate();
  }
  db.pragma("foreign_keys = ON");
}

/** SQLite does not wait for the lock that this needs, so two first commands at once have to take turns here. */
function useWriteAheadLog(db: Database.Database): void {
  for (let attempt = 1; ; attempt++) {
    try {
      db.pragma("journal_mode = WAL");
      return;
    } catch (error) {
      if (errorCode(error) !== "SQLITE_BUSY" || attempt === 100) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
    }
  }
}
