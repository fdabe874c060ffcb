import { expect, test } from "vitest";
import { read } from "./read.js";

function sidesIn(text: string): string {
  return read(text)
    .tumors.map(({ side }) => side ?? "none")
    .join(" ");
}

test.each([
  ["Mammakarzinom (L), ED 03/2019", "L"],
  ["Nierenzellkarzinom R, pT1a", "R"],
  ["Aderhautmelanom OD", "R"],
  ["NSCLC LOL", "L"],
  ["Bronchialkarzinom der Lingula", "L"],
  ["Mammakarzinom bei 2 Uhr links", "L"],
  ["Mammakarzinom (NST, G2, ER 90 %, PR 80 %, HER2 negativ, Ki-67 15 %, pT1c pN0 (0/2 sn) L0 V0 R0) links", "L"],
  ["Linkes Auge: Basaliom des Oberlids", "L"],
  ["Z.n. Hemithyreoidektomie re. bei Schilddrüsenadenom", "R"],
  ["Z.n. Kraniotomie links bei Meningeom", "L"],
  ["Hörsturz links bei Akustikusneurinom derselben Seite", "L"],
  ["Die linke Niere wurde wegen eines Nierenzellkarzinoms entfernt.", "L"],
  ["Es fand sich ein Basaliom, und zwar rechts.", "R"],
  ["Z.n. Mammakarzinom links 2005, jetzt kontralaterales Mammakarzinom ED 03/2021", "L R"],
  ["Z.n. Mammakarzinom rechts 2005⏎Mammakarzinom der Gegenseite ED 03/2021", "R L"],
  ["Mammakarzinom rechts 2001, links später ein Mammakarzinom, ED 2015", "R L"],
])("the side is read from %s", (text, sides) => {
  expect(sidesIn(text)).toBe(sides);
});

test.each([
  "Nierenzellkarzinom R0",
  "Mammakarzinom L 1",
  "Mammakarzinom, Port rechts",
  "Mammakarzinom, Lymphödem Arm links",
  "Portanlage rechts bei Mammakarzinom",
  "Adrenalektomie links bei Bronchialkarzinom",
  "Die linke Niere ist unauffällig. Es besteht ein Nierenzellkarzinom.",
])("the tumor has no side in %s", (text) => {
  expect(sidesIn(text)).toBe("none");
});
