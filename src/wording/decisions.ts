export const VERDICTS_IN_GERMAN = {
  confirmed: "bestätigt",
  corrected: "korrigiert",
  rejected: "verworfen",
  added: "ergänzt",
} as const;

export const PATIENT_FLAG_WORDS = {
  "conflicting-dates": "Die Briefe nennen verschiedene Diagnosedaten",
  "conflicting-sides": "Die Briefe nennen verschiedene Seiten",
  "conflicting-subsites": "Die Briefe nennen verschiedene Unterbezirke oder Typen",
  "conflicting-details": "Die Briefe nennen verschiedene weitere Angaben, etwa zu TNM oder Grading",
  "conflicting-fields": "Die Briefe widersprechen sich in einem eigenen Feld",
  "unreviewed-fields": "Ein eigenes Feld ist zu prüfen",
  "letter-changed": "Die neue Fassung eines Briefes weicht von der Entscheidung ab",
  "both-sides": "Beidseitig: für das Register sind das zwei Tumoren",
  "unclear-tumor": "Eine Nennung passt zu mehreren Tumoren und ist keinem zugeordnet",
  "possible-duplicate": "Möglicherweise derselbe Tumor wie ein anderer",
  "possibly-benign":
    "Ein gutartiger und ein bösartiger Tumor desselben Organs: vielleicht wurde die Diagnose revidiert",
  "ruled-out": "Ein späterer Brief schließt diesen Tumor aus",
  "other-person": "Ein Brief handelt vielleicht von einer anderen Person",
  "unreviewed-values": "Es gibt neue, ungeprüfte Angaben",
  "rejected-before": "In einem anderen Brief wurde ein solcher Tumor verworfen",
  "known-differs": "Weicht vom dokumentierten Tumor ab",
  "possibly-known": "Möglicherweise schon dokumentiert",
  "former-id": "Wurde schon unter einer anderen Tumor-ID gesendet",
} as const;

export const STANDING_WORDS = { new: "neu", known: "bekannt", conflicting: "widersprüchlich" } as const;

export const DISMISSAL_WORDS = { "no-letter": "kein Arztbrief", replaced: "durch eine andere Datei ersetzt" } as const;

export const CAUTION_WORDS = {
  death: "Der Brief berichtet vielleicht vom Tod des Patienten",
  "cancer-words": "Der Brief enthält Wörter, die auf Krebs hindeuten können",
} as const;

export const CONTRADICTION_WORDS = {
  name: "Der Name passt nicht",
  birthDate: "Das Geburtsdatum passt nicht",
  sex: "Das Geschlecht passt nicht",
  several: "Das Dokument nennt mehrere Patienten",
} as const;
