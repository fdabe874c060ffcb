import type { Side } from "../../oncology/side.js";
import { has, isMark, type Token } from "../../text/tokens.js";
import type { AssertedMention, Letter, TokenPosition } from "../letter.js";
import { isEvent, isStrange, tokensAfter, tokensBefore, until } from "./neighbours.js";
import { type StatedSide, sideIn } from "./sides.js";

const isLateral = (token: Token | undefined): boolean => has(token, "left", "right");

/** `Mamma-Ca links 1998, rechts 2004`: the other side, with a date or a stage of its own, is a tumor of its own. */
export function withSecondSide(mention: AssertedMention, side: StatedSide | null): StatedSide | null {
  if (side?.value !== "L" && side?.value !== "R") return side;
  const rest = until(tokensAfter(mention), (token) => token.kind === "mention").filter(
    ({ start }) => start >= side.end,
  );
  const namesOther = rest.some((token, at) => {
    if (!isLateral(token) || sideIn(token) === side.value) return false;
    const [left, right] = [rest[at - 1], rest[at + 1]];
    const opens = (other: Token | undefined): boolean => isMark(other, ",;") || has(other, "and", "turn");
    if (left?.kind === "date") return opens(rest[at - 2]) && (right === undefined || right.kind === "mark");
    const own = until(rest.slice(at + 1), (other) => !isMark(other, "(:") && !has(other, "first-diagnosis"));
    const datum = rest[at + 1 + own.length];
    const followsTreatment = until(rest.slice(0, at - 1).reverse(), (other) => isMark(other, ",;)")).some(isEvent);
    return opens(left) && !followsTreatment && (datum?.kind === "date" || datum?.kind === "stage");
  });
  return namesOther ? { ...side, value: "B" } : side;
}

/** The sides that lines such as `Seite: links` or `re.: pT2` give to the tumor above them. */
export function labelledSides({ sentences, contexts }: Letter): Map<AssertedMention, StatedSide> {
  const sides = new Map<AssertedMention, StatedSide>();
  for (const sentence of sentences) {
    const [label, colon] = sentence.tokens;
    const topic = contexts.get(sentence)?.topic;
    if (!topic || !label || !isMark(colon, ":")) continue;
    const isStaged =
      sideIn(label) && sentence.tokens.some((token) => token.kind === "stage" || has(token, "first-diagnosis"));
    const token = isStaged ? label : has(label, "place") ? sentence.tokens.slice(2, 10).find(sideIn) : undefined;
    const value = sideIn(token);
    if (!token || !value) continue;
    const earlier = sides.get(topic);
    if (!earlier) sides.set(topic, { start: token.start, end: token.end, value });
    else if (isStaged && earlier.value !== value) sides.set(topic, { ...earlier, value: "B" });
  }
  return sides;
}

/** The side with which a date stands: `links ED 1998`, or `1998 links` where no side comes before it in its clause. */
export function sideOfDate(date: TokenPosition): Side | null {
  const isBorder = (token: Token): boolean => token.kind === "date" || has(token, "and") || isMark(token, ";");
  const before = until(tokensBefore(date, 12).reverse(), isBorder);
  const label = tokensBefore(date).findLast((token, at, tokens) => isLateral(token) && isMark(tokens[at + 1], ":"));
  const [next, afterNext] = tokensAfter(date, 2);
  const near = until(before, (token) => isMark(token, ",") || isStrange(token)).find(isLateral);
  return sideIn(near ?? (isLateral(next) && !isMark(afterNext, ":") ? next : (before.find(isLateral) ?? label)));
}
