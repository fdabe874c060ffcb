import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { exportResults, extract } from "../../src/index.js";
import { act } from "../../src/store/actions.js";
import { caseIds } from "../../src/store/case-list.js";
import { withStore } from "../../src/store/open.js";
import { loadInPatient } from "../../src/store/patient-list.js";
import { ROOT, reference } from "../support/scratch.js";
import { collect } from "../support/scripted-model.js";

/** Unlike the example, this sender has made every diagnosis itself. */
export const OBDS_FILES = {
  sender: `${ROOT}tests/export/absender.csv`,
  patients: `${ROOT}fixtures/obds/stammdaten.csv`,
};
export const PROSTATE = "Diagnosen:\nProstatakarzinom, ED 03/2019, pT2a pN0 cM0, Gleason 3+4=7";
export const BREAST = "Diagnosen:\nMammakarzinom links, ED 12.05.2021, G2";

let deliveries = 0;

/** A database with these letters read by the rules, and a reviewer's hands on it. */
export async function reviewed({ newDb, writeLines, path }, letters) {
  const [db, input] = [newDb(), writeLines(letters)];
  await collect(extract(input, { method: "rules", db }));
  const decide = (name, actionOf) =>
    withStore({ db }, (store) => {
      const found = caseIds(store)
        .map((id) => loadInPatient(store, id)[0])
        .find((one) => one.name === name);
      act(store, found, actionOf(found.tumors[0]), "Frau Prüfer");
      return found;
    });
  return {
    db,
    input,
    decide,
    close: (name) => decide(name, () => ({ kind: "close", restUnknown: true })),
    reject: (name) => decide(name, ({ id }) => ({ kind: "reject", tumor: id })),
    correct: (name, changes) =>
      decide(name, ({ id, values }) => ({
        kind: "correct",
        tumor: id,
        values: { ...values, basis: "7.1", performance: "0", ...changes },
      })),
    write: async (name, options = {}) => {
      // A delivery is never replaced.
      const file = path(options.changed ? `${++deliveries}-${name}` : name);
      const report = await exportResults(file, { db, ...options });
      return { ...report, file, text: report.hasFile ? readFileSync(file, "utf8") : null };
    },
  };
}

export const rowsOf = ({ text }) => parse(text, { bom: true, delimiter: ";", columns: true });

const schema = reference("registry/oBDS_v3.0.4.xsd");

/** What xmllint objects to. Without the schema it checks only that the file is well-formed. */
export function objections(xml) {
  const args = ["--nonet", "--noout", ...(schema ? ["--schema", schema] : []), "-"];
  const { status, stderr, error } = spawnSync("xmllint", args, { input: xml, encoding: "utf8" });
  if (error) throw error;
  return status === 0 ? "" : stderr.replace(/pattern '.{200,}'/g, "pattern");
}
