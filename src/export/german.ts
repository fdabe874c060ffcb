import type { Outcome, Reason, Warning } from "../extraction/result.js";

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
  "answer-cut-off": "Eine Antwort des Modells brach ab",
};

export const WARNINGS_IN_GERMAN: Record<Warning, string> = {
  "page-unread": "Mindestens eine Seite war nicht lesbar",
  "answer-cut-off": "Die Antwort des Modells brach ab; Tumoren können fehlen",
  "answer-unusable": "Die Antwort des Modells war nicht verwertbar; Tumoren können fehlen",
  "read-in-parts": "Der Text wurde wegen seiner Länge in Teilen gelesen",
};
