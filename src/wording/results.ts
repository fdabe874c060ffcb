import type { EventReason, Reason, Warning } from "../fields/reasons.js";
import type { Outcome } from "../fields/result.js";
import type { MemorySource } from "../fields/tumor.js";
import type { Reportable } from "../oncology/registry.js";

export const STATUS_IN_GERMAN: Record<Outcome["status"], string> = {
  done: "fertig",
  partial: "unvollständig",
  failed: "fehlgeschlagen",
};

export const REASONS_IN_GERMAN: Record<Reason, string> = {
  "diagnosis-not-in-text": "Die Diagnose steht so nicht im Brief",
  "code-invalid": "Das Modell nannte keinen gültigen ICD-10-Code",
  "code-not-primary": "Das Modell nannte keinen Code eines Primärtumors",
  "date-invalid": "Das Modell nannte kein gültiges Datum",
  "date-not-in-text": "Das Datum steht so nicht im Brief",
  "date-doubtful": "Das Datum gehört vielleicht nicht zur Erstdiagnose",
  "date-conflict": "Mehrere Daten kommen als Erstdiagnose in Frage",
  "date-vague": "Der Text nennt als Erstdiagnose nur einen ungefähren Zeitraum oder einen Platzhalter",
  "answer-cut-off": "Eine Antwort des Modells brach ab",
  "date-unassigned": "Ein Datum in der Nähe wurde nicht übernommen; es könnte das der Erstdiagnose sein",
  "date-after-letter": "Das Datum der Erstdiagnose liegt nach dem Datum des Briefes oder in der Zukunft",
  "date-before-birth": "Das Datum der Erstdiagnose liegt vor der Geburt",
  "date-after-treatment": "Das Datum der Erstdiagnose liegt nach der Histologie oder Behandlung dieses Tumors",
  "behaviour-unknown": "Der Text sagt nicht, ob der Tumor gut- oder bösartig ist",
  "site-unknown": "Der Text nennt keine eindeutige Lokalisation",
  "code-uncertain": "Mehrere ICD-10-Codes kommen in Frage",
  "code-contradicted": "Der ICD-10-Code im Text passt nicht zum Wortlaut der Diagnose",
  "detail-doubtful": "TNM oder Gleason-Score ist nur zum Teil lesbar oder widerspricht sich",
  "primary-unknown": "Der Text nennt Metastasen, aber keinen Primärtumor",
  "diagnosis-doubtful": "Es ist unklar, ob die Diagnose für diesen Patienten gesichert ist",
  "diagnosis-in-passing": "Der Tumor wird nur einmal im Fließtext erwähnt",
  "possibly-one-tumor": "Dieser und ein weiterer Eintrag sind vielleicht derselbe Tumor",
  "possibly-several-tumors": "Hinter diesem Eintrag stehen vielleicht mehrere Tumoren",
  "sex-conflict": "Der Tumor passt nicht zum Geschlecht, das der Text nennt",
  "model-only": "Nur das Modell hat diesen Tumor erkannt, die Regeln nicht",
  "diagnosis-disputed": "Das Modell hält den Tumor nicht für gesichert",
  "code-disputed": "Das Modell nennt einen anderen ICD-10-Code als die Regeln",
  "code-overruled": "Der ICD-10-Code stammt vom Modell; die Regeln nennen einen anderen",
  "date-disputed": "Modell und Regeln sind über das Datum der Erstdiagnose uneins",
  revised: "Das Modell hat Code oder Datum beim zweiten Blick geändert",
  "date-overruled": "Das Datum folgt dem Modell; die Regeln lesen es anders",
  "learnt-doubtful": "Der Code stammt aus einem früher geprüften Fall und passt vielleicht nicht auf diesen",
  "ocr-doubtful": "Die Texterkennung (OCR) war bei einer Angabe zu diesem Tumor unsicher",
};

export const EVENT_REASONS_IN_GERMAN: Record<EventReason, string> = {
  "event-doubtful": "Es ist unklar, ob das stattgefunden hat",
  "event-undated": "Der Text nennt kein Datum",
  "event-date-doubtful": "Das Datum gehört vielleicht nicht dazu",
  "event-value-doubtful": "Eine Angabe ist unsicher",
  "event-tumor-doubtful": "Es ist unklar, zu welchem Tumor das gehört",
  "event-model-only": "Nur das Modell hat das gefunden",
  "event-disputed": "Das Modell bezweifelt, dass das stattgefunden hat",
  "event-date-disputed": "Modell und Regeln sind uneins über das Datum",
  "event-date-overruled": "Beim Datum gilt das Modell; die Regeln lesen es anders",
  "event-date-conflict": "Die Briefe nennen verschiedene Daten",
  "event-value-conflict": "Die Briefe nennen verschiedene Angaben",
};

export const WARNINGS_IN_GERMAN: Record<Warning, string> = {
  "page-unread": "Mindestens eine Seite war nicht lesbar",
  "content-unread": "Die Datei enthält Anhänge, Kommentare oder Formulardaten, die nicht gelesen wurden",
  "text-obscured": "Eine Angabe ist vielleicht durchgestrichen oder verdeckt; bitte im Original prüfen",
  "text-garbled": "Ein Wort, das zu einer Diagnose gehören könnte, enthält defekte Zeichen; Tumoren können fehlen",
  "ticks-unclear": "Bei einer Tumorangabe ist unklar, was angekreuzt ist",
  "answer-cut-off": "Die Antwort des Modells brach ab; Tumoren können fehlen",
  "answer-unusable": "Die Antwort des Modells war nicht verwertbar; Tumoren können fehlen",
  "field-unanswered": "Mindestens ein eigenes Feld konnte nicht ermittelt werden",
  "read-in-parts": "Der Text wurde wegen seiner Länge in Teilen gelesen",
  "suspicion-unresolved": "Ein Tumorverdacht wird im Text weder bestätigt noch ausgeräumt",
  "cancer-signs": "Der Text deutet auf eine Krebserkrankung hin, aber es wurde kein bösartiger Tumor erkannt",
  "mention-unaccounted": "Eine Tumorangabe im Text ließ sich keinem der erkannten Tumoren zuordnen",
  "several-patients":
    "Der Text nennt mehrere Geburtsdaten oder Patientennummern; er handelt vielleicht von mehreren Patienten",
  cancelled: "Der Absender hat dieses Dokument storniert oder in einer späteren Fassung weggelassen",
  "tumor-disputed": "Modell und Regeln sind uneins, ob eine weitere Angabe ein Tumor des Patienten ist",
  "event-rejected": "Das Modell hat mindestens ein Ereignis verworfen, bei dem die Regeln unsicher waren",
  "rules-see-tumor": "Das Modell hat keinen Tumor gefunden, die Regeln erkennen aber einen",
  "ocr-used": "Der Text stammt ganz oder teilweise aus einer Texterkennung (OCR)",
  "ocr-text-doubtful": "Die Texterkennung (OCR) war stellenweise unsicher; Tumoren können fehlen",
};

export const REPORTABLE_IN_GERMAN: Record<Reportable, string> = {
  yes: "ja",
  no: "nein",
  depends: "je nach Bundesland und Histologie",
};

export function learntInGerman({ document, by, at }: MemorySource): string {
  const signed = by && at ? ` (${by}, ${at.slice(0, 10).split("-").reverse().join(".")})` : "";
  return `Bezeichnung gelernt aus ${document === null ? "einem gelöschten Fall" : `Dokument ${document}`}${signed}`;
}
