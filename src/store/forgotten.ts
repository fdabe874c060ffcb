// What has been forgotten is kept twice: in the table `forgotten`, and in a log beside the backups, from which
// `restore` learns it when the database is lost. Both hold hashes and times only.
import { closeSync, existsSync, fsyncSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { errorCode } from "../errors.js";
import { backupFolder, makeBackupFolder } from "./backup-folder.js";
import type { Store } from "./store.js";
import { StoreError } from "./store-error.js";

export interface Mark {
  fingerprint: string;
  /** What was stored up to this time is meant. */
  at: string;
  kind: "forgotten" | "readmitted";
}

/** The latest mark of each fingerprint. */
export type Marks = Map<string, Mark>;

const LOG = "forgotten.log";

export function latestMarks(...lists: Iterable<Mark>[]): Marks {
  const marks: Marks = new Map();
  for (const list of lists) for (const mark of list) if (isNews(mark, marks)) marks.set(mark.fingerprint, mark);
  return marks;
}

export function isNews({ fingerprint, at }: Mark, known: Marks): boolean {
  return at > (known.get(fingerprint)?.at ?? "");
}

export function storedMarks(store: Store): Mark[] {
  return store.all("SELECT fingerprint, forgotten_at AS at, 'forgotten' AS kind FROM forgotten");
}

/** `isErased`: nothing was deleted for it, so that the file need not be rewritten. */
export function markForgotten(store: Store, fingerprint: string, at: string, isErased = false): void {
  store.run(
    `INSERT OR REPLACE INTO forgotten
     SELECT ?, max(?, coalesce(max(forgotten_at), '')), min(?, coalesce(min(erased), 1)) FROM forgotten WHERE fingerprint = ?`,
    fingerprint,
    at,
    Number(isErased),
    fingerprint,
  );
}

/** A line that a crash has torn is passed over. */
export function loggedMarks(folder: string): Mark[] {
  const file = join(folder, LOG);
  const text = existsSync(file) ? withLog(file, () => readFileSync(file, "utf8")) : "";
  return [...text.matchAll(/^(\S+Z) (\S+) (forgotten|readmitted)$/gm)].map(
    ([, at, fingerprint, kind]) => ({ at, fingerprint, kind }) as Mark,
  );
}

/** Adds to the log what it lacks of these marks. Gives all that are known. */
export function logMarks(db: string, marks: Iterable<Mark>): Marks {
  const logged = latestMarks(loggedMarks(backupFolder(db)));
  const news = [...marks].filter((mark) => isNews(mark, logged));
  append(db, news, { isSynced: true });
  return latestMarks(logged.values(), news);
}

export function logForgotten(store: Store): Marks {
  return logMarks(store.path, storedMarks(store));
}

/** Lets forgotten documents in again, also after a later `restore`. */
export function readmitForgotten(store: Store, fingerprints: (string | null)[]): void {
  const sql = "DELETE FROM forgotten WHERE fingerprint = ? RETURNING fingerprint";
  const at = new Date().toISOString();
  const lifted = fingerprints.flatMap((fingerprint) => store.column<string>(sql, fingerprint));
  const marks = lifted.map((fingerprint): Mark => ({ fingerprint, at, kind: "readmitted" }));
  // A table may have thousands of rows, and a line that a power cut loses only bars its row once more.
  append(store.path, marks, { isSynced: false });
}

function append(db: string, marks: Mark[], { isSynced }: { isSynced: boolean }): void {
  if (marks.length === 0) return;
  withLog(join(backupFolder(db), LOG), () => {
    const log = openSync(join(makeBackupFolder(db), LOG), "a", 0o600);
    try {
      // The line break comes first, to end a torn line.
      writeFileSync(log, marks.map(({ at, fingerprint, kind }) => `\n${at} ${fingerprint} ${kind}`).join(""));
      if (isSynced) fsyncSync(log);
    } finally {
      closeSync(log);
    }
  });
}

function withLog<T>(file: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw new StoreError(
      `${file}, which tells \`restore\` what has been forgotten, cannot be used (${errorCode(error)}). ` +
        "Check its folder's rights and the free space, then run the same command again.",
    );
  }
}
