import { has, isLowerCase, isMark, type Token } from "../../text/tokens.js";
import type { PlacedMention } from "./assertion.js";
import { tokensAfter, tokensOutside, until } from "./neighbours.js";

/** `Nachweis` hands a cue on. `Keimnachweis` has its object already, unless a genitive follows. */
export function handsOn(tokens: Token[], at: number): boolean {
  if (turnsInto(tokens, at)) return true;
  const isCompound = tokens[at]?.glued || /.nachweis$/.test(tokens[at]?.text ?? "");
  return has(tokens[at], "evidence") && (!isCompound || has(tokens[at + 1], "definite", "indefinite", "preposition"));
}

export function isDated(mention: PlacedMention): boolean {
  const after = until(tokensAfter(mention, 8), ({ kind }) => kind === "mention");
  return after.some(
    (token, at) => has(token, "first-diagnosis") && after.slice(at, at + 3).some(({ kind }) => kind === "date"),
  );
}

/** `Am ehesten durch das Karzinom bedingt`: the article takes the tumor for granted. */
export function isPresupposed(mention: PlacedMention, tokens: Token[], cue: number): boolean {
  const between = tokens.slice(cue + 1).filter(({ end }) => end <= mention.start);
  const isAdverb =
    has(tokens[cue], "suspicion") && !has(tokens[cue], "evidence") && !/verd|^V|^DD/i.test(tokens[cue]?.text ?? "");
  return isAdverb && /^(?:vo[mn](?: de[mr])?|durch d(?:as|en|ie))$/.test(between.map(({ text }) => text).join(" "));
}

/** `V.a. ossär metastasiertes Karzinom, ED 2011`: of a tumor that is dated or graded, only the spread is in doubt. */
export function qualifiesState(mention: PlacedMention, tokens: Token[], cue: number): boolean {
  const attributes = tokens.slice(cue + 1);
  const isProved = (token: Token): boolean =>
    has(token, "first-diagnosis") || (token.kind === "stage" && /^(?:G|y?p)/.test(token.text));
  return (
    attributes.length > 0 &&
    attributes.every(isLowerCase) &&
    attributes.some(({ text }) =>
      /metast|progred|rezidiv|überschreit|fortgeschr|resistent|refrakt|infiltr/.test(text),
    ) &&
    until(tokensAfter(mention, 12), ({ kind }) => kind === "mention").some(isProved)
  );
}

/** `Risiko für Zweittumoren (AML, Mammakarzinom)`: brackets that hold only tumors spell out the one before them. */
export function listsExamples(tokens: Token[], at: number): boolean {
  const opening = tokens.findLastIndex((token) => isMark(token, "("));
  const governor = tokens[opening - 1];
  if (opening > at || governor?.kind !== "mention" || has(governor, "course")) return false;
  return tokens.slice(opening + 1).every((token) => token.kind === "mention" || isMark(token, ",") || has(token, "or"));
}

/** In `Transformation in ein DLBCL`, the tumor stands or falls with the transformation. */
export function turnsInto(tokens: Token[], at: number): boolean {
  return /transformation$/i.test(tokens[at]?.text ?? "") && /^(?:in|zu[mr]?)$/.test(tokens[at + 1]?.text ?? "");
}

/** `Risiko für Brustkrebs 70 %, für ein Ovarialkarzinom 40 %`. */
export function continuesRisks(mention: PlacedMention): boolean {
  const { before, after } = tokensOutside(mention);
  const [preposition, joint, ...earlier] = before.filter((token) => !has(token, "indefinite"));
  if (preposition?.text !== "für" || !(isMark(joint, ",") || has(joint, "and"))) return false;
  const hasFigure = after.slice(0, 4).some(({ kind }) => kind === "number");
  return hasFigure && earlier.some((token) => has(token, "hypothesis") && token.text.endsWith("für"));
}
