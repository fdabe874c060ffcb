import type { PathScores } from "../evaluation/path-scores.js";
import type { Share } from "../evaluation/statistics.js";
import { CATEGORIES, CRITERIA_LISTS, DIAGNOSIS_LISTS } from "../fields/annotation.js";
import { shareRow } from "./shares.js";
import { formatTable } from "./table.js";

const TITLES = {
  primary: "Suspected diagnoses",
  differential: "Differential diagnoses",
  final: "Final diagnoses",
  primaryCriteria: "Criteria of the suspicion",
  finalCriteria: "Criteria of the final diagnosis",
};

export function describePaths(scores: PathScores): string {
  const shares = [
    ...DIAGNOSIS_LISTS.flatMap((list): [string, Share][] => [
      [`${TITLES[list]}: entity F1`, scores[list].f1],
      ["  precision", scores[list].precision],
      ["  recall", scores[list].recall],
    ]),
    ...CRITERIA_LISTS.flatMap((list): [string, Share][] => [
      [`${TITLES[list]}: key-point macro-recall`, scores[list].macroRecall],
      ...CATEGORIES.map((category): [string, Share] => [`  ${category}`, scores[list].byCategory[category]]),
      ["  only in the right category", scores[list].inCategory],
      ["  share of the text that is quoted", scores[list].quoted],
    ]),
  ];
  return formatTable(
    ["Path to the diagnosis", "Mean", "95% interval", "Patients"],
    shares.filter(([, { of }]) => of > 0).map(([name, share]) => shareRow(name, share).with(-1, String(share.of))),
  );
}
