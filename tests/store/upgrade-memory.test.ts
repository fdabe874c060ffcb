import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { MIGRATIONS } from "../../src/store/migrations.js";
import { ROOT, scratch } from "../support/scratch.js";

const { newDb } = scratch();

test("the upgrade from format 6 does not hold the stored files in memory", () => {
  const [path, megabytes] = [newDb(), 150];
  const db = new Database(path);
  db.exec(`${MIGRATIONS.slice(0, 6).join("")} PRAGMA user_version = 6; PRAGMA application_id = ${0x5475446f};`);
  const insert = db.prepare("INSERT INTO contents VALUES (NULL, ?, 'pdf', zeroblob(1000000))");
  for (let file = 0; file < megabytes; file++) insert.run(String(file));
  db.close();

  const script = `import { Store } from "${pathToFileURL(`${ROOT}dist/store/store.js`)}";
    const before = process.resourceUsage().maxRSS;
    const files = new Store(process.argv[1], { create: false }).value("SELECT count(*) FROM contents");
    console.log(JSON.stringify({ files, grownMb: (process.resourceUsage().maxRSS - before) / 1024 }));`;
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", script, path], { encoding: "utf8" });
  const { files, grownMb } = JSON.parse(output);
  expect(files).toBe(megabytes);
  expect(grownMb).toBeLessThan(megabytes / 2);
});
