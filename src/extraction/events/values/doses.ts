// The doses of a radiotherapy: `50,4 Gy`, `5 x 6 Gy`, `ED 2 Gy`, `Boost 10 Gy`.
import { matchesOf } from "../../../text/matches.js";
import { type Chronicle, termsIn } from "../chronicle.js";
import { around } from "../layout.js";
import type { Term } from "../vocabulary.js";
import { NUMBER, rounded, type Statement, statement, toNumber } from "./statement.js";

const DOSE = new RegExp(
  String.raw`(?<![\d.,])(?:(\d\d?)\s{0,2}(?:[x×*]|(?:Fraktionen|Sitzungen|Fx)\s(?:[àa]|zu|mit|von)(?:\sje(?:weils)?)?)\s{0,2})?(${NUMBER})(?:\s?/\s?(${NUMBER}))?\s{0,2}(?:G[yY]|Gray)(?!\p{L})(\s?(?:/|pro )\s?Wo)?`,
  "gu",
);
/** In Gray. A lower dose is that of one session, and a higher one a total, unless a word says otherwise. */
const LARGEST_USUAL_SESSION = 5;
/** In characters: how far a boost may stand from the dose to which it adds. */
const SAME_SERIES = 250;

export function findDoses(chronicle: Chronicle): Statement[] {
  const { text, clauses, sentences } = chronicle;
  const found: Statement[] = [];
  let previousEnd = 0;
  let total: Statement | undefined;
  for (const match of matchesOf(DOSE, text)) {
    const span = { start: match.index, end: match.index + match[0].length };
    const clause = around(clauses, span);
    const numbers = [match[2], match[3]].flatMap((one) => (one ? toNumber(one) : []));
    const [dose, sessions] = [Math.max(...numbers), Number(match[1] ?? 0)];
    const before = termsIn(chronicle, { start: Math.max(clause.start, previousEnd), end: span.start }, "dose");
    const says = (value: string, terms: Term[]): boolean => terms.some((term) => term.value === value);
    const sentence = around(sentences, span);
    const boosts = termsIn(
      chronicle,
      { start: Math.max(sentence.start, previousEnd), end: Math.min(clause.end, span.end + 45) },
      "boost",
    );
    previousEnd = span.end;
    if (says("other", before)) continue;
    const isOnce = sessions === 1 || says("once", termsIn(chronicle, sentence, "dose"));
    const isBoost = boosts.length > 0 && total !== undefined && span.start - total.end < SAME_SERIES;
    const isSmall = dose <= LARGEST_USUAL_SESSION && !says("total", before) && !(isBoost && dose > 3);
    const isSession = sessions > 0 || before.at(-1)?.value === "single" || isSmall;
    if (isSession || isOnce || numbers.length > 1)
      found.push(statement("singleDose", span, Math.min(...numbers), ...(isBoost ? ["of a boost"] : [])));
    const isWeekly = match[4] !== undefined || (sessions === 5 && dose < 3 && !isBoost);
    const sum = sessions > 0 && !isWeekly ? rounded(sessions * dose) : isSession && !isOnce ? null : dose;
    if (sum === null) continue;
    if (total && isBoost && sum < Number(total.value) / 2) {
      // The dose without its boost is no total.
      const main = total;
      for (const one of found)
        if (one.key === "totalDose" && one.value === main.value) one.signs.push("lacks its boost");
      found.push(
        statement(
          "totalDose",
          { start: main.start, end: span.end },
          rounded(Number(main.value) + sum),
          "with its boost",
        ),
      );
    } else {
      total = statement("totalDose", span, sum, ...(says("total", before) ? ["called the total"] : []));
      found.push(total);
    }
  }
  return found;
}
