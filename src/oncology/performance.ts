import { matchesOf } from "../text/matches.js";
import type { Stated } from "../text/spans.js";

const WORD = "(?:PS|Performance|Leistungs(?:status|zustand)|Status|Index|Score|Grad|Stadium|Skala|WHO|KPS|KI)";
const LINK =
  "(?:beträgt|betrug|liegt bei|lag bei|ist|war|von|ca\\.|etwa|initial|bei (?:Aufnahme|Erstdiagnose|ED|Diagnosestellung))";
const GAP = String.raw`(?:[\s/(-]{0,2}${WORD}\)?){0,3}(?: ${LINK}){0,3}[\s:=|-]{0,3}`;
/** A range, a decimal or a date is no single grade. */
const ALONE = String.raw`(?![\p{L}\d]|[.,]\d|(?: ?%)? ?(?:[-–/+]|bis|auf|oder|->|→) ?[\dI])`;
const ECOG = `(?:ECOG|Zubrod|WHO[ -](?:PS|Performance|Leistungs(?:status|zustand)))${GAP}([0-4]|IV|I{1,3})${ALONE}`;
const KARNOFSKY = `(?:Karnof{1,2}sk[yi](?:index)?|Karnovsky|KPS)${GAP}(100|[1-9]0)${ALONE}(?: ?%)?`;
const PERFORMANCE = new RegExp(String.raw`(?<!\p{L})(?:${ECOG}|${KARNOFSKY})`, "giu");
const ROMAN = ["I", "II", "III", "IV"];

/** Each stated ECOG grade. A Karnofsky index is converted as oBDS does: 90 and 100 % are 0, 70 and 80 % are 1, and so on. */
export function findPerformance(text: string): Stated[] {
  return matchesOf(PERFORMANCE, text).map(({ 0: written, 1: grade, 2: percent, index }) => ({
    start: index,
    end: index + written.length,
    value: String(grade ? ROMAN.indexOf(grade.toUpperCase()) + 1 || grade : Math.floor((100 - Number(percent)) / 20)),
  }));
}
