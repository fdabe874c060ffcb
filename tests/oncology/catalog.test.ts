import { expect, test } from "vitest";
import { buildCatalog, type CatalogEntry } from "../../src/oncology/catalog/catalog.js";
import { similarWordings } from "../../src/oncology/catalog/similar-wordings.js";
import { categoryTitle } from "../../src/oncology/category-title.js";
import { codeWording } from "../../src/oncology/code-wording.js";
import { findMentions } from "../../src/oncology/find-mentions.js";

const wording = (code: string, text: string): CatalogEntry => ({ kind: "wording", code, text });

// The wordings are invented, so that the lexicon cannot know them.
const entries: CatalogEntry[] = [
  { kind: "code", code: "C34", title: "Amtlicher Titel", terminal: false, year: 2026 },
  { kind: "code", code: "C34.9", title: "Lunge", terminal: true, year: 2026 },
  { kind: "code", code: "C34.1", title: "Oberlappen", terminal: true, year: 2020 },
  wording("D35.0", "Quaxiom"),
  wording("C08.0+", "Krebs des Wuppertal-Ganges"),
  wording("C68.9", "Urothelkarzinom"),
  wording("C78.7", "Lebermetastase"),
  wording("C17.0", "Krebs des Duodenums"),
  wording("E11.9", "Diabetes mellitus"),
];
const catalog = buildCatalog(entries);

test("the official title replaces the lexicon's", () => {
  expect(categoryTitle("C34.1", catalog)).toBe("Amtlicher Titel");
  expect(categoryTitle("C61", catalog)).toBe(categoryTitle("C61"));
});

test("a terminal code that the latest year lacks is dropped", () => {
  expect(codeWording("Oberlappenkarzinom", { catalog })).toMatchObject({ icd10: "C34", icd10Full: null });
  expect(findMentions("Oberlappenkarzinom", { catalog })[0]?.coding.icd10Full).toBeNull();
  expect(codeWording("Lungenkarzinom", { catalog })?.icd10Full).toBe("C34.9");
  expect(codeWording("Prostatakarzinom", { catalog })?.icd10Full).toBe("C61");
});

test("similar wordings come closest first, whatever the order of the entries", () => {
  const found = similarWordings(catalog, "Krebs des Duodenum", 2);
  expect(found.map(({ code }) => code)).toEqual(["C17.0", "C08.0"]);
  expect(similarWordings(buildCatalog(entries.toReversed()), "Krebs des Duodenum", 2)).toEqual(found);
  expect(similarWordings(buildCatalog([]), "Krebs", 3)).toEqual([]);
});

test("an entity that only the catalogue knows is found in a letter, with a doubt", () => {
  expect(findMentions("Entfernung eines Quaxioms")).toEqual([]);
  expect(findMentions("Entfernung eines Quaxioms", { catalog })).toMatchObject([
    { start: 17, kind: "entity", coding: { icd10: "D35", doubts: ["code-uncertain"] } },
  ]);
});

test("an unknown site is learnt from a wording of another behaviour", () => {
  const coding = codeWording("Gutartiger Tumor des Wuppertal-Ganges", { catalog });
  expect(coding).toMatchObject({ icd10: "D11", doubts: ["code-uncertain"] });
});

test.each([
  ["Urothelkarzinom", "C67"],
  ["Lebermetastase", "C80"],
  ["Krebs", "C80"],
  ["Duodenitis", undefined],
  ["Diabetes mellitus", undefined],
])("the catalogue leaves %j at %s", (text, icd10) => {
  expect(codeWording(text, { catalog })?.icd10).toBe(icd10);
});

test("where the lexicon misreads a family of wordings, their correction carries over, with a doubt", () => {
  const family = ["Quaxoides Sarkom", "Großes quaxoides Sarkom", "Quaxoides Sarkom Typ 2"];
  const corrected = buildCatalog([...entries, ...family.map((text) => wording("C96.4", text))]);
  expect(codeWording("Quaxoides Sarkom Typ 3", { catalog: corrected })).toMatchObject({
    icd10: "C96",
    alternatives: ["C49"],
    doubts: ["code-uncertain"],
  });
});

test("a wording that names a tissue does not lend it to one that names none", () => {
  const skin = buildCatalog([...entries, wording("C44.6", "Bösartige Neubildung der Haut des Arms")]);
  expect(codeWording("Bösartige Neubildung des Arms", { catalog: skin })?.icd10).toBe("C76");
});

test("in a letter the catalogue takes no organ away, and is one opinion on a contested entity", () => {
  const differing = {
    catalog: buildCatalog([wording("D36.9", "Tubuläres Adenom"), wording("D17.7", "Angiomyolipom")]),
  };
  expect(findMentions("tubuläres Adenom\nAngiomyolipom", differing)).toMatchObject([
    { coding: { icd10: "D12" } },
    { coding: { icd10: "D30", alternatives: expect.arrayContaining(["D17"]) } },
  ]);
  expect(codeWording("tubuläres Adenom", { ...differing, context: "Polyp im Sigma" })?.icd10).toBe("D12");
});

test("a text that is one wording is looked up as a whole, and a letter is not", () => {
  const listed = { catalog: buildCatalog([wording("D44.8", "Quax-Wupper-Komplex"), wording("C96.4", "Sarkom Typ Q")]) };
  expect(findMentions("Quax-Wupper-Komplex", listed)).toMatchObject([
    { kind: "entity", coding: { icd10: "D44", doubts: ["code-uncertain"] } },
  ]);
  expect(findMentions("Sarkom Typ Q", listed)).toMatchObject([{ coding: { icd10: "C96", alternatives: ["C49"] } }]);
  expect(findMentions("Diagnosen:\nQuax-Wupper-Komplex\nSarkom Typ Q", listed)).toMatchObject([
    { coding: { icd10: "C49" } },
  ]);
});

test("a cue before a wording that only the catalogue knows stays outside the mention", () => {
  const listed = { catalog: buildCatalog([wording("D44.8", "Quax-Wupper-Komplex")]) };
  expect(findMentions("V.a. Quax-Wupper-Komplex", listed)).toMatchObject([{ start: 5, head: { start: 5 } }]);
});

test("a listed wording does not make a tumor of the more general disease", () => {
  const listed = { catalog: buildCatalog([wording("D39.0", "Tiefe Quaxometriose")]) };
  expect(findMentions("Quaxometriose", listed)).toEqual([]);
});
