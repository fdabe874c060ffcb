import type { ValuesOf } from "../../../fields/events/event.js";
import { toNameText } from "../characters.js";

/** From grade 3 on, a side effect is named. */
export function toNebenwirkungen({ sideEffects, sideEffect, ctcae }: ValuesOf<"systemic-therapy">): object {
  if (!/^[345]$/.test(sideEffects ?? "")) return { Grad_maximal2_oder_unbekannt: sideEffects };
  const Art = /^\d{8}$/.test(sideEffect ?? "") ? { MedDRA_Code: sideEffect } : { Bezeichnung: toNameText(sideEffect) };
  return { Menge_Nebenwirkung: { Nebenwirkung: { Art, Grad: sideEffects, Version: ctcae } } };
}
