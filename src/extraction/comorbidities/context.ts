// What the words around a disease's name say of it, and which of them its quote takes in.
import { type Assertion, assert } from "../../text/assertion.js";
import type { Sentence } from "../../text/sentences.js";
import type { Span } from "../../text/spans.js";
import { has, isAdjective, isLowerCase, isMark, isSmallWord, type Token } from "../../text/tokens.js";
import type { Name } from "./name.js";
import { isWord } from "./vocabulary.js";

type Status = Assertion["assertion"];
type Finding = Parameters<typeof assert>[0];

export const AFFIRMED: Status[] = ["affirmation", "history", "unclear"];

/** By the cues that serve for tumors, and then by those that only other diseases need. */
export function assertionOf(
  finding: Finding,
  name: Name,
  place: { isListed: boolean; label: Token[] | undefined },
): Status {
  const status = byCues(finding, place.label);
  if (!AFFIRMED.includes(status) || status === "history") return status;
  const { tokens } = finding.sentence;
  if (isDeniedLater(tokens, name) || (!place.isListed && lacksSigns(tokens, name))) return "negation";
  return !place.isListed && isForeseen(finding.sentence, name) ? "hypothesis" : status;
}

/**
 * A cue that only stands near does not count past a verb, nor for a disease with a definite article. Nor does the `ohne`
 * of one diagnosis in a row reach past the comma to the next.
 */
function byCues(finding: Finding, label?: Token[]): Status {
  const { assertion, scope } = assert(finding, [], label);
  // For a tumor, `Angst` and `-phobie` are cues that it is only feared. Here they are the name itself.
  if (assertion === "hypothesis" && scope.start >= finding.start && scope.end <= finding.end) return "affirmation";
  if (assertion !== "unclear") return assertion;
  const { tokens } = finding.sentence;
  const between = tokens.filter(({ start, end }) => start >= scope.start && end <= finding.start);
  const isOutOfReach =
    between.some((token) => has(token, "verb")) ||
    has(between.at(-1), "definite") ||
    (between[0]?.text === "ohne" && between.some((token) => isMark(token, ",")));
  return isOutOfReach ? "affirmation" : assertion;
}

/** In tokens. */
const [MOST_ATTRIBUTES, REACH] = [3, 14];

/** With the attributes before it and the type or stage after it, on which its code may rest. */
export function wordingOf(tokens: Token[], name: Name): Span {
  const quoted = name.quoted ?? name;
  let { first, last } = quoted;
  const isAttribute = (token: Token | undefined): boolean =>
    token?.kind === "word" &&
    (token.roles.size === 0
      ? /[^e]e[mnrs]?$/.test(token.text)
      : has(token, "abbreviation") && isLowerCase(token) && token.text.length > 3);
  const opens = (at: number): boolean =>
    isLowerCase(tokens[at]) || ((at === 0 || isMark(tokens[at - 1], ",:(")) && isAdjective(tokens[at] as Token));
  while (first > quoted.first - MOST_ATTRIBUTES && first > 0) {
    if (
      !tokens[first]?.glued &&
      !/^M(?:orbus)?$/.test(tokens[first - 1]?.text ?? "") &&
      !(isAttribute(tokens[first - 1]) && opens(first - 1))
    )
      break;
    first--;
  }
  const isDetail = (token: Token | undefined): boolean =>
    token !== undefined &&
    !isSmallWord(token) &&
    (token.glued ||
      /^(?:Typ|Stadium|Grad|NYHA|GOLD|mellitus|[IV]{1,3}[ab]?)$/.test(token.text) ||
      (token.kind === "number" && (last > quoted.last || token.start === tokens[last]?.end)));
  while (
    last < quoted.last + MOST_ATTRIBUTES &&
    isDetail(tokens[last + 1]) &&
    !has(tokens[last + 1], "suspicion-after")
  )
    last++;
  // A word that was cut short is quoted with the compound that completes it.
  const { start = 0, end = 0, text = "" } = tokens[last] ?? {};
  if (text.length > end - start) last += 2;
  return { start: tokens[first]?.start ?? 0, end: tokens[last]?.end ?? 0 };
}

/** A side effect that the patient is told of, or a complication that is guarded against, is no diagnosis. */
function isForeseen({ tokens, prose }: Sentence, { first, last }: Name): boolean {
  const foresees = ({ text }: Token): boolean => isWord(text.split(/\s/)[0] ?? "", "foreseen");
  const endsReach = (token: Token): boolean =>
    has(token, "link", "turn", "known") || (has(token, "verb") && !foresees(token));
  const before = tokens.slice(Math.max(0, first - REACH), first);
  // "Wegen der Niereninsuffizienz" and "über seinen Diabetes" take it for granted.
  if (before.slice(-2).some(({ text }) => /^(?:wegen|(?:sein|ihr)e?[mnrs]?)$/i.test(text))) return false;
  const clause = before.slice(before.findLastIndex(endsReach) + 1);
  const opener = before.at(-clause.length - 1)?.text.toLowerCase();
  if (opener === "bei" && !prose && isWord(clause[0]?.text ?? "", "condition")) return true;
  const isTopic = clause.some(({ text }) => /^(?:über|ueber)$/i.test(text));
  const after = tokens.slice(last + 1, last + REACH);
  const isGuarded = after.slice(0, MOST_ATTRIBUTES).some(({ text }) => isWord(text, "guarded"));
  return clause.some(foresees) || (isTopic && after.some(foresees)) || isGuarded;
}

/** `Für eine Gicht oder ein Rheuma fanden wir keinen Hinweis`, `… spricht nichts`. */
function lacksSigns(tokens: Token[], { first, last }: Name): boolean {
  const before = tokens.slice(Math.max(0, first - REACH), first);
  const opener = before.findLast((token) => has(token, "verb", "link") || /^für$/i.test(token.text));
  const after = tokens.slice(last + 1, last + REACH);
  const denial = after.findIndex((token) => has(token, "negation") || token.text === "nichts");
  const isOfSigns = after.slice(0, denial + 3).some(({ text }) => isWord(text, "sign"));
  return /^für$/i.test(opener?.text ?? "") && denial >= 0 && isOfSigns;
}

/** A test's result closes its clause or its enumeration: `Hepatitis B, C und HIV negativ`. Tumors are seldom denied so. */
function isDeniedLater(tokens: Token[], { first, last }: Name): boolean {
  const before = tokens.slice(Math.max(0, first - MOST_ATTRIBUTES), first);
  if (
    has(
      before.findLast((token) => token.kind === "mark" || isSmallWord(token)),
      "link",
      "definite",
    )
  )
    return false;
  const after = tokens.slice(last + 1, last + REACH);
  let isApart = false;
  for (const [at, token] of after.entries()) {
    if (isMark(token, ",") || has(token, "and")) isApart = token.kind === "mark";
    if (isMark(token, ";(") || has(token, "link", "turn", "not")) return false;
    // "Allergien keine bekannt", "eine Nachblutung trat nicht auf", "eine Anämie bestand zu keiner Zeit"
    const next = after[at + 1];
    if (has(token, "negation"))
      return !isApart && (next?.kind !== "word" || has(next, "shown") || /^Zeit/.test(next.text));
    if (isWord(token.text, "denied")) return !isApart;
  }
  return false;
}
