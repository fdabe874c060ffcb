import { describe, expect, test } from "vitest";
import { read, tumorsIn } from "./read.js";

describe("a table gives its dates by column", () => {
  test.each([
    ["Diagnose\tErstdiagnose\tTherapie⏎Prostatakarzinom\t03/2015\tRPE", "C61 2015-03"],
    ["Diagnose | ED | Therapie⏎Prostatakarzinom | 03/2015 | Radiatio⏎Gicht | 2011 | Allopurinol", "C61 2015-03"],
    ["11.05.18\tErstdiagnose Magenkarzinom⏎02.06.18\tGastrektomie", "C16 2018-05-11"],
    ["2001\tGicht, Erstdiagnose⏎2004\tMagenkarzinom", "C16 2004"],
  ])("%s", (text, expected) => {
    expect(tumorsIn(text)).toBe(expected);
  });
});

describe("a list that has lost its line breaks is still a list", () => {
  test.each([
    ["Diagnosen: • Prostatakarzinom unter Hormonentzug • Myasthenie, ED 2018 • Gicht", "C61"],
    ["Diagnosen: 1. Prostatakarzinom 2. Myasthenie (ED 2018) 3. Gicht", "C61"],
    ["Diagnosen: 1) V.a. Pneumonie 2) Prostatakarzinom 3) Gicht ED 2018", "C61"],
    ["Diagnosen: Gicht⏎Z.n. Hernien-OP 02/11 und 04/12 Nebendiagnosen: Plasmozytom", "C90"],
    ["Diagnosen: Magenkarzinom (ED⏎03/11, G2) Nebendiagnosen: Gicht", "C16 2011-03"],
    ["Magenkarzinom, G2, ED 03/14 - Z.n. Larynxkarzinom", "C16 2014-03, C32"],
  ])("%s", (text, expected) => {
    expect(tumorsIn(text)).toBe(expected);
  });
});

describe("a line break does not part what belongs together", () => {
  test.each([
    ["Diagnosen:⏎ED 05/13⏎Magenkarzinom⏎ED 08/14⏎Nierenzellkarzinom", "C16 2013-05, C64 2014-08"],
    ["Diagnosen:⏎Erstdiagnose 05/13:⏎Magenkarzinom", "C16 2013-05"],
    ["Kolonkarzinom pT3 pN1b⏎(2/17), R0", "C18"],
    ["Nichtraucher. Onkel⏎Magenkarzinom mit 70.", ""],
    ["Prostatakarzinom ED⏎⏎03/2012", "C61 2012-03"],
    ["Z.n. Seminom⏎1988 (Orchiektomie)", "C62 1988"],
    ["Der Bruder erkrankte mit 51⏎Jahren an einem Magenkarzinom.", ""],
    ["Entität: Magenkarzinom⏎Lokalisation: Antrum⏎Erstdiagnose: 02.04.2019", "C16 2019-04-02"],
  ])("%s", (text, expected) => {
    expect(tumorsIn(text)).toBe(expected);
  });
});

describe("each side has its own date", () => {
  test.each([
    ["Mamma-Ca links 1998, rechts 2004", "C50 1998, C50 2004"],
    ["Mammakarzinom bds. (links ED 1998, rechts ED 2004)", "C50 1998, C50 2004"],
    ["Mammakarzinom rechts (ED 2011) und links (ED 2016)", "C50 2016, C50 2011"],
    ["Nierenzellkarzinom beidseits⏎- links: ED 03/2012, pT1a⏎- rechts: ED 07/2015, pT1b", "C64 2012-03, C64 2015-07"],
    ["Mammakarzinom beidseits, ED 02/15⏎re: pT2 pN0⏎li: pT1b pN0", "C50 2015-02, C50 2015-02"],
  ])("%s", (text, expected) => {
    expect(tumorsIn(text)).toBe(expected);
  });
});

describe("untidy spelling is read", () => {
  test.each([
    ["Auschluss eines Blasenkarzinoms", ""],
    ["Prostatakarzinom, Erstdiagose 03/2015", "C61 2015-03"],
    ["magenkarzinom mit lebermetastasen, ed 10/19", "C16 2019-10"],
    ["Prostata-Ca, ED 98, Z.n. RPE", "C61 1998"],
    ["Prostata-Ca, ED Q3/2005", "C61 2005"],
    ["Z.n. Sigma-Ca '03", "C18 2003"],
    ["Z.n. Sigma-Ca 98, Gicht", "C18 1998"],
    ["Z.n. Sigma-Ca mit 68, Gicht", "C18"],
    ["Z.n. Prostatakarzinom Gleason 10", "C61"],
  ])("%s", (text, expected) => {
    expect(tumorsIn(text)).toBe(expected);
  });
});

describe("the side may stand apart from the tumor", () => {
  test.each([
    ["Mammakarzinom⏎Seite: links", "L"],
    ["Nierenzellkarzinom⏎Z.n. Nephrektomie rechts 2010", "R"],
    ["Z.n. linksseitiger Nephrektomie bei Nierenzellkarzinom", "L"],
    ["Rechts: Mammakarzinom", "R"],
    ["LA: Aderhautmelanom", "L"],
    ["Seminom, Z.n. Ablatio testis li.", "L"],
    ["Nierenzellkarzinom, Z.n. Adrenalektomie links", "none"],
    ["Mammakarzinom, Z.n. Portimplantation rechts", "none"],
  ])("%s", (text, side) => {
    expect(read(text).tumors.map((tumor) => tumor.side ?? "none")).toEqual([side]);
  });
});

test.each([
  ["spaces that do not break", (text: string) => text.replaceAll(" ", "\u00A0")],
  ["doubled spaces", (text: string) => text.replaceAll(" ", "  ")],
  ["separate accents", (text: string) => text.normalize("NFD")],
  ["Windows line ends", (text: string) => text.replaceAll("⏎", "\r\n")],
])("%s change nothing", (_, rewrite) => {
  const text = "Diagnosen:⏎Magenkarzinom, ED März 2011, pN1 (2/14)⏎kein Anhalt für⏎Hodentumor⏎Z.n. Melanom Rücken 99";
  expect(tumorsIn(rewrite(text))).toBe("C16 2011-03, C43 1999");
});
