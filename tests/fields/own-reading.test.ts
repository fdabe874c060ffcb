import { existsSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { analyse } from "../../src/extraction/letter.js";
import { findNumbers } from "../../src/extraction/own/numbers.js";
import { spelledOut } from "../../src/extraction/own/shorthand.js";
import { statementsOf } from "../../src/extraction/own/statements.js";
import { checkField, isFault, toOwnValue } from "../../src/fields/own/definition.js";
import { calibrateFields, evaluate, extract } from "../../src/index.js";
import { findSections } from "../../src/text/sections.js";
import { scratch } from "../support/scratch.js";
import { collect } from "../support/scripted-model.js";
import { fieldModel, SIZE, SMOKER, WEIGHT } from "./own-model.js";

const { newDb, write, writeLines } = scratch();
const read = (texts: string[], options) =>
  collect(extract(writeLines(texts.map((text) => ({ text }))), { db: newDb(), model: fieldModel(), ...options }));

test("a choice has its sentence as evidence, and is null where the text is silent", async () => {
  const cases = {
    "Gonarthrose. Er raucht täglich. Kein Alkohol.": ["ja", "Er raucht täglich"],
    "Noxen\nNikotin:\nnein": ["nein", "Nikotin:\nnein"],
    "Nikotin bis 2010, 20 py": ["nein", "Nikotin bis 2010, 20 py"],
    "Ex-Raucher, raucht wieder": ["ja", "Ex-Raucher, raucht wieder"],
    "Z.n. Nikotinabusus": ["nein", "Z.n. Nikotinabusus"],
    "Gonarthrose links. Er braucht einen Rollator.": [null, undefined],
    "Familienanamnese:\nNikotinabusus beider Eltern": [null, undefined],
  };
  const fields = write("fields.json", Buffer.from(`\uFEFF${JSON.stringify([SMOKER])}`, "utf16le"));
  const results = await read(Object.keys(cases), { fields });
  expect(results.map(({ fields: { smoker } }) => [smoker.value, smoker.evidence?.text])).toEqual(Object.values(cases));
  expect(results[0].fields.smoker).toMatchObject({
    evidence: { start: 13, end: 30, page: 1 },
    reasons: ["field-uncalibrated"],
  });
});

test("a number comes in the field's unit, a date at its precision, and a quote as it is written", async () => {
  const biopsy = { key: "biopsy", label: "Biopsie", question: "Wann war die Biopsie?", kind: "date" };
  const job = { key: "job", label: "Beruf", question: "Als was arbeitet er?", kind: "quote" };
  const [full, bare] = await read(
    ["Sigmakarzinom, 2,5 cm. Biopsie 03/2021. 178 cm, 72,5 kg. Er arbeitet als Maurer.", "Gewicht am 3.4.2020: 80"],
    { fields: [WEIGHT, biopsy, job, { ...SIZE, words: ["karzinom"] }] },
  );
  expect(full.fields).toMatchObject({
    weight: { value: 72.5, unit: "kg" },
    biopsy: { value: "2021-03" },
    job: { value: "Maurer", evidence: { text: "Maurer" } },
  });
  expect(full.tumors[0].fields.size.value).toBe(25);
  expect(bare.fields).toMatchObject({ weight: { value: 80, reasons: ["field-unit"] }, biopsy: { value: null } });
});

test("each tumor has its own value, and one that the sentence does not tie to it is flagged", async () => {
  const [tied, loose] = await read(
    [
      "Diagnosen:\n1. Sigmakarzinom, 4 cm\n2. Nierenzellkarzinom links, 22 mm",
      "Diagnosen:\n1. Sigmakarzinom\n2. Nierenzellkarzinom links\n\nDer Herd misst 3 cm.",
    ],
    { fields: [SIZE] },
  );
  expect(tied.tumors.map(({ fields }) => [fields.size.value, ...fields.size.reasons])).toEqual([
    [40, "field-uncalibrated"],
    [22, "field-uncalibrated"],
  ]);
  expect(loose.tumors.map(({ fields }) => fields.size.reasons)).toEqual([
    ["field-tumor-doubtful"],
    ["field-tumor-doubtful"],
  ]);
});

test("a long letter is read to its end in a small context, and with words only where they stand", async () => {
  const text = `${Array.from({ length: 300 }, (_, at) => `Am Tag ${at} war der Verlauf ohne Beschwerden.`).join(" ")} Niko-\ntin wird konsumiert.`;
  const asked = async (field) => {
    const model = fieldModel((shown) => /Niko/.test(shown) && "ja", {
      contextSize: 1000,
    });
    const [{ fields }] = await read([text], { fields: [field], model });
    expect(fields.smoker.value).toBe("ja");
    return model.asked.filter(({ messages }) => /Rauch/.test(messages.at(-1).content)).length;
  };
  expect(await asked(SMOKER)).toBeGreaterThan(20);
  expect(await asked({ ...SMOKER, words: ["Nikotin"] })).toBe(1);
});

test("two values in one letter are both shown, and an unusable answer is not null", async () => {
  const model = fieldModel((text) => text.includes("Pfeife") && "vielleicht");
  const [both, failed] = await read(["Nichtraucher. Er raucht am Abend.", "Sigmakarzinom. Er raucht Pfeife."], {
    fields: [SMOKER],
    model,
  });
  expect(both.fields.smoker).toMatchObject({ value: "nein", others: [{ value: "ja" }], reasons: ["field-conflict"] });
  expect(failed).toMatchObject({
    status: "partial",
    tumors: [{ icd10: "C18" }],
    warnings: expect.arrayContaining(["field-unanswered"]),
  });
  expect(failed.fields.smoker).not.toHaveProperty("value");
});

test("an unsure value is doubtful, or only a hint without a word of the question; a relative is flagged", async () => {
  const probabilities = { ja: 0.25, nein: 0.2, "nicht mehr": 0.15, unbekannt: 0.4 };
  const model = fieldModel((text) => /aufgehört|Leukoplakie/.test(text) && { text: "unbekannt", probabilities });
  const results = await read(["Er hat das Rauchen aufgehört.", "Leukoplakie", "Die Mutter ist Raucherin."], {
    fields: [SMOKER],
    model,
  });
  expect(results.map(({ fields }) => fields.smoker)).toMatchObject([
    { value: "nein", reasons: ["field-doubtful"] },
    { value: null, reasons: ["field-doubtful"], others: [{ evidence: { text: "Leukoplakie" } }] },
    { reasons: ["field-relative"] },
  ]);
});

test("a further field asks only its own questions, and a changed one gives a new result", async () => {
  const [db, file, model] = [newDb(), writeLines([{ text: "Sigmakarzinom. Raucher. 80 kg." }]), fieldModel()];
  const run = async (...fields) => {
    model.asked.length = 0;
    const [result] = await collect(extract(file, { db, model, fields }));
    return { result, asked: model.asked.map(({ messages }) => messages.at(-1).content.split("\n").at(-1)) };
  };
  await run(SMOKER);
  const { asked } = await run(WEIGHT, SMOKER);
  expect(asked).toEqual([expect.stringContaining("Gewicht"), expect.stringContaining("Wie schwer")]);
  expect((await run({ ...SMOKER, words: ["tabak"] })).result.fields.smoker.value).toBeNull();
});

test.for([
  ["[", /not valid JSON in line 1/],
  ["{}", /holds no list of fields/],
  [[SMOKER, { ...SMOKER, label: "B" }], /entry 2 \("smoker"\) has the "key" of entry 1/],
  [[{ ...SMOKER, choises: ["a"] }], /entry 1 \("smoker"\) has the unknown property "choises". Use only key/],
  [[{ ...SMOKER, choices: ["ja", "Ja"] }], /needs at least two "choices"/],
  [[{ ...SMOKER, choices: undefined }], /does not say what it holds/],
  [[{ ...SMOKER, question: " " }], /has no valid "question"/],
  [[{ ...SMOKER, key: "constructor" }], /"key" that cannot name a result/],
  [[{ ...WEIGHT, kind: "date" }], /is a date, which has no "unit"/],
])("the file %j is refused before a database is made", async ([entries, message]) => {
  const [db, fields] = [newDb(), write("bad.json", typeof entries === "string" ? entries : JSON.stringify(entries))];
  await expect(read(["Raucher"], { db, fields })).rejects.toThrow(message);
  expect(existsSync(db)).toBe(false);
});

test.for(["rules", "paper"])("--method %s refuses own fields", async (method) => {
  await expect(read(["Raucher"], { method, fields: [SMOKER] })).rejects.toThrow(/cannot read --fields/);
});

test("evaluate scores a field by kind of error, and refuses a label that is none of its values", async () => {
  const labelled = (labels: [string, unknown][]) =>
    writeLines(labels.map(([text, smoker]) => ({ text, label: [], fields: { smoker } })));
  const options = { db: newDb(), model: fieldModel(), fields: [SMOKER] };
  const file = labelled([
    ["Raucher", "Ja"],
    ["Husten", null],
    ["Pfeife", "ja"],
    ["Nikotinpflaster", null],
    ["Rauchte einmal", "nein"],
    ["Fieber", undefined],
  ]);
  const { smoker } = (await evaluate(file, options)).fields;
  expect([smoker.right, smoker.silent]).toMatchObject([
    { count: 2, of: 5 },
    { count: 1, of: 2 },
  ]);
  expect(smoker.errors.map(({ error }) => error)).toEqual(["missed", "invented", "wrong"]);
  await expect(evaluate(labelled([["Raucher", "yes"]]), options)).rejects.toThrow(
    "row 1: fields.smoker must be one of ja, nein",
  );
});

test("an answer is unflagged only once its kind was right often enough, with this model and this question", async () => {
  const rows = (text: string, smoker: (at: number) => string) =>
    Array.from({ length: 18 }, (_, at) => ({
      text: `${text}, Zimmer ${at}`,
      label: [],
      fields: { smoker: smoker(at) },
    }));
  const annotations = writeLines([
    ...rows("Raucher", () => "ja"),
    ...rows("Nichtraucher", (at) => (at ? "nein" : "ja")),
  ]);
  const options = { db: newDb(), model: fieldModel(), fields: [SMOKER] };
  expect((await calibrateFields({ ...options, annotations })).rows).toMatchObject([
    { cases: 18, right: 18, isTrusted: true },
    { cases: 18, right: 17, isTrusted: false },
  ]);
  const flags = async (changes = {}) =>
    (await read(["Er raucht", "Er raucht nicht", "Husten"], { ...options, ...changes })).map(
      ({ fields }) => fields.smoker.needsReview,
    );
  expect(await flags()).toEqual([false, true, true]);
  expect(await flags({ model: fieldModel(undefined, { name: "other" }) })).toEqual([true, true, true]);
  expect(await flags({ fields: [{ ...SMOKER, question: "Raucht er?" }] })).toEqual([true, true, true]);
});

test.for([
  ["1.250 g", "kg", [1.25]],
  ["2,5 x 1,8 cm", "mm", [25, 18]],
  ["2x3cm, pT2", "cm", [2, 3]],
  ["PSA 0.250 µg/l", "ng/ml", [0.25]],
  ["T-Score: -2,5", undefined, [-2.5]],
  ["sechs Zyklen", "Zyklen", [6]],
])("%s in %s is %j", ([text, unit, values]) => {
  expect(findNumbers(text, unit)).toMatchObject(values.map((value) => ({ value, unit: "same" })));
});

test("only a question about the present is offered `nicht mehr`", async () => {
  const offered = async (question: string) => {
    const model = fieldModel();
    await read(["Z.n. Nikotinabusus"], { fields: [{ ...SMOKER, question }], model });
    return model.asked.at(-1).constraint.choices;
  };
  expect(await offered("Hat der Patient jemals geraucht?")).toEqual(["ja", "nein", "unbekannt"]);
  expect(await offered(SMOKER.question)).toEqual(["ja", "nein", "nicht mehr", "unbekannt"]);
});

test("a limit, a range and `ein` give no exact number", async () => {
  const inexact = (text: string) => findNumbers(text, undefined).map(({ isInexact }) => isInexact);
  for (const text of ["PSA < 0,01 ng/ml", ">=5", "über zehn", "10-20 %", "10 % bis 20 %", "zwischen 3 und 4 cm"])
    expect(new Set(inexact(text)), text).toEqual(new Set([true]));
  for (const text of ["PSA 4 -> 0,2", "2,5 x 1,8 cm", "80 kg - 178 cm"]) expect(inexact(text)).toEqual([false, false]);
  const children = { key: "children", question: "Wie viele Kinder hat er?", kind: "number", words: ["Kind"] };
  const model = fieldModel((text) => text.includes("Kind") && "ein");
  const [{ fields }] = await read(["Er hat ein Kind. Gewicht > 120 kg."], { fields: [children, WEIGHT], model });
  expect(fields).toMatchObject({
    children: { value: 1, reasons: ["field-doubtful"] },
    weight: { value: 120, reasons: ["field-doubtful"] },
  });
});

test("a typed number is read as in a letter, and a stored one stays", () => {
  const given = ["1.250", "1.250,5", "0.250", "1.25", "1,250", 1.125];
  const field = { ...WEIGHT, kind: "number", of: "patient", merge: "latest" } as const;
  expect(given.map((one) => toOwnValue(field, one))).toEqual([1250, 1250.5, 0.25, 1.25, 1.25, 1.125]);
});

test("shorthand is spelled out, but no code or word that only looks like it", () => {
  expect(spelledOut("pT2pN1aM0", "")).toBe("pT2 pN1a (Lymphknotenmetastasen vorhanden) M0 (keine Fernmetastasen)");
  expect(spelledOut("N18.3, R10.4, PEG, Ibuprofen N2", "")).toBe("N18.3, R10.4, PEG, Ibuprofen N2");
});

test("what has ended is marked so only for a question about the present", () => {
  const questions = ["Hat er eine Thrombose?", "Hatte er eine Thrombose?", "Hat er eine Thrombose gehabt?"];
  expect(questions.map((question) => spelledOut("Z.n. tiefer Thrombose links", question))).toEqual([
    "Z.n. tiefer Thrombose (früher, jetzt nicht mehr) links",
    "Z.n. tiefer Thrombose links",
    "Z.n. tiefer Thrombose links",
  ]);
});

test("a sentence in the question's words outranks one from which the model only concludes", async () => {
  const model = fieldModel((text) => text.includes("COPD") && "ja");
  const [{ fields }] = await read(["Bekannte COPD.\n\nEr ist Nichtraucher."], { fields: [SMOKER], model });
  expect(fields.smoker).toMatchObject({ value: "nein", others: [{ value: "ja" }] });
});

test("any definition is refused or stable, and any text is covered by short statements with finite numbers", () => {
  const some = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constantFrom("a", "tumor", "number", ["x", "y"]));
  const entry = fc.dictionary(fc.constantFrom("label", "kind", "choices", "unit", "of", "words"), some, { maxKeys: 2 });
  fc.assert(
    fc.property(entry, (given) => {
      const field = checkField({ key: "k", question: "Was?", ...given });
      if (!isFault(field)) expect(checkField(field)).toEqual(field);
    }),
    { seed: 20 },
  );
  const piece = fc.constantFrom("Raucher", " ", ":", "?", ". ", "\n", "1.250,5", "-3", "kg", "x", "lang ".repeat(90));
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      const text = pieces.join("");
      const statements = statementsOf(
        analyse({ text, pages: [], lines: [], sections: findSections(text), unreadPages: [] }),
      );
      for (const { index } of text.matchAll(/Raucher|lang/g))
        expect(statements.some(({ start, end }) => start <= index && index < end)).toBe(true);
      expect(statements.every(({ start, end }) => end - start <= 400)).toBe(true);
      expect(findNumbers(text, "g").every(({ value }) => Number.isFinite(value))).toBe(true);
    }),
    { seed: 20, numRuns: 60 },
  );
});
