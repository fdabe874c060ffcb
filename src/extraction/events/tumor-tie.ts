// `Operation`, `Bestrahlung` and `progredient` are said of many diseases, so something must tie them to the tumor.
import { isBenign } from "../../oncology/registry.js";
import { daysApart } from "../../text/partial-date.js";
import type { Span } from "../../text/spans.js";
import { has } from "../../text/tokens.js";
import type { Candidate } from "./candidate.js";
import { type Chronicle, termsIn, tokensIn } from "./chronicle.js";
import { around, within } from "./layout.js";
import { codeOf } from "./link-tumor.js";
import { FIRST_STAGING } from "./possible-dates.js";

/** False where it may as well be another disease's. */
export function isTiedToTumor(chronicle: Chronicle, candidate: Candidate): boolean {
  const { sentences, clauses, tumors, head } = chronicle;
  const { kind, form, suits, date, tumor, isWeak, start, end } = candidate;
  const [clause, sentence] = [around(clauses, candidate), around(sentences, candidate)];
  // An ileus can be `progredient` too. An abbreviation such as `PD` is the oncologist's.
  if (kind === "course" && form === "P" && isWeak && end - start > 3) return namesTumor(chronicle, clause);
  if ((kind !== "operation" && kind !== "radiotherapy") || head.subject === kind) return true;
  if (form === "tumor" || tumors.some((one) => suits?.(codeOf(one)))) return true;
  const namesDisease =
    termsIn(chronicle, clause, "other-purpose").length > 0 ||
    tokensIn(chronicle, clause).some((token) => has(token, "disease"));
  if (namesTumor(chronicle, namesDisease ? clause : sentence)) return true;
  if (namesDisease || suits) return false;
  const diagnosis = tumors[tumor.index ?? -1]?.firstDiagnosis;
  const isAtDiagnosis = Boolean(diagnosis && date.value && daysApart(diagnosis, date.value) <= FIRST_STAGING);
  return kind === "radiotherapy" || head.subject === "pathology" || isAtDiagnosis;
}

function namesTumor(chronicle: Chronicle, span: Span): boolean {
  const { mentions, details } = chronicle.letter;
  return (
    termsIn(chronicle, span, "tumor-word", "spread", "residual", "relation").length > 0 ||
    within(mentions, span).some(({ coding }) => !isBenign(coding.icd10)) ||
    [details.tnm, details.residual].some((all) => within(all, span).length > 0)
  );
}
