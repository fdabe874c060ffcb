import { expect, test } from "vitest";
import { about, eventsIn, timelineOf } from "./read.js";

test.for([
  ["Heute erfolgte die Gastrektomie.", "operation 2021-05-14"],
  ["Gestern erfolgte die Gastrektomie.", "operation 2021-05-13"],
  ["Die Aufnahme war am 30.04. Am Folgetag erfolgte die Gastrektomie.", "operation 2021-05-01"],
  ["Stationär vom 03.05. bis 14.05.2021. Am Aufnahmetag erfolgte die Gastrektomie.", "operation 2021-05-03"],
  ["Am 6. Dezember erfolgte die Gastrektomie.", "operation 2020-12-06"],
  ["Im März vergangenen Jahres erfolgte die Gastrektomie.", "operation 2020-03"],
  ["Vor drei Monaten erfolgte die Gastrektomie.", "operation 2021-02"],
  ["Z.n. Gastrektomie", "operation"],
  ["03–07/2020 FLOT", "systemic-therapy 2020-03 to 2020-07"],
  ["Von November bis Februar 2021 erhielt er FLOT.", "systemic-therapy 2020-11 to 2021-02"],
  ["Er wurde vom 3.2. bis 14.3.21 bestrahlt.", "radiotherapy 2021-02-03 to 2021-03-14"],
  ["Er wurde vom 10. bis 21.04.2021 bestrahlt.", "radiotherapy 2021-04-10 to 2021-04-21"],
  ["Paclitaxel seit 02/2021", "systemic-therapy 2021-02"],
  ["Paclitaxel bis 02/2021", "systemic-therapy to 2021-02"],
  ["Er ist am 30.12. verstorben.", "death 2020-12-30"],
])("a time is resolved against the letter: %s", ([body, expected]) => {
  expect(timelineOf(about("Magenkarzinom", body))).toBe(expected);
});

test("a chronology gives an event a line", () => {
  const lines = "02-04/2020 FLOT⏎05/2020 Gastrektomie, ypT2 ypN0⏎01/2021 Lebermetastasen⏎seit 02/2021 Paclitaxel";
  expect(timelineOf(about("Magenkarzinom", lines)).split(", ")).toEqual([
    "systemic-therapy 2020-02 to 2020-04",
    "operation 2020-05",
    "stage 2020-05",
    "metastasis 2021-01",
    "course 2021-01",
    "systemic-therapy 2021-02",
  ]);
});

test("a table of cycles is one therapy, from its first row to its last", () => {
  const table =
    "Protokoll FLOT⏎Zyklus | Datum⏎1 | 03.02.2020⏎2 | 17.02.2020⏎3 | 02.03.2020⏎4 | 16.03.2020⏎Planmäßig beendet";
  expect(timelineOf(about("Magenkarzinom", table))).toBe("systemic-therapy 2020-02-03 to 2020-03-16");
});

test.for([
  [
    "operation",
    "Operationsbericht vom 06.05.2021⏎OP-Datum: 05.05.2021⏎⏎Diagnose: Magenkarzinom⏎Eingriff: Gastrektomie",
  ],
  [
    "histology",
    "Institut für Pathologie⏎Entnahme: 05.05.2021⏎Eingang: 06.05.2021⏎⏎Material: Magen⏎Diagnose: Adenokarzinom des Magens",
  ],
  ["board", "Tumorkonferenz⏎Sitzung am 05.05.2021⏎⏎Diagnose: Magenkarzinom, ED 04/2021⏎Beschluss: Gastrektomie"],
])("a report dates its own %s, which is its author's service", ([kind, text]) => {
  expect(eventsIn(text, kind)).toMatchObject([{ date: "2021-05-05", values: { ownService: "J" } }]);
});

test("an operation that a letter names three times is one event", () => {
  const body = "Gastrektomie 03/2021⏎⏎Am 04.03.2021 erfolgte die Gastrektomie. Seit der Operation isst er wenig.";
  expect(timelineOf(about("Magenkarzinom", body))).toBe("operation 2021-03-04");
});

test("each event belongs to its own tumor", () => {
  const text =
    "Diagnosen:⏎1. Sigmakarzinom, ED 01/2020⏎   02/2020 Sigmaresektion⏎2. Prostatakarzinom, ED 2015⏎   2015 Prostatektomie";
  expect(eventsIn(text).map(({ date, tumor }) => [date, tumor])).toEqual([
    ["2020-02", 0],
    ["2015", 1],
  ]);
});

test("in an undated text, a death does not take the date of the diagnosis", async () => {
  const text = "Diagnosen:\nProstatakarzinom, ED 03/2019\n\nUnsere Anteilnahme gilt der Familie.";
  expect(await eventsIn(text)).toMatchObject([{ kind: "death", date: null }]);
});
