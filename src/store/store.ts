import { statSync } from "node:fs";
import { resolve } from "node:path";
import type Database from "better-sqlite3";
import { errorCode, TumordokuError } from "../errors.js";
import { type ConnectionOptions, connect, LOCK_WAIT_MS } from "./connection.js";
import { DatabaseFile } from "./database-file.js";
import { copyIntoMemory, foreseenFault } from "./rescue.js";
import { openSqlite } from "./sqlite.js";
import { explained, isFault, StoreError, storeError } from "./store-error.js";

export { StoreError };

const BATCH = 400;
const REBUILT_IN_MEMORY = 256 * 2 ** 20;

type Value = string | number | Uint8Array | null;

interface Write {
  action(): unknown;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

export interface Opening extends ConnectionOptions {
  /** Each commit is on the disk before it returns, and so outlives a power cut. That is too slow for a batch. */
  synced?: boolean;
  /**
   * On a full or read-only disk, work on a copy in memory. With `read` it refuses every write. With `derive` it takes
   * writes and loses them, which is only for what can be made again.
   */
  rescue?: "read" | "derive";
}

/** `process.exit` closes no connection, and would leave the latest changes in the log alone. */
const open = new Set<Store>();
process.once("exit", () => {
  for (const store of open) store.close();
});

export class Store {
  readonly path: string;
  readonly #file: DatabaseFile;
  readonly #synced: boolean;
  readonly #statements = new Map<string, Database.Statement>();
  readonly #waiting: Write[] = [];
  #db: Database.Database;
  #rescue: Opening["rescue"];
  #rescuedFrom: StoreError | undefined;

