import { expect, test } from "vitest";
import { formatTnm, parseTnm } from "../../src/oncology/tnm-parts.js";

test.each([
  ["pT2(m) pN0(i+)(sn) cM1c2", { T: { value: "2" }, m: "m", N: { value: "0(i+)(sn)" }, M: { value: "1c2" } }],
  ["pT2 N1 (2/14) M0", { N: { prefix: "p", value: "1" }, M: { prefix: undefined } }],
  ["T2 N0 Mx", { T: { prefix: undefined, value: "2" }, M: { value: "X" } }],
  ["rypT3, cN0, pM1 (HEP)", { y: true, r: true, N: { prefix: "c" }, M: { prefix: "p", value: "1" } }],
  ["pTis (DCIS) pN1mi", { T: { value: "is(DCIS)" }, N: { value: "1mi" } }],
  ["ymrT3N1", { y: true, r: false, T: { prefix: "c" }, N: { value: "1" } }],
])("%s is taken apart, and put together with the same meaning", (formula, parts) => {
  expect(parseTnm(formula)).toMatchObject(parts);
  expect(parseTnm(formatTnm(parseTnm(formula)))).toEqual(parseTnm(formula));
});

test("a range is no category, and other words are no formula", () => {
  expect(formatTnm(parseTnm("cT2-3 cN+ cM0"))).toBe("cM0");
  expect(["", "<T>", "T5", "Stadium II"].map(parseTnm)).toEqual([null, null, null, null]);
});

test("a clinical N beside a pathological T is written with its c", () => {
  const parts = { y: false, r: false, a: false, T: { prefix: "p", value: "2" }, N: { value: "0" } };
  expect(formatTnm(parts)).toBe("pT2 cN0");
});
