import fc from "fast-check";
import { expect, test } from "vitest";
import { fold, foldWithOrigin } from "../../src/text/spelling.js";

test.each([
  ["Rektumkarzinom", "RECTUMCARCINOM"],
  ["Ösophagus", "Oesophagus"],
  ["Gefäß", "Gefa\u0308ss"],
  ["ﬁbrös – groß", "fi\u00ADbroes  -\tgross"],
])("%s is spelt like %s", (a, b) => {
  expect(fold(a)).toBe(fold(b));
});

test("every folded character points into the original, in order", () => {
  const property = fc.property(fc.string({ unit: "binary" }), (original) => {
    const { text, origin } = foldWithOrigin(original);
    expect(origin).toHaveLength(text.length + 1);
    expect(origin).toEqual(origin.toSorted((a, b) => a - b));
    expect(origin.at(-1)).toBe(original.length);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
