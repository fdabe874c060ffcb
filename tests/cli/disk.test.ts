import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { backUp, forget } from "../../src/index.js";
import { openSqlite } from "../../src/store/sqlite.js";
import { openDesk } from "../review/desk.js";
import { closeCase, dailyBackup, eventually, namesIn, read } from "../store/disk.js";
import { cliIn, startCli } from "../support/cli.js";
import { ROOT, readLines, scratch } from "../support/scratch.js";

const { folder, path, newDb, write, writeLines } = scratch();
const cli = cliIn(folder);
const MAIN = `${ROOT}dist/cli/main.js`;
const rows = (count) =>
  writeLines(Array.from({ length: count }, (_, id) => ({ id: `r${id}`, text: `Prostatakarzinom 2019, Fall ${id}` })));
const ROWS = rows(3);
const isPosix = process.platform !== "win32";

async function filled() {
  const db = newDb();
  await read(ROWS, db);
  return db;
}

/** In a plain copy of the file, without its log. */
function countInCopy(db, table) {
  const copy = newDb();
  // Another process copies, since closing the file here would drop this one's locks.
  spawnSync(process.execPath, ["-e", "fs.copyFileSync(...process.argv.slice(1))", db, copy]);
  const connection = openSqlite(copy);
  const count = connection.prepare(`SELECT count(*) FROM ${table}`).pluck().get();
  connection.close();
  return count;
}

async function reviewCommand(db) {
  const started = startCli(["review", "--no-open", "--db", db], { cwd: folder });
  onTestFinished(() => void started.child.kill());
  return { ...started, url: (await once(started.child.stdout, "data"))[0].trim() };
}

const canTrace = spawnSync("strace", ["-o", path("trace"), "true"]).status === 0;
if (!canTrace) console.warn("Skipping the test that decisions are synced: `strace` is missing or not allowed.");

test.runIf(canTrace)("a decision is synced before it is acknowledged, also when the log cannot be merged", async () => {
  const db = await filled();
  await dailyBackup(db);
  const reader = openSqlite(db);
  reader.exec("BEGIN").prepare("SELECT * FROM runs").all();
  const trace = ["-y", "-o", path("trace"), "-e", "trace=fsync,fdatasync,write,writev"];
  const child = spawn("strace", [...trace, process.execPath, MAIN, "review", "--no-open", "--db", db], {
    detached: true,
  });
  const url = String((await once(child.stdout, "data"))[0]).trim();
  for (const _ of [1, 2, 3]) await closeCase(url);
  process.kill(-child.pid, "SIGTERM");
  await once(child, "close");
  reader.close();
  // Each decision is the second of two requests.
  const beforeAnswers = readFileSync(path("trace"), "utf8").split("HTTP/1.1 200");
  for (const index of [1, 3, 5]) expect(beforeAnswers[index]).toMatch(/sync\(\d+<.*-wal>\)/);
});

test("a plain copy of the file has every decision while the page is open", async () => {
  const db = await filled();
  await dailyBackup(db);
  await closeCase((await openDesk({ db })).url);
  expect(countInCopy(db, "actions")).toBe(1);
});

test("an idle page merges what another command has left in the log", async () => {
  const db = await filled();
  await dailyBackup(db);
  await reviewCommand(db);
  await cli("extract", write("idle.txt", "Seminom links"), "--method", "rules", "--db", db);
  await eventually(() => statSync(`${db}-wal`).size).toBe(0);
  expect(countInCopy(db, "documents")).toBe(4);
});

describe.runIf(isPosix)("while the page is open", () => {
  test.each([
    ["deleted", (db) => rmSync(db)],
    ["replaced by another file", (db, copy) => renameSync(copy, db)],
    ["overwritten by a copy", (db, copy) => copyFileSync(copy, db)],
    ["cut to nothing", (db) => truncateSync(db)],
  ])("a database that is %s takes no more writes", async (_, mishap) => {
    const [db, copy] = [await filled(), newDb()];
    await backUp(copy, { db });
    await dailyBackup(db);
    const desk = await openDesk({ db });
    await closeCase(desk.url);
    const [open] = (await desk.get("cases?state=open")).rows;
    mishap(db, copy);
    const refused = { status: 503, body: { error: expect.stringMatching(/gelöscht.*ersetzt.*starten Sie/) } };
    expect(await desk.act(open, { kind: "close" })).toMatchObject(refused);
    expect(await desk.call("PUT", "uploads?name=a.txt", "Lipom")).toMatchObject(refused);
    expect(await desk.call("POST", "job", { model: "rules" })).toMatchObject(refused);
    expect(await desk.call("GET", "desk")).toMatchObject(refused);
    await desk.close();
    if (existsSync(db) && statSync(db).size > 0) expect(namesIn(db)).toHaveLength(3);
  });

  test("other commands may write to it and rebuild it", async () => {
    const db = await filled();
    const { url } = await reviewCommand(db);
    await cli("extract", rows(5), "--method", "rules", "--db", db);
    expect((await closeCase(url)).status).toBe(200);
    expect((await cli("forget", `${ROWS}#r2`, "--db", db)).code).toBe(0);
    expect((await closeCase(url)).status).toBe(200);
  });
});

