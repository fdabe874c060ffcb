import { expect, test } from "vitest";
import { evaluate } from "../../../src/index.js";
import { ROOT, readLines, reference, scratch } from "../../support/scratch.js";
import { flagsIn, read } from "./read.js";

const { newDb } = scratch();

test("of the sentences that the weights are fitted on, nearly all are right and none is silently wrong", async () => {
  const { scores } = await evaluate(`${ROOT}fixtures/sentences.jsonl`, { method: "rules", db: newDb() });
  expect(scores.fullyRight.value).toBeGreaterThan(0.98);
  expect(scores.review.flagged.value).toBeLessThan(0.32);
  expect(scores.review.unflaggedRight.value).toBe(1);
});

const inputs = reference("inputs");

test.skipIf(!inputs)("wordings that were once wrong and unflagged are right, or flagged where that will do", () => {
  const failing = readLines(`${inputs}/wordings.jsonl`).filter(({ text, tumors, flag }) => {
    const found = read(text).tumors.map((tumor) => ({ ...tumor, date: tumor.firstDiagnosis }));
    const isRight =
      found.length === tumors.length &&
      tumors.every((tumor, at) => Object.entries(tumor).every(([key, value]) => found[at][key] === value));
    const isFlagged = flagsIn(text).length > 0;
    return !{ required: isFlagged, enough: isRight || isFlagged, "not enough": isRight }[flag];
  });
  expect(failing.map(({ id }) => id)).toEqual([]);
});
