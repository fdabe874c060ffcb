// Scores the way to each patient's diagnosis as MSDiagnosis does: entity F1 for each list, and recall of key points.
import { group, mean, sum } from "d3-array";
import { distance } from "fastest-levenshtein";
import type { Criterion } from "../cases/path/criteria.js";
import { type PathStep, pathOf } from "../cases/path/path.js";
import { findWording } from "../extraction/evidence.js";
import {
  type AnnotatedPath,
  CATEGORIES,
  type Category,
  CRITERIA_LISTS,
  type CriteriaList,
  DIAGNOSIS_LISTS,
  type DiagnosisList,
  type Disease,
} from "../fields/annotation.js";
import { byKey } from "../fields/values.js";
import { plainReading } from "../text/sections.js";
import { fold } from "../text/spelling.js";
import type { Retrieval } from "./event-scores.js";
import type { Judged } from "./judgement.js";
import { clusterOf, estimate, type Share } from "./statistics.js";
import { timelinesOf } from "./timelines.js";

export interface CriteriaScores {
  /** The mean over the categories that have key points. */
  macroRecall: Share;
  /** Likewise, but a point counts only in a quote of its own category. */
  inCategory: Share;
  byCategory: Record<Category, Share>;
  /** Of the characters of the patient's documents. Quoting them all would give full recall. */
  quoted: Share;
}

/** Each share is a mean over patients: `of` is their number, and `count` the sum of their figures. */
export type PathScores = Record<DiagnosisList, Retrieval> & Record<CriteriaList, CriteriaScores>;

type Document = Judged & { text: string };
type GivenPath = Record<DiagnosisList, Disease[]> & Record<CriteriaList, Criterion[]>;

interface Pair {
  cluster: string;
  label: AnnotatedPath;
  given: GivenPath;
  characters: number;
}

/** Null where no document is annotated with `steps`. */
export function scorePaths(judged: Document[]): PathScores | null {
  const patients = group(judged, ({ result }, index) => clusterOf(result.patient, index));
  const pairs = [...patients].flatMap(([cluster, documents]): Pair | [] => {
    const label = documents.find(({ annotation }) => annotation.path)?.annotation.path;
    const characters = sum(documents, ({ text }) => text.length);
    return label ? { cluster, label, given: givenPath(documents), characters } : [];
  });
  if (pairs.length === 0) return null;
  return {
    ...byKey(DIAGNOSIS_LISTS, (list) => entityScores(pairs, list)),
    ...byKey(CRITERIA_LISTS, (list) => criteriaScores(pairs, list)),
  };
}

/** The paths of all the patient's tumors, as the review page shows them. */
function givenPath(documents: Document[]): GivenPath {
  const { given: patient } = timelinesOf(documents);
  const steps = patient.tumors.flatMap((tumor) =>
    pathOf(patient, tumor, ({ id }) => plainReading(documents[id - 1]?.text ?? "")),
  );
  const at = (...stages: PathStep["stage"][]): PathStep[] => steps.filter(({ stage }) => stages.includes(stage));
  const diseases = (some: PathStep[]): Disease[] =>
    distinct(some.map(({ icd10, evidence }) => ({ name: evidence.text, icd10 })));
  return {
    primary: diseases(at("suspicion")),
    differential: diseases(at("alternative")),
    final: distinct(patient.tumors.map(({ values }) => ({ name: values.label ?? "", icd10: values.code }))),
    primaryCriteria: at("suspicion", "alternative", "exclusion").flatMap(({ criteria }) => criteria),
    finalCriteria: at("histology", "diagnosis").flatMap(({ criteria }) => criteria),
  };
}

const distinct = (all: Disease[]): Disease[] => all.filter((one) => one === all.find((other) => isSame(one, other)));

/** Edits for each character: enough for an ending or a typing error. */
const NEAR = 0.2;

/** Codes decide where both have one. Else the names do, but for words in front: `chronische Gastritis` is `Gastritis`. */
function isSame(a: Disease, b: Disease): boolean {
  if (a.icd10 && b.icd10) return a.icd10.slice(0, 3) === b.icd10.slice(0, 3);
  const names = [a, b].map(({ name }) => fold(name).match(/[a-z\d]+/g) ?? []);
  const shortest = Math.min(...names.map((words) => words.length));
  const [one = "", other = ""] = names.map((words) => words.slice(-shortest).join(""));
  return distance(one, other) <= NEAR * Math.max(one.length, other.length);
}

function entityScores(pairs: Pair[], list: DiagnosisList): Retrieval {
  const foundIn = (some: Disease[], others: Disease[]): number =>
    mean(some, (one) => Number(others.some((other) => isSame(one, other)))) ?? 0;
  const meanOf = (figure: (precision: number, recall: number) => number): Share =>
    overPatients(pairs, ({ label: { [list]: labelled }, given: { [list]: given } }) =>
      labelled && labelled.length + given.length > 0
        ? figure(foundIn(given, labelled), foundIn(labelled, given))
        : undefined,
    );
  return {
    precision: meanOf((precision) => precision),
    recall: meanOf((_, recall) => recall),
    f1: meanOf((precision, recall) => (precision * recall > 0 ? (2 * precision * recall) / (precision + recall) : 0)),
  };
}

function criteriaScores(pairs: Pair[], list: CriteriaList): CriteriaScores {
  const recall = ({ label, given }: Pair, category: Category, isStrict = false): number | undefined => {
    const quotes = given[list].filter((one) => !isStrict || one.category === category);
    return mean(label[list]?.[category] ?? [], (point) =>
      Number(quotes.some(({ evidence: { text } }) => findWording(text, { start: 0, end: text.length }, point))),
    );
  };
  const macro = (isStrict: boolean): Share =>
    overPatients(pairs, (pair) => mean(CATEGORIES, (category) => recall(pair, category, isStrict)));
  return {
    macroRecall: macro(false),
    inCategory: macro(true),
    byCategory: byKey(CATEGORIES, (category) => overPatients(pairs, (pair) => recall(pair, category))),
    quoted: overPatients(pairs, ({ label, given, characters }) => {
      const quotes = new Set(given[list].map(({ evidence }) => evidence.text));
      return label[list] ? sum(quotes, (text) => text.length) / Math.max(1, characters) : undefined;
    }),
  };
}

/** The mean over the patients who have a figure. */
function overPatients(pairs: Pair[], figureOf: (pair: Pair) => number | undefined): Share {
  return estimate(
    pairs.flatMap((pair) => {
      const count = figureOf(pair);
      return count === undefined ? [] : { cluster: pair.cluster, count, of: 1 };
    }),
  );
}
