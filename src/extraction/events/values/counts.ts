// How many lymph nodes and biopsy cores were examined, and how many of them hold tumor.
import { greatest, group } from "d3-array";
import { matchesOf } from "../../../text/matches.js";
import type { Span } from "../../../text/spans.js";
import { type Chronicle, termsIn } from "../chronicle.js";
import { around, gapBetween, indexIn, within } from "../layout.js";
import { type Statement, statement } from "./statement.js";

const KEYS: Record<string, [examined: string, positive: string][]> = {
  nodes: [["nodesExamined", "nodesPositive"]],
  sentinels: [
    ["nodesExamined", "nodesPositive"],
    ["sentinelsExamined", "sentinelsPositive"],
  ],
  cores: [["coresTaken", "coresPositive"]],
};
/** In characters: how far a count may stand from the word for what it counts. */
const REACH = 65;
const OUT_OF = /^(?:\s?\/\s?|\s+(?:\p{Ll}+\s+)?(?:von|der|aus|v\.)\s+(?:insgesamt\s+|den\s+)?)$/u;
const AFTER_N = /N[0-3x][a-c]?(?:mi)?\s?(?:\((?:sn|mi|i[-+])\)\s?){0,2}[([]\s?(?:sn,? ?)?$/;
const ALL_FREE = /frei|negativ|unauffällig|ohne (?:Befall|Tumor|Metast)/;

interface Count extends Span {
  value: number;
}

export function findCounts(chronicle: Chronicle): Statement[] {
  const { text, termsOf, sentences } = chronicle;
  const numbers: Count[] = [
    ...matchesOf(/(?<![\p{L}\d.,])\d\d?(?![\d\p{L}]|[.,]\d| ?(?:[cm]m|%))/gu, text).map(({ 0: digits, index }) => ({
      start: index,
      end: index + digits.length,
      value: Number(digits),
    })),
    ...termsOf("count").map(({ start, end, value }) => ({ start, end, value: Number(value) })),
  ].sort((a, b) => a.start - b.start);
  const found: Statement[] = [];
  for (let at = 0; at < numbers.length; at++) {
    const [first, second] = [numbers[at] as Count, numbers[at + 1]];
    const isPair = second && second.start - first.end < 30 && OUT_OF.test(text.slice(first.end, second.start));
    const span = { start: first.start, end: isPair ? second.end : first.end };
    const before = text.slice(Math.max(0, span.start - 24), span.start);
    const isAll = !isPair && /\bin (?:allen|sämtlichen) $/.test(before);
    const [positive, examined] = isPair ? [first.value, second.value] : [isAll ? first.value : 0, first.value];
    if (isPair) at++;
    const isOfFormula = Boolean(isPair) && AFTER_N.test(before);
    const near = termsIn(chronicle, around(sentences, span), "tissue")
      .filter(
        (term) =>
          term.value in KEYS &&
          gapBetween(term, span) <= REACH &&
          (isPair || (term.start > span.start && term.start - span.end < 24)),
      )
      .sort((a, b) => gapBetween(a, span) - gapBetween(b, span));
    const isSentinel = isOfFormula
      ? /sn/.test(before + text.slice(span.end, span.end + 5))
      : near.slice(0, 2).some(({ value }) => value === "sentinels");
    const what = isSentinel ? "sentinels" : isOfFormula ? "nodes" : near[0]?.value;
    const clause = around(chronicle.clauses, span);
    const isCount = isPair || isAll || (what !== "cores" && ALL_FREE.test(text.slice(span.end, clause.end)));
    if (!what || !isCount || positive > examined || examined === 0 || isDate(chronicle, span, isOfFormula)) continue;
    const signs = [isOfFormula ? "in a formula" : isPair ? "a pair" : "all free"];
    for (const [all, some] of KEYS[what] ?? [])
      found.push(statement(all, span, examined, ...signs), statement(some, span, positive, ...signs));
  }
  return found;
}

const SHARE = /(?<![\d.,])(\d{1,3}) ?%/g;
const OTHER_SHARE =
  /(?:Muster|Pattern|Grad|Gleason)[^,;]{0,8}[345][^+\d]{0,12}$|(?:Ki|EF|Karnofsky|PSA|MIB)[^,;]{0,16}$/;

/** Of each paragraph on biopsy cores, the highest share of tumor in a core. */
export function findCoreShares(chronicle: Chronicle): Statement[] {
  const { text, termsOf, paragraphs } = chronicle;
  if (!termsOf("tissue").some(({ value }) => value === "cores")) return [];
  const shares = matchesOf(SHARE, text)
    .filter(
      ({ 1: digits, index }) => Number(digits) <= 100 && !OTHER_SHARE.test(text.slice(Math.max(0, index - 30), index)),
    )
    .map(({ 0: written, 1: digits, index }) =>
      statement("coreShare", { start: index, end: index + written.length }, Number(digits)),
    );
  return [...group(shares, (share) => indexIn(paragraphs, share)).values()].flatMap(
    (own) => greatest(own, ({ value }) => value) ?? [],
  );
}

/** `SLNE 03/20`. */
function isDate({ text, times }: Chronicle, span: Span, isOfFormula: boolean): boolean {
  return (
    !isOfFormula &&
    (/^0\d/.test(text.slice(span.start, span.end)) || within(times, span).some(({ form }) => form !== "written"))
  );
}