const hasPython = spawnSync("python3", ["-c", "import pty"]).status === 0;
if (!hasPython) console.warn("Skipping the test with a real terminal: `python3` is missing.");

describe.runIf(isPosix)("closing the terminal", () => {
  const hangUp = async ({ child, done }) => {
    child.stdout.destroy();
    child.stderr.destroy();
    child.kill("SIGHUP");
    setImmediate(() => child.kill("SIGHUP"));
    await done;
  };

  test("ends review with the log merged", async () => {
    const db = await filled();
    const review = await reviewCommand(db);
    await closeCase(review.url);
    await hangUp(review);
    expect([existsSync(`${db}-wal`), countInCopy(db, "actions")]).toEqual([false, 1]);
  });

  test.runIf(hasPython)("ends review without a crash when the terminal is a real one", async () => {
    const db = await filled();
    const script = [
      "import os, pty, sys",
      "pid, terminal = pty.fork()",
      "if pid == 0: os.execv(sys.argv[1], sys.argv[1:])",
      "while b'Strg' not in os.read(terminal, 999): pass",
      "os.close(terminal)",
      "print(os.waitpid(pid, 0)[1])",
    ].join("\n");
    const command = [process.execPath, MAIN, "review", "--no-open", "--db", db];
    const { stdout } = spawnSync("python3", ["-c", script, ...command], { encoding: "utf8", timeout: 60_000 });
    expect([stdout, existsSync(`${db}-wal`)]).toEqual(["0\n", false]);
  });

  test("ends a batch with the log merged", async () => {
    const db = newDb();
    const batch = startCli(["extract", rows(5000), "--method", "rules", "--json", "--db", db], { cwd: folder });
    await once(batch.child.stdout, "data");
    await hangUp(batch);
    expect(existsSync(`${db}-wal`)).toBe(false);
    expect(countInCopy(db, "results")).toBeGreaterThan(0);
  });
});

describe("a database that was cut short", () => {
  const READERS = [["export", "--out", "cut.csv"], ["runs"], ["backup", "cut.sqlite"]];
  const WRITERS = [
    ["review", "--no-open"],
    ["extract", ROWS, "--method", "rules"],
  ];
  const expectRefusal = async (db, commands) => {
    for (const command of commands) {
      const stderr = expect.stringMatching(/(cut short|no database|beginning is lost).*tumordoku restore/);
      expect(await cli(...command, "--db", db)).toMatchObject({ code: 1, stderr });
    }
  };

  test.each([0, 1, 50, 4096, -100])("at byte %i does not pass as empty", async (at) => {
    const db = await filled();
    const size = at < 0 ? statSync(db).size + at : at;
    truncateSync(db, size);
    await expectRefusal(db, at === 0 ? [...READERS, ...WRITERS] : [READERS[0], WRITERS[1]]);
    expect([statSync(db).size, existsSync(path("cut.csv"))]).toEqual([size, false]);
  });

  test("is not begun anew beside its backups or its log", async () => {
    const db = await filled();
    await dailyBackup(db);
    rmSync(db);
    await expectRefusal(db, [...WRITERS, ["runs"]]);
    const logged = write("logged.sqlite", "");
    writeFileSync(`${logged}-wal`, "the latest changes");
    await expectRefusal(logged, [WRITERS[1]]);
    expect(existsSync(`${logged}-wal`)).toBe(true);
  });

  test("is told from the empty file that a killed first command has left", async () => {
    const mark = write("first.sqlite-new", "");
    expect(await read(ROWS, write("first.sqlite", ""))).toHaveLength(3);
    expect(existsSync(mark)).toBe(false);
  });
});

