import { describe, expect, onTestFinished, test, vi } from "vitest";
import { readByRules } from "../../../src/extraction/draft.js";
import { dateReasons } from "../../../src/extraction/rules/extractor.js";
import { flagsIn, letter, read, readingOf, tumorsIn } from "./read.js";

/** How many of them stay unflagged is pinned in `sentences.test.ts`. */
function reads(cases: [text: string, tumors: string][]): void {
  test.each(cases)("%s", (text, expected) => {
    expect(tumorsIn(text)).toBe(expected);
  });
}

describe("a marked date is the first diagnosis", () => {
  reads([
    ["Prostatakarzinom, ED 3/07", "C61 2007-03"],
    ["Prostatakarzinom ED: 11/98", "C61 1998-11"],
    ["Prostatakarzinom (ED03/26)", "C61 2026-03"],
    ["Prostatakarzinom, Erstdiagnose im März 2019", "C61 2019-03"],
    ["Prostatakarzinom, ED 12.3.19", "C61 2019-03-12"],
    ["Prostatakarzinom, ED 2019-03-12", "C61 2019-03-12"],
    ["Prostatakarzinom, ED ~2002", "C61 2002"],
    ["Prostatakarzinom, ED ca. 2002", "C61 2002"],
    ["Prostatakarzinom, ED Mrz. 19", "C61 2019-03"],
    ["Prostatakarzinom, ED Anfang 2019", "C61 2019"],
    ["Prostatakarzinom (03/2019 ED)", "C61 2019-03"],
    ["Prostatakarzinom pT3b pN1 (2/14) R1, Gleason 4+5, iPSA 31 ng/ml, ED⏎03/2005", "C61 2005-03"],
    ["Prostatakarzinom (Gleason 7, PSA initial 9,1 ng/ml; ED 10/04)", "C61 2004-10"],
    ["Prostatakarzinom, Z.n. Radiatio 2006, ED 2005", "C61 2005"],
    ["Hormonrefraktäres, ossär metastasiertes Prostata-Ca (ED 1999)", "C61 1999"],
    ["Prostatakarzinom mit Knochenmetastasen, ED 2009", "C61 2009"],
    ["Prostatakarzinom⏎Datum der Erstdiagnose:⏎19.09.2013", "C61 2013-09-19"],
    ["1. Prostatakarzinom⏎- Knochenmetastasen⏎- ED 2015⏎2. Gicht", "C61 2015"],
    ["Prostatakarzinom⏎- 02/2008 Erstdiagnose, PSA 40⏎- 03/2008 Beginn LHRH⏎- 2011 Progress", "C61 2008-02"],
    ["Prostatakarzinom⏎ED durch Stanzbiopsie am 05.04.2012", "C61 2012-04-05"],
    ["ED 2015 Prostatakarzinom, ED 2017 Rektumkarzinom", "C61 2015, C20 2017"],
    ["Prostatakarzinom ED 2015 Rektumkarzinom ED 2017", "C61 2015, C20 2017"],
    ["03/2019 ED eines Prostatakarzinoms", "C61 2019-03"],
    ["Erstdiagnose eines Prostatakarzinoms im Mai 2011", "C61 2011-05"],
    ["Im Mai 2011 wurde bei dem Patienten ein Prostatakarzinom diagnostiziert.", "C61 2011-05"],
    ["Das Prostatakarzinom wurde 2011 festgestellt und 2012 operiert.", "C61 2011"],
    ["Es bestehen eine Hypertonie und ein 2008 diagnostiziertes Prostatakarzinom.", "C61 2008"],
    ["Seit 2015 bekannte CLL", "C91 2015"],
    ["Die Diagnose eines Plasmozytoms wurde im Mai 2011 gestellt.", "C90 2011-05"],
    ["CLL, bekannt seit 2015", "C91 2015"],
    ["Prostatakarzinom, histologisch gesichert 04/2010", "C61 2010-04"],
    ["Lebermetastasen (ED 05/20) bei Kolonkarzinom (ED 2017)", "C18 2017"],
    ["Hodentumor links, Seminom⏎ED 4/16", "C62 2016-04"],
    ["Rezidiv eines Mammakarzinoms 2020 (ED 2011)", "C50 2011"],
    ["Prostatakarzinom, ED 2019⏎Am 12.03.2019 wurde das Prostatakarzinom diagnostiziert.", "C61 2019-03-12"],
  ]);
});

