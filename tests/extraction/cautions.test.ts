import { expect, test } from "vitest";
import { cautionsOf } from "../../src/extraction/cautions.js";
import { read, readingOf } from "./rules/read.js";

const cautionsIn = (text) => cautionsOf(readingOf(text), read(text));

test.for([
  "Prostatakarzinom, ED 2019. Der Patient verstarb am 03.04.2021.",
  "Pneumonie. Im Beisein der Tochter verstarb die Patientin.",
  "Pneumonie. Er starb ruhig, die Ehefrau war bei ihm.",
  "Pneumonie, † 03.04.2021",
  "Exitus letalis bei Sepsis",
])("%j tells of the patient's death", (text) => {
  expect(cautionsIn(text)).toEqual(["death"]);
});

test.for(["Pneumonie unter Capecitabin", "Gicht⏎Z.n. Stammzelltransplantation", "Kolonkarzinom⏎Medikation: Tamoxifen"])(
  "no tumor accounts for the therapy in %j",
  (text) => {
    expect(cautionsIn(text)).toEqual(["cancer-words"]);
  },
);

test("a cancer that the method has missed is a caution", () => {
  expect(cautionsOf(readingOf("Diagnose: Prostatakarzinom"), { tumors: [] })).toEqual(["cancer-words"]);
});

test.for([
  "Pneumonie. Der Ehemann ist 2019 verstorben.",
  "Pneumonie. Die Mutter der Patientin verstarb früh.",
  "Gallenkolik. Mutter an Magenkrebs verstorben, Pat. sehr besorgt.",
  "Pneumonie. Kein Malignom. Krebsvorsorge empfohlen.",
  "Mammakarzinom links, Chemotherapie, dann Tamoxifen",
])("%j is routine", (text) => {
  expect(cautionsIn(text)).toEqual([]);
});
