import fc from "fast-check";
import { expect, test } from "vitest";
import { findMorphologies } from "../../src/oncology/icdo.js";
import { findInvasions, findStages } from "../../src/oncology/stage-systems.js";

test.for([
  ["UICC-Stadium IIIb", "UICC IIIB"],
  ["Stadium 3", "? III"],
  ["Stad. IIA nach Ann Arbor", "Ann Arbor IIA"],
  ["FIGO (2018) IIIC1", "FIGO IIIC1"],
  ["R-ISS II, Binet A", "R-ISS II, Binet A"],
  ["UICC 8. Auflage", ""],
  ["pAVK Stadium IIb", ""],
])("the stage in %s is %s", ([text, expected]) => {
  expect(
    findStages(text)
      .map(({ system, value }) => `${system ?? "?"} ${value}`)
      .join(", "),
  ).toBe(expected);
});

test("L, V and Pn are read in a formula, but not in a pair of vertebrae", () => {
  expect(findInvasions("pT2pN0L1V0 Pn1, Prolaps L1/2").map(({ value }) => value)).toEqual(["L1", "V0", "Pn1"]);
});

test("stages, invasions and morphologies are well formed, in any text", () => {
  const words = [
    "UICC",
    "FIGO",
    "Stadium",
    "III",
    "b",
    "1",
    "L",
    "V",
    "Pn",
    " ",
    "-",
    "8140/3",
    "Karzinom",
    "papillär",
  ];
  const property = fc.property(fc.array(fc.oneof(fc.constantFrom(...words), fc.string())), (pieces) => {
    const text = pieces.join("");
    for (const { value } of findStages(text)) expect(value).toMatch(/^(?:0|IV|I{1,3}|[A-D])/);
    for (const { value } of findInvasions(text)) expect(value).toMatch(/^(?:[LV]|Pn)[012X]$/);
    for (const { value } of findMorphologies(text, ["C73"])) expect(value).toMatch(/^\d{4}\/[0-3]$/);
  });
  fc.assert(property, { seed: 17 });
});