const canMount = spawnSync("unshare", ["-rm", "mount", "-t", "tmpfs", "none", folder]).status === 0;
if (!canMount) console.warn("Skipping the tests of a rescue: `unshare -rm` is not allowed here.");

describe.runIf(canMount)("the data are rescued", () => {
  mkdirSync(path("disk"));
  const FILL = "cat /dev/zero > disk/filler 2>/dev/null";
  const DISKS = { "read-only": "mount -o remount,ro disk", full: FILL };

  /** Puts the database on a disk of its own, does the harm and runs the commands. Gives what they print. */
  function onDisk(db, harm, commands) {
    const copies = ["", "-wal", "-shm"]
      .filter((end) => existsSync(db + end))
      .map((end) => `cp ${db}${end} disk/db${end}`);
    const calls = commands.map((command) => `"$0" "$1" ${command} --db disk/db 2>&1; echo "exit $?"`);
    const script = ["mount -t tmpfs -o size=16m none disk", ...copies, harm, ...calls].join("; ");
    return spawnSync("unshare", ["-rm", "sh", "-c", script, process.execPath, MAIN], { cwd: folder, encoding: "utf8" })
      .stdout;
  }

  /** As a crash leaves it: two more documents are in the log alone, and half a transaction follows them. */
  async function crashed(ends) {
    const [db, left] = [await filled(), newDb()];
    const other = openSqlite(db);
    other.prepare("SELECT * FROM runs").all();
    await read([write("d.txt", "Seminom links"), write("e.txt", "Kolonkarzinom")], db);
    other.exec(
      "PRAGMA cache_size = 1; BEGIN; DELETE FROM results; INSERT INTO settings VALUES ('a', hex(zeroblob(99999)))",
    );
    for (const end of ends) copyFileSync(db + end, left + end);
    other.close();
    return left;
  }

  function oldFormat() {
    const db = newDb();
    openSqlite(db)
      .exec(readFileSync(`${ROOT}tests/store/old/version-1.sql`, "utf8"))
      .exec("PRAGMA journal_mode = WAL")
      .close();
    return db;
  }

  const STATES = [
    ["closed", filled, 3],
    ["with its log", () => crashed(["", "-wal"]), 5],
    ["with its log and index", () => crashed(["", "-wal", "-shm"]), 5],
    ["of an older format", oldFormat, 1],
  ];

  describe.each(Object.keys(DISKS))("from a %s disk", (disk) => {
    test.each(STATES)("of a database %s", async (_, make, count) => {
      const copy = newDb();
      const log = onDisk(await make(), DISKS[disk], ["runs", `export --out ${copy}.jsonl`, `backup ${copy}`]);
      expect(log).toMatch(/^Run .*exit 0\nWrote .*exit 0\nCopied .*exit 0\n$/s);
      expect([readLines(`${copy}.jsonl`).length, namesIn(copy).length]).toEqual([count, count]);
    });

    test.each(["forget r0", "export --changed --out changed.jsonl"])("but %s is refused", async (command) => {
      expect(onDisk(await filled(), DISKS[disk], [command])).toMatch(/^The database .*\nexit 1\n$/);
      expect(existsSync(path("changed.jsonl"))).toBe(false);
    });
  });

  test("and a first command that met a full disk works once there is room", () => {
    const extract = `extract ${ROWS} --method rules`;
    const harm = `${FILL}; "$0" "$1" ${extract} --db disk/db; echo "exit $?"; rm disk/filler`;
    expect(onDisk(newDb(), harm, [extract])).toMatch(/^exit 1\n.*exit 0\n$/s);
  });

  test("from a disk that fills during the export", async () => {
    const [db, out] = [newDb(), path("filling.jsonl")];
    await read(rows(1500), db);
    const harm = `head -c 250000 /dev/zero > disk/room; ${FILL}; rm disk/room`;
    expect(onDisk(db, harm, [`export --out ${out}`])).toMatch(/^Wrote 1,?500 .*\nexit 0\n$/);
  });
});

test("forget --dry-run lists a large database", async () => {
  const db = newDb();
  await read(rows(3000), db);
  expect(forget({ db, olderThan: "0d", dryRun: true }).documents).toHaveLength(3000);
  const { stdout } = await cli("forget", "--older-than", "0d", "--dry-run", "--db", db);
  expect(stdout).toMatch(/^Document {2}Patient {2}Source\nr0 {8}- {8}\S.*\nr2999 {5}- {8}\S/s);
});
