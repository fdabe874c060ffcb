import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { extract, listBackups, listRuns, readResults } from "../../src/index.js";
import { openDesk } from "../review/desk.js";
import { collect } from "../support/scripted-model.js";

export const read = (input, db, options = {}) => collect(extract(input, { method: "rules", db, ...options }));

/** The documents that have a result in any run. */
export const namesIn = (db) =>
  [...new Set(listRuns({ db }).flatMap((run) => readResults(run.id, { db }).map(({ id }) => id)))].sort();

/** The bytes of the database, its log and all that lies in its backup folder. */
export function allBytes(db) {
  const folder = `${db}-backups`;
  const kept = existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
  return [db, `${db}-wal`, ...kept]
    .filter(existsSync)
    .map((file) => readFileSync(file, "latin1"))
    .join("");
}

export const eventually = (check) => expect.poll(check, { timeout: 60_000 });

export async function dailyBackup(db) {
  const desk = await openDesk({ db });
  await eventually(() => listBackups({ db }).length).toBe(1);
  await desk.close();
  return listBackups({ db })[0].file;
}

/** Closes the first open case as the page does, and gives the response. */
export async function closeCase(url) {
  const get = async (route) => (await fetch(`${url}api/${route}`)).json();
  const [{ id, revision }] = (await get("cases?state=open")).rows;
  const body = JSON.stringify({ revision, action: { kind: "close" } });
  return fetch(`${url}api/cases/${id}/actions`, { method: "POST", body });
}
