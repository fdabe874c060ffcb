import { closeSync, existsSync, mkdirSync, openSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import Database from "better-sqlite3";
import { errorCode, TumordokuError } from "../errors.js";
import { MIGRATIONS } from "./migrations.js";

/** "TuDo", which tells our databases from other programs'. */
const APPLICATION_ID = 0x5475446f;

const BATCH = 400;
const REBUILT_IN_MEMORY = 256 * 2 ** 20;

/** Nothing more can be saved, so a batch ends instead of failing each document. */
export class StoreError extends TumordokuError {
  override name = "StoreError";
}

type Value = string | number | Uint8Array | null;

interface Write {
  action(): unknown;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

export class Store {
  readonly path: string;
  readonly #db: Database.Database;
  readonly #statements = new Map<string, Database.Statement>();
  readonly #waiting: Write[] = [];

  constructor(path: string, { create }: { create: boolean }) {
    this.path = path;
    if (!create && !existsSync(path)) {
      throw new StoreError(`There is no database ${path}. Run \`tumordoku extract\` first, or name another with --db.`);
    }
    this.#db = this.#explained(() => {
      if (!existsSync(path)) {
        mkdirSync(dirname(resolve(path)), { recursive: true });
        // SQLite gives its journal the permissions of the database.
        closeSync(openSync(path, "a", 0o600));
      }
      return new Database(resolve(path), { timeout: 30_000 });
    });
    try {
      this.#explained(() => this.#migrate());
    } catch (error) {
      this.#db.close();
      throw error;
    }
  }

  get<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.#explained(
      () =>
        this.#prepare(sql)
          .pluck(false)
          .get(...values) as Row | undefined,
    );
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.#explained(
      () =>
        this.#prepare(sql)
          .pluck(false)
          .all(...values) as Row[],
    );
  }

  /** The first value of each row. */
  column<T>(sql: string, ...values: Value[]): T[] {
    return this.#explained(
      () =>
        this.#prepare(sql)
          .pluck()
          .all(...values) as T[],
    );
  }

  /** The first value of the first row. */
  value<T = number>(sql: string, ...values: Value[]): T | undefined {
    return this.#explained(
      () =>
        this.#prepare(sql)
          .pluck()
          .get(...values) as T | undefined,
    );
  }

  /** Gives the new row's id. */
  insert(table: string, row: Record<string, Value>): number {
    const names = Object.keys(row);
    return this.run(`INSERT INTO ${table} (${names}) VALUES (${names.map(() => "?")})`, ...Object.values(row));
  }

  /** Gives the id of the row that was inserted last. */
  run(sql: string, ...values: Value[]): number {
    return this.#explained(() => Number(this.#prepare(sql).run(...values).lastInsertRowid));
  }

  /** Inside another transaction, the action is simply a part of that one. */
  transaction<T>(action: () => T): T {
    if (this.#db.inTransaction) return action();
    return this.#explained(() => this.#db.transaction(action).immediate());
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
    this.#explained(() => {
      // The rebuilt copy, which no longer has the deleted rows, is too large for memory only in a big database.
      if (statSync(this.path).size > REBUILT_IN_MEMORY) this.#db.pragma("temp_store = FILE");
      this.#db.exec("VACUUM");
      this.#db.pragma("temp_store = MEMORY");
      if (this.#db.pragma("wal_checkpoint(TRUNCATE)", { simple: true }) !== 0) {
        throw new StoreError(`The database ${this.path} ${LOCKED}`);
      }
    });
  }

  /** `file` must be empty or absent. */
  copyTo(file: string): void {
    this.#db.prepare("VACUUM INTO ?").run(resolve(file));
  }

  close(): void {
    this.#db.close();
  }

  #prepare(sql: string): Database.Statement {
    const statement = this.#statements.get(sql) ?? this.#db.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #migrate(): void {
    const db = this.#db;
    const pragma = (name: string): number => db.pragma(name, { simple: true }) as number;
    // Nothing is written before these checks.
    const isEmpty = db.prepare("SELECT 1 FROM sqlite_schema").get() === undefined;
    if (pragma("user_version") > MIGRATIONS.length) {
      throw new StoreError(
        `${this.path} was written by a newer version of tumordoku, and is left as it is. ` +
          "Update tumordoku, or name another database with --db.",
      );
    }
    if (!isEmpty && pragma("application_id") !== APPLICATION_ID) {
      throw new StoreError(`${this.path} is another program's database. Name another file with --db.`);
    }
    useWriteAheadLog(db);
    db.pragma("synchronous = NORMAL");
    db.pragma("secure_delete = ON");
    db.pragma("temp_store = MEMORY");
    // A migration that rebuilds a table must not delete the rows that refer to it.
    db.pragma("foreign_keys = OFF");
    while (pragma("user_version") < MIGRATIONS.length) {
      this.transaction(() => {
        // Read again under the lock: another process may have got here first.
        const version = pragma("user_version");
        const migration = MIGRATIONS[version];
        if (migration === undefined) return;
        db.exec(migration);
        db.pragma(`application_id = ${APPLICATION_ID}`);
        db.pragma(`user_version = ${version + 1}`);
      });
    }
    db.pragma("foreign_keys = ON");
  }

  #explained<T>(action: () => T): T {
    try {
      return action();
    } catch (error) {
      const problem = PROBLEMS.find(([codes]) => codes.test(errorCode(error) ?? ""));
      throw problem ? new StoreError(`The database ${this.path} ${problem[1]}`) : error;
    }
  }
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

export function sqliteVersion(): string {
  const db = new Database(":memory:");
  const version = db.prepare("SELECT sqlite_version()").pluck().get();
  db.close();
  return String(version);
}

const LOCKED = "is locked by another program. Close that, then run the same command again.";

const PROBLEMS: [RegExp, string][] = [
  [/NOTADB/, "is not a SQLite file. Name another file with --db."],
  [/CORRUPT/, "is damaged. Restore it from a backup, or name another file with --db."],
  [/FULL|ENOSPC|EDQUOT/, "cannot grow, since the disk is full. Make room, then run the same command again."],
  [/BUSY|LOCKED/, LOCKED],
  [/IOERR/, "could not be read or written. Check the disk and its free space, then run the same command again."],
  [
    /CANTOPEN|READONLY|EACCES|EPERM|EROFS|ENOTDIR|EEXIST|EISDIR/,
    "cannot be opened for writing. Name a file in a folder that you may write to with --db.",
  ],
];
