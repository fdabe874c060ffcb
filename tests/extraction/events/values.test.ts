import fc from "fast-check";
import { expect, test } from "vitest";
import { vocabulary } from "../../../src/extraction/events/vocabulary.js";
import { kindOf } from "../../../src/fields/events/event.js";
import { isPartialDate } from "../../../src/text/partial-date.js";
import { read } from "../rules/read.js";
import { about, eventsIn } from "./read.js";

test.for([
  [
    "Kolonkarzinom",
    "03-08/2020 adjuvant FOLFOX, wegen Polyneuropathie abgebrochen",
    "systemic-therapy",
    {
      substances: ["Fluorouracil", "Folinsäure", "Oxaliplatin"],
      protocol: "FOLFOX",
      therapyType: "CH",
      relation: "A",
      endReason: "A",
    },
  ],
  [
    "Melanom",
    "Seit 02/2021 palliativ Tafinlar und Mekinist",
    "systemic-therapy",
    { substances: ["Dabrafenib", "Trametinib"], therapyType: "ZS", intention: "P" },
  ],
  [
    "Prostatakarzinom",
    "Am 04.03.2020 radikale Prostatektomie (5-604.52), R1",
    "operation",
    { procedure: "radikale Prostatektomie", ops: ["5-604.52"], residual: "R1" },
  ],
  [
    "Prostatakarzinom",
    "Stanzbiopsie 14.01.2020: Adenokarzinom in 4 von 12 Stanzen, Gleason 3+4=7a",
    "histology",
    { morphology: "8140/3", topography: "C61.9", gleason: "3+4=7", coresTaken: 12, coresPositive: 4 },
  ],
  [
    "Mammakarzinom",
    "Histologie vom 14.01.2020: invasives Karzinom NST, G2, ER 90 %, PR 0 %, HER2 2+, FISH negativ",
    "histology",
    { morphology: "8500/3", grading: "G2", estrogen: "P", progesterone: "N", her2: "N" },
  ],
  [
    "Rektumkarzinom",
    "Histologie 04.03.2020: Adenokarzinom, 2/17 Lymphknoten befallen, Abstand nach aboral 2,5 cm",
    "histology",
    { nodesExamined: 17, nodesPositive: 2, aboralMargin: 25 },
  ],
  [
    "Rektumkarzinom",
    "ypT3 ypN1b cM0 L1 V0 Pn0, UICC IIIB",
    "stage",
    { tnm: "ypT3 ypN1b cM0", lymphatic: "L1", venous: "V0", perineural: "Pn0", uicc: "IIIB" },
  ],
  ["Ovarialkarzinom", "FIGO IIIC", "stage", { system: "FIGO", systemStage: "IIIC" }],
  [
    "Mammakarzinom links",
    "04-05/2020 Radiatio der linken Brust, 28 x 1,8 Gy, Boost 10 Gy",
    "radiotherapy",
    { target: "3.1", targetSide: "L", totalDose: 60.4, singleDose: 1.8 },
  ],
  ["Magenkarzinom", "CT vom 03.05.2021: partielle Remission, ECOG 1", "course", { status: "T", performance: "1" }],
  [
    "Magenkarzinom",
    "Das postoperative Tumorboard am 03.05.2021 empfahl eine Radiochemotherapie.",
    "board",
    { boardType: "postop", recommendations: ["CH", "ST"] },
  ],
  ["Magenkarzinom", "Er verstarb am 03.05.2021 an den Folgen seiner Tumorerkrankung.", "death", { tumorRelated: "J" }],
])("an event has the values that are stated: %s, %s", ([tumor, body, kind, values]) => {
  expect(eventsIn(about(tumor, body), kind)).toMatchObject([{ values }]);
});

test.for([
  ["Magenkarzinom", "Leber- und Lungenmetastasen", "HEP PUL"],
  ["Magenkarzinom", "Metastasen in Lunge und Gehirn, Leber unauffällig", "BRA PUL"],
  ["Magenkarzinom", "ossär und peritoneal metastasiert", "OSS PER"],
  ["Magenkarzinom", "cT3 cN1 cM1 (HEP, ADR)", "ADR HEP"],
  ["Bronchialkarzinom", "Hirnmetastase eines Adenokarzinoms der Lunge", "BRA"],
  ["Bronchialkarzinom", "mediastinale Lymphknotenmetastasen", ""],
  ["Prostatakarzinom", "mediastinale Lymphknotenmetastasen", "LYM"],
  ["Prostatakarzinom", "paraaortale LK-Metastasen", "LYM"],
])("a metastasis is one event a site: %s, %s", ([tumor, body, sites]) => {
  const found = eventsIn(about(tumor, body), "metastasis").map(({ values }) => values.site);
  expect(found.sort().join(" ")).toBe(sites);
});

