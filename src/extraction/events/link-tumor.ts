import type { Tumor } from "../../fields/tumor.js";
import { isCancer } from "../../oncology/registry.js";
import { daysApart, type PartialDate } from "../../text/partial-date.js";
import { oncePer } from "../../text/remember.js";
import { overlap } from "../../text/spans.js";
import type { AssertedMention } from "../letter.js";
import { holding, rank } from "../rules/scorer.js";
import type { Anchor } from "./anchor.js";
import { type LinkedTumor, subjectOf } from "./candidate.js";
import type { Chronicle } from "./chronicle.js";
import { gapBetween, nearest, nearnessOf } from "./layout.js";

/** Bounds the work on a text that names very many. */
const MOST_TUMORS = 12;

export const codeOf = ({ icd10, icd10Full }: Tumor): string => icd10Full ?? icd10 ?? "";

/** For each tumor, the wordings that name it, in text order. */
const namesOf = oncePer(({ letter, tumors }: Chronicle): AssertedMention[][] =>
  tumors.slice(0, MOST_TUMORS).map(({ icd10, evidence: { diagnosis } }) => {
    const isOnly = tumors.filter((other) => other.icd10 === icd10).length === 1;
    return letter.mentions.filter(
      (mention) => (diagnosis && overlap(mention, diagnosis)) || (isOnly && mention.coding.icd10 === icd10),
    );
  }),
);

/** The tumor that an event belongs to. `date` is null while that is not known. */
export function linkTumor(chronicle: Chronicle, anchor: Anchor, date: PartialDate | null): LinkedTumor {
  const { tumors, scorer } = chronicle;
  if (anchor.kind === "death" || tumors.length < 2)
    return { index: anchor.kind === "death" || tumors.length === 0 ? null : 0, chance: 1 };
  const near = namesOf(chronicle).map((names) => nearest(names, anchor, 1));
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
        "the last named": names.some(({ start }) => start === lastNamed),
        "the first of the document": index === 0,
        "no cancer": !isCancer(codeOf(tumor)),
        "diagnosed about then": gap <= 183,
        "diagnosed later": gap > 62 && gap < Infinity && String(date) < String(tumor.firstDiagnosis),
        "diagnosed nearest in time": gap < Infinity && gap === Math.min(...gaps),
      }),
    ];
    return { index, value: `${tumor.icd10} ${index}`, signs };
  });
  return first
    ? rank(scorer, "event-tumor", [first, ...others], subjectOf(chronicle, anchor))[0]
    : { index: null, chance: 1 };
}
