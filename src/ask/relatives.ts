// A small model takes a relative's disease for the patient's, so the cues of the rules have the last word on that.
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

/** Whether each statement that these words reach into says them of a relative. */
export function isOfRelative({ document }: Passage, words: Span): boolean {
  // A relative who reports may as well speak of the patient.
  const isSo = ({ sentence }: Statement): boolean =>
    !sentence.tokens.some((token) => has(token, "reporting")) &&
    sentence.tokens.some(
      (token, at) =>
        token.kind !== "mark" &&
        overlap(token, words) &&
        assert({ start: token.start, end: token.end, sentence, at }).assertion === "family",
    );
  return document.statements.filter((statement) => overlap(statement, words)).every(isSo);
}
