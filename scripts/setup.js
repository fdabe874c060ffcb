// Runs before anything is installed, so it may import Node's own modules only.
import { spawn, spawnSync } from "node:child_process";
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import { isatty } from "node:tty";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const INTERRUPTED = 130;

/**
 * Installs the dependencies if need be, then builds. Writes to stderr only.
 * @returns {Promise<number>} an exit code
 */
export async function setUp() {
  const needed = readManifest().engines.node.replace(">=", "");
  if (process.versions.node.localeCompare(needed, "en", { numeric: true }) < 0) {
    return fail(
      `tumordoku needs Node.js ${needed} or newer; this is ${process.versions.node}. See https://nodejs.org.`,
    );
  }
  if (!matchesLock()) {
    console.error("Installing the dependencies with `npm ci` (about 1 GB). This can take a few minutes.");
    // Only SQLite may need its script, below. That of node-llama-cpp would compile llama.cpp where no binary fits.
    const code = await npm("ci", "--include=dev", "--include=optional", "--ignore-scripts", "--no-audit", "--no-fund");
    if (code === INTERRUPTED) return code;
    if (code !== 0) return fail("`npm ci` failed. Put right what it reports above, then run the same command again.");
  }
  for (const [tool, args] of Object.entries({ "typescript/bin/tsc": [], "vite/bin/vite.js": ["build"] })) {
    const program = join(ROOT, "node_modules", tool);
    const code = await run(process.execPath, [program, ...args], { cwd: ROOT, stdio: ["ignore", 2, 2] });
    if (code === INTERRUPTED) return code;
    if (code !== 0) return fail("The build failed; the compiler's messages are above.");
  }
  if (sqliteFailure() === undefined) return 0;
  console.error("Building SQLite for this version of Node.js. This can take a few minutes.");
  if ((await npm("rebuild", "better-sqlite3")) === INTERRUPTED) return INTERRUPTED;
  const failure = sqliteFailure();
  return failure === undefined ? 0 : fail(failure);
}

/**
 * Waits for a program even through Ctrl-C, so that it can save its work.
 * @param {string} command
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions} options
 * @returns {Promise<number>} its exit code, or 128 plus the signal that ended it
 */
export async function run(command, args, options) {
  const child = spawn(command, args, options);
  // A terminal sends Ctrl-C to the child too, and on Windows a forwarded signal kills outright.
  const getsCtrlC = process.platform === "win32" || [0, 1, 2].some((descriptor) => isatty(descriptor));
  const interrupt = () => getsCtrlC || child.kill("SIGINT");
  const terminate = () => child.kill("SIGTERM");
  process.on("SIGINT", interrupt).on("SIGTERM", terminate);
  try {
    return await new Promise((resolve) => {
      child.on("error", (error) => resolve(fail(`${command} could not be started: ${error.message}`)));
      child.on("exit", (code, signal) => resolve(signal ? 128 + constants.signals[signal] : (code ?? 1)));
    });
  } finally {
    process.off("SIGINT", interrupt).off("SIGTERM", terminate);
  }
}

/**
 * @param {string[]} args
 * @returns {Promise<number>} npm's exit code
 */
function npm(...args) {
  /** @type {import("node:child_process").SpawnOptions} */
  const options = { cwd: ROOT, stdio: ["ignore", 2, 2] };
  const program = process.env.npm_execpath;
  // On Windows `npm` is a .cmd file, which only a shell starts.
  return program?.endsWith("npm-cli.js")
    ? run(process.execPath, [program, ...args], options)
    : run(`npm ${args.join(" ")}`, [], { ...options, shell: true });
}

/**
 * Compares npm's own record of node_modules with the lock. File times would not do: git changes them.
 * @returns {boolean}
 */
function matchesLock() {
  try {
    const installed = readLock("node_modules/.package-lock.json");
    // npm leaves out an optional package that wants a newer Node, or whose script fails.
    const sqlite = Number(process.versions.napi) >= 10 ? "better-sqlite3-13" : "better-sqlite3";
    return Object.entries(readLock("package-lock.json")).every(([path, locked]) => {
      if (path === "") return true;
      if (!installed[path]) return locked.optional === true && path !== `node_modules/${sqlite}`;
      return installed[path].version === locked.version && existsSync(join(ROOT, path));
    });
  } catch {
    return false;
  }
}

/**
 * Tried in a child process, since an add-on built for another Node can crash the one that loads it.
 * @returns {string | undefined} why SQLite does not load, and what to do
 */
function sqliteFailure() {
  const probe = `import("./dist/store/sqlite.js").then(({ openSqlite }) => openSqlite(":memory:").close())
    .catch((error) => { console.log(error.message); process.exitCode = 1; })`;
  const { status, stdout } = spawnSync(process.execPath, ["-e", probe], { cwd: ROOT, encoding: "utf8" });
  if (status === 0) return undefined;
  return stdout.trim() || "SQLite crashes when it is loaded. Remove node_modules, then run the same command again.";
}

/** @returns {{ engines: { node: string }, files: string[] }} */
export function readManifest() {
  return JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
}

/**
 * @param {string} path of one of npm's lock files
 * @returns {Record<string, { version: string, dev?: boolean, optional?: boolean }>} the packages, by their folders
 */
export function readLock(path) {
  return JSON.parse(readFileSync(join(ROOT, path), "utf8")).packages;
}

/**
 * @param {string} message
 * @returns {number} the exit code
 */
function fail(message) {
  console.error(message);
  return 1;
}

const script = process.argv[1];
if (script && existsSync(script) && realpathSync(script) === fileURLToPath(import.meta.url)) {
  process.exitCode = await setUp();
}
