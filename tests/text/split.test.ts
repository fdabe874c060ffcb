import { expect, test } from "vitest";
import { split, unwrapped } from "../../src/text/split.js";

test.each([
  ["pT2, 3,5 cm", "pT|2|,|3,5|cm"],
  ["Urothel-\n  karzinom", "Urothelkarzinom"],
  ["Nieren-\nund Blasentumor", "Nieren|und|Blasentumor"],
  ["Non-\nHodgkin", "Non|Hodgkin"],
])("%j is split into %s", (text, expected) => {
  expect(
    split(text)
      .map((unit) => unwrapped(unit.text))
      .join("|"),
  ).toBe(expected);
});
