// Headers as hospital systems write them: in lower case, with ae, oe, ue and ss, and only letters and digits.

const NUMBER = "(?:id|nr|no|num|nummer|number|kennung)";
const TEXTS = "diagnosen?|diagnosis|diagnoses|diag|befunde?|briefe?|arztbriefe?|berichte?|dokument|dok|document|doc";

export const TEXT = new RegExp(
  `^(?:(?:${TEXTS}|letter|report|note|frei|free|klar|lang|voll|full|snippet)?(?:frei|klar|lang)?(?:texte?|txt)|` +
    "textdiagnose|snippets?|textauszug|inhalt|content|diagnosen?|diagnosis|diagnoses|diagnosebezeichnung|" +
    "(?:haupt|neben|tumor|entlass|entlassungs)diagnosen?|befunde?|befundbericht|arztbrief|brief|bericht|epikrise|" +
    "beurteilung|letter|report|notes?|findings)$",
);

/** Read beside the text, but never taken for it by the header alone. */
const FURTHER_TEXT =
  /^(?:bemerkung|anmerkung|kommentar|notiz|hinweis|zusatztext|ergaenzung|nachtrag|(?:eigen|familien)?anamnese|vorerkrankung|vorgeschichte|histologie|pathologie|makroskopie|mikroskopie|verlauf|therapie|procedere|prozedere|zusammenfassung|(?:weitere|vor|dauer|zweit|begleit)diagnose|comment|remark|history)(?:e?n|e|s)?$/;

/** People, places and kinds of document. "Krebs" is a surname there, and "Tumorzentrum" a department. */
export const NO_TEXT =
  /^(?:(?:nach|vor|familien|geburts|patienten|arzt|datei|last|first|sur)?name|patient(?:in)?|arzt|autor|einsender|strasse|(?:wohn)?ort|anschrift|adresse|(?:fach)?abteilung|klinik|station|ambulanz|zentrum|(?:kranken)?kasse|datei|pfad|(?:dokument(?:en)?|dok|befund)?(?:art|typ|klasse))$/;

/** In order of preference. */
export const FIRST_DIAGNOSIS = [
  /^(?:(?:datum|monat|jahr)(?:der)?)?(?:erstdiagnose|erstdiag|ed)(?:datum|dat|monat|jahr|am)?$|^(?:dateof)?firstdiagnosis(?:date)?$/,
  /^(?:diagnose|diag)(?:datum|dat|monat|jahr)$|^datum(?:der)?diagnose$|^diagnosisdate$|^dateofdiagnosis$/,
];

export const BIRTH = /geb|birth|^dob$/;

export const CERTAINTY =
  /^(?:(?:diagnosen?|diag|dia|icd)?(?:sicherheit|zusatzkennzeichen)|diag?(?:sich|si)|diagnose(?:zusatz|status)|(?:diagnosis|diagnostic)?certainty|verificationstatus|verdacht(?:sdiagnose)?|ausschluss(?:diagnose)?|gesichert)$/;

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

/** Whether the header is that of a text, also with a number, as in "Diagnose 2". */
export function headsText(name: string): boolean {
  const word = headerWord(name).replace(/^\d+|\d+$/g, "");
  return TEXT.test(word) || FURTHER_TEXT.test(word);
}

export function headerWord(name: string): string {
  const spelled: Record<string, string> = { ä: "ae", ö: "oe", ü: "ue", ß: "ss" };
  return name.replace(/\([^()]*\)|[^a-z\d]/g, (found) => spelled[found] ?? "");
}
