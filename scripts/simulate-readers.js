// Calibrates simulated readers on one annotated set and scores `guided` on another, beside rules that lack a fifth
// of their lexicon. Needs `npm run build`.
import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { readAnnotations } from "../dist/evaluation/annotations.js";
import { FOLDS, fitCalibration } from "../dist/evaluation/calibration/fit.js";
import { observeDocument } from "../dist/evaluation/calibration/observe.js";
import { score } from "../dist/evaluation/scores.js";
import { formatInterval } from "../dist/evaluation/statistics.js";
import { guidedMethod, openReaders } from "../dist/extraction/guided/guided-method.js";
import { rulesMethod } from "../dist/extraction/pipeline.js";
import { toOutcome } from "../dist/fields/result.js";
import { lexiconWithout } from "../dist/oncology/lexicon.js";
import { findSections } from "../dist/text/sections.js";
import { simulatedReader } from "./simulated-reader.js";

const MODEL = {
  identity: { name: "simulated" },
  capabilities: { constraints: ["span", "choice"], contextSize: Number.POSITIVE_INFINITY },
  countTokens: async () => 0,
};

const toReading = ({ text }) => ({ text, pages: [], lines: [], sections: findSections(text), unreadPages: [] });

/**
 * @param {string} calibrateOn an annotated file
 * @param {string} scoreOn another
 * @param {(number | null)[]} accuracies null stands for the rules alone
 * @returns {Promise<import("../dist/evaluation/scores.js").Scores[]>}
 */
export async function simulate(calibrateOn, scoreOn, accuracies) {
  const coding = { lexicon: lexiconWithout((term) => createHash("sha256").update(term).digest()[0] < 256 / 5) };
  const readers = await openReaders({}, coding, async () => MODEL);
  const [known, unseen] = [await readAnnotations(calibrateOn), await readAnnotations(scoreOn)];
  const calibrated = async (accuracy) => {
    const observations = [];
    for (const [index, document] of known.entries()) {
      const ask = simulatedReader(document, accuracy);
      observations.push(
        ...(await observeDocument(readers, toReading(document), ask, document.annotation, index % FOLDS)),
      );
    }
    return guidedMethod(readers, fitCalibration(observations).calibration);
  };
  const scores = [];
  for (const accuracy of accuracies) {
    const method = accuracy === null ? rulesMethod(coding) : await calibrated(accuracy);
    const judged = [];
    for (const document of unseen) {
      const outcome = toOutcome(await method.read(toReading(document), simulatedReader(document, accuracy)));
      judged.push({ result: { ...document.source, ...outcome }, annotation: document.annotation });
    }
    scores.push(score(judged));
  }
  return scores;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [calibrateOn = "fixtures/calibration.jsonl", scoreOn = "fixtures/held-out.jsonl"] = process.argv.slice(2);
  const accuracies = [null, 0.7, 0.9, 0.98];
  const percent = (value) => `${Math.round(100 * value)}%`;
  console.log(
    "| Simulated reader | Fully right | Unflagged | Of those, fully right | Unflagged with a missed cancer |",
  );
  for (const [index, { fullyRight, review }] of (await simulate(calibrateOn, scoreOn, accuracies)).entries()) {
    const cells = [
      accuracies[index] === null ? "None" : `Right ${percent(accuracies[index])} of the time`,
      `${percent(fullyRight.value)} (${formatInterval(fullyRight.interval, percent)})`,
      percent(1 - review.flagged.value),
      `${review.unflaggedRight.count} of ${review.unflaggedRight.of}`,
      review.silentMisses,
    ];
    console.log(`| ${cells.join(" | ")} |`);
  }
}
