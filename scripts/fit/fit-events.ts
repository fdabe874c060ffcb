import type { AnnotatedDocument } from "../../dist/evaluation/annotations.js";
import { draftOf } from "../../dist/extraction/draft.js";
import type { EventQuestion, EventScorer } from "../../dist/extraction/events/questions.js";
import { readEvents } from "../../dist/extraction/events/read-events.js";
import { analyse } from "../../dist/extraction/letter.js";
import { rulesExtractor } from "../../dist/extraction/rules/extractor.js";
import { scoresBy } from "../../dist/extraction/rules/scorer.js";
import { type Example, fitLogit } from "./logit.js";
import { eventJudgeOf } from "./right-event-options.js";
import { readingOf } from "./trial.js";

export type EventWeights = Map<EventQuestion, Map<string, number>>;

const PENALTIES: Record<EventQuestion, number> = {
  "event-date": 2,
  "event-end": 1.5,
  "event-tumor": 0.4,
  event: 1.5,
  "event-value": 1.5,
};

/** Later choices depend on earlier ones, so each round reads the documents with the weights of the rounds before it. */
const ROUNDS: EventQuestion[][] = [
  ["event-date", "event-tumor"],
  ["event-end", "event"],
  ["event-date", "event-end", "event-tumor"],
  ["event"],
  ["event-value"],
];

export function fitEvents(documents: AnnotatedDocument[]): EventWeights {
  const weights: EventWeights = new Map();
  const read = documents.map((document) => {
    const letter = analyse(readingOf(document.text));
    const proposals = rulesExtractor(letter);
    return { document, letter, proposals, tumors: draftOf(letter, proposals).tumors.map(({ tumor }) => tumor) };
  });
  for (const questions of ROUNDS) {
    const examples = new Map(questions.map((question): [EventQuestion, Example[]] => [question, []]));
    for (const { document, letter, proposals, tumors } of read) {
      const scorer: EventScorer = (question, options, subject) => {
        const isRight = examples.has(question) && eventJudgeOf(question, options, subject, document);
        const judged = isRight ? options.map(({ value, signs }) => ({ signs, isRight: isRight(value) })) : [];
        if (judged.some((option) => option.isRight) && judged.some((option) => !option.isRight))
          examples.get(question)?.push({ options: judged, weight: 1 });
        return scoresBy(weights.get(question) ?? new Map(), options);
      };
      readEvents(letter, tumors, { proposals: proposals.values, scorer });
    }
    for (const [question, own] of examples) weights.set(question, fitLogit(own, PENALTIES[question]));
  }
  return weights;
}
