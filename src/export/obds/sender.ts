import type { UserFile } from "../../files/read-file.js";
import { ADDRESS, ID, NAME } from "./characters.js";
import { type Column, compact, matching, readUserTable, STATEMENTS, UserFileError } from "./user-table.js";

const id: Column = { ...matching(ID, "höchstens 50 Zeichen"), required: true };
const [name, address, nineDigits] = [matching(NAME), matching(ADDRESS), compact(/^\d{9}$/, "9 Ziffern")];

export const SENDER_COLUMNS = {
  "Absender-ID": {
    ...id,
    meaning: "Wer die Datei schickt. Das Krebsregister vergibt die Kennung. Füllen Sie genau eine Zeile aus.",
  },
  "Melder-ID": { ...id, meaning: "Die meldende Abteilung oder Praxis. Auch diese Kennung vergibt das Krebsregister." },
  Bezeichnung: { ...address, aliases: ["Einrichtung"], meaning: "Name der absendenden Einrichtung" },
  Ansprechpartner: name,
  Telefon: address,
  "E-Mail": address,
  Abteilung: { ...address, aliases: ["KH_Abt_Station_Praxis"] },
  Arztname: name,
  Anschrift: address,
  PLZ: compact(/^\d{5}$/, "5 Ziffern"),
  Ort: address,
  IKNR: { ...nineDigits, meaning: "Institutionskennzeichen Ihres Hauses" },
  LANR: { ...nineDigits, meaning: "Lebenslange Arztnummer" },
  BSNR: { ...nineDigits, meaning: "Betriebsstättennummer" },
  Bankname: { ...address, meaning: "Die Bankverbindung dient der Meldevergütung." },
  Kontoinhaber: name,
  BIC: compact(/^[A-Z\d]{8,11}$/, "8 bis 11 Zeichen"),
  IBAN: compact(/^[A-Z]{2}[A-Z\d]{13,32}$/, "eine IBAN"),
  ...STATEMENTS,
} satisfies Record<string, Column>;

export type Sender = Partial<Record<keyof typeof SENDER_COLUMNS, string>>;

export async function readSender(file: UserFile): Promise<Sender> {
  const rows = await readUserTable(file, SENDER_COLUMNS);
  const [first] = rows;
  if (!first || rows.length > 1) {
    const english = `has ${rows.length} rows below its header. Give it exactly one`;
    throw new UserFileError(file, english, "Unter der Kopfzeile muss genau eine Zeile stehen.");
  }
  if (first.problems.length > 0) {
    const problems = first.problems.join("; ");
    throw new UserFileError(file, `has values that oBDS does not take: ${problems}. Correct them`, `${problems}.`);
  }
  return first.values;
}
