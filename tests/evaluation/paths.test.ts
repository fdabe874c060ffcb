import fc from "fast-check";
import { expect, test } from "vitest";
import { pathOf } from "../../src/cases/path/path.js";
import { describePaths } from "../../src/cli/path-scores.js";
import { timelinesOf } from "../../src/evaluation/timelines.js";
import { evaluate } from "../../src/index.js";
import { plainReading } from "../../src/text/sections.js";
import { scratch } from "../support/scratch.js";

const { newDb, write, writeLines } = scratch();
const run = (file) => evaluate(file, { method: "rules", db: newDb() });
const CONFIRMED = `Musterstadt, den 20.02.2023
Diagnose: Rektumkarzinom, ED 02/2023
Das MRT zeigt einen Durchbruch der Darmwand.`;
const rowsOf = (patient, first, steps?) => [
  { patient, text: `Musterstadt, den 06.02.2023\n${first}`, label: [], steps },
  { patient, text: CONFIRMED, label: [{ diagnosis: "C20", date: "2023-02" }] },
];

/** For each first letter, the path of a patient whose second letter confirms a rectal carcinoma. */
async function pathsAfter(letters: string[]) {
  const rows = letters.flatMap((text, patient) => rowsOf(patient + 1, text));
  const { results } = await run(writeLines(rows));
  return letters.map((_, index) => {
    const documents = [2 * index, 2 * index + 1].map((at) => ({
      ...{ result: results[at], text: rows[at].text, annotation: { tumors: [], optional: [] } },
    }));
    const { given } = timelinesOf(documents);
    const tumor = given.tumors.find(({ sources }) => sources.some((source) => source.case.id === 2));
    return pathOf(given, tumor, ({ id }) => plainReading(documents[id - 1].text));
  });
}

test("any disease that is weighed against the suspicion is a step", async () => {
  const expected = {
    "V.a. Rektumkarzinom, DD Lymphom, ischämische Kolitis oder Morbus Crohn.":
      "suspicion Rektumkarzinom, alternative Lymphom, alternative ischämische Kolitis, alternative Morbus Crohn",
    "V.a. Rektumkarzinom. Differenzialdiagnostisch kommt eine Endometriose in Betracht.":
      "suspicion Rektumkarzinom, alternative Endometriose",
    "Verdachtsdiagnose: Rektumkarzinom\nDD:\n- Proktitis\n- CMV-Kolitis\n\nMedikation:\n- Ramipril":
      "suspicion Rektumkarzinom, alternative Proktitis, alternative CMV-Kolitis",
    "V.a. Hämorrhoiden (DD Rektumkarzinom)": "suspicion Hämorrhoiden, alternative Rektumkarzinom",
    "V.a. Rektumkarzinom oder Abszess": "suspicion Rektumkarzinom, alternative Abszess",
    "V.a. Rektumkarzinom, DD Proktitis, Biopsie folgt.": "suspicion Rektumkarzinom, alternative Proktitis",
    "V.a. Rektumkarzinom, V.a. Lebermetastasen, V.a. Pneumonie": "suspicion Rektumkarzinom",
    "1. V.a. Rektumkarzinom\n2. Luftnot, DD Asthma": "suspicion Rektumkarzinom",
    "V.a. Pneumonie, DD Embolie": "",
  };
  const paths = await pathsAfter(Object.keys(expected));
  const told = paths.map((path) => path.slice(0, -1).map(({ stage, evidence }) => `${stage} ${evidence.text}`));
  expect(told.map((steps) => steps.join(", "))).toEqual(Object.values(expected));
});

const ADMISSION = `Anamnese: Seit Wochen Blut im Stuhl, Gewichtsverlust von 5 kg. Bruder mit Polypen. Kein Fieber.
Befund: Derber Knoten bei 3 Uhr in Steinschnittlage. Abdomen weich.
Rektoskopie: Ulkus mit Randwall.
Beurteilung: V.a. Rektumkarzinom, DD Lymphom, DD Proktitis.
Procedere: MRT des Beckens.

Dr. med. A. Probe`;

