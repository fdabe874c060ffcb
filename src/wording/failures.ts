// Failures are stored as the English sentences that the command line shows. The first pattern that fits counts.

const AGAIN = "Bitte kopieren oder exportieren Sie die Datei erneut.";
const SPLIT = "Bitte teilen Sie die Datei auf, oder lassen Sie die IT die Grenze erhöhen.";
const HEAVY = `Falls die Datei beschädigt ist, exportieren Sie sie erneut. Sonst: ${SPLIT}`;
const AS_XLSX = "Bitte speichern Sie die Tabelle als XLSX.";
const NOT_READ = "Dieses Dateiformat wird nicht gelesen.";
const IT = "Bitte wenden Sie sich an die IT.";

/** `$1` stands for the pattern's group. */
const CAUSES: [RegExp, string][] = [
  [/ is password-protected\./, "Die Datei ist durch ein Passwort geschützt. Bitte speichern Sie sie ohne Passwort."],
  [/ is empty\./, `Die Datei ist leer. ${AGAIN}`],
  [/ has only blank pages\./, "Alle Seiten sind leer. Bitte scannen oder exportieren Sie den Brief erneut."],
  [
    / holds no readable text, even/,
    "Auch die Texterkennung findet keinen Text; Handschrift liest sie nicht. Bitte scannen Sie erneut mit 300 dpi, oder tippen Sie den Text ab.",
  ],
  [
    / holds no readable text/,
    "Die Datei enthält keinen lesbaren Text. Bitte machen Sie ein durchsuchbares PDF daraus.",
  ],
  [
    / has fonts whose/,
    "Die Schrift der Datei ist nicht lesbar. Bitte als PDF/A exportieren, oder drucken und scannen.",
  ],
  [
    / holds a picture or an embedded/,
    "Die Datei enthält statt Text ein Bild oder eine Datei. Bitte als PDF speichern.",
  ],
  [
    / is a damaged or cut-off image/,
    "Das Bild ist beschädigt oder ungewöhnlich komprimiert. Bitte scannen Sie erneut.",
  ],
  [/ is (?:a damaged|damaged|cut off before)/, `Die Datei ist beschädigt oder unvollständig. ${AGAIN}`],
  [/ looks like binary data/, "Die Datei sieht nicht wie Text aus. Bitte speichern Sie sie als Text (UTF-8)."],
  [/ has binary data in its text/, `Der Text enthält unlesbare Daten. ${AGAIN}`],
  [/ is not wholly in UTF-8/, "Die Zeichenkodierung ist gemischt oder unbekannt. Bitte exportieren Sie als UTF-8."],
  [
    / but its name does not say so\./,
    "Der Dateiname nennt das Format nicht. Bitte ergänzen Sie die Endung, etwa .pdf.",
  ],
  [
    /\. Correct its extension| despite its name\./,
    "Der Inhalt passt nicht zur Dateiendung. Bitte berichtigen Sie die Endung, oder speichern Sie die Datei neu.",
  ],
  [/ does not read\. Unpack/, "Die Datei ist ein Archiv. Bitte entpacken Sie es."],
  [/ does not read\. Save its attach/, "Die Datei ist eine E-Mail. Bitte speichern Sie Anhänge und Text einzeln."],
  [/ does not read\. [\w ]+ as (\.\w+(?:, \.\w+)*) or (\.\w+)/, `${NOT_READ} Bitte als $1 oder $2 speichern.`],
  [/ does not read\./, `${NOT_READ} Bitte als durchsuchbares PDF speichern.`],

  [/ is larger than ([\d,]+) MB\./, `Die Datei ist größer als $1 MB. ${SPLIT}`],
  [/ unpacks to more than ([\d,]+) MB\./, `Die Datei ist entpackt größer als $1 MB. ${SPLIT}`],
  [/ has more than ([\d,]+) pages\./, `Die Datei hat mehr als $1 Seiten. ${SPLIT}`],
  [/ has more than ([\d,]+) rows\./, `Die Tabelle hat mehr als $1 Zeilen. ${SPLIT}`],
  [/ has more than ([\d,]+) characters\./, `Der Text hat mehr als $1 Zeichen. ${SPLIT}`],
  [/ more than ([\d,]+) megapixels\./, "Ein Bild hat mehr als $1 Megapixel. Bitte scannen Sie mit 300 dpi."],
  [/ took longer than ([\d,]+) s /, `Das Lesen dauerte länger als $1 Sekunden. ${HEAVY}`],
  [/ MB of memory to read\.| stopped its parser/, `Der Arbeitsspeicher reichte zum Lesen nicht aus. ${HEAVY}`],
  [/ does not start\./, `Ein Teil von tumordoku startet nicht und muss neu installiert werden. ${IT}`],
  [/ leaves no room for the letter/, `Der Brief passt nicht in den Kontext des Modells. ${IT}`],
  [/ met an unexpected error/, `Beim Lesen ist ein unerwarteter Fehler aufgetreten. ${IT}`],

  [/ does not exist\./, "Die Datei gibt es nicht mehr. Bitte fügen Sie sie erneut hinzu."],
  [/ may not be read by/, `Die Berechtigung zum Lesen der Datei fehlt. ${IT}`],
  [/ is locked by/, "Die Datei ist in einem anderen Programm geöffnet. Bitte schließen Sie sie dort."],
  [/ changed while it was/, "Die Datei wurde gerade noch geschrieben. Bitte versuchen Sie es erneut."],
  [
    / is a (?:link that|folder\.)| is not a plain file/,
    "Das ist keine gewöhnliche Datei. Bitte wählen Sie die Datei selbst.",
  ],
  [/ could not be read \(/, `Das Laufwerk ließ sich nicht lesen. ${IT}`],

  [/ has a header but no rows\./, `Die Tabelle hat nur eine Kopfzeile. ${AGAIN}`],
  [/ has no text\./, "Die Zeile enthält keinen Text. Bitte füllen oder entfernen Sie sie."],
  [/ stands above the header\./, "Die Zeile steht über der Kopfzeile. Bitte verschieben oder entfernen Sie sie."],
  [/ has a quotation mark that/, `Ein Anführungszeichen wird nicht geschlossen. ${AS_XLSX}`],
  [/ has more cells than| has more than [\d,]+ cells/, `Die Zeile hat zu viele Zellen. ${AS_XLSX}`],
  [/ has too few cells| may go on in the next line/, `Ein Zeilenumbruch hat wohl einen Text geteilt. ${AS_XLSX}`],
  [
    / a spreadsheet has rounded| cannot be kept exactly/,
    "Eine Nummer wurde gerundet. Bitte exportieren Sie ihre Spalte als Text.",
  ],
  [
    / could have the patient's number/,
    "Mehrere Spalten kommen als Patientennummer in Frage. Bitte behalten Sie nur eine davon.",
  ],
  [
    / could have its text| is clearly the text| has no sheet with rows/,
    "Es ist unklar, in welcher Spalte der Text steht. Bitte nennen Sie diese Spalte „Text“.",
  ],
  [/ has two columns/, "Zwei Spalten haben denselben Namen. Bitte benennen Sie eine um."],
  [/ has no (?:column|key|header with)/, "Eine benötigte Spalte fehlt. Bitte prüfen Sie die Kopfzeile."],
  [/ is not valid JSON| has no "/, 'Die Zeile hat nicht die Form {"id": "1", "text": "…"}. Bitte berichtigen Sie sie.'],
];

/** The cause and the remedy of a failed document, for staff. A message that is not known here stays as it is. */
export function causeInGerman(error: string): string {
  for (const [pattern, german] of CAUSES) {
    const groups = pattern.exec(error);
    if (groups) return german.replace(/\$(\d)/g, (_, index) => (groups[index] ?? "").replace(/,(?=\d)/g, "."));
  }
  return error;
}
