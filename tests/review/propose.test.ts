import { expect, test } from "vitest";
import { propose } from "../../src/review/case-view.js";
import { read, readingOf } from "../extraction/rules/read.js";

function adopted(text) {
  const suspicion = read(text).setAside.find(({ reason }) => reason === "suspected");
  return propose(readingOf(text), suspicion.evidence);
}

test.for([
  ["V.a. Mammakarzinom beidseits, cT2 cN0, ED 03/2023", { side: "B", tnm: "cT2 cN0", firstDiagnosis: "2023-03" }],
  ["Diagnosen:⏎V.a. Nierenzellkarzinom rechts cT1b (03/2023)", { side: "R", tnm: "cT1b", firstDiagnosis: "2023-03" }],
  ["Dringender Verdacht auf Bronchialkarzinom bds., ED 12.03.2023", { side: "B", firstDiagnosis: "2023-03-12" }],
  ["Fragliches Pankreaskarzinom, cT3 cN1", { tnm: "cT3 cN1", firstDiagnosis: null }],
  [
    "Diagnosen:⏎1. Kolonkarzinom pT3, ED 2015⏎2. V.a. Prostatakarzinom",
    { code: "C61", tnm: null, firstDiagnosis: null },
  ],
  [
    "Diagnosen:⏎1. Mammakarzinom links pT1c, ED 2015⏎2. V.a. Mammakarzinom rechts cT2, 03/2023",
    { side: "R", tnm: "cT2" },
  ],
])("the suspicion in %j is adopted with %j", ([text, values]) => {
  expect(adopted(text)).toMatchObject(values);
});

test("a marked mass is adopted with its side, stage and date", () => {
  const reading = readingOf("Unklare Raumforderung der linken Niere, cT1a, ED 03/2023");
  expect(propose(reading, { start: 8, end: 38 })).toMatchObject({ side: "L", tnm: "cT1a", firstDiagnosis: "2023-03" });
});