test("criteria are quoted in four categories, without normal findings and plans", async () => {
  const [path] = await pathsAfter([ADMISSION]);
  expect(path.map(({ criteria }) => criteria.map(({ category, evidence }) => [category, evidence.text]))).toEqual([
    [],
    [],
    [
      ["symptoms", "Anamnese: Seit Wochen Blut im Stuhl, Gewichtsverlust von 5 kg"],
      ["history", "Bruder mit Polypen"],
      ["signs", "Befund: Derber Knoten bei 3 Uhr in Steinschnittlage"],
      ["tests", "Rektoskopie: Ulkus mit Randwall"],
    ],
    [["tests", "Das MRT zeigt einen Durchbruch der Darmwand"]],
  ]);
});

test("whatever a letter says, each quote of its path stands in it", async () => {
  const words = "V.a. Rektumkarzinom DD DD: oder , . - ( ) / \n \n- Kolitis kein CT: Anamnese: 5 kg. Schmerzen Pol.";
  const letter = fc.array(fc.constantFrom(...words.split(" ")), { minLength: 5, maxLength: 30, size: "max" });
  const letters = fc.sample(letter, { seed: 20, numRuns: 40 }).map((all) => `V.a. Rektumkarzinom ${all.join(" ")}`);
  const paths = await pathsAfter(letters);
  expect(paths.filter((path) => path.length > 2).length).toBeGreaterThan(5);
  for (const [index, path] of paths.entries()) {
    for (const { case: letter, evidence, sentence, criteria } of path) {
      const { text } = rowsOf(1, letters[index])[letter.id - 1];
      for (const quote of [evidence, sentence, ...criteria.map((one) => one.evidence)])
        expect(text.slice(quote.start, quote.end) || null).toBe(quote.text);
    }
  }
});

test("lists are scored by entity F1 and criteria by macro-recall, each as a mean over patients", async () => {
  const rectum = { name: "Mastdarmkrebs", icd10: "C20" };
  const { paths } = await run(
    writeLines([
      ...rowsOf(1, ADMISSION, {
        primary: [rectum],
        // Given are the lymphoma and the proctitis: precision 1/2, recall 1/3.
        differential: [{ name: "akute Proctitis", icd10: "K62.8" }, { name: "Kolitis" }, { name: "Polyp" }],
        final: [rectum],
        primaryCriteria: { symptoms: ["blut im stuhl", "Fieber"], signs: ["Randwall"], tests: [] },
        finalCriteria: { tests: ["Durchbruch"] },
      }),
      ...rowsOf(2, "V.a. Rektumkarzinom", { primary: [{ name: "Rektumkarzinom", icd10: "C19" }], differential: [] }),
      ...rowsOf(3, "V.a. Rektumkarzinom, DD Lymphom"),
    ]),
  );
  expect(paths).toMatchObject({
    primary: { f1: { value: 0.5, of: 2 } },
    differential: { precision: { value: 1 / 2 }, recall: { value: 1 / 3 }, f1: { value: expect.closeTo(0.4), of: 1 } },
    final: { f1: { value: 1, of: 1 } },
    primaryCriteria: { macroRecall: { value: 0.75 }, inCategory: { value: 0.25 }, byCategory: { tests: { of: 0 } } },
    finalCriteria: { macroRecall: { value: 1 }, quoted: { value: expect.closeTo(0.11, 1) } },
  });
  expect(describePaths(paths)).toMatch(/Differential diagnoses: entity F1\W+40\.0%/);
});

test("a table has the steps as JSON, and its column `path` is no label", async () => {
  const { paths } = await run(
    write("steps.tsv", "text\tlabel\tpath\tsteps\nHypertonie\t[]\ta.pdf\t{'final': [{'name': 'Gicht'}]}\n"),
  );
  expect(paths.final.f1).toMatchObject({ value: 0, of: 1 });
});

test("a misspelt list or a wrong code is refused", async () => {
  const rows = [{ diferential: [] }, { final: [{ name: "Gicht", icd10: "10" }] }, { finalCriteria: { tests: [" "] } }];
  await expect(run(writeLines(rows.map((steps) => ({ text: "", label: [], steps }))))).rejects.toThrow(
    /row 1: steps .*\n.*row 2: steps.final.0.icd10 .*\n.*row 3: steps.finalCriteria.tests.0 /,
  );
});
