import type { DateMention } from "../../text/dates.js";
import type { Span } from "../../text/spans.js";
import { gapTo } from "../../text/spans.js";
import type { DateOption } from "./questions.js";

const MOST_DATES = 16;

/** Each date once, at its place nearest to the tumor's wordings; of a long history, the nearest dates. */
export function dateCandidates(text: string, dates: DateMention[], near: Span[]): DateOption[] {
  const gap = gapTo(near);
  const byDistance = dates.map((date) => ({ date, away: Math.max(0, gap(date)) })).sort((a, b) => a.away - b.away);
  const byValue = new Map<string, DateOption>();
  for (const { date } of byDistance) {
    if (byValue.size === MOST_DATES) break;
    const written = text.slice(date.start, date.end).replace(/\s+/g, " ");
    if (!byValue.has(date.value)) byValue.set(date.value, { ...date, written });
  }
  return [...byValue.values()].sort((a, b) => a.start - b.start);
}
