import type { Side } from "../../oncology/side.js";
import type { Span } from "../../text/spans.js";
import { has, isLowerCase, isMark, isNoun, type Token } from "../../text/tokens.js";
import type { AssertedMention } from "../letter.js";
import { isEvent, isStrange, REACH, tokensAfter, tokensBefore, until } from "./neighbours.js";
import { sideOfInitials } from "./side-initials.js";

export interface StatedSide extends Span {
  value: Side;
}

/** The side that stands with the mention: in its phrase, directly before it, or after it in its clause. */
export function sideOf(mention: AssertedMention): StatedSide | null {
  const { tokens } = mention.sentence;
  const found: Token[] = [];
  for (let at = mention.at - 1; at >= Math.max(0, mention.at - 8); at--) {
    const token = tokens[at] as Token;
    const inside = token.start >= mention.start;
    if (
      !inside &&
      (token.kind !== "word" ||
        (isNoun(token) && !sideIn(token)) ||
        has(token, "link", "known", "definite", "indefinite", "and"))
    )
      break;
    const ownsIt =
      inside ||
      at === 0 ||
      /seitig|lateral/i.test(token.text) ||
      tokens[at - 1]?.kind === "mark" ||
      has(tokens[at - 1], "known");
    if (sideIn(token) && ownsIt) found.push(token);
  }
  for (let at = mention.at + 1; at < Math.min(tokens.length, mention.at + REACH); at++) {
    const token = tokens[at] as Token;
    if (sideIn(token)) {
      if (found.length === 0 || (has(tokens[at - 1], "and") && sideIn(tokens[at - 2]))) found.push(token);
    } else if (token.end > mention.end && endsPhrase(token, tokensAfter({ sentence: mention.sentence, at }, 8))) break;
  }
  return (
    toSide(found) ??
    sideAfterBracket(mention) ??
    sideOfLabel(mention) ??
    sideOfClause(mention) ??
    sideOfInitials(mention)
  );
}

/** `Mammakarzinom (NST, G2, …) links`, however long the bracket is. */
function sideAfterBracket(mention: AssertedMention): StatedSide | null {
  const after = tokensAfter(mention, 3 * REACH).filter(({ start }) => start >= mention.end);
  if (!isMark(after[0], "(")) return null;
  let depth = 0;
  const closing = after.findIndex(
    (token) => (isMark(token, "(") ? ++depth : isMark(token, ")") ? --depth : depth) === 0,
  );
  return closing < 0 ? null : toSide(after.slice(closing + 1, closing + 2));
}

/** `Rechts: Mammakarzinom`, `Rechtes Auge: Basaliom`. */
function sideOfLabel(mention: AssertedMention): StatedSide | null {
  const label = tokensBefore(mention).filter(({ end }) => end <= mention.start);
  const isLabel = isMark(label.at(-1), ":") && label.length <= 3 && !label.some(isEvent);
  return isLabel ? toSide(label.filter(sideIn)) : null;
}

/** `…, links dann ein Zweitkarzinom`: the side opens the clause, and no other noun can take it. */
function sideOfClause(mention: AssertedMention): StatedSide | null {
  const before = tokensBefore(mention).filter(({ end }) => end <= mention.start);
  const [first, ...rest] = until(before.reverse(), (token) => isMark(token, ",;:")).reverse();
  const isFree = rest.every((token) => isLowerCase(token) && !isEvent(token) && !has(token, "link", "and"));
  return first && isFree && /^(?:links|rechts)$/i.test(first.text) ? toSide([first]) : null;
}

/** The phrase goes on over clauses that only describe: `Glioblastom, Grad 4, links temporal`. */
function endsPhrase(token: Token, following: Token[]): boolean {
  const [next] = following;
  if (has(token, "link") && next?.kind === "number" && following[1]?.text === "Uhr") return false;
  if (isMark(token, ",")) {
    const clause = until(following, (other) => isMark(other, ",;"));
    if (
      /^und zwar$/.test(
        clause
          .slice(0, 2)
          .map(({ text }) => text)
          .join(" "),
      )
    )
      return false;
    return (
      clause.some((other) => isEvent(other) || (other.kind === "mention" && !/^prim/i.test(other.text))) ||
      (clause[0] !== undefined && isStrange(clause[0]) && clause.some(sideIn) && clause[0].text.length > 12)
    );
  }
  return (
    (token.kind === "mention" && !/^prim/i.test(token.text)) ||
    has(token, "link", "turn", "known", "course", "disease", "therapy", "tumor-therapy", "verb") ||
    (has(token, "and") && !sideIn(next) && next?.text !== "zwar")
  );
}

export function toSide(tokens: Token[]): StatedSide | null {
  const [first, last] = [tokens[0], tokens.at(-1)];
  const value = sideIn(first);
  if (!first || !last || !value) return null;
  return {
    start: Math.min(first.start, last.start),
    end: Math.max(first.end, last.end),
    value: sideIn(last) === value ? value : "B",
  };
}

export function sideIn(token: Token | undefined): Side | null {
  if (has(token, "left")) return "L";
  if (has(token, "right")) return "R";
  if (has(token, "both")) return "B";
  return has(token, "midline") ? "M" : null;
}
