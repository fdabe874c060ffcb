import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findMentions } from "../../src/oncology/find-mentions.js";
import { isPrimaryCategory } from "../../src/oncology/icd10.js";

const tumors = (text: string) => findMentions(text).filter(({ kind }) => kind === "entity" || kind === "tumor");
const codes = (text: string): string[] =>
  tumors(text).map(({ coding }) => `${coding.icd10Full}${coding.doubts.length > 0 ? "?" : ""}`);

/** A `?` after a code stands for any doubt. */
function table(behaviour: string, rows: [text: string, ...expected: string[]][]): void {
  describe(behaviour, () => {
    test.each(rows)("%j", (text, ...expected) => expect(codes(text)).toEqual(expected));
  });
}

table("a subtype in brackets is part of the wording", [
  ["B-NHL (DLBCL)", "C83.3"],
  ["Lymphom (Mantelzelllymphom)", "C83.1"],
  ["Lymphom (DLBCL?)", "C85.9", "C83.3"],
]);

table("compounds are taken apart", [
  ["Nierenbeckenurothelkarzinom", "C65"],
  ["Mammakarzinomrezidiv", "C50.9"],
  ["Hochrisiko-Prostatakarzinom", "C61"],
  ["Hypophysenmakroadenom", "D35.2"],
  ["Blasen- CA", "C67.9"],
  ["Prostata - Ca", "C61"],
  ["Prostataca.", "C61"],
  ["PROSTATA-CA", "C61"],
  ["Urothel-\nkarzinom der Harnblase", "C67.9"],
  ["Prostatakar-\r\nzinom", "C61"],
  ["Pro\u00adstata\u00adkarzinom", "C61"],
  ["O\u0308sophaguskarzinom", "C15.9"],
  ["Non-\nHodgkin-Lymphom", "C85.9"],
  ["Z.n. Melanomexzision", "C43.9"],
]);

table("Latin, Austrian and lay usage is read", [
  ["Ca. mammae", "C50.9"],
  ["bei N. recti", "C20"],
  ["N. gland. thyreoideae", "C73"],
  ["Neoplasma bronchi", "C34.9"],
  ["Carcinoma corporis uteri", "C54.9"],
  ["Uterus myomatosus", "D25.9"],
  ["M. Waldenström", "C88.00"],
  ["Brustkrebs", "C50.9"],
  ["Darmkrebs", "C26.0?"],
]);

table("a typo does not hide a tumor", [
  ["Rectumcarcinom", "C20"],
  ["Prostatakarzniom", "C61"],
  ["Protsatakarzinom", "C61"],
  ["Uretekrarzinom", "C66"],
  ["Prostataarzinom", "C61"],
  ["Blasentumr", "D41.4?"],
  ["Nierenzelkarzinom", "C64"],
  ["Mamakarzinom", "C50.9?"],
  ["Xylokarzinom", "C80.9?"],
  ["Schnurzelsarkom", "C49.9?"],
]);

table("abbreviations are read by their context", [
  ["mCRPC, NSCLC, HCC, DLBCL, CLL, MGUS, DCIS", "C61", "C34.9", "C22.0", "C83.3", "C91.10", "D47.2", "D05.1"],
  ["MM am Rücken, Tumordicke 1,2 mm", "C43.59"],
  ["MM vom Typ IgG kappa", "C90.00"],
  ["PCA, Gleason 7a", "C61"],
  ["PCA", "C61?"],
  ["AML, NPM1 mutiert", "C92.00"],
  ["AML der linken Niere", "D30.0?"],
  ["c-ALL", "C91.00"],
  ["NET des Ileums", "C17.2"],
  ["chron. lymphat. Leukämie", "C91.10"],
]);

table("the site comes from the noun phrase", [
  ["Adenokarzinom des rechten Lungenoberlappens", "C34.1"],
  ["Adenokarzinom des\nColon ascendens", "C18.2"],
  ["Prostata: Adenokarzinom", "C61"],
  ["Sarkom der Adduktorenloge des re. Oberschenkels", "C49.2"],
  ["Oropharynxkarzinom (Tonsille rechts)", "C09.9"],
  ["Nieren- und Blasentumor", "D41.0?", "D41.4?"],
  ["Mamma-, Ovarial- und Endometrium-Ca", "C50.9", "C56", "C54.1"],
  ["Karzinom der Niere und der Harnblase", "C64?"],
]);

