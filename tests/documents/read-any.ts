import { afterAll } from "vitest";
import { rulesOutcome } from "../../scripts/rules-outcome.js";
import { documentsInBytes } from "../../src/documents/find.js";
import { readPerson } from "../../src/documents/person.js";
import { DocumentReader } from "../../src/documents/reader.js";
import { causeInGerman } from "../../src/wording/failures.js";

const reader = new DocumentReader();
afterAll(() => reader.close());

/** What becomes of each document in a file: its text and tumors, or its error. Skipped parts come last. */
export async function readAll(name: string, data: string | Uint8Array | object, options = {}) {
  const bytes = data instanceof Uint8Array ? data : Buffer.from(typeof data === "string" ? data : JSON.stringify(data));
  const skipped = [];
  const documents = await documentsInBytes(name, bytes, {
    ...options,
    onSkippedPart: (path) => skipped.push({ path, isSkipped: true }),
  });
  const all = [];
  for (const { source, load } of documents === "skipped" ? [] : documents) {
    try {
      const reading = await reader.read(await load(), source.path);
      const outcome = rulesOutcome(reading);
      const tumors = outcome.tumors.map(({ icd10, firstDiagnosis }) => `${icd10} ${firstDiagnosis}`);
      all.push({
        ...source,
        ...outcome,
        tumors,
        text: reading.text,
        header: reading.header,
        person: readPerson(reading),
      });
    } catch (error) {
      all.push({ ...source, error: error.message, german: causeInGerman(error.message) });
    }
  }
  return [...all, ...skipped];
}

export const readOne = async (...file: Parameters<typeof readAll>) => (await readAll(...file))[0];
