import { describe, expect, test } from "vitest";
import { isRightOrFlagged, tumorsIn } from "./read.js";

describe("a marker in a tumor's chronology is the tumor's", () => {
  test.each([
    ["Magenkarzinom⏎Anämie 11/2018, Gastroskopie 12/2018, ED 01/2019, Gastrektomie 03/2019", "C16 2019-01"],
    ["Larynxkarzinom⏎Heiserkeit seit 2020, Biopsie 04.02.21 (= ED), Radiatio 04/21", "C32 2021-02-04"],
    ["Sigmakarzinom⏎Blutung 3/17 -> Koloskopie 5/17 (ED) -> Resektion 6/17", "C18 2017-05"],
    ["Mammakarzinom⏎Lebermetastasen seit 2022, Lokalrezidiv 2015, Erstdiagnose 2004", "C50 2004"],
    ["Rektumkarzinom⏎1. Rezidiv 05/2021, Resektion 04/2018, Erstdiagnose 02/2018", "C20 2018-02"],
    ["Rektumkarzinom⏎Lungenfiliae 2021 | Resektion 04/2018 | Erstdiagnose 02/2018", "C20 2018-02"],
    ["Zervixkarzinom; Fluor 01/2020, am 03.03.2020 Biopsie mit Erstdiagnose", "C53 2020-03-03"],
    ["HCC bei Leberzirrhose (Zirrhose ED 2010)⏎HCC-Erstdiagnose 06/2019", "C22 2019-06"],
    ["Am 02.03.2020 diagnostiziertes, links frontal gelegenes Glioblastom", "C71 2020-03-02"],
    ["Prostatakarzinom, gesichert 03/2019", "C61 2019-03"],
  ])("%s", (text, expected) => {
    expect(tumorsIn(text)).toBe(expected);
  });
});

test.each([
  "Magenkarzinom⏎Diabetes mellitus, Insulin seit 2012, ED 2009",
  "Magenkarzinom⏎Colitis ulcerosa, Koloskopie 2015, ED 2016",
  "Magenkarzinom⏎Vorhofflimmern 2019, Ablation 2020, ED 2015",
  "Magenkarzinom⏎Sarkoidose⏎Biopsie 2015, ED 2015",
  "Magenkarzinom⏎Herzinfarkt 2011, Stent 2011, ED der KHK 2011",
  "Magenkarzinom⏎Vorhofflimmern seit 2014, ED 2015, Ablation 2016",
  "Magenkarzinom⏎Rheumatoide Arthritis unter MTX seit 2019, ED 2015, Schub 2020",
  "1. Magenkarzinom⏎2. Epilepsie seit 2010, MRT 2011, ED 2011",
])("the date is not the diagnosis's: %s", (text) => {
  expect(tumorsIn(text)).toBe("C16");
});

describe("a step of a chronology dates the tumor only if it is the diagnosis", () => {
  test.each([
    [
      "Magenkarzinom⏎02.05.2020 Gastroskopie⏎04.05.2020 Biopsie, dabei Erstdiagnose⏎20.06.2020 Resektion",
      "C16 2020-05-04",
    ],
    ["Sigmakarzinom⏎Blutung 03/17⏎Koloskopie 05/17 -> Erstdiagnose⏎Resektion 06/17", "C18 2017-05"],
    ["Magenkarzinom⏎Bildgebung: CT 01/2020⏎Erstdiagnose: 04.02.2020", "C16 2020-02-04"],
    ["Prostatakarzinom⏎03.02.2021 Diagnosesicherung durch Stanzbiopsie (4/12)", "C61 2021-02-03"],
  ])("%s", (text, expected) => {
    expect(tumorsIn(text)).toBe(expected);
  });
});

test.each([
  ["Glioblastom⏎Kopfschmerz seit 01/'20, MRT 02/'20, ED 03/'20", "C71 2020-03"],
  ["Magenkarzinom⏎IgA-Nephropathie nach Nierenbiopsie 2015, ED 2015", "C16"],
  ["Magenkarzinom, langsam wachsend seit etwa 2018", "C16"],
  ["Magenkarzinom⏎Lebermetastasen 03/2020, ED 03/2020", "C16 2020-03"],
  ["Kolonkarzinom, ED bei Ileus 03/2019", "C18 2019-03"],
  ["Kolonkarzinom (ED extern, Klinikum Musterstadt, 03/2019)", "C18 2019-03"],
  ["Zufallsbefund eines Meningeoms im MRT 03/2019", "D32 2019-03"],
  ["Basaliom Wange links 2012, Stirn rechts 2019", "C44 2012, C44 2019"],
  ["Z.n. Basaliomen 2005 und 2009", "C44 2005, C44 2009"],
  ["Schilddrüsenkarzinom⏎Knoten bekannt seit 2012, Karzinom-ED 05/2018", "C73 2018-05"],
  ["Wegen einer Blutung erfolgte 03/2020 die Biopsie, die ein Zervixkarzinom ergab.", "C53 2020-03"],
  ["Mammakarzinom⏎  Ablatio 01/2019⏎BRCA2-Mutation (ED 06/2019)", "C50"],
  ["Z.n. Prostatektomie bei Prostata Ca 2008", "C61"],
  ["Z.n. Basaliomexzision 2015", "C44"],
  ["03/2019 TUR-B: Urothelkarzinom der Harnblase pT1", "C67 2019-03"],
  ["Prostatakarzinom⏎2001 RPE⏎03/2009 kastrationsresistentes Prostatakarzinom", "C61"],
  ["Prostatakarzinom⏎Z.n. Stanzbiopsie 03/2008", "C61 2008-03"],
  ["Prostatakarzinom⏎Diabetes mellitus⏎ED 2009", "C61"],
  ["Kolonkarzinom mit Lebermetastasen (ED 2017)", "C18 2017"],
  ["Kastrationsresistentes Prostatakarzinom seit 2012", "C61"],
  ["Magenkarzinom, Erstdiagnose in Polen, 03/2015", "C16 2015-03"],
  ["Prostatakarzinom und Magenkarzinom (ED 03/2010)", "C61 2010-03, C16 2010-03"],
  ["Magenkarzinom ypT2 ypN0 (03/2005)", "C16"],
  ["Magenkarzinom, schmerzarm seit 2005", "C16"],
  ["Z.n. LASH wegen Uterusmyom 2001", "D25"],
  ["Z.n. Sigma-Ca 12", "C18 2012"],
  ["AML aus MDS, ED 03/2019", "C92 2019-03, D46"],
  ["Nierenzellkarzinom⏎Lungenmetastasen⏎ED 05/2011", "C64 2011-05"],
  ["Prostatakarzinom (Zufallsbefund bei TUR-P 04/2011)", "C61 2011-04"],
  ["Diagnosen: Mammakarzinom⏎⏎Anamnese: Die Erkrankung ist seit 2015 bekannt.", "C50 2015"],
])("a date that leaves room for doubt is right, or else flagged: %s", (text, right) => {
  expect(isRightOrFlagged(text, right)).toBe(true);
});
