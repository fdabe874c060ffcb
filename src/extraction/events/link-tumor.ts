import type { Tumor } from "../../fields/tumor.js";
import { isCancer } from "../../oncology/registry.js";
import { daysApart, type PartialDate } from "../../text/partial-date.js";
import { overlap, type Span } from "../../text/spans.js";
import type { Proposal } from "../extractor.js";
import { holding, rank } from "../rules/scorer.js";
import type { Anchor } from "./anchor.js";
import { type LinkedTumor, subjectOf } from "./candidate.js";
import type { Chronicle } from "./chronicle.js";
import { gapBetween, indexIn, nearest, nearnessOf } from "./layout.js";

/** Bounds the work on a text that names very many. */
const MOST_TUMORS = 12;

export const codeOf = ({ icd10, icd10Full }: Tumor): string => icd10Full ?? icd10 ?? "";

/** For each tumor, the wordings that name it, in text order. */
export function namesOf(tumors: Tumor[], proposals: Proposal[]): Span[][] {
  const candidates = new Map(proposals.map(({ tumor }) => [tumor.named.start, tumor.mentions]));
  return tumors.map(({ evidence: { diagnosis } }) =>
    diagnosis ? (candidates.get(diagnosis.start) ?? [diagnosis]) : [],
  );
}

/** The tumor that an event belongs to. `date` is null while that is not known. */
export function linkTumor(chronicle: Chronicle, anchor: Anchor, date: PartialDate | null): LinkedTumor {
  const { tumors, scorer } = chronicle;
  if (anchor.kind === "death" || tumors.length < 2)
    return { index: anchor.kind === "death" || tumors.length === 0 ? null : 0, chance: 1 };
  const near = chronicle.names.slice(0, MOST_TUMORS).map((names) => nearest(names, anchor, 1));
  const before = near.flat().filter(({ start }) => start <= anchor.start);
  const lastNamed = Math.max(...before.map(({ start }) => start));
  const gaps = tumors.map(({ firstDiagnosis }) =>
    date && firstDiagnosis ? daysApart(date, firstDiagnosis) : Infinity,
  );
  const [first, ...others] = near.map((names, index) => {
    const tumor = tumors[index] as Tumor;
    const [closest] = names.toSorted((a, b) => gapBetween(a, anchor) - gapBetween(b, anchor));
    const gap = gaps[index] ?? Infinity;
    const signs = [
      ...(closest ? [`named in the ${nearnessOf(chronicle, anchor, closest)}`] : []),
      ...(anchor.suits ? [anchor.suits(codeOf(tumor)) ? "suits the tumor" : "does not suit the tumor"] : []),
      ...holding({
        "named by its own wording": closest !== undefined && overlap(closest, anchor),
        "named in the same line":
          closest !== undefined && indexIn(chronicle.lines, closest) === indexIn(chronicle.lines, anchor),
        "the last named": names.some(({ start }) => start === lastNamed),
        "the first of the document": index === 0,
        "no cancer": !isCancer(codeOf(tumor)),
        "diagnosed about then": gap <= 183,
        "diagnosed later": gap > 62 && gap < Infinity && String(date) < String(tumor.firstDiagnosis),
        "diagnosed nearest in time": gap < Infinity && gap === Math.min(...gaps),
      }),
    ];
    const isNamed =
      closest !== undefined && indexIn(chronicle.sentences, closest) === indexIn(chronicle.sentences, anchor);
    return { index, isNamed, value: `${tumor.icd10} ${index}`, signs };
  });
  return first
    ? rank(scorer, "event-tumor", [first, ...others], subjectOf(chronicle, anchor))[0]
    : { index: null, chance: 1 };
}
