import type { Reason } from "../../fields/reasons.js";
import type { Tumor } from "../../fields/tumor.js";
import { areCompatible, type PartialDate } from "../../text/partial-date.js";
import { fold } from "../../text/spelling.js";

/** Labels with one code are one tumor. So are equal labels with no code, which overlapping parts bring. */
export function mergeByCode(tumors: Tumor[]): Tumor[] {
  const merged = new Map<string, Tumor>();
  for (const tumor of tumors) {
    const key = tumor.icd10 ?? fold(tumor.label);
    const earlier = merged.get(key);
    merged.set(key, earlier ? merge(earlier, tumor) : tumor);
  }
  return [...merged.values()];
}

/** The most precise of dates that agree. Of those that conflict the earliest, as a later one is often a recurrence's. */
export function settleDates(dates: PartialDate[]): PartialDate | null {
  return dates
    .toSorted()
    .reduce<PartialDate | null>((kept, date) => (kept === null || date.startsWith(kept) ? date : kept), null);
}

function merge(a: Tumor, b: Tumor): Tumor {
  const named = !a.evidence.diagnosis && b.evidence.diagnosis ? b : a;
  const [first, second] = [a.firstDiagnosis, b.firstDiagnosis];
  const conflict = first !== null && second !== null && !areCompatible(first, second);
  const dated = second !== first && second === settleDates([first, second].filter((date) => date !== null)) ? b : a;
  const reasons = new Set<Reason>([...a.reasons, ...b.reasons]);
  if (named.evidence.diagnosis) reasons.delete("diagnosis-not-in-text");
  if (conflict) reasons.add("date-conflict");
  if (dated.firstDiagnosis !== null && named.evidence.diagnosis && !dated.evidence.diagnosis) {
    reasons.add("date-doubtful");
  }
  return {
    ...named,
    firstDiagnosis: dated.firstDiagnosis,
    needsReview: reasons.size > 0,
    reasons: [...reasons],
    readings: dated.readings,
    evidence: { ...named.evidence, date: dated.evidence.date },
    dateBaseline: (dated.firstDiagnosis === null ? named : dated).dateBaseline,
  };
}