describe("a date that stands with the diagnosis is the first diagnosis", () => {
  reads([
    ["Z.n. Mamma-Ca 2004", "C50 2004"],
    ["Z.n. Melanom 2004", "C43 2004"],
    ["Z.n. Mamma-Ca links (2004), Ablatio 2005", "C50 2004"],
    ["03/2019: Prostatakarzinom", "C61 2019-03"],
    ["Rektumkarzinom, (2/18), lokal fortgeschritten", "C20 2018-02"],
    ["Prostatakarzinom pT2c Gleason 6 03/2004", "C61 2004-03"],
    ["Prostatakarzinom 2004, Rektumkarzinom 2009", "C61 2004, C20 2009"],
    ["2004 Prostatakarzinom, 2009 Rektumkarzinom", "C61 2004, C20 2009"],
    ["Z.n. Tonsillenkarzinom 1998 mit Radiatio", "C09 1998"],
    ["Z.n. Tonsillenkarzinom 1998 (OP und Radiatio)", "C09 1998"],
    ["CLL seit 2015", "C91 2015"],
    ["Z.n. Nephrektomie 2011 bei Nierenzellkarzinom 2010", "C64 2010"],
  ]);
});

describe("the date of something else is not the first diagnosis", () => {
  reads([
    ["Z.n. Nephrektomie 2011 bei Nierenzellkarzinom", "C64"],
    ["2011 Nephrektomie links wegen eines Nierenzellkarzinoms", "C64"],
    ["Prostata-Karzinom Gleason 6, Zustand nach TUR 2008", "C61"],
    ["Prostatakarzinom, 03/2019 radikale Prostatektomie", "C61"],
    ["Prostatakarzinom, seit 2015 Hormontherapie", "C61"],
    ["Prostatakarzinom unter Bicalutamid seit 2015", "C61"],
    ["Prostatakarzinom, kastrationsresistent seit 05/2012", "C61"],
    ["Prostatakarzinom (RPE 2003)", "C61"],
    ["Prostatakarzinom, PSA 12 ng/ml (03/2010)", "C61"],
    ["Prostatakarzinom⏎Z.n. Radiatio⏎03/2010", "C61"],
    ["Prostatakarzinom⏎Knochenmetastasen (ED 2012)", "C61"],
    ["Prostatakarzinom, Knochenmetastasen ED 2012", "C61"],
    ["Prostatakarzinom⏎05/2012 Erstdiagnose ossärer Metastasen", "C61"],
    ["Prostatakarzinom⏎Docetaxel 03-08/2011", "C61"],
    ["Z.n. Exzision eines Basalioms 2015", "C44"],
    ["Basaliom, 2015 exzidiert", "C44"],
    ["Vorerkrankungen: 2015 wurde ein Meningeom operiert.", "D32"],
    ["05/2020 Rezidiv eines Mammakarzinoms", "C50"],
    ["Mammakarzinom, Lokalrezidiv 2020", "C50"],
    ["Diabetes mellitus, ED 2009⏎Zervixkarzinom", "C53"],
    ["Zervixkarzinom⏎Diabetes mellitus, ED 2009", "C53"],
    ["Zervixkarzinom⏎Sarkoidose (ED 2009)", "C53"],
    ["Zervixkarzinom⏎Kartagener (ED 2009)", "C53"],
    ["Zervixkarzinom, Diabetes mell. Typ 2 (ED 2009)", "C53"],
    ["Zervixkarzinom⏎Z.n. Hüft-TEP 2009", "C53"],
    ["Zervixkarzinom⏎AV-Block III° (ED 2009)", "C53"],
    ["Zervixkarzinom⏎Hep. C, ED 2009", "C53"],
    ["Zervixkarzinom (UICC 2017)", "C53"],
    ["Das bekannte Prostatakarzinom war am 12.03.2019 unverändert.", "C61"],
    ["Bei bekanntem Prostatakarzinom wurde 2019 ein Lagerungsschwindel festgestellt.", "C61"],
    ["Diagnose: Prostatakarzinom⏎Der Patient kam erstmals am 12.03.2019 zu uns.", "C61"],
    ["Prostatakarzinom⏎03/2019:⏎TUR-P", "C61"],
    ["CLL, CR seit 03/2019", "C91"],
    ["Prostatakarzinom in 3/12 Stanzen", "C61"],
    ["Kolonkarzinom pT3 pN1 (2/14)", "C18"],
    ["Herr Probe, geb. 04.05.1950, Prostatakarzinom", "C61"],
  ]);
});

