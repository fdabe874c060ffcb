import { codes } from "../../oncology/registry.js";
import { fullestCode } from "../../oncology/registry-organs.js";
import { isPaired, type Side } from "../../oncology/side.js";
import { isMark } from "../../text/tokens.js";
import type { AssertedMention } from "../letter.js";
import { tokensAfter, tokensBefore } from "./neighbours.js";
import type { StatedSide } from "./sides.js";

const isOfEye = codes("C69 D31");
const INITIALS: [string, Side][] = [
  ["R", "R"],
  ["L", "L"],
];
const OF_PAIRED = new Map<string, Side>(INITIALS);
/** Rechtes and linkes Auge; oculus dexter and sinister. */
const OF_EYE = new Map<string, Side>([...INITIALS, ["RA", "R"], ["LA", "L"], ["OD", "R"], ["OS", "L"]]);

/** `Mammakarzinom (L)`, `RA: Aderhautmelanom`. Initials mean much else, so they count only next to the name. */
export function sideOfInitials(mention: AssertedMention): StatedSide | null {
  const code = fullestCode(mention.coding);
  if (!isOfEye(code) && !isPaired(code)) return null;
  const following = tokensAfter(mention);
  const after = OF_EYE.has(following[0]?.text ?? "")
    ? following
    : following.filter(({ start }) => start >= mention.end);
  const [token, next] = after.slice(isMark(after[0], "(") ? 1 : 0);
  // `R0`, `L 1`, `R-CHOP`, `R/L`.
  const goesOn = next?.kind === "number" || next?.glued || isMark(next, "/:") || /^[xX]$/.test(next?.text ?? "");
  const label = tokensBefore(mention).filter((other) => other.end <= mention.start && !isMark(other, ":"));
  for (const initials of [goesOn ? undefined : token, label.length === 1 ? label[0] : undefined]) {
    const value = (isOfEye(code) ? OF_EYE : OF_PAIRED).get(initials?.text ?? "");
    if (initials && value) return { start: initials.start, end: initials.end, value };
  }
  return null;
}
