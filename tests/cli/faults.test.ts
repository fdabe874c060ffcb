import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { randomLcg } from "d3-random";
import { beforeAll, describe, expect, test } from "vitest";
import { extract, listRuns, readResults } from "../../src/index.js";
import { openSqlite } from "../../src/store/sqlite.js";
import { cliIn, startCli } from "../support/cli.js";
import { parseLines, ROOT, readLines, scratch } from "../support/scratch.js";
import { collect } from "../support/scripted-model.js";

const { folder, path, write, newDb } = scratch();
const cli = cliIn(folder);
const MAIN = `${ROOT}dist/cli/main.js`;

// Letters, PDFs, a table and a file that always fails.
const texts = readLines(`${ROOT}fixtures/tuning.jsonl`).map(({ text }) => text);
for (const [index, text] of texts.slice(0, 100).entries()) write(`eingang/${index}.txt`, text);
write(
  "eingang/50.jsonl",
  texts
    .slice(100, 160)
    .map((text) => JSON.stringify({ id: "x", text }))
    .join("\n"),
);
write("eingang/1-kaputt.pdf", "kein PDF");
for (const number of [1, 2, 3]) cpSync(`${ROOT}fixtures/letters/brief-0${number}.pdf`, path(`eingang/${number}0b.pdf`));
const TOTAL = 164;

const command = (db, ...more) => ["extract", "eingang", "--method", "rules", "--json", "--db", db, ...more];
const sorted = (results) => results.map((result) => JSON.stringify(result)).sort();
let undisturbed: { stdout: string; csv: string };

beforeAll(async () => {
  const { stdout } = await cli(...command(newDb(), "--out", "whole.csv"));
  undisturbed = { stdout, csv: readFileSync(path("whole.csv"), "utf8") };
  expect(parseLines(stdout)).toHaveLength(TOTAL);
});

function expectSound(db) {
  const connection = openSqlite(db);
  expect(connection.pragma("integrity_check", { simple: true })).toBe("ok");
  expect(connection.pragma("foreign_key_check")).toEqual([]);
  connection.close();
}

function expectComplete(db) {
  expectSound(db);
  expect(listRuns({ db })).toMatchObject([{ documents: TOTAL, failed: 1, finishedAt: expect.any(String) }]);
  expect(sorted(readResults(1, { db }))).toEqual(sorted(parseLines(undisturbed.stdout)));
}

test("a batch that is killed at 20 random moments ends with the results of an undisturbed one", async () => {
  const [db, random] = [newDb(), randomLcg(0.6)];
  const args = command(db, "--out", "killed/out.csv");
  let printed = 0;
  for (let kill = 0; kill < 20; kill++) {
    const { child, done } = startCli(args, { cwd: folder });
    // First while the database is being made, then further and further into the batch, last near the output file.
    if (kill < 3) while (!existsSync(db)) await setTimeout(1);
    else {
      const target = Math.min(TOTAL, Math.floor((TOTAL * (kill - 3 + random())) / 16) + 1);
      for (let lines = 0; lines < target; ) lines += (await once(child.stdout, "data"))[0].split("\n").length - 1;
    }
    await setTimeout(random() * 4);
    child.kill("SIGKILL");
    const { stdout } = await done;
    printed = Math.max(printed, stdout.split("\n").length - 1);
    // What was reported is saved.
    if (printed > 0) expect(listRuns({ db })[0].documents).toBeGreaterThanOrEqual(printed);
    if (existsSync(path("killed/out.csv"))) expect(readFileSync(path("killed/out.csv"), "utf8")).toBe(undisturbed.csv);
  }
  expect((await cli(...args)).stdout).toBe(undisturbed.stdout);
  expectComplete(db);
  expect(readdirSync(path("killed"))).toEqual(["out.csv"]);
  expect(readFileSync(path("killed/out.csv"), "utf8")).toBe(undisturbed.csv);
  if (process.platform !== "win32") expect(statSync(path("killed/out.csv")).mode & 0o777).toBe(0o600);
});

test("three processes on one new database double nothing", async () => {
  const db = newDb();
  for (const { stdout } of await Promise.all([1, 2, 3].map(() => cli(...command(db, "--out", "shared.csv"))))) {
    expect(stdout).toBe(undisturbed.stdout);
  }
  expectComplete(db);
  expect(readFileSync(path("shared.csv"), "utf8")).toBe(undisturbed.csv);
});