test.for([
  ["Am 04.03.2021 führten wir die Gastrektomie durch.", "J"],
  ["Stationär vom 03.05. bis 14.05.2021.⏎⏎Gastrektomie am 04.05.2021", "J"],
  ["Gastrektomie am 04.03.2020 im Klinikum Anderstadt", "N"],
  ["Z.n. Gastrektomie 03/2020 (auswärts)", "N"],
  ["Z.n. Gastrektomie 03/2020", undefined],
])("own service is never assumed: %s", ([body, expected]) => {
  expect(eventsIn(about("Magenkarzinom", body)).map(({ values }) => values.ownService)).toEqual([expected]);
});

test.for([
  ["Azinäres Adenokarzinom der Prostata", "8140/3", "C61.9"],
  ["Invasiv-lobuläres Mammakarzinom links oben außen", "8520/3", "C50.4"],
  ["Noduläres Melanom am Rücken", "8721/3", "C44.5"],
  ["Adenokarzinom des Sigmas, ICD-O 8480/3", "8480/3", "C18.7"],
  ["Rektumkarzinom", null, "C20.9"],
  ["Diffuses großzelliges B-Zell-Lymphom", "9680/3", null],
])("a tumor has its codes of ICD-O: %s", ([text, morphology, topography]) => {
  expect(read(text).tumors).toMatchObject([{ morphology, topography }]);
});

test("every drug of a regimen is a listed substance", () => {
  const { substancesOfRegimen, typeOfSubstance } = vocabulary();
  expect([...substancesOfRegimen.values()].flat().filter((name) => !typeOfSubstance.has(name))).toEqual([]);
});

const PIECES =
  `Magenkarzinom|Mammakarzinom|Prostatakarzinom|ED 01/2020|Gastrektomie|Radiatio|FOLFOX|Histologie:|Stanzen|Lymphknoten|
  Leber-|und|Metastasen|Rezidiv|kein|Tumorboard|empfahl|verstorben|pT2 pN1 (2/12)|L1|Stadium IIb|5-604.52|R0|5 x 2 Gy|Boost|0 Gy|
  ER|HER2|3+|80 %|3 von 7|PSA|4,2|mm|am 31.02.|12.03.|03-07/21|bis|heute|Folgetag|vor drei Jahren|im Mai|abgebrochen|,|.|(|)|⏎`
    .split("|")
    .map((piece) => piece.trim());

test("in any text, an event has declared values, real dates and evidence that stands in the text", () => {
  const property = fc.property(fc.array(fc.constantFrom(...PIECES), { minLength: 5, maxLength: 40 }), (pieces) => {
    const text = about("Mammakarzinom", pieces.join(" ")).replaceAll("⏎", "\n");
    for (const { kind, date, end, values, evidence, doubtful, needsReview, reasons } of eventsIn(text)) {
      expect([date, end].every((one) => one === null || isPartialDate(one))).toBe(true);
      if (date && end) expect(end >= date.slice(0, end.length)).toBe(true);
      expect(needsReview).toBe(reasons.length > 0);
      expect(Object.keys(values)).toEqual(expect.arrayContaining(doubtful));
      for (const span of Object.values(evidence)) expect(text.slice(span.start, span.end) || null).toBe(span.text);
      for (const [key, value] of Object.entries(values)) {
        const field = kindOf(kind).values[key];
        expect(evidence).toHaveProperty(key);
        if (field.kind === "choice") expect(field.choices).toHaveProperty([value]);
        if (field.kind === "number") expect(value).toBeGreaterThanOrEqual(0);
        if (field.pattern) for (const item of [value].flat()) expect(item).toMatch(new RegExp(field.pattern));
      }
    }
  });
  fc.assert(property, { seed: 17, numRuns: 80 });
});
