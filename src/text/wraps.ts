import type { Line } from "./lines.js";
import { has, isAbbreviated, isLowerCase, isMark, isNoun, isSmallWord, type Token } from "./tokens.js";

const LOOKBACK = 30;
const ADJECTIVE = /^\p{Ll}{3,}(?:isch|lich|ig|iv|är|al|ert|end|ös|nt|gn)e[mnrs]?$/u;

/** Whether a line goes on in the next, so that a cue reaches across: `kein⏎Hinweis auf ein Karzinom`. */
export function wraps(line: Line, next: Line, before: Line | undefined): boolean {
  if (next.marker !== null || next.section !== line.section) return false;
  const recent = line.tokens.slice(-LOOKBACK);
  if (isAbbreviated(recent, recent.length - 2)) recent.pop();
  const [last, first] = [recent.at(-1), next.tokens[0]];
  if (!last || !first || isMark(last, ".!?;")) return false;
  // "10.03.2022 Biopsie, Erstdiagnose" has its date, and the next line is the next step.
  const areSteps = line.tokens[0]?.kind === "date" && first.kind === "date" && next.tokens.some(isNoun);
  if (areSteps && has(last, "first-diagnosis") && !isMark(next.tokens[1], ",;)")) return false;
  if (next.apart) return dangles(last, first);
  if (recent[0]?.kind === "date" && recent.length === (isMark(last, ":") ? 2 : 1)) return first.kind !== "date";
  if (isMarkedDate(line.tokens) && next.tokens.some(({ kind }) => kind === "mention") && !isMark(last, ",(")) {
    return isMark(last, ":") || datesComeFirst(before);
  }
  if (isMarkedDate(next.tokens) && opensWithMarkedDate(line.tokens)) return false;
  if (
    first.kind === "date" &&
    line.tokens[0]?.kind === "date" &&
    next.tokens.length > 1 &&
    !isSmallWord(last) &&
    !next.afterFull
  )
    return false;
  if (isMark(last, ":")) return has(recent.at(-2), "first-diagnosis", "biopsy");
  if (isOpenEnded(recent, first) || continues(next, recent)) return true;
  if (!next.afterFull || isMark(next.tokens[1], ":")) return false;
  if (first.kind === "date") return isProse(recent);
  const runsOn = recent.some((token, at) => isNoun(token) && isMark(recent[at + 1], ".") && !isAbbreviated(recent, at));
  return (
    isProse(recent) || (line.section?.kind !== "diagnosis" && (runsOn || isLowerCase(first) || isProse(next.tokens)))
  );
}

function opensWithMarkedDate(tokens: Token[]): boolean {
  return has(tokens[0], "first-diagnosis") && tokens[isMark(tokens[1], ":") ? 2 : 1]?.kind === "date";
}

/** `ED 02/11` and nothing else. */
function isMarkedDate(tokens: Token[]): boolean {
  return tokens.length <= 4 && opensWithMarkedDate(tokens) && tokens.filter(({ kind }) => kind !== "mark").length === 2;
}

/** Directly under a heading a date has nothing to look back to, and a list that begins so goes on so. */
function datesComeFirst(before: Line | undefined): boolean {
  if (!before) return true;
  const { tokens, section } = before;
  const isHeading = (tokens.at(-1)?.end ?? 0) <= (section?.heading?.end ?? -1);
  return isHeading || (opensWithMarkedDate(tokens) && tokens.slice(0, LOOKBACK).some(({ kind }) => kind === "mention"));
}

/** A cue that lacks its object reaches even across a blank line, such as a page break leaves. */
function dangles(last: Token, next: Token): boolean {
  if (has(last, "first-diagnosis")) return next.kind === "date" && !isLowerCase(last);
  return has(last, "suspicion", "known", "hypothesis") && /[. ]|^DD$/.test(last.text);
}

export function isProse(tokens: Token[]): boolean {
  return tokens.some((token) => has(token, "verb"));
}

function isOpenEnded(recent: Token[], next: Token): boolean {
  const [last, beforeLast] = [recent.at(-1) as Token, recent.at(-2)];
  if (
    isMark(last, ",([/") ||
    isMark(
      recent.findLast((token) => isMark(token, "()")),
      "(",
    )
  )
    return true;
  if (last.kind === "number")
    return isSmallWord(beforeLast) && /^(?:J|Jahren?|Lebensjahr|Monaten|Wochen|Tagen)$/.test(next.text);
  if (last.kind !== "word") return false;
  if (has(last, "first-diagnosis") && next.kind === "date") return true;
  if (has(last, "denial") && isMark(beforeLast, ":")) return false;
  // A capital or two are a stage or a type: "Binet A".
  if (isSmallWord(last) || has(last, "negation", "not")) return !/^\p{Lu}{1,2}$/u.test(last.text);
  if (dangles(last, next)) return true;
  if (has(last, "relative") && next.kind === "mention") return beforeLast === undefined || isMark(beforeLast, ":,;.(");
  const isAttribute = ADJECTIVE.test(last.text) || (has(beforeLast, "definite", "indefinite") && isLowerCase(last));
  return isAttribute && (isNoun(next) || next.kind === "mention" || isLowerCase(next));
}

/** It begins as no entry and no sentence does. */
function continues({ tokens: [first, second], afterFull }: Line, recent: Token[]): boolean {
  if (isMark(first, ",([)]") || has(first, "certainty")) return true;
  const awaitsDate =
    afterFull || (recent.some(({ kind }) => kind === "mention") && !recent.some(({ kind }) => kind === "date"));
  if (first?.kind === "date")
    return second === undefined || has(second, "heading") || isMark(second, awaitsDate ? ",.;()" : ",.;)");
  if (!isLowerCase(first) || isMark(second, ":")) return false;
  if (has(first, "since", "until", "turn")) return afterFull;
  // No entry begins in the dative or genitive.
  if (afterFull && /^\p{Ll}{4,}e[mn]$/u.test(first?.text ?? "")) return true;
  return isSmallWord(first) || has(first, "verb", "ruled-out", "not", "left", "right", "proof");
}
