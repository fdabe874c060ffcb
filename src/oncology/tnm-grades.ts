import { matchesOf } from "../text/matches.js";
import { gapTo, type Stated } from "../text/spans.js";

const GRADE =
  /(?=[Gg])(?:(?<![\p{L}\d])|(?<=[TNMLVR][\dxXa][a-d]?))(?:G[ -]?|(?<=[,)] |[tnm]\d[a-d]? )g(?=[1-4])|Grading:? (?:G ?)?)([1-4]|I{1,3}(?!\p{L}|-\p{L}{3}))[ab]?(?: ?[-–/] ?G?([2-4]))?(?![\da-z]|\.\d|[ ,/]{0,2}[PA] ?\d)/gu;
/** Kidney disease and side effects have G stages too. */
const OTHER_SCALE =
  /(?:CKD|KDIGO|insuffizienz|Nieren(?:erkrankung|krankheit)|CTC(?:AE)?|Gravida|schaden|itis|toxizität|pathie|penie)[^,;\n]{0,15}$/i;

const TWO_TIER = /(?<!\p{L})(high|low)[\s-]{0,2}grade(?!\p{L})/giu;
/** Precursors, and diseases that are no tumor, are high or low grade too. */
const NOT_GRADED = String.raw`(?:\b(?:P?IN|IEN|SIL)\b|[dD]ysplas|[iI]ntraepithel|[sS]quam|Stenose|[iI]nfekt|AV-Block)`;
const OF_OTHER = {
  before: new RegExp(String.raw`${NOT_GRADED}\p{L}*(?: Neoplasien?)?[ ,(]{1,2}$`, "u"),
  after: new RegExp(String.raw`^[\s-]{1,2}\p{L}*?${NOT_GRADED}`, "u"),
};
/** In characters. A numbered grade this near is taken to be the same tumor's. */
const SAME_FINDING = 200;

/** `G1` to `G4`, in text order, and `H` or `L` for a `high grade` or `low grade` that stands near none of them. */
export function findGradings(text: string): Stated[] {
  const numbered = findNumberedGrades(text);
  const gap = gapTo(numbered);
  const worded = matchesOf(TWO_TIER, text)
    .map(({ 0: written, index }) => ({
      start: index,
      end: index + written.length,
      value: written.charAt(0).toUpperCase(),
    }))
    .filter(({ start }) => !OF_OTHER.before.test(text.slice(Math.max(0, start - 40), start)))
    .filter((grade) => !OF_OTHER.after.test(text.slice(grade.end, grade.end + 30)) && gap(grade) > SAME_FINDING);
  return [...numbered, ...worded].sort((a, b) => a.start - b.start);
}

/** Of `G2-3` the worse grade counts, as in the TNM classification. */
function findNumberedGrades(text: string): Stated[] {
  return matchesOf(GRADE, text)
    .filter(({ index }) => !OTHER_SCALE.test(text.slice(Math.max(0, index - 30), index)))
    .map(({ 0: written, 1: grade = "", 2: worse, index }) => ({
      start: index,
      end: index + written.length,
      value: `G${worse ?? (grade.startsWith("I") ? grade.length : grade)}`,
    }));
}
