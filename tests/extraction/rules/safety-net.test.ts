import { describe, expect, test } from "vitest";
import { flagsIn, letter, read, tumorsIn } from "./read.js";

describe("a tumor that may have been missed flags the document", () => {
  test.each([
    ["Die Ehefrau gibt an, dass 2010 ein Magenkarzinom diagnostiziert wurde.", "", "mention-unaccounted"],
    ["Diagnosen:⏎Ovarialkarzinom derzeit nicht nachweisbar", "", "mention-unaccounted"],
    ["Diagnosen:⏎Z.n. Zwuppelom links", "", "mention-unaccounted"],
    ["Diagnosen:⏎Prostatakarzinom⏎Z.n. Zwuppelkarzinom", "C61", "mention-unaccounted"],
    ["Diagnosen:⏎Prostatakarzinom⏎⏎Anamnese:⏎Z.n. Plattenepithelkarzinom.", "C61", "mention-unaccounted"],
    ["Diagnosen:⏎Magenkarzinom⏎Z.n. radikaler Prostatektomie 2001", "C16", "mention-unaccounted"],
    ["Diagnosen:⏎Z.n. RPE 2010, Harninkontinenz", "", "cancer-signs"],
    ["Verdcht auf Nierenzellkarzinom links", "", "suspicion-unresolved"],
    ["Es fehlt die für ein Lymphom übliche Anreicherung.", "", "suspicion-unresolved"],
    ["V.a. Prostata⏎Ca", "", "suspicion-unresolved"],
    ["Ein Lymphom muss ausgeschlossen werden.", "", "suspicion-unresolved"],
    ["In Betracht kommen ein Abszess, eine Sarkoidose oder ein Lymphom.", "", "suspicion-unresolved"],
  ])("%s", (text, expected, flag) => {
    expect(tumorsIn(text)).toBe(expected);
    expect(flagsIn(text)).toContain(flag);
  });
});

describe("a cue that is meant for something else leaves the tumor the patient's", () => {
  test.each([
    ["Familienanamnese: leer⏎Z.n. Kolonkarzinom 2010", "C18 2010"],
    ["Familienanamnese unauffällig, Kolonkarzinom 2010", "C18 2010"],
    ["Allogene SZT vom HLA-identen Bruder bei AML (ED 2010)", "C92 2010"],
    ["Verheiratet, 2 Töchter, Z.n. Melanom 2010", "C43 2010"],
    ["Anämie DD Blutung, Ovarialkarzinom ED 2010", "C56 2010"],
    ["Wahrscheinlich pulmonal metastasiertes Nierenzellkarzinom links ED 2011", "C64 2011"],
    ["Kein Nachweis des vorbeschriebenen Blasenkarzinoms", "C67"],
    ["Chemotherapie gegen das Ovarialkarzinom", "C56"],
    ["Ovarialkarzinom, operativ nicht möglich", "C56"],
  ])("%s", (text, expected) => {
    expect([tumorsIn(text), flagsIn(text)]).toEqual([expected, []]);
  });
});

describe("these need no second look", () => {
  test.each([
    ["Prostatakarzinom und Magenkarzinom, ED jeweils 03/2010", "C61 2010-03, C16 2010-03"],
    ["Z.n. Magenkarzinom, beschwerdefrei seit 2005", "C16"],
    ["Sie pflegt ihren an Magenkrebs erkrankten Mann.", ""],
    ["Es besteht ein Risiko für Zweitmalignome (Leukämie, Melanom).", ""],
    ["Das Risiko für Magen- und Blasenkrebs ist erhöht.", ""],
    ["Kein Anhalt für ein Sarkom, ebenso wenig für ein Lymphom.", ""],
    ["Sarkoidose, zunächst als Lymphom fehlinterpretiert", ""],
    ["Vorerkrankungen (lt. Sohn): Gicht, Z.n. Magenkarzinom 2005", "C16 2005"],
    ["Ihr Mann starb 2010 an Lungenkrebs.", ""],
    ["Für ein Sarkom oder ein Melanom ergab sich kein Anhalt.", ""],
    ["Diagnosen:⏎Subduralhämatom⏎Glaukom⏎Reizdarmsyndrom", ""],
  ])("%s", (text, expected) => {
    expect([tumorsIn(text), flagsIn(text)]).toEqual([expected, []]);
  });
});

describe("a long letter names tumors that it only considers", () => {
  const filler = "Der weitere Aufenthalt verlief ruhig. ".repeat(30);
  const inLetter = (sentence: string): string => letter(`Diagnosen:⏎Myositis, ED 02/21⏎⏎Verlauf:⏎${filler}${sentence}`);

  test.each([
    "Die Werte sind nicht so hoch, wie man sie vom Magenkarzinom kennt.",
    "Der Patient meint, er habe Magenkrebs.",
    "Zuweisung mit einem Magentumor.",
  ])("%s is flagged", (sentence) => {
    expect(read(inLetter(sentence)).needsReview).toBe(true);
  });

  test.each([
    ["In der Vorgeschichte findet sich ein Magenkarzinom, das nicht gestreut hat.", "C16"],
    ["Ein Magenkarzinom wurde operiert und kam nicht wieder.", "C16"],
    ["Die Ehefrau, die selbst ein Magenkarzinom hat, ist sehr belastet.", ""],
    ["Fragestellung: Abszess, Magenkarzinom", ""],
    ["Ein Magenkarzinom ließ sich nicht belegen.", ""],
    ["Kontraindikationen (Magenkarzinom) fehlen.", ""],
  ])("%s", (sentence, expected) => {
    expect(tumorsIn(inLetter(sentence))).toBe(expected);
  });
});
