import { accessSync, constants, existsSync, readFileSync, statfsSync } from "node:fs";
import type Database from "better-sqlite3";
import { errorCode } from "../errors.js";
import { connectToImage } from "./connection.js";
import { realFile, sizeOf } from "./database-file.js";
import { openSqlite } from "./sqlite.js";
import { explained, StoreError, storeError } from "./store-error.js";

/** SQLite lets a database in memory grow to this size. */
const LARGEST_IMAGE = 2 ** 30;
/** Less than this takes hardly one transaction. */
const LEAST_ROOM = 128 * 2 ** 10;

/** Why writing will fail, where that can be told without trying. SQLite opens such a file without complaint. */
export function foreseenFault(path: string): StoreError | undefined {
  try {
    accessSync(path, constants.W_OK);
    const { blocks, bfree, bsize } = statfsSync(path);
    // Some file systems report no size at all.
    return blocks > 0 && bfree * bsize < LEAST_ROOM ? storeError(path, "ENOSPC") : undefined;
  } catch (error) {
    return storeError(path, errorCode(error) ?? "");
  }
}

/** A copy in memory of a database that cannot be written, with what is in its log. */
export function copyIntoMemory(path: string, cause: StoreError): Database.Database {
  const file = realFile(path);
  if (!existsSync(file)) throw cause;
  if (sizeOf(file) + sizeOf(`${file}-wal`) > LARGEST_IMAGE) {
    throw new StoreError(
      `The database ${path} cannot be written, and is too large to be read in memory. ` +
        "Copy it, with its -wal file if it has one, to a disk with room, and name the copy with --db.",
    );
  }
  return explained(path, () => connectToImage(readBySqlite(file) ?? readByHand(file), path));
}

/** This is safe beside other commands, but works only where the `-shm` file exists or can be made. */
function readBySqlite(file: string): Buffer | undefined {
  const db = openSqlite(file, { readonly: true });
  try {
    db.prepare("SELECT 1 FROM sqlite_schema").get();
    return db.serialize();
  } catch (error) {
    if (/CANTOPEN|READONLY|IOERR|FULL/.test(errorCode(error) ?? "")) return undefined;
    throw error;
  } finally {
    db.close();
  }
}

function readByHand(file: string): Buffer {
  const bytes = readFileSync(file);
  const image = sizeOf(`${file}-wal`) > 0 ? withLog(bytes, readFileSync(`${file}-wal`)) : bytes;
  // A page has a multiple of 512 bytes.
  if (image.length % 512 !== 0) throw storeError(file, "SQLITE_CORRUPT");
  return image;
}

const [LOG_HEADER, FRAME_HEADER] = [32, 24];

/** The database after the log's whole transactions. The layout is in section 4 of sqlite.org/fileformat2.html. */
function withLog(database: Buffer, log: Buffer): Buffer {
  if (log.length < LOG_HEADER) return database;
  const pageSize = log.readUInt32BE(8);
  const word = log.readUInt32BE(0) & 1 ? log.readUInt32BE.bind(log) : log.readUInt32LE.bind(log);
  let [first, second] = [0, 0];
  const addToChecksum = (start: number, length: number): void => {
    for (let at = start; at < start + length; at += 8) {
      first = (first + word(at) + second) >>> 0;
      second = (second + word(at + 4) + first) >>> 0;
    }
  };
  addToChecksum(0, LOG_HEADER - 8);

  const frames: number[] = [];
  let committed = { frames: 0, size: database.length };
  for (let at = LOG_HEADER; at + FRAME_HEADER + pageSize <= log.length; at += FRAME_HEADER + pageSize) {
    addToChecksum(at, 8);
    addToChecksum(at + FRAME_HEADER, pageSize);
    // The checksum runs on from the log's header, so it also fails at a frame that is left from an earlier log.
    if (log.readUInt32BE(at + 16) !== first || log.readUInt32BE(at + 20) !== second) break;
    frames.push(at);
    const pagesAfterCommit = log.readUInt32BE(at + 4);
    if (pagesAfterCommit > 0) committed = { frames: frames.length, size: pagesAfterCommit * pageSize };
  }
  const image = Buffer.concat([database], committed.size);
  for (const at of frames.slice(0, committed.frames)) {
    log.copy(image, (log.readUInt32BE(at) - 1) * pageSize, at + FRAME_HEADER, at + FRAME_HEADER + pageSize);
  }
  return image;
}
