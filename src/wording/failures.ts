// Failures are stored as the English sentences that the command line shows. Each holds one of the phrases below, which
// the type `Problem` enforces. The first phrase that a sentence holds gives its German.

const AGAIN = "Bitte kopieren oder exportieren Sie die Datei erneut.";
const SPLIT = "Bitte teilen Sie die Datei auf, oder lassen Sie die IT die Grenze erhöhen.";
const HEAVY = `Falls die Datei beschädigt ist, exportieren Sie sie erneut. Sonst: ${SPLIT}`;
const AS_XLSX = "Bitte speichern Sie die Tabelle als XLSX.";
const NOT_READ = "Dieses Dateiformat wird nicht gelesen.";
const IT = "Bitte wenden Sie sich an die IT.";

const DAMAGED = `Die Datei ist beschädigt oder unvollständig. ${AGAIN}`;
const MISNAMED =
  "Der Inhalt passt nicht zur Dateiendung. Bitte berichtigen Sie die Endung, oder speichern Sie die Datei neu.";
const NO_MEMORY = `Der Arbeitsspeicher reichte zum Lesen nicht aus. ${HEAVY}`;
const NO_FILE = "Das ist keine gewöhnliche Datei. Bitte wählen Sie die Datei selbst.";
const TOO_LONG = `Der Brief passt nicht in den Kontext des Modells. ${IT}`;
const TOO_WIDE = `Die Zeile hat zu viele Zellen. ${AS_XLSX}`;
const BROKEN_LINE = `Ein Zeilenumbruch hat wohl einen Text geteilt. ${AS_XLSX}`;
const ROUNDED = "Eine Nummer wurde gerundet. Bitte exportieren Sie ihre Spalte als Text.";
const WHICH_TEXT = "Es ist unklar, in welcher Spalte der Text steht. Bitte wählen Sie die Spalten beim Hinzufügen.";
const NO_COLUMN = "Eine benötigte Spalte fehlt. Bitte prüfen Sie die Kopfzeile.";
const NO_RECORD = 'Die Zeile hat nicht die Form {"id": "1", "text": "…"}. Bitte berichtigen Sie sie.';
const UNEXPECTED = `Beim Lesen ist ein unerwarteter Fehler aufgetreten. ${IT}`;

