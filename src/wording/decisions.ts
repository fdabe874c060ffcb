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
  "both-sides": "Beidseitig: für das Register sind das zwei Tumoren",
  "unclear-tumor": "Eine Nennung passt zu mehreren Tumoren und ist keinem zugeordnet",
  "possible-duplicate": "Möglicherweise derselbe Tumor wie ein anderer",
  "unreviewed-values": "Ein ungeprüfter Brief enthält weitere Angaben",
  "known-differs": "Weicht vom dokumentierten Tumor ab",
  "possibly-known": "Möglicherweise schon dokumentiert",
  "former-id": "Wurde schon unter einer anderen Tumor-ID exportiert",
} as const;

export const STANDING_WORDS = { new: "neu", known: "bekannt", conflicting: "widersprüchlich" } as const;
