import fc from "fast-check";
import { expect, test } from "vitest";
import { findYearlessDates, latestUpTo, shifted } from "../../src/text/yearless-dates.js";

const day = fc
  .date({ min: new Date("1995-01-01"), max: new Date("2040-01-01"), noInvalidDate: true })
  .map((date) => date.toISOString().slice(0, 10));

test.for(["1,5 cm", "um 12.30 Uhr", "am 31.02.", "Herr Mai", "5-604.52"])("%s is no date", (text) => {
  expect(findYearlessDates(text)).toEqual([]);
});

test("a day of the past year is found again from its day and month", () => {
  const property = fc.property(day, fc.integer({ min: 0, max: 360 }), (date, days) => {
    const [found] = findYearlessDates(`am ${Number(date.slice(8))}.${date.slice(5, 7)}. erfolgte`);
    expect(latestUpTo(found, shifted(date, days, "day"))).toBe(date);
  });
  fc.assert(property, { seed: 17 });
});

test("a shifted date is no more precise than its unit or its base", () => {
  const dates = [shifted("2021-01-10", -3, "week"), shifted("2021-01", 1, "day"), shifted("2021", 1, "month")];
  expect(dates).toEqual(["2020-12", "2021-01", null]);
});
