/** Why a letter does not count as read when the record is asked. Each completes a sentence that begins with its name. */
export const UNREAD_IN_GERMAN = {
  failed: "konnte nicht gelesen werden",
  "partly-read": "konnte nur zum Teil gelesen werden",
  "other-person": "handelt vielleicht von einer anderen Person und blieb außen vor",
  "not-reached": "wurde durchsucht, aber vom Modell nicht ganz gelesen",
  "unusable-answer": "brachte vom Modell keine brauchbare Antwort",
} as const;
