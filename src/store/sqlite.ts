import { createRequire } from "node:module";
import { dirname } from "node:path";
import type Database from "better-sqlite3";
import { errorCode } from "../errors.js";
import { StoreError } from "./store-error.js";

// Two versions of better-sqlite3 are optional dependencies, and the first that loads is used. Version 13 holds its
// binaries, so it needs neither an install script, which npm 12 blocks, nor a compiler. It crashes a Node without
// Node-API 10 (before 22.14), and its Linux binary needs glibc 2.34. Version 12 runs wherever its script has built it.
const PREBUILT = "better-sqlite3-13";
const BUILT_BY_SCRIPT = "better-sqlite3";

const require = createRequire(import.meta.url);
let driver: typeof Database | undefined;

/** All connections come from here: two copies of SQLite in one process would release each other's file locks. */
export function openSqlite(file: string | Buffer, options?: Database.Options): Database.Database {
  driver ??= loadDriver();
  return new driver(file, options);
}

function loadDriver(): typeof Database {
  const failures: string[] = [];
  for (const name of Number(process.versions.napi) >= 10 ? [PREBUILT, BUILT_BY_SCRIPT] : [BUILT_BY_SCRIPT]) {
    try {
      const candidate: typeof Database = require(name);
      // The binary is loaded with the first connection.
      new candidate(":memory:").close();
      return candidate;
    } catch (error) {
      failures.push(`${name} ${whyNotLoaded(error)}`);
    }
  }
  throw new StoreError(
    `SQLite cannot be loaded on Node.js ${process.versions.node}: ${failures.join("; ")}.\n${remedy()}`,
  );
}

function whyNotLoaded(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  if (errorCode(error) === "MODULE_NOT_FOUND") return "is not installed";
  if (message.includes("Could not locate the bindings file"))
    return "has no binary, since its install script did not run";
  if (message.includes("NODE_MODULE_VERSION")) return "was built for another version of Node.js";
  return `does not load (${message.split("\n")[0]})`;
}

function remedy(): string {
  const otherWay = "Or install tumordoku again under Node.js 22.14 or newer, where it needs no script and no compiler.";
  const tools = "needs Python, make and a C++ compiler, or on Windows Visual Studio's C++ build tools";
  let manifest: string;
  try {
    manifest = require.resolve(`${BUILT_BY_SCRIPT}/package.json`);
  } catch {
    return (
      `npm leaves ${BUILT_BY_SCRIPT} out when it cannot build it, or with --omit=optional. Building ${tools}. ` +
      `Install these, then install tumordoku again. ${otherWay}`
    );
  }
  // Run in the package's own folder, a script needs no approval, whichever way tumordoku was installed.
  return `Build it with \`npm run install --prefix "${dirname(manifest)}"\`, which ${tools}. ${otherWay}`;
}
