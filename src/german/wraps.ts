import type { Line } from "./lines.js";
import { has, isAbbreviated, isLowerCase, isMark, isNoun, isSmallWord, type Token } from "./tokens.js";

const LOOKBACK = 30;
const ADJECTIVE = /^\p{Ll}{3,}(?:isch|lich|ig|iv|är|al|ert|end|ös|nt|gn)e[mnrs]?$/u;

/** Whether a line goes on in the next, so that a cue reaches across: `kein⏎Hinweis auf ein Karzinom`. */
export function wraps(line: Line, next: Line): boolean {
  if (next.apart || next.marker !== null) return false;
  const recent = line.tokens.slice(-LOOKBACK);
  if (isAbbreviated(recent, recent.length - 2)) recent.pop();
  const [last, first] = [recent.at(-1), next.tokens[0]];
  if (!last || !first || isMark(last, ".!?;")) return false;
  if (recent[0]?.kind === "date" && recent.length === (isMark(last, ":") ? 2 : 1)) return first.kind !== "date";
  if (isMark(last, ":")) return has(recent.at(-2), "first-diagnosis", "biopsy");
  if (isOpenEnded(recent, first) || continues(next)) return true;
  if (!next.afterFull || isMark(next.tokens[1], ":")) return false;
  if (first.kind === "date") return isProse(recent);
  return isProse(recent) || (line.section?.kind !== "diagnosis" && (isLowerCase(first) || isProse(next.tokens)));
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
  if (last.kind !== "word") return false;
  if (has(last, "first-diagnosis") && next.kind === "date") return true;
  if (has(last, "denial") && isMark(beforeLast, ":")) return false;
  // A capital or two are a stage or a type: "Binet A".
  if (isSmallWord(last) || has(last, "negation", "not")) return !/^\p{Lu}{1,2}$/u.test(last.text);
  if (has(last, "suspicion", "known", "hypothesis") && /[. ]|^DD$/.test(last.text)) return true;
  if (has(last, "relative") && next.kind === "mention") return beforeLast === undefined || isMark(beforeLast, ":,;");
  const isAttribute = ADJECTIVE.test(last.text) || (has(beforeLast, "definite", "indefinite") && isLowerCase(last));
  return isAttribute && (isNoun(next) || next.kind === "mention" || isLowerCase(next));
}

/** It begins as no entry and no sentence does. */
function continues({ tokens: [first, second], afterFull }: Line): boolean {
  if (isMark(first, ",([)]")) return true;
  if (first?.kind === "date") return second === undefined || isMark(second, ",.;)");
  if (!isLowerCase(first)) return false;
  if (has(first, "since", "until", "turn")) return afterFull;
  return isSmallWord(first) || has(first, "verb", "ruled-out", "not", "left", "right", "proof");
}
