// A small model takes a relative's disease for the patient's, so the cues of the rules have the last word on that.
import { termAt } from "../extraction/comorbidities/lexicon.js";
import { assert } from "../text/assertion.js";
import { overlap, type Span } from "../text/spans.js";
import { fold } from "../text/spelling.js";
import { has, tokenize } from "../text/tokens.js";
import { list, readTable } from "../text/word-list.js";
import type { Passage, Statement } from "./record.js";
import { anyWording } from "./search-terms.js";

let aboutOthers: RegExp | undefined;

export function asksAboutOthers(question: string): boolean {
  aboutOthers ??= anyWording(readTable("ask/about-others").flatMap((row) => list(row, 0)));
  return aboutOthers.test(fold(question)) || tokenize(question).some((token) => has(token, "relative"));
}

/**
 * Whether each statement that these words reach into is of the family's history, or gives a relative the disease that
 * they name. The cues are made for diseases: other words near a relative are mostly the patient's own matter.
 */
export function isOfRelative({ document }: Passage, words: Span): boolean {
  const isSo = ({ sentence }: Statement): boolean => {
    const { tokens, section } = sentence;
    // A relative who reports may as well speak of the patient, and "2 Söhne" only counts them.
    if (
      tokens.some(
        (token, at) => has(token, "reporting") || (has(token, "relative") && tokens[at - 1]?.kind === "number"),
      )
    )
      return false;
    return tokens.some(
      (token, at) =>
        overlap(token, words) &&
        (section?.kind === "family-history" || token.kind === "mention" || termAt(tokens, at)?.disease.code) &&
        assert({ start: token.start, end: token.end, sentence, at }).assertion === "family",
    );
  };
  return document.statements.filter((statement) => overlap(statement, words)).every(isSo);
}
