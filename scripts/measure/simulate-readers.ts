// Calibrates simulated readers on one annotated set and scores `guided` on another, beside rules that lack a fifth
// of their lexicon.
// Usage: node dist-scripts/measure/simulate-readers.js [CALIBRATE-ON.jsonl SCORE-ON.jsonl]
import assert from "node:assert";
import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { type AnnotatedDocument, readAnnotations } from "../../dist/evaluation/annotations.js";
import { observeDocument } from "../../dist/evaluation/calibration/observe.js";
import { tally } from "../../dist/evaluation/calibration/tally.js";
import { type Scores, score } from "../../dist/evaluation/scores.js";
import { formatInterval } from "../../dist/evaluation/statistics.js";
import { guidedMethod, openReaders } from "../../dist/extraction/guided/guided-method.js";
import { rulesMethod } from "../../dist/extraction/pipeline.js";
import { toOutcome } from "../../dist/fields/result.js";
import type { LanguageModel } from "../../dist/index.js";
import { lexiconWithout } from "../../dist/oncology/lexicon.js";
import type { Reading } from "../../dist/text/reading.js";
import { findSections } from "../../dist/text/sections.js";
import { simulatedReader } from "../simulated/reader.js";

/** The simulated reader gives the answers, so this one is never asked. */
const MODEL: LanguageModel = {
  identity: { name: "simulated", hash: "", backend: "", engine: "", settings: {} },
  capabilities: {
    constraints: ["span", "choice"],
    contextSize: Number.POSITIVE_INFINITY,
    probabilities: true,
    concurrency: 1,
    repeatable: true,
  },
  render: () => "",
  countTokens: async () => 0,
  answer: () => assert.fail("The stand-in model was asked."),
  close: async () => {},
};

const toReading = ({ text }: AnnotatedDocument): Reading => ({
  text,
  pages: [],
  lines: [],
  sections: findSections(text),
  unreadPages: [],
});

/** Both files are annotated. An accuracy of null stands for the rules alone. */
export async function simulate(calibrateOn: string, scoreOn: string, accuracies: (number | null)[]): Promise<Scores[]> {
  const coding = {
    lexicon: lexiconWithout((term) => createHash("sha256").update(term).digest().readUInt8(0) < 256 / 5),
  };
  const readers = await openReaders({}, coding, async () => MODEL);
  const [known, unseen] = [await readAnnotations(calibrateOn), await readAnnotations(scoreOn)];
  const calibrated = async (accuracy: number) => {
    const observations = [];
    for (const [index, document] of known.entries()) {
      const ask = simulatedReader(document, accuracy);
      observations.push(
        ...(await observeDocument(readers, toReading(document), ask, document.annotation, String(index))),
      );
    }
    return guidedMethod(readers, tally(observations, false));
  };
  const scores = [];
  for (const accuracy of accuracies) {
    const method = accuracy === null ? rulesMethod(coding) : await calibrated(accuracy);
    const judged = [];
    for (const document of unseen) {
      const outcome = toOutcome(await method.read(toReading(document), simulatedReader(document, accuracy ?? 0)));
      judged.push({
        result: { ...document.source, source: document.source.path, ...outcome },
        annotation: document.annotation,
      });
    }
    scores.push(score(judged));
  }
  return scores;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [calibrateOn = "fixtures/calibration.jsonl", scoreOn = "fixtures/held-out.jsonl"] = process.argv.slice(2);
  const accuracies = [null, 0.7, 0.9, 0.98];
  const percent = (value: number | null) => (value === null ? "-" : `${Math.round(100 * value)}%`);
  console.log(
    "| Simulated reader | Fully right | Unflagged | Of those, fully right | Unflagged with a missed cancer |",
  );
  for (const [index, { fullyRight, review }] of (await simulate(calibrateOn, scoreOn, accuracies)).entries()) {
    const accuracy = accuracies[index] ?? null;
    const cells = [
      accuracy === null ? "None" : `Right ${percent(accuracy)} of the time`,
      `${percent(fullyRight.value)} (${formatInterval(fullyRight.interval, percent)})`,
      percent(1 - (review.flagged.value ?? 0)),
      `${review.unflaggedRight.count} of ${review.unflaggedRight.of}`,
      review.silentMisses,
    ];
    console.log(`| ${cells.join(" | ")} |`);
  }
}
