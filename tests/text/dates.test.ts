import fc from "fast-check";
import { expect, test } from "vitest";
import { readDates } from "../../src/text/dates.js";
import { isPartialDate } from "../../src/text/partial-date.js";

const SEEDED = { seed: 5, numRuns: 300 };
const MONTHS = "Januar Februar März April Mai Juni Juli August September Oktober November Dezember".split(" ");

const valuesIn = (text: string): string[] => readDates(text).events.map(({ value }) => value);
const pad = (part: number): string => String(part).padStart(2, "0");

test.each([
  ["am 1. 3. 2019", ["2019-03-01"]],
  ["am 9. Jänner 2023", ["2023-01-09"]],
  ["Sept. 2013", ["2013-09"]],
  ["03.2019", ["2019-03"]],
  ["2019/03", ["2019-03"]],
  ["IV/2019", ["2019-04"]],
  ["ED 03.19", ["2019-03"]],
  ["03-06/2019", ["2019-06"]],
  ["03/19-06/19", ["2019-03", "2019-06"]],
  ["2015-2017", ["2015", "2017"]],
  ["2018/19", ["2018"]],
  ["Sarkom 2002", ["2002"]],
  ["2019 G2", ["2019"]],
  ["Lymphknoten 03/19", ["2019-03"]],
])("%s is read at its own precision", (text, expected) => {
  expect(valuesIn(text)).toEqual(expected);
});

test.each([
  "Seite 1/2",
  "Seite 1/12",
  "3/12 Stanzen",
  "pN1 (2/14)",
  "pN-2b (7/15)",
  "pN1a(sn) (1/13)",
  "RR 12/80",
  "2000 mg",
  "2000 IE",
  "UICC 2017",
  "Tel. 0123/45-2019",
  "geb. 04.05.1950",
  "Probe, *4.5.50",
  "31.02.2019",
  "13/2019",
  "Befund E-2019",
  "1999,5",
])("%s is no event's date", (text) => {
  expect(valuesIn(text)).toEqual([]);
});

test("the letter's own date and the date of birth are kept apart", () => {
  const dates = readDates("Musterstadt, 14.05.2021\nFrau Probe, geb. 4.5.30\nED 2019", (offset) => offset < 24);
  expect(dates).toMatchObject({ letter: "2021-05-14", birth: "1930-05-04", events: [{ value: "2019" }] });
});

test("every date is read back from each way of writing it", () => {
  const dates = fc.tuple(
    fc.integer({ min: new Date().getFullYear() - 98, max: new Date().getFullYear() + 1 }),
    fc.integer({ min: 1, max: 12 }),
    fc.integer({ min: 1, max: 28 }),
  );
  fc.assert(
    fc.property(dates, fc.constantFrom("ED ", "(", "seit ", "Karzinom\n"), ([year, month, day], before) => {
      const [inMonth, onDay, short] = [`${year}-${pad(month)}`, `${year}-${pad(month)}-${pad(day)}`, pad(year % 100)];
      const forms = {
        [`${year}`]: `${year}`,
        [`${month}/${short}`]: inMonth,
        [`${pad(month)}/${year}`]: inMonth,
        [`${MONTHS[month - 1]} ${year}`]: inMonth,
        [`${day}.${month}.${short}`]: onDay,
        [`${pad(day)}.${pad(month)}.${year}`]: onDay,
        [`${day}. ${MONTHS[month - 1]} ${year}`]: onDay,
        [onDay]: onDay,
      };
      for (const [written, value] of Object.entries(forms)) {
        const span = { start: before.length, end: before.length + written.length };
        expect(readDates(`${before}${written}, Radiatio`).events).toEqual([{ ...span, value }]);
      }
    }),
    SEEDED,
  );
});

test("any text gives only real dates, in order and without overlap", () => {
  const unit = fc.constantFrom("0", "1", "2", "9", "19", "20", "12", ".", "/", "-", " ", "\n", "Mai", "ED ", "'", "X");
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 60, size: "max" }), (text) => {
      const { events } = readDates(text);
      return events.every(({ start, value }, at) => isPartialDate(value) && start >= (events[at - 1]?.end ?? 0));
    }),
    SEEDED,
  );
});

/** A `?` marks a vague date, and a `!` a placeholder. */
const marked = (text: string): string =>
  readDates(text)
    .events.map(({ value, isVague, isPlaceholder }) => value + (isVague ? "?" : "") + (isPlaceholder ? "!" : ""))
    .join(" ");

test.each([
  ["ED 00.07.2016", "2016-07"],
  ["ED 00.00.2016", "2016"],
  ["ED 2016-07-00", "2016-07"],
  ["ED KW 11/2020", "2020-03"],
  ["in der 42. KW 2021", "2021-10"],
  ["Zustand nach 2012 erfolgter Resektion", "2012"],
  ["Verlauf\n> 2012 Radiatio", "2012"],
  ["ED ca. 2004", "2004"],
  ["Gleason 7 - 03/2019", "2019-03"],
  ["ED 2003/09", "2003-09"],
  ["ED 03/2019, 04/2019 Resektion", "2019-03 2019-04"],
  ["geb. 03.02.1934, ED 08/37, Rezidiv 02/21", "1937-08 2021-02"],
  ["geb. 03.02.1921, ED 08/22", "2022-08"],
])("%s is %s", (text, expected) => {
  expect(marked(text)).toBe(expected);
});

test.each([
  ["ED vor 2008", "2008?"],
  ["ED nach 05/2011", "2011-05?"],
  ["ED 2007/08", "2007-08?"],
  ["ED 2018/19", "2018?"],
  ["in den 1980er Jahren", "1980?"],
  ["in den 80er Jahren", "1980?"],
  ["ED 2014 oder 2015", "2014? 2015?"],
  ["zwischen 2001 und 2003", "2001? 2003?"],
  ["ED 03-06/2019", "2019-06?"],
  ["ED März/April 2019", "2019-04?"],
  ["ED KW 14/2020", "2020-04?"],
  ["ED 01.01.1900", "1900-01-01!"],
])("%s is never silently made exact", (text, expected) => {
  expect(marked(text)).toBe(expected);
});
