import { copyFileSync } from "node:fs";
import { importCatalog } from "../../src/index.js";
import { scratch } from "./scratch.js";

/** Invented titles. A code that ends in `-` is subdivided. */
const TITLES = {
  "E11-": "Zuckerleiden, zweiter Typ",
  "E11.9-": "Zuckerleiden, zweiter Typ: Ohne Folgen",
  "E11.90": "Zuckerleiden, zweiter Typ: Ohne Folgen: Nicht als entgleist bezeichnet",
  "E11.91": "Zuckerleiden, zweiter Typ: Ohne Folgen: Als entgleist bezeichnet",
  "I10-": "Hochdruckleiden",
  "I10.00": "Mildes Hochdruckleiden",
  "I10.90": "Hochdruckleiden, nicht näher bezeichnet",
  "I25-": "Leiden der Kranzgefäße",
  "I25.19": "Enge Kranzgefäße",
  "I25.29": "Alter Infarkt des Herzens",
  "K29-": "Magenleiden",
  "K29.1": "Plötzliches Magenleiden",
  L98: "Quarzbach-Dermatose (juckend), nicht näher bezeichnet",
  M67: "Zwölfersehnen-Tendopathie",
  R42: "Taumelschwindel",
};

/** Every other category is a terminal code, except N40, which is missing. */
function kodes(): string {
  const named = Object.keys(TITLES).map((code) => code.slice(0, 3));
  const others = [..."ABDEFGHIJKLMNSTZ"]
    .flatMap((letter) => Array.from({ length: 100 }, (_, number) => letter + String(number).padStart(2, "0")))
    .filter((code) => ![...named, "N40"].includes(code));
  return [...Object.entries(TITLES), ...others.map((code) => [code, `Titel zu ${code}`])]
    .map(([code, title]) => `3;${code.endsWith("-") ? "N" : "T"};X;;;;${code.replace("-", "")};;${title}`)
    .join("\n");
}

/** Gives a function that makes a new database with that catalogue. */
export function catalogDatabases() {
  const { newDb, write } = scratch();
  const first = newDb();
  let imported: Promise<unknown> | undefined;
  return async () => {
    imported ??= importCatalog([write("syst_kodes.txt", kodes())], { db: first });
    await imported;
    const db = newDb();
    copyFileSync(first, db);
    return db;
  };
}
