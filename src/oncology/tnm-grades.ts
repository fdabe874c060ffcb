import { matchesOf } from "../text/matches.js";
import type { Stated } from "../text/spans.js";

const GRADE =
  /(?=[Gg])(?:(?<![\p{L}\d])|(?<=[TNMLVR][\dxXa][a-d]?))(?:G[ -]?|(?<=[,)] |[tnm]\d[a-d]? )g(?=[1-4])|Grading:? (?:G ?)?)([1-4]|I{1,3}(?!\p{L}|-\p{L}{3}))[ab]?(?: ?[-–/] ?G?([2-4]))?(?![\da-z]|\.\d|[ ,/]{0,2}[PA] ?\d)/gu;
/** Kidney disease and side effects have G stages too. */
const OTHER_SCALE =
  /(?:CKD|KDIGO|insuffizienz|Nieren(?:erkrankung|krankheit)|CTC(?:AE)?|Gravida|schaden|itis|toxizität|pathie|penie)[^,;\n]{0,15}$/i;

/** Of `G2-3` the worse grade counts, as in the TNM classification. */
export function findGradings(text: string): Stated[] {
  return matchesOf(GRADE, text)
    .filter(({ index }) => !OTHER_SCALE.test(text.slice(Math.max(0, index - 30), index)))
    .map(({ 0: written, 1: grade = "", 2: worse, index }) => ({
      start: index,
      end: index + written.length,
      value: `G${worse ?? (grade.startsWith("I") ? grade.length : grade)}`,
    }));
}

const PATTERNS = String.raw`([1-5])\s?\+\s?([1-5])`;
const SUM = String.raw`(10|[2-9])(?!\d|[.,]\d|/\d\d) ?(?:[ab]\b)?`;
const GLEASON = new RegExp(
  String.raw`\b(?:Gl(?:eason|easen|\.)?(?:[\s-]{0,2}(?:score|summe|summenscore|grad))?|GS|GSC)(?: von)?[\s:=(]{0,3}` +
    String.raw`(?:${PATTERNS}(?:\s?=\s?${SUM})?|${SUM}(?:[\s=(,]{1,3}${PATTERNS}\)?)?)`,
  "gi",
);

/** `3+4=7`, or `7` where only the sum is given. */
export function findGleasonScores(text: string): Stated[] {
  return matchesOf(GLEASON, text).map((match) => {
    const [first, second] = [match[1] ?? match[5], match[2] ?? match[6]];
    const value = first && second ? `${first}+${second}=${Number(first) + Number(second)}` : (match[4] ?? "");
    const written = match[0].includes("(") ? match[0] : match[0].replace(/\)$/, "");
    return { start: match.index, end: match.index + written.trimEnd().length, value };
  });
}
