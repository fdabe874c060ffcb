import { expect, test } from "vitest";
import { flagsIn, read, tumorsIn } from "./read.js";

const secondsIn = (text) => read(text).tumors.map(({ second }) => second?.text);

test.for([
  ["Zweitkarzinom der Mamma links", "Zweitkarzinom"],
  ["Metachrones invasives Mammakarzinom links", "Metachrones"],
  ["Zweittumor: Malignes Melanom am Rücken", "Zweittumor"],
  ["Erneutes Primärkarzinom der Mamma links", "Erneutes Primärkarzinom"],
  ["Mammakarzinom links (Zweitmalignom)", "Zweitmalignom"],
  ["Mammakarzinom links. Es handelt sich um ein Zweitkarzinom.", "Zweitkarzinom"],
])("%j is a second primary", ([text, words]) => {
  expect(secondsIn(text)).toEqual([words]);
});

test.for([
  "Mammakarzinom links, kein Zweitkarzinom",
  "Mammakarzinom links. Zweitmalignom: nein",
  "Mammakarzinom links (V.a. Zweitkarzinom)",
  "Metachron hepatisch metastasiertes Sigmakarzinom",
  "Metachrone Lebermetastasen bei Sigmakarzinom",
  "Zweites Rezidiv eines Sigmakarzinoms",
  "Zweitmeinung bei Sigmakarzinom",
])("%j is no second primary", (text) => {
  expect(secondsIn(text)).toEqual([undefined]);
});

test.for([
  ["Diagnosen:⏎1. Mammakarzinom links, ED 2010⏎2. Zweitkarzinom der linken Mamma, ED 2023", "C50 2010, C50 2023"],
  ["Diagnosen:⏎1. Metachrones Mammakarzinom links, ED 2023⏎2. Mammakarzinom links, ED 2010", "C50 2023, C50 2010"],
  ["Z.n. Mammakarzinom links 2010, jetzt Zweitkarzinom links, ED 2023", "C50 2010, C50 2023"],
  ["Z.n. Plattenepithelkarzinom der rechten Lunge, jetzt kleinzelliges Bronchialkarzinom rechts.", "C34, C34"],
  ["Ein Adenokarzinom der rechten Lunge und ein Plattenepithelkarzinom der rechten Lunge wurden entfernt.", "C34, C34"],
])("%j has two tumors of one organ and side", ([text, tumors]) => {
  expect(tumorsIn(text)).toBe(tumors);
});

test("a second primary stays one tumor under its plain name", () => {
  const list = "Diagnosen:⏎Z.n. Larynxkarzinom 2015⏎Zweitkarzinom des Ösophagus, ED 2020";
  expect(tumorsIn(`${list}⏎⏎Anamnese:⏎Das Ösophaguskarzinom wurde bestrahlt.`)).toBe("C32 2015, C15 2020");
});

test("a second primary without a site flags the letter", () => {
  expect(flagsIn("Z.n. Mammakarzinom links 2010. Jetzt ipsilaterales Zweitkarzinom.")).toContain("mention-unaccounted");
});
