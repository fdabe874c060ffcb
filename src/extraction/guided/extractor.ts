import type { Warning } from "../../fields/reasons.js";
import type { LanguageModel } from "../../model/language-model.js";
import type { CodingOptions } from "../../oncology/find-mentions.js";
import { overlap, overlapsAny, type Span } from "../../text/spans.js";
import { answerCounts, type Calibration, listCounts } from "../calibration.js";
import { isUnsure } from "../doubts.js";
import { draftOf } from "../draft.js";
import type { Extractor, Proposal, TumorCandidate } from "../extractor.js";
import { partsThatFit } from "../parts.js";
import { roomForNotes, type StagePrompts, toThoughts, withNotes } from "../reasoning/notes.js";
import { reasonAbout } from "../reasoning/reason.js";
import { reflect } from "../reasoning/reflect.js";
import { holds, narrow, tumorExcerpt } from "./excerpt.js";
import { askAboutKnown, type Inquiry } from "./inquiry.js";
import { askAboutNew, unclaimedParts } from "./lone-findings.js";
import type { GuidedPrompts } from "./prompts.js";
import { listQuestion, listTumors } from "./questions.js";

export interface Readers {
  model: LanguageModel;
  prompts: GuidedPrompts;
  coding: CodingOptions;
  reflection?: StagePrompts | undefined;
}

/** Room beside the text for the longest question after step 1, with its candidates. */
const QUESTION_TOKENS = 400;

/**
 * The model lists the tumors in the passages that the rules choose, and is then asked about each tumor. With a
 * calibration, it is asked nothing whose answer cannot change the result.
 */
export function modelExtractor({ model, prompts, reflection }: Readers, calibration: Calibration | null): Extractor {
  return async (letter, earlier, ask) => {
    const draft = draftOf(letter, earlier);
    const excerpt = tumorExcerpt(letter.reading, draft);
    const maxTokens = QUESTION_TOKENS + roomForNotes(prompts.reason) + roomForNotes(reflection);
    const parts = await partsThatFit(model, excerpt.text, [{ start: 0, end: excerpt.text.length }], (text) => [
      { ...listQuestion(prompts, text), maxTokens },
    ]);
    // A list also spares the question about each tumor that it names, but only that of a model that can list.
    const isListWanted =
      listCounts(calibration) ||
      (!calibration?.cannotList &&
        draft.tumors.some(({ tumor }) => answerCounts(calibration, "diagnosis", isUnsure(tumor.reasons, "diagnosis"))));
    const values: Proposal[] = [];
    const warnings: Warning[] = [];
    const inquiries = new Map<TumorCandidate, Inquiry>();
    const waiting = new Set(draft.tumors);
    const isKnown = overlapsAny(draft.tumors.flatMap(({ mentions }) => mentions));
    const isClaimed = (span: Span): boolean =>
      isKnown(span) || [...inquiries.keys()].some(({ mentions }) => mentions.some((other) => overlap(span, other)));
    for (const [index, part] of parts.entries()) {
      const shown = { ask, prompts, excerpt: narrow(excerpt, part) };
      const notes = isListWanted || waiting.size > 0 ? await reasonAbout(shown) : [];
      const interview = { ...shown, ask: withNotes(ask, notes) };
      const inquiry = { interview, notes, ask, letter, draft, calibration };
      const { wordings, problem } = isListWanted ? await listTumors(interview) : { wordings: [], problem: null };
      // An incomplete list loses nothing if even the model's surest lone finding would be noise.
      if (problem && listCounts(calibration)) warnings.push(problem);
      const isListed = overlapsAny(wordings.flat());

      for (const found of waiting) {
        if (!holds(interview.excerpt, found.candidate.named) && index < parts.length - 1) continue;
        waiting.delete(found);
        inquiries.set(found.candidate, inquiry);
        values.push(...(await askAboutKnown(inquiry, found, found.mentions.some(isListed))));
      }
      for (const [first, ...rest] of wordings) {
        if (!first || rest.some(isClaimed)) continue;
        for (const span of isClaimed(first) ? unclaimedParts(letter.reading.text, first, isClaimed) : [first]) {
          const own = await askAboutNew(inquiry, span === first ? [first, ...rest] : [span], [
            ...earlier.values,
            ...values,
          ]);
          if (own[0]) inquiries.set(own[0].tumor, inquiry);
          values.push(...own);
        }
      }
    }
    if (parts.length > 1) warnings.push("read-in-parts");
    return {
      ...{ values, setAside: [], warnings },
      reasoning: new Map([...inquiries].map(([tumor, { notes }]) => [tumor, toThoughts(notes)])),
      ...(reflection && { secondLook: (findings) => reflect(findings, inquiries, values, reflection) }),
    };
  };
}