test("a closed pipe ends the output, not the work", async () => {
  const db = newDb();
  const { child, done } = startCli(command(db), { cwd: folder });
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect((await done).stderr).not.toContain("EPIPE");
  expectComplete(db);
});

const canMount = spawnSync("unshare", ["-rm", "mount", "-t", "tmpfs", "none", folder]).status === 0;
if (!canMount) console.warn("Skipping the tests of a full and a read-only disk: `unshare -rm` is not allowed here.");

describe.runIf(canMount)("on a disk of its own", () => {
  mkdirSync(path("disk"));
  // `tumordoku` is the command, and each of its calls reports its exit code.
  const onDisk = (size, script) =>
    spawnSync(
      "unshare",
      [
        "-rm",
        "sh",
        "-c",
        `mount -t tmpfs -o size=${size} none disk; tumordoku() { "$0" "$MAIN" "$@" >/dev/null; echo "exit $?" >&2; }; ${script}`,
        process.execPath,
      ],
      { cwd: folder, encoding: "utf8", env: { ...process.env, MAIN } },
    ).stderr;

  test("when it is full the batch stops with the cause, and goes on once there is room", () => {
    const run = `tumordoku ${command("disk/db.sqlite").join(" ")}`;
    const log = onDisk("1m", `${run}; mount -o remount,size=64m disk; ${run}; cp disk/db.sqlite full.sqlite`);
    expect(log).toMatch(/the disk is full\. Make room.*exit 1.*164 documents/s);
    expectComplete(path("full.sqlite"));
  });

  test("an output file that does not fit leaves the earlier one, and the results are saved", () => {
    const db = newDb();
    const run = `tumordoku ${command(db, "--out", "disk/out.csv").join(" ")}`;
    write("earlier.csv", undisturbed.csv.split("\n").slice(0, 2).join("\n"));
    const log = onDisk("16k", `cp earlier.csv disk/out.csv; ${run}; ls disk >&2; cmp earlier.csv disk/out.csv >&2`);
    expect(log).toMatch(/out.csv cannot be written: the disk is full.*\nexit 1\nout.csv\n$/);
    expectComplete(db);
  });

  test("a read-only folder is named before any work is done", () => {
    const runs = [command("disk/db.sqlite"), command("unused.sqlite", "--out", "disk/out.csv")];
    const log = onDisk("1m,ro", runs.map((args) => `tumordoku ${args.join(" ")}`).join("; "));
    expect(log).toMatch(/^The database .* cannot be opened for writing.*\nexit 1\n.*cannot be written.*\nexit 1\n$/);
  });
});

describe("files that move under the batch", () => {
  const run = (input, db, onProgress?) => collect(extract(input, { method: "rules", db, onProgress }));
  const statuses = (db) => readResults(1, { db }).map(({ id, status }) => `${id} ${status}`);

  test("one that vanishes is listed with its cause, and read when it is back", async () => {
    const db = newDb();
    for (const name of ["a", "b", "c"]) write(`moving/${name}.txt`, `Lipom ${name}`);
    await run(path("moving"), db, () => rmSync(path("moving/b.txt"), { force: true }));
    expect((await cli("runs", "--failed", "--db", db)).stdout).toMatch(/^\S+b.txt does not exist\. .*\n$/);
    await run(path("moving"), db);
    expect(statuses(db)).toEqual(["a done", "b failed", "c done"]);
    write("moving/b.txt", "Lipom b");
    await run(path("moving"), db);
    expect(statuses(db)).toEqual(["a done", "c done", "b done"]);
  });

  test("one that vanishes after it was read keeps its one result", async () => {
    const db = newDb();
    for (const name of ["a", "b"]) write(`leaving/${name}.txt`, `Lipom ${name}`);
    await run(path("leaving"), db);
    await run(path("leaving"), db, () => rmSync(path("leaving/b.txt"), { force: true }));
    await run(path("leaving"), db);
    expect(statuses(db)).toEqual(["a done", "b done"]);
  });

  test("a table that failed as a whole leaves no failure once it is read", async () => {
    const db = newDb();
    await run(write("table.jsonl", ""), db);
    await run(write("table.jsonl", '{"id": "1", "text": "Lipom"}'), db);
    expect(statuses(db)).toEqual(["1 done"]);
  });
});
