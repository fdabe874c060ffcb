import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { evaluate, extract, importCatalog, startReview } from "../../src/index.js";
import { cliIn } from "../support/cli.js";
import { catalogDatabases } from "../support/comorbidities.js";
import { ROOT, readLines, scratch } from "../support/scratch.js";
import { collect, scriptedModel } from "../support/scripted-model.js";

const { folder, newDb, write, writeLines } = scratch();
const withCatalog = catalogDatabases();

async function read(texts: string[], options = {}) {
  const settings = { method: "rules", comorbidities: true, db: await withCatalog(), ...options } as const;
  return collect(extract(writeLines(texts.map((text) => ({ text }))), settings));
}
const brief = ({ comorbidities }) =>
  comorbidities.map(({ icd10, icd10Full, needsReview }) => (icd10Full ?? icd10) + (needsReview ? "?" : "")).join(" ");

/** A ? marks what is flagged. */
const CASES = [
  ["abbreviations", "Diagnosen: KHK, COPD, aHT, parox. VHF, M. Parkinson", "I25.19 J44 I10.90 I48 G20"],
  ["a type beside the name", "Diagnosen:\nDiabetes Typ 1 seit 2 Jahren\nchron. Niereninsuffizienz", "E10 N18"],
  [
    "a site in the word or after it",
    "Diagnosen:\nRadiusfraktur\nFraktur des Schenkelhalses\nHiatus-Hernie",
    "S52 S72 K44",
  ],
  ["a word that is cut short", "Vorerkrankungen: Alkohol- und Nikotinabusus", "F10 F17"],
  ["two diseases of one category", "Diagnosen:\nKHK\nZ.n. Myokardinfarkt 2011", "I25.19 I25.29"],
  ["one disease twice", "Diagnosen:\nDiabetes mellitus Typ 2\n\nVerlauf:\nDer Diabetes war stabil.", "E11.90"],
  ["a category without a fitting terminal code", "Diagnosen: Gastritis", "K29"],
  ["written codes", "Diagnosen:\nHypertonie (I10.00)\nG35 G\nAsthma (J45.0 V)\nE66.0 G\nVitamin B12", "I10.00 E66"],
  ["a wording of the catalogue", "Diagnosen: Quarzbach-Dermatose links", "L98"],
  ["a misspelt word", "Diagnosen: Herzinsuffizenz", "I50?"],
  ["what is over", "Diagnosen:\nZ.n. Pneumonie\nZ.n. Apoplex\nZ.n. Resektion bei Divertikulitis", "I69 K57?"],
  ["a finding beside a list", "Diagnosen: Gicht\n\nSonographie: Fettleber. Bekannte Gallensteine.", "M10 K80"],
  ["a finding in a report", "Sonographie: Fettleber, Nierenzyste.", "K76?"],
  ["prose", "Es kam zu einer Pneumonie. Die bekannte Epilepsie war stabil.", "J18? G40"],
  ["a code that the catalogue lacks", "Diagnosen: Prostatahyperplasie", ""],
  ["tumors, symptoms and procedures", "Diagnosen: Mammakarzinom, Uterusmyom, Taumelschwindel, Z.n. Appendektomie", ""],
  ["negations", "Keine Hypertonie, Gicht, Asthma. Eine Anämie besteht nicht. Eine Sepsis trat nicht auf.", ""],
  ["tests", "Hepatitis B, C und HIV sind negativ. Influenza- und COVID-Abstrich folgen.", ""],
  ["suspicions", "Diagnosen:\nV.a. Asthma bei Adipositas\nGicht?\n\nVerlauf:\nDas Asthma wurde behandelt.", "E66"],
  ["relatives", "Mutter: Diabetes, Hypertonie. Der Vater hatte einen Schlaganfall.", ""],
  ["risks", "Er wurde über Nachblutung und Thrombose aufgeklärt. Bei Zeichen einer Pneumonie Wiedervorstellung.", ""],
  ["a cause after bei", "Diagnosen: Alkoholabhängigkeitssyndrom, Anämie bei Eisenmangel", "F10 D50 E61"],
  ["a diagnosis after an exclusion", "Nach Ausschluss einer Fraktur wurde eine Gicht festgestellt.", "M10?"],
  ["an abbreviation after a cue", "Diagnosen:\nV.a. diabet. Nephropathie\ndekomp. Herzinsuffizienz", "I50"],
  ["a year", "Diagnosen:\nPneumonie 2011\n1984 Beinvenenthrombose\nAsthma 1990\nHarnwegsinfekte seit 2020", "J45 N39"],
  [
    "an adjective that is cut short",
    "Bekannt sind eine vask. Demenz und aktin. Keratosen. Seropos. erosives Gelenkrheuma.",
    "F01? L57? M05?",
  ],
  [
    "the cause before mit",
    "Diagnosen:\nDiabetes Typ 1 mit Retinopathie und PNP\nGicht mit Nephropathie",
    "E10 H36 G63 M10 N28",
  ],
  [
    "what has healed",
    "Diagnosen:\nHepatitis A, ausgeheilt\nMeningitis in der Kindheit\nAsthma seit der Kindheit",
    "J45",
  ],
  ["what an illness has left", "Diagnosen: Hemiparese nach Mediainsult", "G81 I69?"],
  ["vaccinations", "Vorgeschichte:\nGeimpft gegen Windpocken und FSME\nEpilepsie", "G40"],
  ["what is guarded against", "Bitte auf eine Depression achten. Wir dachten an eine Thrombose.", ""],
  [
    "a cause that has ended",
    "Diagnosen:\nLeberzirrhose bei ausgeheilter Hepatitis C\nEpilepsie, Beginn in der Kindheit",
    "K74 G40",
  ],
  ["another mit", "Diagnosen: Diabetes Typ 1, Z.n. Chemotherapie mit Oxaliplatin, Polyneuropathie", "E10 G62"],
  [
    "a word within another",
    "Diagnosen:\nMangelernährung bei Schluckbeschwerden\nUlcus duodeni, PPI intravenös",
    "E46 K26",
  ],
  ["what is taken for granted", "Wir haben über seine Epilepsie gesprochen.", "G40?"],
  ["a fear as the disease", "Diagnosen:\nAgoraphobie\nAngst und Depression gemischt", "F40 F41"],
  [
    "signs that are lacking",
    "Für eine Gicht oder einen M. Crohn ergab sich kein Hinweis. Für ein Asthma als Ursache spricht nichts.",
    "",
  ],
  ["an earlier time", "Als Kind Windpocken und Asthma. Im Vorjahr Zystitis, jetzt eine Pneumonie.", "J45 J18"],
  ["words that only look like one", "Die Schwellung war unter Kühlung rückläufig.", ""],
  ["ticks", "☐ Diabetes ☒ Hypertonie ☐ Asthma", "I10.90"],
];

