import { expect, test } from "vitest";
import { reportability } from "../../src/oncology/registry.js";

test.each([
  ["yes", "C00 C61 C96.9 D09.0 D32 D35.2 D39.1 D41.4 D45 D47.1"],
  ["depends", "C44.3 D04 D35 D37.1 D41 D47.2 D48.9"],
  ["no", "C78.7 C97 D17 D25.9 D35.0"],
])("reportable is %s for %s", (expected, list) => {
  expect(new Set(list.split(" ").map(reportability))).toEqual(new Set([expected]));
});
