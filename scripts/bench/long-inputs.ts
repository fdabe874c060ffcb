// Texts of any length that are hard on patterns and on loops over mentions, dates, lines and headings.
import { annotatedRows } from "../fixtures/rows.js";

/** Gives a text of about that many characters. */
export type TextOfLength = (length: number) => string;

const fill = (unit: string, length: number) => unit.repeat(Math.ceil(length / unit.length)).slice(0, length);
const repeated =
  (unit: string): TextOfLength =>
  (length) =>
    fill(unit, length);
const between =
  (before: string, unit: string, after: string): TextOfLength =>
  (length) =>
    before + fill(unit, length) + after;
const halves =
  (first: string, second: string): TextOfLength =>
  (length) =>
    `${fill(first, length / 2)} ${fill(second, length / 2)}`;
/** `unitAt` gives the first, second, … unit. */
const counted =
  (unitAt: (index: number) => string, before = ""): TextOfLength =>
  (length) => {
    let text = before;
    for (let index = 0; text.length < length; index++) text += unitAt(index);
    return text;
  };

const dateAt = (index: number) => `${1 + (index % 28)}.${1 + (index % 11)}.${1950 + (index % 73)}`;
const wordAt = (index: number) =>
  ((index + 1) * 2654435761).toString(26).replace(/\d/g, (digit) => "qrstuvwxyz".charAt(Number(digit)));
const ORGANS = "Mamma Nieren Magen Kolon Rektum Bronchial Prostata Pankreas Larynx Zervix Ovarial Blasen".split(" ");
const tuning = annotatedRows("tuning")
  .map(({ text }) => text)
  .join("\n\n")
  .slice(0, 25_000);

const RUNS = {
  spaces: " ",
  tabs: "\t",
  "line feeds": "\n",
  "carriage returns": "\r",
  "blank lines": " \n",
  digits: "1",
  dots: ".",
  dashes: "-",
  "opening brackets": "(",
  "closing brackets": ")",
  letters: "a",
  accents: "\u0308\u0316",
};
const FRAMES: Record<string, [before: string, after: string]> = {
  "between words": ["Befund ", " Ende"],
  "in a diagnosis": ["Diagnosen:\nKarzinom", "der Mamma (links) C50.4, ED 2019, pT1 G2"],
  "before a marker": ["Diagnosen:\nHarnblasenkarzinom\n1. ED", "x 03/2019\n\nBildgebung: CT 2020, ED 2021"],
};

export const tuningTexts = repeated(tuning);

export const LONG_INPUTS: Record<string, TextOfLength> = {
  ...Object.fromEntries(
    Object.entries(RUNS).flatMap(([run, unit]) =>
      Object.entries(FRAMES).map(([frame, [before, after]]) => [`${run} ${frame}`, between(before, unit, after)]),
    ),
  ),
  "one word of tumor names": repeated("karzinom"),
  "one word of prefixes": between("Karzinom der ", "ge", "x"),
  "one long word twice": halves("a", "a"),
  "a wide wording, then tumors": (length) =>
    `Karzinom${fill(" ", length / 2)}der Mamma links. ${fill("Mammakarzinom rechts. ", length / 2)}`,
  "a long sentence, then markers": (length) =>
    `Melanom ${fill("und ", length / 2)}Ende. ${fill("Die ED 2019 ", length / 2)}`,
  "hyphenated tumor names": repeated("Mamma-Karzinom-"),
  "unknown words": counted((index) => `${wordAt(index)}om `),
  "tumor names": repeated("Mammakarzinom "),
  "bare tumor names": between("Mammakarzinom ", "Karzinom ", ""),
  abbreviations: repeated("MM CLL Ca "),
  "different tumors": counted((index) => `${ORGANS[index % 12]}karzinom ED ${dateAt(index)}\n`, "Diagnosen:\n"),
  "skin tumors": counted((index) => `- Basaliom ED ${dateAt(index)}\n`, "Diagnosen:\n"),
  "tumors and precursors": between("Karzinom", " in einem Adenom", ""),
  "opposite sides": between("Mammakarzinom links, ", "kontralaterales Mammakarzinom, ", ""),
  metastases: repeated("Lebermetastasen, "),
  dates: counted((index) => `${dateAt(index)} `, "Melanom "),
  "dated tumors": counted((index) => `Melanom ${dateAt(index)}, `),
  markers: between("Melanom ", "ED 03/2019 ", ""),
  negations: repeated("kein Hinweis auf ein Karzinom "),
  suspicions: repeated("V.a. Mammakarzinom links, "),
  questions: between("Fragestellung: ", "Lymphom? ", ""),
  "benign tumors, then suspicions": halves("Fibroadenom der Mamma. ", "V.a. Mammakarzinom. "),
  "tumors, then suspicions": halves("Mammakarzinom. ", "V.a. Mammakarzinom. "),
  "stages, then tumors": halves("G2. ", "Mammakarzinom. "),
  relatives: repeated("Mutter Mammakarzinom, "),
  TNM: between("Mammakarzinom ", "pT1 pN0 M0 G2 ", ""),
  "TNM with fillers": repeated(`pT1 ${"11/1".repeat(15)}! pN0 `),
  codes: repeated("Mammakarzinom C61 "),
  "short lines": between("Diagnosen:\n", "a\n", "Melanom"),
  "wrapped lines": between("Melanom ", "mit\n", "ED 2019"),
  "steps of a history": between("Diagnosen:\nMelanom\n", "03/2019 Biopsie, ED\n", ""),
  "table rows": between("Diagnose | Erstdiagnose\n", "Melanom | 03/2019\n", ""),
  headings: repeated("Diagnosen:\nMelanom\n\nAnamnese:\nBiopsie\n\n"),
  "headings, then tumors": halves("Anamnese:\nx\n", "Karzinom. ED 2019. "),
  "family histories": between("Diagnosen:\nAsthma\n", "Familienanamnese:\nMutter Melanom\n\nBefund:\nx\n", ""),
  "tuning texts": tuningTexts,
  "tuning texts on one line": repeated(tuning.replace(/\s+/g, " ")),
  "tuning texts without punctuation": repeated(tuning.replace(/[\s.,;:!?]+/g, " ")),
};
