import fc from "fast-check";
import { expect, test } from "vitest";
import { termFinder } from "../../src/text/terms.js";

const find = termFinder([
  { wordings: ["*ektomie", "!Vasektomie", "OP", "Eingriff?"], meaning: { role: "operation", value: "any" } },
  { wordings: ["Gastrektomie", "Ablatio mammae"], meaning: { role: "operation", value: "organ" } },
  { wordings: ["5 FU", "Gastr*"], meaning: { role: "other", value: "other" } },
]);

test.for([
  ["Kolektomie", "any"],
  ["Gastrektomie", "organ other"],
  ["ABLATIO-Mammae", "organ"],
  ["Vasektomie, Op", ""],
  ["5-FU", "other"],
  ["Eingriff", "any?"],
])("the wording that fits best counts for each role: %s", ([text, expected]) => {
  expect(
    find(text)
      .map(({ value, isWeak }) => value + (isWeak ? "?" : ""))
      .join(" "),
  ).toBe(expected);
});

test("terms of one role are in order and apart, in any text", () => {
  const piece = fc.oneof(fc.constantFrom("Ablatio", "mammae", "OP", " ", "-", "\n", "ektomie", "5", "FU"), fc.string());
  const property = fc.property(fc.array(piece), (pieces) => {
    const edges = find(pieces.join("")).flatMap(({ role, start, end }) => (role === "operation" ? [start, end] : []));
    expect(edges).toEqual(edges.toSorted((a, b) => a - b));
  });
  fc.assert(property, { seed: 17 });
});
