import { has, isMark, type Token } from "../../text/tokens.js";
import type { PlacedMention, Status } from "./assertion.js";
import { tokensOutside, until } from "./neighbours.js";

/** What a form or a billing record says with a sign: `Ø Lymphom`, `Lymphom (Verdacht)`, `Lymphom C85.9 V`. */
export function statusByShorthand(mention: PlacedMention): Status | null {
  const { before, after } = tokensOutside(mention);
  if (followsEmptySet(before) && after[0]?.kind !== "number") return "excluded";
  return statusInBrackets(after) ?? statusAfterCode(after);
}

/** Beside a measure, the sign means a diameter. */
function followsEmptySet([sign, previous]: Token[]): boolean {
  return /^[Øø]$/.test(sign?.text ?? "") && previous?.kind !== "number" && !has(previous, "unit");
}

function statusInBrackets([opening, ...rest]: Token[]): Status | null {
  if (!isMark(opening, "(")) return null;
  const inner = until(rest, (token) => isMark(token, ")"))
    .map(({ text }) => text)
    .join("");
  if (/^(?:Verdacht(?:sdiagnose)?|V\.\s?a\.?|DD)$/.test(inner)) return "suspected";
  return inner === "Ausschluss" ? "excluded" : null;
}

/** Outpatient codes carry the certainty of the diagnosis: V for suspected, A for excluded. */
function statusAfterCode(after: Token[]): Status | null {
  const [chapter, digits, certainty, next] = isMark(after[0], "([") ? after.slice(1) : after;
  const isCode = /^[CD]$/.test(chapter?.text ?? "") && /^\d\d(?:\.\d\d?)?$/.test(digits?.text ?? "");
  if (!isCode || (next && !isMark(next, ")],;"))) return null;
  if (certainty?.text === "V") return "suspected";
  return certainty?.text === "A" ? "excluded" : null;
}