describe("the rules", () => {
  let results: Awaited<ReturnType<typeof read>>;
  beforeAll(async () => {
    results = await read(CASES.map(([, text]) => text));
  });
  test.for(CASES)("read %s", ([, text, expected]) => {
    expect(brief(results[CASES.findIndex((one) => one[1] === text)])).toBe(expected);
  });
});

test("a comorbidity has its codes, title and quote, and a stored result is the same", async () => {
  const [db, text] = [await withCatalog(), "Diagnosen:\nProstatakarzinom\nDiabetes mellitus Typ 2"];
  const [first] = await read([text], { db });
  expect(first.comorbidities).toEqual([
    {
      ...{ icd10: "E11", icd10Full: "E11.90", title: expect.stringContaining("Nicht als entgleist") },
      ...{
        evidence: { text: "Diabetes mellitus Typ 2", start: 28, end: 51, page: 1 },
        needsReview: false,
        reasons: [],
      },
    },
  ]);
  expect((await read([text], { db }))[0].comorbidities).toEqual(first.comorbidities);
  expect((await read([text], { db, comorbidities: false }))[0]).not.toHaveProperty("comorbidities");
});

test("in any jumble of words, each quote stands in the text and each code is a disease's", async () => {
  const words = CASES.flatMap(([, text]) => text.split(" "));
  const jumble = fc.array(fc.constantFrom(...words, "-", "(", "\n"), { minLength: 3, maxLength: 25 });
  const texts = fc.sample(jumble, { seed: 1, numRuns: 100 }).map((parts) => `Text ${parts.join(" ")}`.trim());
  const found = (await read(texts)).flatMap(({ comorbidities }, at) => comorbidities.map((one) => [one, texts[at]]));
  expect(found.length).toBeGreaterThan(50);
  for (const [{ icd10, evidence }, text] of found) {
    expect([icd10, evidence.text]).toEqual([
      expect.stringMatching(/^[^CR]\d\d$/),
      text.slice(evidence.start, evidence.end),
    ]);
    expect(evidence.text).not.toBe("");
  }
});

test("Alpha-ID adds its wordings, overrules a shorter one of the lexicon, and serves alone too", async () => {
  const alpha = write("alpha.txt", "1|I1|H35.0|||||Morbus Zirbelwald\n1|I2|I15.00|||||Goldblatt-Hypertonie\n");
  for (const [db, expected] of [
    [await withCatalog(), "H35 I15 M10"],
    [newDb(), "H35.0 I15.00"],
  ]) {
    await importCatalog([alpha], { db });
    expect(brief((await read(["Diagnosen: Morbus Zirbelwald, Goldblatt-Hypertonie, Gicht"], { db }))[0])).toBe(
      expected,
    );
  }
});

test("a row that is marked as suspected has no comorbidity", async () => {
  const table = write("rows.csv", "Text;Diagnosesicherheit\nAsthma;V\nGicht;G\nCOPD, Gicht;V\n");
  const results = await collect(extract(table, { method: "rules", comorbidities: true, db: await withCatalog() }));
  expect(results.map(brief)).toEqual(["", "M10", "J44? M10?"]);
});

