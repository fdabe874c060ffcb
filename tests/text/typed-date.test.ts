import fc from "fast-check";
import { expect, test } from "vitest";
import { isPartialDate } from "../../src/text/partial-date.js";
import { parseTypedDate, toTypedDate } from "../../src/text/typed-date.js";

const TODAY = "2026-06-15";
const read = (typed) => {
  const date = parseTypedDate(typed, TODAY);
  return date.kind === "date" ? date.value : date.kind;
};

test.each([
  ["2019-03-12", ["12.3.19", "120319", "12032019", " 12. 03. 2019 ", "12,3,19", "12. März 2019", "2019-03-12"]],
  ["2019-03", ["3/19", "03.2019", "März 2019", "mrz. 19", "0319", "032019", "2019-03"]],
  ["2012", ["2012"]],
  ["1998-11", ["11/98"]],
  ["unknown", ["u", "Unbekannt", "unbek."]],
  ["impossible", ["31.2.19", "29.02.2019", "13/19", "0.3.19", "1.1.1850"]],
  ["unreadable", ["12.3.", "19", "12319", "Herbst 2019", "."]],
  ["empty", ["", "  "]],
])("%s is read from %j", (expected, spellings) => {
  expect(spellings.map(read)).toEqual(spellings.map(() => expected));
});

test("a date after today is read, and marked", () => {
  const future = (typed) => parseTypedDate(typed, TODAY).isFuture;
  expect(["16.6.26", "2027", "15.6.26", "6/26", "2026"].map(future)).toEqual([true, true, false, false, false]);
});

test("a two-digit year in the near future is in the future, not a century ago", () => {
  expect(parseTypedDate("12.3.27", TODAY)).toEqual({ kind: "date", value: "2027-03-12", isFuture: true });
  expect(["3/46", "3/47", "12.3.1927"].map(read)).toEqual(["2046-03", "1947-03", "1927-03-12"]);
});

test("every day of the last eighty years is read back from each way of typing it", () => {
  const days = fc.date({ min: new Date("1947-01-01"), max: new Date(TODAY), noInvalidDate: true });
  const property = fc.property(days, (date) => {
    const value = date.toISOString().slice(0, 10);
    const [year, month, day] = value.split("-");
    const short = year.slice(2);
    for (const typed of [`${+day}.${+month}.${short}`, day + month + short, day + month + year]) {
      expect(read(typed)).toBe(value);
    }
    for (const partial of [value, value.slice(0, 7), year]) expect(read(toTypedDate(partial))).toBe(partial);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("whatever is typed, a date that comes out exists", () => {
  const typed = fc.string({ unit: fc.constantFrom(..."00112239./- mai"), maxLength: 10 });
  const property = fc.property(typed, (text) => {
    const date = parseTypedDate(text, TODAY);
    return date.kind !== "date" || isPartialDate(date.value);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
