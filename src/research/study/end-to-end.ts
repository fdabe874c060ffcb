import { group } from "d3-array";
import { describeTumors, judge } from "../../evaluation/judgement.js";
import { clusterOf, type Tally } from "../../evaluation/statistics.js";
import { settleDates } from "../../extraction/paper/merge.js";
import { isPartialDate } from "../../text/partial-date.js";
import { type Item, toItems } from "./items.js";
import type { Study, StudyRun } from "./study.js";

/**
 * For every snippet, whether the chain that ends in this step 3 gets it fully right, as `evaluate` counts it.
 * The study's own figures leave out what an earlier step got wrong.
 */
export function endToEnd(study: Study, run: StudyRun): (Tally & { snippet: number; answer: string })[] {
  const [dates, codes, diagnoses] = [run, run.earlier, run.earlier?.earlier].map((step) =>
    group(step ? toItems(step, study) : [], (item: Item) => item.snippet),
  );
  return study.snippets.flatMap(({ annotation, source }, snippet) => {
    const tumors = (codes?.get(snippet) ?? []).map(({ given: icd10 }) => {
      const named = (dates?.get(snippet) ?? []).flatMap(({ code, given }) => (code === icd10 && given?.trim()) || []);
      return { icd10, firstDiagnosis: settleDates(named.filter(isPartialDate)) };
    });
    const answered = typeof diagnoses?.get(snippet)?.[0]?.given === "string";
    const { fullyRight } = judge({ result: { status: answered ? "done" : "partial", tumors }, annotation });
    const answer = answered ? describeTumors(tumors) : "NA";
    return [{ snippet, answer, cluster: clusterOf(source.patient, snippet), count: Number(fullyRight), of: 1 }];
  });
}

/** The distance in days. A month stands for its 15th, a year for 1 July. */
export function dateError(given: string, expected: string): number | null {
  const time = (date: string): number => Date.parse(date + ({ 4: "-07-01", 7: "-15" }[date.length] ?? ""));
  return isPartialDate(given) && isPartialDate(expected) ? Math.abs(time(given) - time(expected)) / 86_400_000 : null;
}
