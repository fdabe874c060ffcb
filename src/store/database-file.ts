// Only `stat` looks at the file here: closing a descriptor of it would drop all of SQLite's locks in this process.
import { type BigIntStats, existsSync, realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { RESTORE, StoreError } from "./store-error.js";

/** SQLite keeps its `-wal` and `-shm` files beside the file that a link leads to. */
export function realFile(path: string): string {
  return existsSync(path) ? realpathSync(path) : resolve(path);
}

export function sizeOf(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.size ?? 0;
}

const look = (file: string): BigIntStats | undefined => statSync(file, { bigint: true, throwIfNoEntry: false });
const stampOf = (stats: BigIntStats | undefined): string => `${stats?.size} ${stats?.mtimeNs}`;

/** The file behind an open connection. SQLite itself goes on writing to one that has been deleted or replaced. */
export class DatabaseFile {
  readonly #path: string;
  readonly #file: string;
  readonly #opened: BigIntStats | undefined;
  #merged: { file: string; log: string } | undefined;
  #isOverwritten = false;

  constructor(path: string) {
    this.#path = path;
    this.#file = realFile(path);
    this.#opened = look(this.#file);
  }

  get hasLog(): boolean {
    return sizeOf(`${this.#file}-wal`) > 0;
  }

  /**
   * A copy over the file keeps its identity. But SQLite changes the file only by way of the log, so a change while the
   * log stays empty and untouched is someone else's.
   */
  noteIfMerged(): void {
    // Windows may set a file's time only when a writer closes it, which would look like such a change.
    if (process.platform === "win32") return;
    const log = look(`${this.#file}-wal`);
    this.#merged = log?.size === 0n ? { log: stampOf(log), file: stampOf(look(this.#file)) } : undefined;
  }

  check(): void {
    const now = look(this.#file);
    const isSame = now !== undefined && now.ino === this.#opened?.ino && now.dev === this.#opened.dev;
    if (isSame && this.#merged && stampOf(now) !== this.#merged.file) {
      this.#isOverwritten ||= stampOf(look(`${this.#file}-wal`)) === this.#merged.log;
    }
    if (isSame && now.size > 0n && !this.#isOverwritten) return;
    throw new StoreError(
      `The database ${this.#path} was deleted, moved or replaced while it was open, so nothing more is saved. ` +
        `End tumordoku and start it again. Is the file gone or wrong? ${RESTORE} first.`,
      "lost",
    );
  }
}
