import { closeSync, existsSync, mkdirSync, openSync } from "node:fs";
import { dirname, resolve } from "node:path";
import Database from "better-sqlite3";
import { errorCode, TumordokuError } from "../errors.js";
import { MIGRATIONS } from "./migrations.js";

/** "TuDo", which tells our databases from other programs'. */
const APPLICATION_ID = 0x5475446f;

/** Nothing more can be saved, so a batch ends instead of failing each document. */
export class StoreError extends TumordokuError {
  override name = "StoreError";
}

type Value = string | number | Uint8Array | null;

export class Store {
  readonly path: string;
  readonly #db: Database.Database;
  readonly #statements = new Map<string, Database.Statement>();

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
    return this.#explained(() => this.#prepare(sql).get(...values) as Row | undefined);
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.#explained(() => this.#prepare(sql).all(...values) as Row[]);
  }

  /** Gives the id of the row that was inserted last. */
  run(sql: string, ...values: Value[]): number {
    return this.#explained(() => Number(this.#prepare(sql).run(...values).lastInsertRowid));
  }

  transaction<T>(action: () => T): T {
    return this.#explained(() => this.#db.transaction(action).immediate());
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
    db.pragma("journal_mode = WAL");
    db.pragma("synchronous = NORMAL");
    db.pragma("foreign_keys = ON");
    db.pragma("secure_delete = ON");
    db.pragma("temp_store = MEMORY");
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

export function sqliteVersion(): string {
  const db = new Database(":memory:");
  const version = db.prepare("SELECT sqlite_version()").pluck().get();
  db.close();
  return String(version);
}

const PROBLEMS: [RegExp, string][] = [
  [/NOTADB/, "is not a SQLite file. Name another file with --db."],
  [/CORRUPT/, "is damaged. Restore it from a backup, or name another file with --db."],
  [/FULL|ENOSPC|EDQUOT/, "cannot grow, since the disk is full. Make room, then run the same command again."],
  [/BUSY|LOCKED/, "is locked by another program. Close that, then run the same command again."],
  [/IOERR/, "could not be read or written. Check the disk and its free space, then run the same command again."],
  [
    /CANTOPEN|READONLY|EACCES|EPERM|EROFS|ENOTDIR|EEXIST|EISDIR/,
    "cannot be opened for writing. Name a file in a folder that you may write to with --db.",
  ],
];
