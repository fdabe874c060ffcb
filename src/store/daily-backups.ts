import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { packagePath } from "../files/package.js";
import { makeWholeFile } from "../files/whole-file.js";
import { backupFile, listBackups, makeBackupFolder, removeDatabase, removeUnfinished } from "./backup-folder.js";
import { logForgotten } from "./forgotten.js";
import type { Store } from "./store.js";

const KEPT = 7;
const LOOK_EVERY_MS = 10 * 60_000;
/** Windows ends a program a few seconds after its window is closed. */
const GRACE_MS = 2000;

/** Makes one backup on each day on which the desk runs, until `stop`. */
export class DailyBackups {
  /** Whether the last attempt failed. It is repeated until it succeeds. */
  hasFailed = false;
  readonly #store: Store;
  readonly #onNote: ((note: string) => void) | undefined;
  readonly #stop = new AbortController();
  readonly #timer = setInterval(() => this.#attempt(), LOOK_EVERY_MS).unref();
  #underWay: Promise<void> | undefined;

  constructor(store: Store, onNote?: (note: string) => void) {
    this.#store = store;
    this.#onNote = onNote;
    this.#attempt();
  }

  async stop(): Promise<void> {
    clearInterval(this.#timer);
    await Promise.race([this.#underWay, setTimeout(GRACE_MS, undefined, { ref: false })]);
    this.#stop.abort();
    await this.#underWay;
  }

  #attempt(): void {
    this.#underWay ??= this.#backUp()
      .then(
        () => {
          this.hasFailed = false;
        },
        (error: Error) => {
          if (!this.hasFailed && !this.#stop.signal.aborted)
            this.#onNote?.(`The daily backup failed. ${error.message}`);
          this.hasFailed = true;
        },
      )
      .finally(() => {
        this.#underWay = undefined;
      });
  }

  async #backUp(): Promise<void> {
    const [store, db] = [this.#store, this.#store.path];
    const file = backupFile(db, "daily");
    if (existsSync(file) || !store.get("SELECT 1 FROM documents UNION ALL SELECT 1 FROM known_tumors")) return;
    store.checkFile();
    makeBackupFolder(db);
    removeUnfinished(db);
    logForgotten(store);
    try {
      await makeWholeFile(file, (part) => copyAside(db, part, this.#stop.signal));
    } catch (error) {
      // A second desk on the same database may have made it meanwhile.
      if (!existsSync(file)) throw error;
    } finally {
      if (this.#stop.signal.aborted) removeUnfinished(db);
    }
    const earlier = listBackups({ db }).filter((backup) => backup.kind === "daily" && backup.file !== file);
    for (const backup of earlier.slice(KEPT - 1)) removeDatabase(backup.file);
  }
}

/** Settles only once the process has ended, since it holds the database open. */
function copyAside(db: string, file: string, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const args = [packagePath("dist/store/backup-process.js"), db, file];
    const kill = (): boolean => child.kill("SIGKILL");
    const child = execFile(process.execPath, args, { windowsHide: true }, (error, _, stderr) => {
      signal.removeEventListener("abort", kill);
      if (error) reject(new Error(stderr.trim() || "It was broken off."));
      else resolve();
    });
    signal.addEventListener("abort", kill);
  });
}
