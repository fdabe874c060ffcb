// Headers as hospital systems write them: in lower case, with ae, oe, ue and ss, and only letters and digits.

const NUMBER = "(?:id|nr|no|num|nummer|number|kennung)";
const TEXTS = "diagnosen?|diagnosis|diagnoses|diag|befunde?|briefe?|arztbriefe?|berichte?|dokument|dok|document|doc";

export const TEXT = new RegExp(
  `^(?:(?:${TEXTS}|letter|report|note|frei|free|klar|lang|voll|full|snippet)?(?:frei|klar|lang)?(?:texte?|txt)|` +
    "textdiagnose|snippets?|textauszug|inhalt|content|diagnosen?|diagnosis|diagnoses|diagnosebezeichnung|" +
    "(?:haupt|neben|tumor|entlass|entlassungs)diagnosen?|befunde?|befundbericht|arztbrief|brief|bericht|epikrise|" +
    "beurteilung|letter|report|notes?|findings)$",
);

/** In order of preference. A case number identifies a row but not a patient, who may have many. */
export const IDS = [
  new RegExp(`^(?:id|(?:${TEXTS}|dokumenten|snippet|text|letter|report|note)${NUMBER})$`),
  new RegExp(`^(?:(?:lfd|laufende|zeilen|satz|row|record)?${NUMBER})$`),
  new RegExp(`^(?:fall|(?:fall|case|aufnahme|encounter|visit|auftrags?)${NUMBER}|falnr)$`),
];

export const PATIENT = new RegExp(
  `^(?:(?:pat|patient|patienten|patientinnen|subject)${NUMBER}|pid|mrn|mpi|pseudonym)$`,
);

/** Such a column holds numbers in one system and names in another. */
export const PATIENT_OR_NAME = /^(?:pat|patient|patientin)$/;

export function headerWord(name: string): string {
  const spelled: Record<string, string> = { ä: "ae", ö: "oe", ü: "ue", ß: "ss" };
  return name.replace(/\([^()]*\)|[^a-z\d]/g, (found) => spelled[found] ?? "");
}
