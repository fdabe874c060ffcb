import type { Warning } from "../../fields/reasons.js";
import type { LanguageModel } from "../../model/language-model.js";
import type { CodingOptions } from "../../oncology/find-mentions.js";
import { overlap, overlapsAny, type Span } from "../../text/spans.js";
import { type Calibration, isWorthAsking } from "../calibration.js";
import { draftOf } from "../draft.js";
import type { Extractor, Proposal, TumorCandidate } from "../extractor.js";
import { partsThatFit } from "../parts.js";
import { roomForNotes, type StagePrompts, toThoughts, withNotes } from "../reasoning/notes.js";
import { reasonAbout } from "../reasoning/reason.js";
import { reflect } from "../reasoning/reflect.js";
import { holds, narrow } from "./excerpt.js";
import { askAboutKnown, type Inquiry } from "./inquiry.js";
import { askAboutNew, claimsOf, unclaimedParts } from "./lone-findings.js";
import { tumorExcerpt } from "./passages.js";
import type { GuidedPrompts } from "./prompts.js";
import { listQuestion, listTumors } from "./questions.js";
import { kindOf } from "./text-kind.js";

export interface Readers {
  model: LanguageModel;
  prompts: GuidedPrompts;
  coding: CodingOptions;
  reflection?: StagePrompts | undefined;
}

/** Room beside the text for the longest question after step 1, with its candidates. */
const QUESTION_TOKENS = 400;

/**
 * The model lists the tumors in the passages that the fields choose, and is then asked about each tumor. With a
 * calibration, it is asked nothing whose answer cannot change the result.
 */
export function modelExtractor({ model, prompts, reflection }: Readers, calibration: Calibration): Extractor {
  return async (letter, earlier, ask) => {
    const draft = draftOf(letter, earlier);
    const excerpt = tumorExcerpt(letter.reading, draft);
    const maxTokens = QUESTION_TOKENS + roomForNotes(prompts.reason) + roomForNotes(reflection);
    const parts = await partsThatFit(model, excerpt.text, [{ start: 0, end: excerpt.text.length }], (text) => [
      { ...listQuestion(prompts, text), maxTokens },
    ]);
    const isListWanted = [true, false].some((rulesUnsure) =>
      isWorthAsking(calibration, { kind: kindOf(letter), step: "diagnosis", relation: "alone", rulesUnsure }),
    );
    const values: Proposal[] = [];
    const warnings: Warning[] = [];
    const inquiries = new Map<TumorCandidate, Inquiry>();
    const lone: TumorCandidate[] = [];
    const waiting = new Set(draft.tumors);
    for (const [index, part] of parts.entries()) {
      const shown = { ask, prompts, excerpt: narrow(excerpt, part) };
      const notes = isListWanted || waiting.size > 0 ? await reasonAbout(shown) : [];
      const interview = { ...shown, ask: withNotes(ask, notes) };
      const inquiry = { interview, notes, ask, letter, draft, calibration };
      const { wordings, problem } = isListWanted ? await listTumors(interview) : { wordings: [], problem: null };
      if (problem) warnings.push(problem);
      const isListed = overlapsAny(wordings.flat());

      for (const found of waiting) {
        if (!holds(interview.excerpt, found.candidate.named) && index < parts.length - 1) continue;
        waiting.delete(found);
        inquiries.set(found.candidate, inquiry);
        values.push(...(await askAboutKnown(inquiry, found, found.mentions.some(isListed))));
      }
      const isKnown = overlapsAny(draft.tumors.flatMap((found) => claimsOf(letter.reading.text, found, isListed)));
      const isClaimed = (span: Span): boolean =>
        isKnown(span) || lone.some(({ mentions }) => mentions.some((other) => overlap(span, other)));
      for (const [first, ...rest] of wordings) {
        if (!first || rest.some(isClaimed)) continue;
        for (const span of isClaimed(first) ? unclaimedParts(letter.reading.text, first, isClaimed) : [first]) {
          const own = await askAboutNew(inquiry, span === first ? [first, ...rest] : [span], [
            ...earlier.values,
            ...values,
          ]);
          if (!own[0]) continue;
          lone.push(own[0].tumor);
          inquiries.set(own[0].tumor, inquiry);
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
