import { expect, test } from "vitest";
import { histologyOf, prostateModuleOf, tnmOf } from "../../src/export/obds/staging.js";
import type { TumorValues } from "../../src/fields/values.js";

const tumor = (values: Partial<TumorValues>): TumorValues => values as TumorValues;

test.each([
  ["pT2(m) pN0(i+)(sn) cM1c2", { pTNM: { T: "2", m_Symbol: "m", N: "0(i+)(sn)", M: "1c2" } }],
  ["cT2-3 cN1 cM0", { cTNM: { c_p_u_Praefix_T: undefined, T: undefined, N: "1", M: "0" } }],
])("%s is written with its suffixes, and without a range", (tnm, expected) => {
  expect(tnmOf(tumor({ tnm }))).toMatchObject(expected);
});

test("high and low grade are written with the schema's letters", () => {
  expect(["H", "L"].map((grading) => histologyOf(tumor({ grading })))).toEqual([{ Grading: "H" }, { Grading: "L" }]);
});

test("a Gleason score that does not add up is left out", () => {
  expect(prostateModuleOf(tumor({ code: "C61", gleason: "4+4=7" }))).toBeUndefined();
});
