// The model judges one statement at a time, since a small one overlooks a denial in more than a sentence or two.
import { oncePer } from "../../text/remember.js";
import { overlapsAny, type Span } from "../../text/spans.js";
import { fold, foldWithOrigin } from "../../text/spelling.js";
import type { Letter } from "../letter.js";

/** A sentence, with the line that announces it, as `Nikotin:` does. */
export interface Statement extends Span {
  /** As the model reads it: on one line, and in a family history under its heading. */
  shown: string;
}

/** In characters. A longer sentence is read in overlapping pieces. */
const LONGEST = 400;
const OVERLAP = 80;
const LONGEST_ANNOUNCEMENT = 60;

/** In text order. Together they cover every sentence. */
export const statementsOf = oncePer(({ reading: { text }, sentences }: Letter): Statement[] =>
  sentences.flatMap((sentence, at) => {
    const announces = ({ start, end }: Span): boolean =>
      end - start <= LONGEST_ANNOUNCEMENT && /[:?]/.test(text.charAt(end - 1));
    const [before, after] = [sentences[at - 1], sentences[at + 1]];
    if (announces(sentence) && after && !announces(after)) return [];
    const start = before && announces(before) && !announces(sentence) ? before.start : sentence.start;
    const heading = sentence.section?.kind === "family-history" ? sentence.section.heading : null;
    return piecesOf(text, { start, end: sentence.end }).map((span) => {
      const parts = heading && heading.end <= span.start ? [heading, span] : [span];
      const shown = parts.map((part) => text.slice(part.start, part.end)).join(" ");
      return { ...span, shown: shown.replace(/\s+/g, " ") };
    });
  }),
);

function piecesOf(text: string, { start, end }: Span): Span[] {
  const pieces: Span[] = [];
  const spaceBefore = (offset: number): number => {
    const window = text.slice(offset - OVERLAP, offset);
    const space = window.search(/\s\S*$/);
    return space < 0 ? offset : offset - OVERLAP + space;
  };
  let from = start;
  while (end - from > LONGEST) {
    const to = spaceBefore(from + LONGEST);
    pieces.push({ start: from, end: to });
    from = spaceBefore(to - OVERLAP) + 1;
  }
  return [...pieces, { start: from, end }];
}

const foldedText = oncePer(({ reading }: Letter) => foldWithOrigin(reading.text));

/** Shorter words are abbreviations, which count only as whole words: `py` is not in `Pylorus`. */
const SHORTEST_WORD_PART = 4;

/** Those that hold one of the words, whatever its spelling, and also across a hyphen at a line's end. */
export function holding(letter: Letter, statements: Statement[], words: string[]): Statement[] {
  const { text, origin } = foldedText(letter);
  const found = words.flatMap((word) => {
    const signs = [...fold(word).replace(/[^a-z\d+]/g, "")].map((sign) => (sign === "+" ? "\\+" : sign));
    const gaps = /[^\p{L}\d]/u.test(word) ? "[^a-z\\d]{0,3}" : "(?:-\\n?)?";
    const pattern = signs.length < SHORTEST_WORD_PART ? `(?<![a-z])${signs.join(gaps)}(?![a-z])` : signs.join(gaps);
    return Array.from(text.matchAll(new RegExp(pattern, "g")), ({ index, 0: match }) => ({
      ...{ start: origin[index] ?? 0, end: origin[index + match.length] ?? 0 },
    }));
  });
  return statements.filter(overlapsAny(found));
}