/** `#` stands for a number. */
const CAUSES = {
  "is password-protected.": "Die Datei ist durch ein Passwort geschützt. Bitte speichern Sie sie ohne Passwort.",
  "is empty.": `Die Datei ist leer. ${AGAIN}`,
  "has only blank pages.": "Alle Seiten sind leer. Bitte scannen oder exportieren Sie den Brief erneut.",
  "holds no readable text, even":
    "Auch die Texterkennung findet keinen Text; Handschrift liest sie nicht. Bitte scannen Sie erneut mit 300 dpi, oder tippen Sie den Text ab.",
  "holds no readable text": "Die Datei enthält keinen lesbaren Text. Bitte machen Sie ein durchsuchbares PDF daraus.",
  "has fonts whose": "Die Schrift der Datei ist nicht lesbar. Bitte als PDF/A exportieren, oder drucken und scannen.",
  "is a PDF portfolio": "Die Datei ist ein PDF-Portfolio. Bitte speichern Sie die enthaltenen Dateien einzeln.",
  "is an XFA form": "Die Datei ist ein XFA-Formular. Bitte öffnen Sie es im Adobe Reader, und drucken Sie es als PDF.",
  "holds a picture or an embedded": "Die Datei enthält statt Text ein Bild oder eine Datei. Bitte als PDF speichern.",
  "is a damaged or cut-off image": "Das Bild ist beschädigt oder ungewöhnlich komprimiert. Bitte scannen Sie erneut.",
  "is a damaged": DAMAGED,
  "is damaged": DAMAGED,
  "is cut off before": DAMAGED,
  "looks like binary data": "Die Datei sieht nicht wie Text aus. Bitte speichern Sie sie als Text (UTF-8).",
  "has binary data in its text": `Der Text enthält unlesbare Daten. ${AGAIN}`,
  "is not wholly in UTF-8": "Die Zeichenkodierung ist gemischt oder unbekannt. Bitte exportieren Sie als UTF-8.",
  "but its name does not say so.": "Der Dateiname nennt das Format nicht. Bitte ergänzen Sie die Endung, etwa .pdf.",
  "Correct its extension": MISNAMED,
  "despite its name.": MISNAMED,
  "is an encrypted or sealed e-mail.":
    "Die E-Mail ist verschlüsselt oder versiegelt. Bitte öffnen Sie sie im Mailprogramm und speichern Sie die Anhänge.",
  "only refers to a letter":
    "Die Nachricht verweist nur auf einen Brief, enthält ihn aber nicht. Bitte lassen Sie ihn eingebettet exportieren.",
  "lies within too many archives":
    "Die Datei liegt in zu vielen Archiven oder E-Mails ineinander. Bitte entpacken Sie sie.",
  "does not read. Unpack": "Die Datei ist ein Archiv. Bitte entpacken Sie es.",
  "does not read. Save its attach": "Die Datei ist eine E-Mail. Bitte speichern Sie Anhänge und Text einzeln.",
  "does not read. Save it as .docx": `${NOT_READ} Bitte als .docx oder .pdf speichern.`,
  "does not read. Save it as .xlsx": `${NOT_READ} Bitte als .xlsx oder .csv speichern.`,
  "does not read. Save it as .png": `${NOT_READ} Bitte als .png, .jpg oder .tif speichern.`,
  "does not read. Save it as .pdf,": `${NOT_READ} Bitte als .pdf, .docx, .txt oder .csv speichern.`,
  "does not read. Export the letter": `${NOT_READ} Bitte als .pdf oder .txt speichern.`,
  "does not read.": `${NOT_READ} Bitte als durchsuchbares PDF speichern.`,

  "is larger than # MB": `Die Datei ist größer als # MB. ${SPLIT}`,
  "unpacks to more than # MB": `Die Datei ist entpackt größer als # MB. ${SPLIT}`,
  "has more than # pages": `Die Datei hat mehr als # Seiten. ${SPLIT}`,
  "has more than # rows": `Die Tabelle hat mehr als # Zeilen. ${SPLIT}`,
  "has more than # characters": `Der Text hat mehr als # Zeichen. ${SPLIT}`,
  "has an image of more than # megapixels": "Ein Bild hat mehr als # Megapixel. Bitte scannen Sie mit 300 dpi.",
  "took longer than # s to read": `Das Lesen dauerte länger als # Sekunden. ${HEAVY}`,
  "needs more than # MB of memory to read": NO_MEMORY,
  "stopped its parser": NO_MEMORY,
  "its parser was stopped.": "Das Lesen wurde unterbrochen. Bitte versuchen Sie es erneut.",
  "does not start.": `Ein Teil von tumordoku startet nicht und muss neu installiert werden. ${IT}`,
  "met an unexpected error": UNEXPECTED,

  "leaves no room for the letter": TOO_LONG,
  "the model's context holds": TOO_LONG,
  "finds a prompt too long": TOO_LONG,
  "gave an answer outside its choices.": `Das Modell hat keine der vorgegebenen Antworten gewählt. ${IT}`,
  "gave no usable reply": `Der Server des Modells hat keine brauchbare Antwort gegeben. ${IT}`,

  "does not exist.": "Die Datei gibt es nicht mehr. Bitte fügen Sie sie erneut hinzu.",
  "may not be read by": `Die Berechtigung zum Lesen der Datei fehlt. ${IT}`,
  "is locked by": "Die Datei ist in einem anderen Programm geöffnet. Bitte schließen Sie sie dort.",
  "changed while it was": "Die Datei wurde gerade noch geschrieben. Bitte versuchen Sie es erneut.",
  "is a link that": NO_FILE,
  "is a folder.": NO_FILE,
  "is not a plain file": NO_FILE,
  "could not be read (": `Das Laufwerk ließ sich nicht lesen. ${IT}`,

  "has a header but no rows.": `Die Tabelle hat nur eine Kopfzeile. ${AGAIN}`,
  "has no text.": "Die Zeile enthält keinen Text. Bitte füllen oder entfernen Sie sie.",
  "stands above the header.": "Die Zeile steht über der Kopfzeile. Bitte verschieben oder entfernen Sie sie.",
  "is the header, but holds": "Die Kopfzeile enthält auch Daten. Bitte setzen Sie diese in eine eigene Zeile.",
  "has text in a column of numbers":
    "In einer Spalte für Zahlen oder ohne Überschrift steht Text. Bitte verschieben Sie die Zellen in ihre Spalten.",
  "has a quotation mark that": `Ein Anführungszeichen wird nicht geschlossen. ${AS_XLSX}`,
  "has more cells than": TOO_WIDE,
  "has more than # cells": TOO_WIDE,
  "has too few cells": BROKEN_LINE,
  "may go on in the next line": BROKEN_LINE,
  "a spreadsheet has rounded": ROUNDED,
  "cannot be kept exactly": ROUNDED,
  "could have the patient's number":
    "Mehrere Spalten kommen als Patientennummer in Frage. Bitte wählen Sie beim Hinzufügen eine davon.",
  "could have the date of first":
    "Mehrere Spalten kommen als Datum der Erstdiagnose in Frage. Bitte wählen Sie beim Hinzufügen eine davon.",
  "could have the certainty":
    "Es ist unklar, in welcher Spalte die Diagnosesicherheit steht. Bitte wählen Sie die Spalten beim Hinzufügen.",
  "names a tumor in a column that":
    "Eine Spalte, die nicht gelesen wird, nennt einen Tumor. Bitte wählen Sie die Spalten beim Hinzufügen.",
  "has HTML or RTF that":
    "Die Formatierung der Zelle (HTML oder RTF) ist abgeschnitten oder enthält ein Bild. Bitte exportieren Sie reinen Text.",
  "could have its text": WHICH_TEXT,
  "is clearly the text": WHICH_TEXT,
  "has no sheet with rows": WHICH_TEXT,
  "has two columns": "Zwei Spalten haben denselben Namen. Bitte benennen Sie eine um.",
  "has no column": NO_COLUMN,
  "has no key": NO_COLUMN,
  "has no header with": NO_COLUMN,
  "has the same key twice":
    "Die Zeile nennt einen Schlüssel doppelt. Bitte setzen Sie jeden Brief in eine eigene Zeile.",
  "is not valid JSON": NO_RECORD,
  'has no "': NO_RECORD,
};

export type Cause = keyof typeof CAUSES;
type Numbered<Phrase> = Phrase extends `${infer Before}#${infer After}` ? `${Before}${string}${After}` : Phrase;

/** English words about a failed document, with a cause that has a German wording. */
export type Problem = `${string}${Numbered<Cause>}${string}`;

export function withNumber(cause: Cause, number: number): Problem {
  return cause.replace("#", number.toLocaleString("en")) as Problem;
}

const PATTERNS = Object.entries(CAUSES).map(([phrase, german]) => ({
  pattern: new RegExp(` ${phrase.replace(/[.(]/g, "\\$&").replace("#", "([\\d,.]+)")}`),
  german,
}));

/** The cause and the remedy of a failed document, for staff. */
export function causeInGerman(error: string): string {
  for (const { pattern, german } of PATTERNS) {
    const [isHeld, number = ""] = pattern.exec(error) ?? [];
    if (isHeld)
      return german.replace(
        "#",
        number.replace(/[,.]/g, (sign) => (sign === "," ? "." : ",")),
      );
  }
  return UNEXPECTED;
}