test.each([
  ["Prostata-Ca, ED 13/2005", "C61", "date-unassigned"],
  ["Prostata-Ca, ED 032005", "C61", "date-unassigned"],
  ["Die Leukämie wurde im April dieses Jahres erkannt.", "C95", "date-unassigned"],
  ["Prostata-Ca, ED 2004/2005", "C61", "date-vague"],
  ["Prostata-Ca, ED vor 2012", "C61", "date-vague"],
  ["Prostata-Ca, ED in den 80er Jahren", "C61", "date-vague"],
  ["Prostata-Ca, ED 01.01.1900", "C61", "date-vague"],
  ["Prostatakarzinom, ED 03/2020, Histologie 01/2019", "C61 2020-03", "date-after-treatment"],
  ["Prostatakarzinom, ED 03/2098", "C61 2098-03", "date-after-letter"],
  ["Prostatakarzinom, ED 2015⏎Prostatakarzinom, ED 2012", "C61 2012", "date-conflict"],
  ["Prostatakarzinom, ED 05/2015, Z.n. Prostatektomie 03/2014", "C61 2015-05", "date-after-treatment"],
  [letter("Diagnose: Prostatakarzinom, ED 08/2021"), "C61 2021-08", "date-after-letter"],
  [letter("Diagnose: Prostatakarzinom, ED 1949"), "C61 1949", "date-before-birth"],
])("a date that is unreadable, vague or implausible is flagged: %s", (text, expected, reason) => {
  expect(tumorsIn(text)).toBe(expected);
  expect(flagsIn(text)).toContain(reason);
});

test.each([
  [letter("Diagnose: Seminom, ED 03/22"), "2022-03"],
  [letter("Diagnose: Seminom, ED 03/23", "14.05.21"), "1923-03"],
  ["Seminom, ED 03/31", "2031-03"],
  ["Seminom, ED 03/32", "1932-03"],
  ["Seminom, ED 03/63⏎Orchiektomie 04/2063", "2063-03"],
])("a two-digit year follows the letter's date, or else the day of reading: %s", (text, expected) => {
  vi.setSystemTime("2030-06-01");
  onTestFinished(() => void vi.useRealTimers());
  expect(read(text).tumors[0]?.firstDiagnosis).toBe(expected);
});

test("a date that another reader chose gets the same plausibility checks", () => {
  const reading = readingOf(letter("Diagnose: Prostatakarzinom, Z.n. Radiatio 2015⏎Nächster Termin 08/2021"));
  const { tumors, dates } = readByRules(reading);
  expect(dates.map(({ value }) => value)).toEqual(["2015", "2021-08"]);
  const reasons = dates.map((date) => dateReasons(reading, tumors[0]?.mentions ?? [], date.value));
  expect(reasons).toEqual([[], ["date-after-letter", "date-after-treatment"]]);
});
