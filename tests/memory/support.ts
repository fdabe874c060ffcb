import { extract, importMemory } from "../../src/index.js";
import { scratch } from "../support/scratch.js";
import { collect, scriptedModel } from "../support/scripted-model.js";

/** An annotated row with one tumor. */
export const row = (id, text, quote, diagnosis, date = "0", patient = `p-${id}`) => ({
  id,
  patient,
  text,
  label: [{ diagnosis, date, quote }],
});

/** Lists no tumor, and takes the first choice. */
export const quietModel = (options = {}) =>
  scriptedModel((_last, { constraint }) => (constraint.kind === "choice" ? constraint.choices[0] : "keine"), options);

export const prompts = (model) => model.asked.map(({ messages }) => messages.at(-1).content);

export function memoryScratch() {
  const files = scratch();
  const seeded = async (rows) => {
    const db = files.newDb();
    await importMemory(files.writeLines(rows), { db, reviewer: "doku1" });
    return db;
  };
  const read = async (db, text, options = {}) => {
    const input = files.writeLines([{ id: "new", text }]);
    return (await collect(extract(input, { db, method: "rules", memory: true, ...options })))[0];
  };
  return { ...files, seeded, read };
}