table("the site is never a metastasis's, a neighbour's or the next diagnosis's", [
  ["pulmonal und hepatisch metastasiertes Adenokarzinom", "C80.9?"],
  ["Adenokarzinom, pulmonal metastasiert", "C80.9?"],
  ["Metastase eines Adenokarzinoms in der Leber", "C80.9?"],
  ["Melanommetastase in der Lunge", "C43.9"],
  ["Plattenepithelkarzinom im Lymphknoten", "C80.9?"],
  ["Urothelkarzinom der Harnblase mit Infiltration der Prostata", "C67.9"],
  ["Adenokarzinom\nLeberzirrhose", "C80.9?"],
  ["Adenokarzinom, zerebrale Ischämie", "C80.9?"],
  ["Lebermetastasen (ED 05/20) bei Kolonkarzinom (ED 2017)", "C18.9"],
]);

table("the mention's own line completes it", [
  ["Adenokarzinom, Gleason 3+4", "C61"],
  ["Z.n. Hemikolektomie bei Adenokarzinom", "C18.9"],
  ["Bronchialkarzinom (Adenokarzinom)", "C34.9", "C34.9"],
  ["Urothelkarzinom der Harnblase pTa", "D09.0"],
  ["Urothelkarzinom des Nierenbeckens pTaG1", "D09.1"],
  ["Harnblasenkarzinom pTa, zuvor pT1", "C67.9"],
  ["Harnblasenkarzinom pTa, Prostatakarzinom pT2c", "D09.0", "C61"],
  ["Harnblasenkarzinom pTa, Prostata pT2c", "D09.0"],
  ["nicht-muskelinvasives Harnblasenkarzinom", "C67.9"],
]);

test.each([
  "PCA-Pumpe",
  "Ca 2,3 mmol/l",
  "Serum-Ca erhöht",
  "CA 19-9",
  "Prostata ca. 40 ml, ca. 2004",
  "Medizinische Klinik, Tumormarker, Tumorboard, Tumorkonferenz",
  "Krebsvorsorge, Darmkrebs-Vorsorge, Brustkrebszentrum",
  "Hämatom, Glaukom, Granulom, Atherom, Pseudotumor",
  "Prostatahyperplasie, Prostataadenom",
  "Sarkoidose, Myelon, Melatonin, Diplom, Verletzung, Osteopenie",
  "N. facialis, N. opticus, Neopharynx, Neoblase",
  "MM 3 cm geöffnet",
])("%j names no tumor", (text) => expect(findMentions(text)).toEqual([]));

test.each([
  ["Peritonealkarzinose", "metastasis", "C80"],
  ["Lebermetastasen", "metastasis", "C80"],
  ["metastasiertes Karzinom", "entity", "C80"],
  ["Hodentumor", "tumor", "D40"],
  ["Malignität", "bare", "C80"],
  ["Raumforderung der Niere", "mass", "D41"],
])("%j is of kind %s", (text, kind, icd10) => {
  expect(findMentions(text)).toMatchObject([{ kind, coding: { icd10 } }]);
});

test("the span is the noun phrase without its cues, and the head is the tumor's word", () => {
  const text = "Mutter: kein invasives Adenokarzinom des Magens seit 2019";
  const spans = findMentions(text).flatMap((mention) => [mention, mention.head]);
  expect(spans.map(({ start, end }) => text.slice(start, end))).toEqual([
    "invasives Adenokarzinom des Magens",
    "Adenokarzinom",
  ]);
});

const WORDS = "Karzinom Ca N. Tumor Lipom Metastase Lymphknoten Nieren- und der im Leber pulmonal metastasiert MM pTa";
const jumble = fc
  .array(
    fc.oneof(
      fc.constantFrom(...WORDS.split(" ")),
      fc.constantFrom(" ", " ", "\n", "-", ", ", "(", ":"),
      fc.string({ unit: "binary", maxLength: 4 }),
    ),
    { maxLength: 40 },
  )
  .chain((pieces) => fc.constantFrom(pieces.join(""), pieces.join(" ")));

