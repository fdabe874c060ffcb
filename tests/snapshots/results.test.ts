// Shows which documents a change affects. After an intended change: `npx vitest run tests/snapshots --update`.
import { createHash } from "node:crypto";
import { expect, test, vi } from "vitest";
import { calibrate, evaluate, extract } from "../../src/index.js";
import { labelledModel } from "../support/labelled-model.js";
import { ROOT, readLines, reference, scratch } from "../support/scratch.js";
import { collect } from "../support/scripted-model.js";

const { newDb, writeLines } = scratch();
// Two-digit years and dates in the future depend on the day of reading.
vi.setSystemTime("2026-12-01");
const TUNING = `${ROOT}fixtures/tuning.jsonl`;
const hancock = reference("hancock");

/** The keys that are compared, at any depth. A new field changes no snapshot until it is named here. */
const KEYS = `status error needsReview warnings tumors setAside label icd10 icd10Full firstDiagnosis side tnm grading
  gleason reportable confidence reasons reason readings rules model evidence diagnosis date text start end page
  reasoning step`.split(/\s+/);

/** One line a document. It quotes no text, since the outside data is not ours to ship. */
function toLines(results) {
  const lines = results.map((result) => {
    const tumors = result.tumors.map(({ icd10, firstDiagnosis }) => `${icd10}:${firstDiagnosis ?? "-"}`);
    const hash = createHash("sha256").update(JSON.stringify(result, KEYS)).digest("hex").slice(0, 8);
    return [result.id, hash, result.needsReview ? "flagged" : "sure", ...tumors].join(" ");
  });
  return `${lines.join("\n")}\n`;
}

test("the rules read the tuning data as before, and as well", async () => {
  const { results, scores } = await evaluate(TUNING, { method: "rules", db: newDb() });
  await expect(toLines(results)).toMatchFileSnapshot("rules-tuning.txt");
  // These hold even when the snapshot is updated.
  expect(scores.fullyRight.count).toBeGreaterThanOrEqual(1330);
  expect(scores.review.flagged.count).toBeLessThanOrEqual(330);
  expect(scores.review.unflaggedRight.value).toBeGreaterThan(0.997);
  expect(scores.review.silentMisses).toBe(0);
});

test.skipIf(!hancock).for(["histories", "operations"])("the rules read the real %s as before", async (name) => {
  const rows = readLines(`${hancock}/${name}.jsonl`).map(({ text }, index) => ({ id: index + 1, text }));
  const results = await collect(extract(writeLines(rows), { method: "rules", db: newDb() }));
  await expect(toLines(results)).toMatchFileSnapshot(`rules-${name}.txt`);
});

test.for([
  { name: "uncalibrated", accuracy: 0.8, options: {} },
  { name: "reflecting", accuracy: 0.8, options: { reason: true, reflect: true } },
  { name: "calibrated", accuracy: 0.9, options: {}, isCalibrated: true },
])("guided weighs a scripted model as before: $name", async ({ name, accuracy, options, isCalibrated }) => {
  const rows = readLines(TUNING);
  const sample = (remainder) => writeLines(rows.filter((_, index) => index % 8 === remainder));
  const settings = { model: labelledModel(rows, accuracy), db: newDb(), ...options };
  if (isCalibrated) await calibrate({ ...settings, annotations: sample(1) });
  const results = await collect(extract(sample(0), settings));
  await expect(toLines(results)).toMatchFileSnapshot(`guided-${name}.txt`);
});
