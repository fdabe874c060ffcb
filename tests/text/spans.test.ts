import fc from "fast-check";
import { expect, test } from "vitest";
import { gapTo, overlap, overlapsAny } from "../../src/text/spans.js";

const span = fc
  .tuple(fc.nat(60), fc.integer({ min: 1, max: 15 }))
  .map(([start, length]) => ({ start, end: start + length }));

test("bisection finds the same overlaps and distances as a look at every span", () => {
  const property = fc.property(fc.array(span), span, (spans, one) => {
    expect(overlapsAny(spans)(one)).toBe(spans.some((other) => overlap(one, other)));
    const distances = spans.map(({ start, end }) => Math.max(0, one.start - end, start - one.end));
    expect(Math.max(0, gapTo(spans)(one))).toBe(Math.min(...distances));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
