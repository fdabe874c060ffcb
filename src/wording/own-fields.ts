import type { OwnField, OwnValue } from "../fields/own/definition.js";
import type { FieldReason } from "../fields/own/reading.js";
import { toTypedDate } from "../text/typed-date.js";

export const FIELD_REASONS_IN_GERMAN: Record<FieldReason, string> = {
  "field-uncalibrated": "Das Modell hat sich bei diesem Feld noch nicht bewährt",
  "field-doubtful": "Das Modell ist unsicher",
  "field-conflict": "Es gibt verschiedene Angaben",
  "field-relative": "Die Angabe betrifft vielleicht Angehörige",
  "field-unit": "Im Text fehlt die Einheit, oder es ist eine andere",
  "field-tumor-doubtful": "Es ist unklar, zu welchem Tumor die Angabe gehört",
  "field-ocr-doubtful": "Die Texterkennung (OCR) war unsicher",
  "field-unanswered": "Die Antwort des Modells war nicht verwertbar",
  "field-unread": "Nicht alles wurde für dieses Feld gelesen",
};

export const NOT_SAID = "keine Angabe";
export const NOT_TOLD = "nicht ermittelt";

export function ownValueInGerman({ kind, unit }: Pick<OwnField, "kind" | "unit">, value?: OwnValue | null): string {
  if (value === null || value === undefined) return value === null ? NOT_SAID : NOT_TOLD;
  if (kind === "number") return `${String(value).replace(".", ",")} ${unit ?? ""}`.trim();
  return kind === "date" ? toTypedDate(String(value)) : String(value);
}
