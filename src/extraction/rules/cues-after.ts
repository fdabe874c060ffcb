import { has, isLowerCase, isMark, isNoun, type Token } from "../../text/tokens.js";
import type { PlacedMention } from "./assertion.js";
import { tokensAfter, tokensBefore, until } from "./neighbours.js";

type Predicate = "excluded" | "suspected" | "hypothetical" | "confirmed";

/** Walks from the head to the end of its clause, for a predicate such as `ausgeschlossen`. */
export function readCuesAfter(mention: PlacedMention): Predicate | null {
  const tokens = tokensAfter(mention);
  // "unter der für Gliome typischen Schwelle" compares, and says nothing of the patient.
  const isCompared = /^(?:typische|charakteristische|übliche)/.test(tokens[0]?.text ?? "");
  if (isCompared && tokensBefore(mention, 3).some(({ text }) => text === "für")) return "suspected";
  if (fallsShort(mention, tokens)) return "excluded";
  if (isOwnerOfCourse(mention)) return null;
  let negated = false;
  /** The nouns that follow are of the mention's own rank: `Karzinom oder Abszess ausgeschlossen`. */
  let sibling = false;
  /** The nouns that follow belong to a preposition: `in der Biopsie`. */
  let adverbial = false;
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    const predicate = predicateAt(tokens, at, negated);
    if (predicate) return predicate;
    if (deniesEvidence(mention, tokens, at) || endsInDenial(mention, tokens, at)) return "excluded";
    if (has(token, "not") || isInNone(tokens, at)) negated = true;
    else if (isMark(token, "(")) {
      const inner = until(tokens.slice(at + 1), (other) => isMark(other, ")"));
      if (isBarePredicate(inner) || (inner.length === 1 && isMark(inner[0], "?"))) continue;
      at += inner.length + 1;
    } else if (token.end <= mention.end) continue;
    else if (has(token, "or", "and") || isMark(token, "/")) sibling = true;
    else if (isMark(token, ",-–→")) {
      const clause = until(tokens.slice(at + 1), ({ kind }) => kind === "mark");
      // "Ein Tumor, eine Blutung oder ein Infarkt wurden ausgeschlossen."
      sibling =
        mention.sentence.prose && until(clause, (other) => has(other, "verb")).some((other) => has(other, "or"));
      if (!sibling && !isBarePredicate(clause)) return null;
    } else if (
      token.kind === "mark"
        ? !isMark(token, ":")
        : has(token, "known", "negation", "first-diagnosis") && !has(token, "verb")
    ) {
      return null;
    } else if (has(token, "link")) {
      if (!adverbial && !has(tokens[at - 1], "verb", "not")) return null;
      adverbial = true;
    } else if (has(token, "preposition", "definite", "verb")) adverbial = true;
    else if (token.kind === "mention" || has(token, "course")) {
      if (!sibling) return null;
    } else if (token.kind === "stage" || (isNoun(token) && !adverbial && !sibling)) return null;
  }
  return null;
}

function predicateAt(tokens: Token[], at: number, negated: boolean): Predicate | null {
  const [previous, token, next] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (isMark(token, "?")) return "suspected";
  if (token?.kind !== "word") return null;
  const endsClause = !next || next.kind === "mark" || next.kind === "date" || has(next, "verb", "turn", "and");
  if (has(token, "not")) return endsClause && has(previous, "verb", "shown") ? "excluded" : null;
  if (has(token, "hypothesis-after") && isLowerCase(token)) return "hypothetical";
  if (has(token, "ruled-out")) return negated || isStillToDo(tokens, at) ? "suspected" : "excluded";
  if (has(token, "shown") && negated) {
    const isOpen = tokens.slice(Math.max(0, at - 4), at).some(({ text }) => /^(?:noch|bisher|bislang)$/.test(text));
    return isOpen ? "suspected" : "excluded";
  }
  if (has(token, "shown") && has(token, "proof") && !has(next, "not") && !has(tokens[at + 2], "not"))
    return "confirmed";
  // "Karzinom, operativ nicht möglich" speaks of a treatment.
  if (negated && token.text === "möglich") return null;
  if (has(token, "suspicion-after") && (endsClause || has(next, "link"))) return negated ? "excluded" : "suspected";
  return has(token, "denial") && (endsClause || has(next, "shown")) && (isMark(previous, ":") || token.text === "nein")
    ? "excluded"
    : null;
}