test("without the other chapters, it is refused before a document is read or a model opened", async () => {
  const db = newDb();
  await importCatalog([write("two.txt", "3;T;X;02;C60;C61;C61;C61;Prostata")], { db });
  await expect(read(["Gicht"], { db, method: "guided", model: "none.gguf" })).rejects.toThrow("catalog import");
  await expect(startReview({ db, comorbidities: true })).rejects.toThrow("catalog import");
  await expect(read(["Gicht"], { method: "paper" })).rejects.toThrow("Leave out --method paper");
});

test("a model is asked only what is doubtful; it rejects and chooses when firm, and else only flags", async () => {
  const answers = { Pneumonie: ["Verneint", 0.9], Sepsis: ["Nur vermutet", 0.6], Anämie: ["Unsinn", 1] };
  const model = scriptedModel((last, { constraint }) => {
    if (constraint.kind === "span") return "keine";
    if (last.includes("Gürtelrose")) return last.includes("nicht vor") ? "Verneint" : "Diagnose des Patienten";
    const [, wording = ""] = /"(.+?)"\?/.exec(last.split('"""').at(-1)) ?? [];
    const [text, chance] = answers[wording] ?? [constraint.choices.find((one) => one.includes("Zwölfer")), 0.9];
    return { text, probabilities: { [text]: chance } };
  });
  const text =
    "Diagnosen:\nGicht\nTendopathie am Zwölfer\n\nVerlauf:\nEs gab eine Pneumonie, eine Sepsis und eine Anämie.";
  const [{ comorbidities }] = await read([text], { method: "guided", model });
  expect(comorbidities.map(({ icd10, reasons }) => [icd10, reasons.at(-1)])).toEqual([
    ["M10", undefined],
    ["M67", "comorbidity-model-only"],
    ["A41", "comorbidity-disputed"],
    ["D64", "comorbidity-in-passing"],
  ]);
  expect(model.asked.filter(({ messages }) => messages.at(-1).content.includes('"Gicht"'))).toEqual([]);
});

test("a model that denies everything can only flag", async () => {
  const model = scriptedModel((_, { constraint }) => (constraint.kind === "span" ? "keine" : "Verneint"));
  const [{ comorbidities }] = await read(["Es kam zu einer Pneumonie."], { method: "guided", model });
  expect(comorbidities).toMatchObject([{ icd10: "J18", reasons: ["comorbidity-in-passing", "comorbidity-disputed"] }]);
});

describe("evaluate", () => {
  test("gives the set scores at three lengths of a code", async () => {
    const file = writeLines([
      { text: "Diagnosen: Hypertonie, Diabetes Typ 2, Gicht", label: [], comorbidities: ["I10", "e1191"] },
      { text: "Diagnosen: Asthma", label: [], comorbidities: ["J44"] },
      { text: "Diagnosen: COPD", label: [] },
    ]);
    const db = await withCatalog();
    const { comorbidities: scores } = await evaluate(file, { method: "rules", comorbidities: true, db });
    expect([scores.full, scores.four, scores.three].map(({ f1, zeroF1 }) => [f1.value, zeroF1])).toEqual([
      [0, 2],
      [0.2, 1],
      [0.4, 1],
    ]);
    expect(scores.three).toMatchObject({ precision: { value: 1 / 3 }, recall: { value: 0.5 }, meanSize: 2 });
    const { stdout } = await cliIn(folder)("evaluate", file, "--method", "rules", "--comorbidities", "--db", db);
    expect(stdout).toMatch(/Three characters +33\.3% +50\.0% +40\.0%.* 1 +2\.0 +1\.5\nMeans over 2 documents/);
  });

  test("refuses a label that is no code", async () => {
    const file = write("labels.csv", "text;label;comorbidities\nGicht;[];M10, Gicht\n");
    await expect(evaluate(file, { method: "rules", db: newDb() })).rejects.toThrow("row 2: comorbidities holds");
  });

  test("the letters that the rules were tuned on stay right", async () => {
    const options = { method: "rules", comorbidities: true, db: await withCatalog() } as const;
    const { comorbidities } = await evaluate(`${ROOT}fixtures/comorbidities.jsonl`, options);
    expect(comorbidities.three.f1.value).toBeGreaterThan(0.97);
  });

  test("of the dense letters, most diagnoses stay found, and few are wrong", async () => {
    const letters = readLines(`${ROOT}fixtures/comorbidities-dense.jsonl`);
    const results = await read(letters.map(({ text }) => text));
    const keys = (codesOf) => letters.flatMap((letter, at) => codesOf(letter, at).map((code) => `${at} ${code}`));
    const found = keys((_, at) => results[at].comorbidities.map(({ icd10 }) => icd10));
    const [required, optional] = [keys((one) => one.comorbidities), keys((one) => one.comorbiditiesOptional)];
    expect(required.filter((one) => found.includes(one)).length / required.length).toBeGreaterThan(0.88);
    expect(found.filter((one) => ![...required, ...optional].includes(one)).length / found.length).toBeLessThan(0.08);
  });
});
