import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { lightFormat } from "date-fns/lightFormat";
import { realFile, sizeOf } from "./database-file.js";

export const DEFAULT_DB = "tumordoku.sqlite";

/** `daily` is the desk's. The others are what `restore` found in the database's place. */
type Kind = "daily" | "replaced" | "damaged";

export interface Backup {
  file: string;
  kind: Exclude<Kind, "damaged">;
  /** As in its name, in local time: `2026-03-12`, or `2026-03-12-143005123`. */
  made: string;
  bytes: number;
}

export function backupFolder(db: string): string {
  return `${realFile(db)}-backups`;
}

export function makeBackupFolder(db: string): string {
  mkdirSync(backupFolder(db), { recursive: true, mode: 0o700 });
  return backupFolder(db);
}

export function backupFile(db: string, kind: Kind): string {
  const made = lightFormat(new Date(), kind === "daily" ? "yyyy-MM-dd" : "yyyy-MM-dd-HHmmssSSS");
  return join(backupFolder(db), `${kind}-${made}.sqlite`);
}

function namesIn(folder: string): string[] {
  return existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder) : [];
}

/** The backups that tumordoku keeps beside the database, the newest first. */
export function listBackups({ db = DEFAULT_DB }: { db?: string } = {}): Backup[] {
  const folder = backupFolder(db);
  return namesIn(folder)
    .flatMap((name): Backup[] => {
      const [, kind, made] = /^(daily|replaced)-([\d-]+)\.sqlite$/.exec(name) ?? [];
      const file = join(folder, name);
      return made ? [{ file, kind: kind as Backup["kind"], made, bytes: sizeOf(file) }] : [];
    })
    .sort((a, b) => (a.made < b.made ? 1 : -1));
}

export function listDamaged(db: string): string[] {
  return filesLike(db, /^damaged-[\d-]+\.sqlite$/);
}

/** Removes daily backups that are being written, or whose writing was killed. */
export function removeUnfinished(db: string): void {
  for (const file of filesLike(db, /^daily-.*\.part(-journal)?$/)) rmSync(file, { force: true });
}

function filesLike(db: string, pattern: RegExp): string[] {
  const folder = backupFolder(db);
  return namesIn(folder).flatMap((name) => (pattern.test(name) ? [join(folder, name)] : []));
}

export function removeDatabase(file: string): void {
  for (const suffix of ["-wal", "-shm", "-journal", ""]) rmSync(file + suffix, { force: true });
}