/** `in keiner Stanze nachweisbar`. With `mehr`, the tumor was there before. */
function isInNone(tokens: Token[], at: number): boolean {
  const isNone = /^keine[mr]$/.test(tokens[at]?.text ?? "") && tokens[at - 1]?.text === "in";
  return isNone && !tokens.some((token) => has(token, "for-now"));
}

/** `muss ausgeschlossen werden`, `um ein Lymphom auszuschließen`, but not `ist sicher auszuschließen`. */
function isStillToDo(tokens: Token[], cue: number): boolean {
  const clause = tokens.slice(0, cue + 3);
  if (clause.some(({ text }) => /^(?:muss|müssen|müsste|soll|sollte|sollten|wissen)$/.test(text))) return true;
  return (
    /^auszu/.test(tokens[cue]?.text ?? "") &&
    !clause.some(({ text }) => /^(?:ist|sind|war|waren|sicher|weitgehend)$/.test(text))
  );
}

/** `Für ein Myelom reicht der Befund nicht aus.` */
function fallsShort(mention: PlacedMention, tokens: Token[]): boolean {
  const [preposition, article] = tokensBefore(mention)
    .filter(({ end }) => end <= mention.start)
    .slice(-2);
  if (!/^für$/i.test(preposition?.text ?? "") || !has(article, "indefinite")) return false;
  const clause = until(tokens, ({ kind }) => kind === "mark");
  return clause.some((token) => has(token, "suffices")) && clause.some(({ text }) => /^nichts?$/.test(text));
}

/** In `Ein Rezidiv des 2018 operierten Glioms sehen wir nicht` the predicate is the recurrence's. */
function isOwnerOfCourse(mention: PlacedMention): boolean {
  const before = until(tokensBefore(mention, 10).reverse(), (token) => isMark(token, ",;:") || has(token, "verb"));
  const article = before.findIndex((token) => has(token, "definite", "indefinite"));
  const noun = before[article + 1];
  return before[article]?.text === "des" && has(noun, "course") && !/^Meta/i.test(noun?.text ?? "");
}

/** `Für ein Lymphom fand sich kein Anhalt.` */
function deniesEvidence(mention: PlacedMention, tokens: Token[], at: number): boolean {
  if (!has(tokens[at], "negation") || !tokens.slice(at + 1, at + 3).some((token) => has(token, "evidence")))
    return false;
  return (
    (tokens.slice(0, at).some((token) => has(token, "verb")) ||
      tokens.slice(0, at).every(({ end }) => end <= mention.end)) &&
    until(tokensBefore(mention, 12).reverse(), (token) => has(token, "verb", "link")).some(({ text }) =>
      /^(?:für|auf)$/i.test(text),
    )
  );
}

/** `Ein Karzinom findet sich in den Schnitten nicht.` */
function endsInDenial(mention: PlacedMention, tokens: Token[], at: number): boolean {
  if (!has(tokens[at], "not") || (tokens[at + 1]?.kind ?? "mark") !== "mark") return false;
  const article = tokensBefore(mention).findLast(({ end }) => end <= mention.start);
  return (
    has(article, "indefinite") &&
    has(
      tokens.find(({ start }) => start >= mention.end),
      "verb",
    )
  );
}

/** A clause without a subject of its own: `, histologisch nicht bestätigt`. */
function isBarePredicate(clause: Token[]): boolean {
  const isCue = (token: Token): boolean =>
    has(token, "ruled-out", "suspicion-after") || (has(token, "shown") && has(token, "proof"));
  return has(clause.at(-1), "verb") || (clause.length > 0 && isCue(clause.at(-1) as Token))
    ? clause.every((token) => token.kind === "date" || isLowerCase(token) || has(token, "biopsy", "examination")) &&
        clause.some(isCue)
    : false;
}
