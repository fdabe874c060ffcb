// Shows whose events a change affects. After an intended change: `npx vitest run tests/snapshots --update`.
import { createHash } from "node:crypto";
import { expect, test, vi } from "vitest";
import { evaluate } from "../../src/index.js";
import { ROOT, scratch } from "../support/scratch.js";

const { newDb } = scratch();
vi.setSystemTime("2026-12-01");

test("the rules read the tuning patients' events as before, and as well", async () => {
  const { results, events } = await evaluate(`${ROOT}fixtures/patients/tuning.jsonl`, { method: "rules", db: newDb() });
  const lines = results.map(({ id, events }) => {
    const hash = createHash("sha256").update(JSON.stringify(events)).digest("hex").slice(0, 8);
    return [
      id,
      hash,
      ...events.map(({ kind, date, needsReview }) => `${kind}:${date ?? "-"}${needsReview ? "?" : ""}`),
    ].join(" ");
  });
  await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot("rules-events.txt");
  // These hold even when the snapshot is updated.
  expect(events.f1.value).toBeGreaterThan(0.95);
  expect(events.values.all.value).toBeGreaterThan(0.94);
  expect(events.values.unflagged.value).toBeGreaterThan(0.985);
  expect(events.foundOrFlagged).toMatchObject({ death: { value: 1 }, metastasis: { value: 1 } });
});
