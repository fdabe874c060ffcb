import { errorCode, TumordokuError } from "../errors.js";

/** `lost`: the file was deleted or replaced while it was open. `unwritable`: the disk is full or read-only. */
export type Fault = "lost" | "damaged" | "locked" | "unwritable" | "other";

/** Nothing more can be saved, so a batch ends instead of failing each document. */
export class StoreError extends TumordokuError {
  override name = "StoreError";

  constructor(
    message: string,
    readonly fault: Fault = "other",
  ) {
    super(message);
  }
}

export function isFault(error: unknown, fault: Fault): error is StoreError {
  return error instanceof StoreError && error.fault === fault;
}

export const RESTORE = "Put a backup in its place with `tumordoku restore`";

const LOCKED = "is locked by another program. Close that, then run the same command again.";
const FULL = "cannot grow, since the disk is full. Make room, then run the same command again.";
const READ_ONLY = "cannot be opened for writing. Name a file in a folder that you may write to with --db.";

const PROBLEMS: [codes: RegExp, Fault, problem: string][] = [
  [/NOTADB/, "damaged", `is not a SQLite file, or its beginning is lost. ${RESTORE}, or name another file with --db.`],
  [/CORRUPT/, "damaged", `is damaged or cut short. ${RESTORE}, or name another file with --db.`],
  [/FULL|ENOSPC|EDQUOT/, "unwritable", FULL],
  [/BUSY|LOCKED/, "locked", LOCKED],
  [
    /IOERR/,
    "unwritable",
    "could not be read or written. Check the disk and its free space, then run the same command again.",
  ],
  [/CANTOPEN|READONLY|EACCES|EPERM|EROFS|ENOTDIR|EEXIST|EISDIR/, "unwritable", READ_ONLY],
];

/** What a code of SQLite or of the system means for the database. */
export function storeError(path: string, code: string): StoreError | undefined {
  const [, fault, problem] = PROBLEMS.find(([codes]) => codes.test(code)) ?? [];
  return fault && new StoreError(`The database ${path} ${problem}`, fault);
}

export function explained<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw storeError(path, errorCode(error) ?? "") ?? error;
  }
}
