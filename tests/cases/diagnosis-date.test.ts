import { expect, test } from "vitest";
import { scratch } from "../support/scratch.js";
import { clinic, letter } from "./clinic.js";

const place = scratch();
const summary = (date, more = "") => letter("00123", `Prostatakarzinom, ED ${date}\n${more}`);
const pathology = (day, material) =>
  `Institut für Pathologie\nPat.-Nr.: 00123\nEntnahme: ${day}\n\nMaterial: ${material}\n\nMikroskopie:\nAtypische Drüsen.\n\nBeurteilung:\nAzinäres Adenokarzinom der Prostata, Gleason 3+4=7.`;
const BIOPSY = pathology("02.04.2021", "Prostatastanzen");
const dateOf = async (desk) =>
  (await desk.tumors("00123")).map(({ values, flags }) => [values.firstDiagnosis, ...flags].join());

test.each([
  [
    "makes a month precise",
    [summary("04/2021", "Prostatastanzbiopsie am 02.04.2021: Adenokarzinom, Gleason 3+4=7")],
    "2021-04-02",
  ],
  ["outranks a clinical date of the month before", [summary("03/2021"), BIOPSY], "2021-04-02"],
  [
    "yields where treatment came first",
    [summary("02/2021", "Seit 01.03.2021 Hormontherapie mit Leuprorelin"), BIOPSY],
    "2021-02",
  ],
  [
    "is not contradicted by the operation's specimen",
    [BIOPSY, pathology("20.05.2021", "Prostatektomiepräparat")],
    "2021-04-02",
  ],
  ["does not settle a date of another year", [summary("03/2018"), BIOPSY], "2018-03,conflicting-dates"],
])("the first positive sample %s, before and after the confirmation", async (_, texts, expected) => {
  const desk = await clinic(place, { ...texts });
  expect(await dateOf(desk)).toEqual([expected]);
  await desk.finish(...Object.keys(texts));
  expect(await dateOf(desk)).toEqual([expected]);
});

test("a sample that comes later changes no confirmed month, and no correction", async () => {
  const desk = await clinic(place, { a: summary("03/2021") });
  await desk.finish("a");
  await desk.add({ b: BIOPSY });
  await desk.finish("b");
  expect(await dateOf(desk)).toEqual(["2021-03"]);
  await desk.correct("a", { firstDiagnosis: "2021" });
  expect(await dateOf(desk)).toEqual(["2021"]);
});
