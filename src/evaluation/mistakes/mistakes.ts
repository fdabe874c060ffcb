import { SCORED } from "../../fields/annotation.js";
import type { TumorReading } from "../../fields/tumor.js";
import { areCompatible } from "../../text/partial-date.js";
import { describeResult, describeTumors, type Judged, judge, judgeDetail } from "../judgement.js";

/** The kinds of error with their meanings, the gravest first. */
export const MISTAKE_KINDS = {
  "no-answer": "The document failed, or the model's answer was unusable",
  "tumor-missed": "An annotated tumor is lacking",
  "code-wrong": "A tumor has another code, or none",
  "tumor-added": "A tumor is not annotated",
  "date-wrong": "The date of first diagnosis is another one",
  "date-added": "A date is given where none is annotated",
  "date-missed": "An annotated date is lacking",
  "date-precision": "The date is more or less exact than the annotated one",
  "detail-wrong": "Side, terminal code, TNM or another annotated detail differs",
} as const;

export type MistakeKind = keyof typeof MISTAKE_KINDS;

export interface Mistake {
  kind: MistakeKind;
  /** Null where that side has nothing. */
  expected: string | null;
  given: string | null;
}

/** Holds no text of the document. */
export interface WrongDocument {
  id: string;
  patient: string | null;
  /** True where only details are wrong, which this score does not count. */
  fullyRight: boolean;
  needsReview: boolean;
  expected: string;
  given: string;
  mistakes: Mistake[];
}

export type Mistaken = Judged & { text: string; wrong: WrongDocument };

const KINDS = Object.keys(MISTAKE_KINDS);

/** The documents with a mistake: first those that nobody would have checked, and within each half the gravest. */
export function findMistaken(judged: (Judged & { text: string })[]): Mistaken[] {
  const gravity = ({ kind }: Mistake): number => KINDS.indexOf(kind);
  const rank = ({ wrong }: Mistaken): number[] => [
    Number(wrong.fullyRight),
    Number(wrong.needsReview),
    Math.min(...wrong.mistakes.map(gravity)),
  ];
  return judged
    .flatMap((one) => {
      const mistakes = mistakesOf(one).sort((a, b) => gravity(a) - gravity(b));
      if (mistakes.length === 0) return [];
      const { id, patient, needsReview } = one.result;
      const [expected, given] = [describeTumors(one.annotation.tumors), describeResult(one.result)];
      const { fullyRight } = judge(one);
      return [{ ...one, wrong: { id, patient, fullyRight, needsReview, expected, given, mistakes } }];
    })
    .sort((a, b) => rank(a).reduce((order, key, at) => order || key - (rank(b)[at] ?? 0), 0));
}

function mistakesOf(one: Judged): Mistake[] {
  const { result, annotation } = one;
  if (result.status !== "done" && result.tumors.length === 0) {
    return [{ kind: "no-answer", expected: describeTumors(annotation.tumors), given: result.status }];
  }
  const { found, missed, wrong } = judge(one);
  // A lacking code beside a surplus one is most likely one tumor, coded otherwise.
  const codes = zip(missed, wrong).map(([expected, given]): Mistake => {
    return { kind: !given ? "tumor-missed" : expected ? "code-wrong" : "tumor-added", expected, given };
  });
  const details = SCORED.flatMap((key) =>
    judgeDetail(one, key).flatMap(({ right, expected, given }): Mistake[] =>
      right ? [] : [{ kind: "detail-wrong", expected: `${key} ${expected}`, given: given && `${key} ${given}` }],
    ),
  );
  return [...codes, ...found.flatMap((code) => dateMistakes(one, code)), ...details];
}

/** Two tumors can have one code, as the two sides of a paired organ do. */
function dateMistakes({ result, annotation }: Judged, code: string): Mistake[] {
  const only = (tumors: TumorReading[], others: TumorReading[]): TumorReading[] => {
    const dates = (all: TumorReading[]): (string | null)[] =>
      all.flatMap(({ icd10, firstDiagnosis }) => (icd10 === code ? [firstDiagnosis] : []));
    return [...new Set(dates(tumors))]
      .filter((date) => !dates(others).includes(date))
      .map((firstDiagnosis) => ({ icd10: code, firstDiagnosis }));
  };
  return zip(only(annotation.tumors, result.tumors), only(result.tumors, annotation.tumors)).map(
    ([expected, given]) => ({
      kind: !given ? "tumor-missed" : expected ? dateKind(expected, given) : "tumor-added",
      expected: expected && describeTumors([expected]),
      given: given && describeTumors([given]),
    }),
  );
}

function dateKind({ firstDiagnosis: expected }: TumorReading, { firstDiagnosis: given }: TumorReading): MistakeKind {
  if (expected === null) return "date-added";
  if (given === null) return "date-missed";
  return areCompatible(expected, given) ? "date-precision" : "date-wrong";
}

/** The shorter list is filled up with null. */
function zip<Item>(a: Item[], b: Item[]): [Item | null, Item | null][] {
  return Array.from({ length: Math.max(a.length, b.length) }, (_, at) => [a[at] ?? null, b[at] ?? null]);
}