test("any text gives ordered spans around their heads, and the code of a primary", () => {
  const holds = fc.property(jumble, (text) => {
    let previous = 0;
    for (const { start, end, head, coding } of findMentions(text)) {
      expect(
        previous <= start && start <= head.start && head.start < head.end && head.end <= end && end <= text.length,
      ).toBe(true);
      expect([coding.icd10, ...coding.alternatives].every(isPrimaryCategory)).toBe(true);
      previous = start;
    }
  });
  fc.assert(holds, { seed: 5, numRuns: 1500 });
});

test("two swapped letters never give another code without a doubt", () => {
  const names = fc.constantFrom(
    "Ureterkarzinom",
    "Urethrakarzinom",
    "Prostatakarzinom",
    "Nierenbeckenkarzinom",
    "Nebennierenadenom",
  );
  const holds = fc.property(names, fc.nat(), (name, seed) => {
    const at = 1 + (seed % (name.length - 2));
    const typo = name.slice(0, at) + name.charAt(at + 1) + name.charAt(at) + name.slice(at + 2);
    const sure = tumors(typo).filter(({ coding }) => coding.doubts.length === 0);
    for (const { coding } of sure) expect(coding.icd10).toBe(tumors(name)[0]?.coding.icd10);
  });
  fc.assert(holds, { seed: 5, numRuns: 400 });
});

test.each(["a", "Nieren-", "Nieren- und ", "der Lunge ", "Lipom, "])(
  "a line of %j repeated is read to its end",
  (unit) => {
    expect(codes(`${unit.repeat(10_000)}\n\nProstatakarzinom`).at(-1)).toBe("C61");
  },
);

table("each department's shorthand is read", [
  ["SSM Rücken", "C43.59"],
  ["Mammakarzinom, SSM mit Implantat und Sentinel", "C50.9"],
  ["cSCC der Schläfe", "C44.3"],
  ["Basaliom am Unterkiefer", "C44.3"],
  ["Melanom Rücken, in situ", "D03.5"],
  ["vulväre intraepitheliale Neoplasie Grad 3", "D07.1"],
  ["BOT des Ovars", "D39.1"],
  ["HGPIN", "D07.5"],
  ["AEG Typ I", "C15.5?"],
  ["AEG Typ II", "C16.0"],
  ["Adeno-Ca re. OL", "C34.1"],
  ["Primarius li. OL", "C34.1?"],
  ["Enchondrom prox. Humerus", "D16.0"],
  ["Hodentumor: reifes Teratom", "D40.1?", "C62.9"],
  ["Reifes Teratom des Ovars", "D27"],
]);

table("untidy typing does not hide a tumor", [
  ["bei Sigma\nCarcinom", "C18.7"],
  ["bei Prostata\nCa T4", "C61"],
  ["Z.n. Prostata Ca 03", "C61"],
  ["Z.n. Mastektomie 1992 wg. Ca", "C50.9"],
  ["Adenomkarzinom der Prostata", "C61"],
  ["vorerkr.: cml, prostata ca seit 2019", "C92.10", "C61"],
]);

table("a carcinoma and the adenoma it arose in are one tumor", [
  ["Adenokarzinom in einem tubulovillösen Adenom des Sigmas", "C18.7"],
  ["Melanom auf dem Boden eines Nävus", "C43.9"],
  ["Sigmakarzinom und Adenom im Zökum", "C18.7", "D12.0"],
]);

table("a carcinoma does not arise in fat or bone", [["Adenokarzinom im Fettgewebe", "C80.9?"]]);

table("enlarged lymph nodes are no lymphoma", [["retroperitoneale Lymphome"], ["retroperitoneales Lymphom", "C85.9"]]);

test.each([
  "Sekundäres Sjögren-Syndrom",
  "Innenmeniskusläsion",
  "Udo Waldenström, geb. 1950",
  "Frau Hodgkin, Primarius Dr. Huber",
  "Prostata Ca 40 ml, Mamma Ca 15-3",
  "Zyste der Niere\nCa im Normbereich",
])("%j only looks like a tumor", (text) => expect(findMentions(text)).toEqual([]));

