import type { Warning } from "../../fields/result.js";
import type { LanguageModel } from "../../model/language-model.js";
import type { CodingOptions } from "../../oncology/find-mentions.js";
import type { Reading } from "../../text/reading.js";
import { overlap, overlapsAny, type Span } from "../../text/spans.js";
import { answerCounts, type Calibration, listCounts } from "../calibration.js";
import type { Ask } from "../method.js";
import { partsThatFit } from "../parts.js";
import { roomForNotes, type StagePrompts, withNotes } from "../reasoning/notes.js";
import { reasonAbout } from "../reasoning/reason.js";
import type { LearntMention } from "../rules/learnt.js";
import { type RuleFindings, readByRules } from "../rules/read-by-rules.js";
import { askAboutKnown, type Case } from "./cases.js";
import { isUnsure } from "./doubts.js";
import { holds, narrow, tumorExcerpt } from "./excerpt.js";
import { askAboutNew, unclaimedParts } from "./lone-findings.js";
import type { GuidedPrompts } from "./prompts.js";
import { listQuestion, listTumors } from "./questions.js";

export interface TwoReadings {
  findings: RuleFindings;
  cases: Case[];
  /** What was amiss with the model's lists of tumors. */
  problems: Warning[];
  inParts: boolean;
}

export interface Readers {
  model: LanguageModel;
  prompts: GuidedPrompts;
  coding: CodingOptions;
  reflection?: StagePrompts | undefined;
  learnt?: LearntMention[] | undefined;
}

/** Room beside the text for the longest question after step 1, with its candidates. */
const QUESTION_TOKENS = 400;

/**
 * The rules read the letter and choose passages. The model reads those, and is then asked about each tumor.
 * With a calibration, it is asked nothing whose answer cannot change the result.
 */
export async function readTwice(
  { model, prompts, coding, reflection, learnt }: Readers,
  reading: Reading,
  ask: Ask,
  calibration: Calibration | null = null,
): Promise<TwoReadings> {
  const findings = readByRules(reading, { ...coding, learnt });
  const excerpt = tumorExcerpt(reading, findings);
  const parts = await partsThatFit(model, excerpt.text, [{ start: 0, end: excerpt.text.length }], (text) => [
    {
      ...listQuestion(prompts, text),
      maxTokens: QUESTION_TOKENS + roomForNotes(prompts.reason) + roomForNotes(reflection),
    },
  ]);
  // A list also spares the question about each tumor that it names, but only that of a model that can list.
  const isListWanted =
    listCounts(calibration) ||
    (!calibration?.cannotList &&
      findings.tumors.some(({ tumor }) => answerCounts(calibration, "diagnosis", isUnsure(tumor, "diagnosis"))));
  const cases: Case[] = [];
  const problems: Warning[] = [];
  const waiting = new Set(findings.tumors);
  const isKnown = overlapsAny(findings.tumors.flatMap(({ mentions }) => mentions));
  const isClaimed = (span: Span): boolean =>
    isKnown(span) || cases.some(({ rules, mentions }) => !rules && mentions.some((other) => overlap(span, other)));
  for (const [index, part] of parts.entries()) {
    const shown = { ask, prompts, excerpt: narrow(excerpt, part) };
    const notes = isListWanted || waiting.size > 0 ? await reasonAbout(shown) : [];
    const interview = { ...shown, ask: withNotes(ask, notes) };
    const context = { interview, notes, ask, reading, findings, coding, calibration };
    const { wordings, problem } = isListWanted ? await listTumors(interview) : { wordings: [], problem: null };
    if (problem) problems.push(problem);
    const isListed = overlapsAny(wordings.flat());

    for (const found of waiting) {
      const own = found.tumor.evidence.diagnosis;
      if (own && !holds(interview.excerpt, own) && index < parts.length - 1) continue;
      waiting.delete(found);
      cases.push(await askAboutKnown(context, found, found.mentions.some(isListed)));
    }
    for (const [first, ...rest] of wordings) {
      if (!first || rest.some(isClaimed)) continue;
      const lone = isClaimed(first) ? unclaimedParts(reading.text, first, isClaimed) : [first];
      for (const span of lone) {
        const found = await askAboutNew(context, span === first ? [first, ...rest] : [span], cases);
        if (found) cases.push(found);
      }
    }
  }
  return { findings, cases, problems, inParts: parts.length > 1 };
}
