import { scratch } from "../support/scratch.js";
import { openDesk } from "./desk.js";

export const PROSTATE = "Diagnosen:\nProstatakarzinom, ED 03/2019\nZ.n. Radiatio 2020";
export const copies = (count) => Array.from({ length: count }, (_, index) => `${PROSTATE}\nBrief ${index}`);

/** A patient's letters, one for each list of diagnoses. */
export const lettersOf = (patient: string, ...diagnoses: string[]) =>
  diagnoses.map((text) => ({ patient, text: `Diagnosen:\n${text}` }));

/** Gives a function that opens a desk. Its letters are named b1, b2 and so on, and their cases are numbered alike. */
export function desks() {
  const { newDb } = scratch();
  return async (letters, { read = true, ...options } = {}) => {
    const desk = await openDesk({ db: newDb(), ...options });
    const rows = letters.map((one, index) =>
      JSON.stringify({ id: `b${index + 1}`, ...(one.text ? one : { text: one }) }),
    );
    if (rows.length > 0) await desk.upload("briefe.jsonl", rows.join("\n"));
    if (rows.length > 0 && read) await desk.read();
    const tumors = async (id = 1) => (await desk.get(`cases/${id}`)).tumors;
    return {
      ...desk,
      values: async (id = 1) => (await tumors(id)).map((tumor) => tumor.values),
      verdicts: async (id = 1) =>
        (await tumors(id)).map(({ values, decision }) => `${values.code} ${decision?.verdict ?? "open"}`),
      /** Uploads and reads texts, each under its file's name. */
      add: async (files: Record<string, string | Uint8Array>) => {
        for (const [name, content] of Object.entries(files)) await desk.upload(name, content);
        await desk.read();
      },
      imports: (kind: string, table: string | Uint8Array, name = `${kind}.csv`) =>
        desk.call("PUT", `imports/${kind}?name=${name}`, table),
    };
  };
}