test.each([
  ["ohne worrisome features\nProstata-Ca", "Prostata-Ca"],
  ["Hypopharynx-Ca (Sinus piriformis re, cT2)", "Hypopharynx-Ca"],
])("the span in %j is %j", (text, span) => {
  expect(findMentions(text).map(({ start, end }) => text.slice(start, end))).toEqual([span]);
});

table("a stage, an aside or a line break may stand between a histology and its site", [
  ["Plattenepithelkarzinom G3 im Bereich der Taschenfalte", "C32.1"],
  ["Adenokarzinom (G2) pT3 pN0 (0/14) des Sigmas", "C18.7"],
  ["Adenokarzinom G3, bioptisch gesichert, ausgehend vom Pankreaskopf", "C25.0"],
  ["Plattenepithelkarzinom, vom Mundboden ausgehend", "C04.9"],
  ["Karzinom der li\nStirnhöhle", "C31.2"],
  ["Karzinom der re.\nGl.\nparotis", "C07"],
  ["chron. lymphat.\nLeukämie", "C91.10"],
  ["Karzinom der linken und der rechten Stimmlippe", "C32.0"],
]);

table("where a tumor reaches to, and how the surgeon got there, is not its site", [
  ["Karzinom im Bereich der Tonsille mit Übergang auf den Zungengrund", "C09.9"],
  ["Karzinom im Bereich der Uvula und Übergang auf die Tonsille", "C05.2"],
  ["Karzinom im Bereich des Mundbodens mit Infiltration der Zunge", "C04.9"],
  ["enorale Tumorresektion"],
  ["Tumorresektion endonasal"],
  ["Plattenepithelkarzinom an der Carotisbifurkation", "C80.9?"],
  ["Knoten der Parotis, Metastase eines Adenokarzinoms", "C80.9?"],
  ["Paragangliom der Karotisgabel", "D44.6"],
]);

table("the anatomy of head and neck", [
  ["Karzinom der Aryregion", "C32.1"],
  ["Carcinoma in situ der vorderen Kommissur", "D02.0"],
  ["transglottisches Karzinom", "C32.8"],
  ["Karzinom der Glossotonsillarfurche", "C09.1"],
  ["Karzinom der lingualen Epiglottis", "C10.1"],
  ["Karzinom der rechten Zungenhälfte", "C02.9"],
]);

table("the breast's quadrant is read from its abbreviation, or from the clock and the side", [
  ["Mamma-Ca li. oaQ", "C50.4"],
  ["Mammakarzinom rechts, uiQ", "C50.3"],
  ["Mammakarzinom rechts bei 10 Uhr", "C50.4"],
  ["Mammakarzinom links bei 10 Uhr", "C50.2"],
  ["Mammakarzinom links bei 6 Uhr", "C50.8"],
  ["Mammakarzinom bei 10 Uhr", "C50.9"],
  ["Mammakarzinom links, Termin um 10 Uhr", "C50.9"],
]);

table("the words of pathologists and of patients", [
  ["HSIL der Portio", "D06.9"],
  ["HSIL der Vulva", "D07.1"],
  ["Knochenkrebs", "C41.9"],
  ["Knochenkrebs am Oberschenkel", "C40.2"],
]);

table("an ambiguous abbreviation beside a recurrence or a stage is a doubtful tumor", [
  ["Rezidiv eines MM", "C43.9?"],
  ["HL-Rezidiv", "C81.9?"],
  ["BC pT2 pN0", "C34.9?"],
  ["FL 62 mm"],
  ["Rezidiv HB 11,2"],
]);

table("a site may follow an indefinite article, or open the line as an adjective", [
  ["Carcinoma in situ einer Taschenfalte", "D02.0"],
  ["Renale maligne Neoplasie", "C64"],
]);

table("words that the lexicon has not read put a code in doubt if they could change it", [
  ["quaxoblastisches Lymphom", "C85.9?"],
  ["quaxoides Sarkom", "C49.9?"],
  ["Sarkom des perivesikalen Gewebes", "C67.9?"],
  ["Adenom des Rektums mit maligner Entartung", "D12.8?"],
  ["Teratom des Ovars mit maligner Transformation", "C56?"],
  ["neu aufgetretenes Lymphom", "C85.9"],
  ["quaxoides Magenkarzinom", "C16.9"],
  ["Naevus coeruleus", "D22.9"],
]);