  constructor(path: string, opening: Opening) {
    this.path = path;
    this.#rescue = opening.rescue;
    this.#synced = opening.synced ?? false;
    try {
      this.#db = this.#explained(() => connect(path, opening));
    } catch (error) {
      if (!this.#rescue || !isFault(error, "unwritable")) throw error;
      this.#db = copyIntoMemory(path, error);
      this.#rescuedFrom = error;
    }
    this.#file = new DatabaseFile(path);
    open.add(this);
    // On macOS, a plain fsync leaves the data in the drive's cache.
    if (this.#synced) this.#db.exec("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON");
    const fault = this.#rescue === "derive" && !this.isRescued && foreseenFault(path);
    if (fault) this.#moveIntoMemory(fault);
  }

  /** Whether this is a copy in memory, so that nothing is saved. It also becomes one when a write fills the disk. */
  get isRescued(): boolean {
    return this.#rescuedFrom !== undefined;
  }

  /** From here on a write reaches the disk or fails. Throws the disk's fault if this is a copy in memory already. */
  requireDisk(): void {
    this.#rescue = undefined;
    if (this.#rescuedFrom) throw this.#rescuedFrom;
  }

  /** Throws if the file has been deleted or replaced since it was opened. Every write does this by itself. */
  checkFile(): void {
    if (!this.isRescued) this.#explained(() => this.#file.check());
  }

  get<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.#execute(sql, (statement) => statement.pluck(false).get(...values) as Row | undefined);
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.#execute(sql, (statement) => statement.pluck(false).all(...values) as Row[]);
  }

  /** The first value of each row. */
  column<T>(sql: string, ...values: Value[]): T[] {
    return this.#execute(sql, (statement) => statement.pluck().all(...values) as T[]);
  }

  /** The first value of the first row. */
  value<T = number>(sql: string, ...values: Value[]): T | undefined {
    return this.#execute(sql, (statement) => statement.pluck().get(...values) as T | undefined);
  }

  /** Gives the new row's id. */
  insert(table: string, row: Record<string, Value>): number {
    const names = Object.keys(row);
    return this.run(`INSERT INTO ${table} (${names}) VALUES (${names.map(() => "?")})`, ...Object.values(row));
  }

  /** Gives the id of the row that was inserted last. */
  run(sql: string, ...values: Value[]): number {
    return this.#execute(sql, (statement) => Number(statement.run(...values).lastInsertRowid));
  }

  /** Inside another transaction, the action is simply a part of that one. */
  transaction<T>(action: () => T): T {
    if (this.#db.inTransaction) return action();
    return this.#write(() => this.#db.transaction(action).immediate());
  }

  /** Spares a synced store the wait for the disk, for writes that a power cut may undo. Not inside a transaction. */
  unsynced<T>(action: () => T): T {
    this.#db.exec("PRAGMA synchronous = NORMAL");
    try {
      return action();
    } finally {
      if (this.#synced) this.#db.exec("PRAGMA synchronous = FULL");
    }
  }

  /** Commits after every few items, which keeps the write lock short for other processes. */
  inBatches<Item>(items: Item[], action: (item: Item) => void): void {
    for (let start = 0; start < items.length; start += BATCH) {
      this.transaction(() => items.slice(start, start + BATCH).forEach(action));
    }
  }

  /** Runs the action shortly, in one transaction with all others that are waiting: a commit costs more than a row. */
  soon<T>(action: () => T): Promise<T> {
    return new Promise((resolve, reject) => {
      const write = { action, resolve: resolve as (result: unknown) => void, reject };
      if (this.#waiting.push(write) === 1) setImmediate(() => this.#commit(this.#waiting.splice(0)));
    });
  }

  #commit(writes: Write[]): void {
    try {
      const results = this.transaction(() => writes.map(({ action }) => action()));
      for (const [index, { resolve }] of writes.entries()) resolve(results[index]);
    } catch (error) {
      const isOneToBlame = writes.length > 1 && !(error instanceof StoreError);
      for (const write of writes) isOneToBlame ? this.#commit([write]) : write.reject(error);
    }
  }

  /** Rebuilds the file and empties its log. Deleting alone leaves copies of rows in the gaps of pages. */
  rewrite(): void {
    this.#write(() => {
      // The rebuilt copy, which no longer has the deleted rows, is too large for memory only in a big database.
      if (statSync(this.path).size > REBUILT_IN_MEMORY) this.#db.pragma("temp_store = FILE");
      this.#db.exec("VACUUM");
      this.#db.pragma("temp_store = MEMORY");
    });
    this.mergeLog();
  }

  /** Moves the log into the file and empties it, waiting for other programs if need be. */
  mergeLog(): void {
    if (!this.#write(() => this.#checkpoint())) throw storeError(this.path, "SQLITE_BUSY");
  }

  /** Like `mergeLog`, but neither waits nor fails: the log keeps the changes safe, and the next write reports a fault. */
  mergeLogIfIdle(): void {
    if (!this.#db.open) return;
    try {
      this.checkFile();
      this.#db.pragma("busy_timeout = 0");
      if (this.#file.hasLog) this.#explained(() => this.#checkpoint());
      this.#file.noteIfMerged();
    } catch (error) {
      if (!(error instanceof StoreError)) throw error;
    } finally {
      this.#db.pragma(`busy_timeout = ${LOCK_WAIT_MS}`);
    }
  }

  #checkpoint(): boolean {
    return this.#db.pragma("wal_checkpoint(TRUNCATE)", { simple: true }) === 0;
  }

  /** Reads the whole file. */
  isSound(): boolean {
    return this.#explained(() => this.#db.pragma("integrity_check(1)", { simple: true })) === "ok";
  }

  /** `file` must be empty or absent. */
  copyTo(file: string): void {
    try {
      this.#db.prepare("VACUUM INTO ?").run(resolve(file));
    } catch (error) {
      const code = errorCode(error) ?? "";
      if (code.includes("CORRUPT")) throw storeError(this.path, code);
      if (!code.includes("FULL")) throw error;
      throw new TumordokuError(`The copy of ${this.path} cannot be written: the disk is full. Make room there.`);
    }
  }

  close(): void {
    open.delete(this);
    this.#db.close();
  }

  #execute<T>(sql: string, action: (statement: Database.Statement) => T): T {
    return this.#explained(() => {
      const statement = this.#prepare(sql);
      if (this.#db.inTransaction || statement.readonly) return action(statement);
      // A rescue runs it again on another connection.
      return this.#write(() => action(this.#prepare(sql)));
    });
  }

  /** Every commit goes through here. */
  #write<T>(commit: () => T): T {
    if (this.#rescuedFrom && this.#rescue !== "derive") throw this.#rescuedFrom;
    this.checkFile();
    try {
      const result = this.#explained(commit);
      // The file may have gone while the write waited for its lock.
      this.checkFile();
      return result;
    } catch (error) {
      if (this.#rescue !== "derive" || this.isRescued || !isFault(error, "unwritable")) throw error;
      this.#moveIntoMemory(error);
      return this.#explained(commit);
    }
  }

  #moveIntoMemory(cause: StoreError): void {
    this.#db.close();
    this.#statements.clear();
    this.#db = copyIntoMemory(this.path, cause);
    this.#rescuedFrom = cause;
  }

  #prepare(sql: string): Database.Statement {
    const statement = this.#statements.get(sql) ?? this.#db.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #explained<T>(action: () => T): T {
    return explained(this.path, action);
  }
}

export function sqliteVersion(): string {
  const db = openSqlite(":memory:");
  const version = db.prepare("SELECT sqlite_version()").pluck().get();
  db.close();
  return String(version);
}
