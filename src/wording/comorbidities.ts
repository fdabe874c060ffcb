import type { ComorbidityReason } from "../fields/comorbidity.js";

export const COMORBIDITY_REASONS_IN_GERMAN: Record<ComorbidityReason, string> = {
  "comorbidity-in-passing": "Steht nicht bei den Diagnosen",
  "comorbidity-doubtful": "Vielleicht verneint, nur vermutet oder falsch gelesen",
  "comorbidity-past": "Liegt vielleicht nicht mehr vor",
  "comorbidity-code-uncertain": "Der Code passt vielleicht nicht zum Wortlaut",
  "comorbidity-disputed": "Regeln und Modell sind uneins",
  "comorbidity-model-only": "Nur vom Modell erkannt",
  "comorbidity-outdated": "Der Brief wurde seit der Entscheidung geändert oder storniert",
};
