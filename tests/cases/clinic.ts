import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { exportResults, extract } from "../../src/index.js";
import { OBDS_FILES, rowsOf } from "../export/reviewed.js";
import { openDesk } from "../review/desk.js";
import { collect } from "../support/scripted-model.js";

let count = 0;

/** A folder of letters, read by the rules, and a desk on its database. A letter is named by its file's stem. */
export async function clinic({ newDb, write, path }, letters = {}) {
  const [db, folder] = [newDb(), `clinic-${++count}`];
  const read = (input = path(folder), options = {}) => collect(extract(input, { db, method: "rules", ...options }));
  const add = async (more) => {
    for (const [name, text] of Object.entries(more)) write(`${folder}/${name}.txt`, text);
    if (Object.keys(more).length > 0) await read();
  };
  await add(letters);
  const desk = await openDesk({ db });
  const open = async (name) => desk.get(`cases/${(await desk.get("cases")).rows.find((row) => row.name === name).id}`);
  /** `action` may be a function of the letter's first tumor and of the letter. */
  const decide = async (name, action) => {
    const found = await open(name);
    const { status, body } = await desk.act(
      found,
      typeof action === "function" ? action(found.tumors[0], found) : action,
    );
    expect(status, body.error).toBe(200);
    return body;
  };
  const save = async (extension, options = {}) => {
    const file = path(`export-${++count}.${extension}`);
    const report = await exportResults(file, { db, ...(extension === "xml" && OBDS_FILES), ...options });
    return { ...report, file, text: report.hasFile ? readFileSync(file, "utf8") : "" };
  };
  return {
    ...{ ...desk, db, folder, read, add, open, decide, save },
    readUploads: desk.read,
    finish: async (...names) => {
      for (const name of names) await decide(name, { kind: "close", restUnknown: true });
    },
    correct: (name, changes, scope?) =>
      decide(name, ({ id, values }) => ({ kind: "correct", tumor: id, values: { ...values, ...changes }, scope })),
    reject: (name) => decide(name, ({ id }) => ({ kind: "reject", tumor: id })),
    tumors: async (id) => (await desk.get(`patient?id=${id}`)).tumors,
    rows: async (options?) => rowsOf(await save("csv", options)),
  };
}

/** For the patients of `fixtures/obds/stammdaten.csv`: the man 00123 and the woman 4711. */
export const letter = (patient, diagnoses, more = "") => `Pat.-Nr.: ${patient}\n\nDiagnosen:\n${diagnoses}\n\n${more}`;

export const problemsOf = ({ lacking }) => lacking.flatMap(({ problems }) => problems).join("; ");
