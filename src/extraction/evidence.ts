import type { Evidence } from "../fields/values.js";
import { pageAt, type Reading } from "../text/reading.js";
import type { Span } from "../text/spans.js";
import { foldWithOrigin } from "../text/spelling.js";

export function evidenceAt(reading: Reading, { start, end }: Span): Evidence {
  return { text: (reading.unaltered ?? reading.text).slice(start, end), start, end, page: pageAt(reading, start) };
}

/** The words that each doubt is about. Nothing if there are none. */
export function wordsInDoubt<Doubt extends string>(
  reading: Reading,
  doubts: [Doubt, Span | undefined][],
): { inDoubt?: Partial<Record<Doubt, Evidence>> } {
  const entries = doubts.flatMap(([doubt, span]) => (span ? [[doubt, evidenceAt(reading, span)]] : []));
  return entries.length > 0 ? { inDoubt: Object.fromEntries(entries) } : {};
}

/** Shorter wordings are abbreviations, which count only as whole words: `ALL` is not in `Allergie`. */
const SHORTEST_WORD_PART = 6;

/**
 * Where a wording stands within a span of the text, whatever its spelling, hyphens and line breaks. Nothing
 * looser will do: a few letters tell a hypopharynx from an oropharynx carcinoma.
 */
export function findWording(text: string, within: Span, wording: string): Span | null {
  const needle = squeeze(wording).text;
  const haystack = squeeze(text.slice(within.start, within.end));
  if (!needle) return null;
  for (let at = haystack.text.indexOf(needle); at >= 0; at = haystack.text.indexOf(needle, at + 1)) {
    const start = within.start + (haystack.starts[at] ?? 0);
    const end = within.start + (haystack.ends[at + needle.length - 1] ?? 0);
    const isWholeWord = !/\p{L}/u.test(text.charAt(start - 1) + text.charAt(end));
    if (isWholeWord || needle.length >= SHORTEST_WORD_PART) return { start, end };
  }
  return null;
}

/** The folded letters and digits alone, each with its span in the original. */
function squeeze(original: string): { text: string; starts: number[]; ends: number[] } {
  const { text, origin } = foldWithOrigin(original);
  const kept = [...text.matchAll(/[a-z0-9]/g)].map((match) => match.index);
  return {
    text: kept.map((index) => text[index]).join(""),
    starts: kept.map((index) => origin[index] ?? 0),
    ends: kept.map((index) => Math.max(origin[index + 1] ?? 0, (origin[index] ?? 0) + 1)),
  };
}
