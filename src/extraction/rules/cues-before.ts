import type { Mention } from "../../oncology/mention.js";
import { has, isLowerCase, isMark, isNoun, type Token } from "../../text/tokens.js";
import type { Assertion, PlacedMention, Status } from "./assertion.js";
import {
  continuesRisks,
  handsOn,
  isDated,
  isPresupposed,
  listsExamples,
  qualifiesState,
  turnsInto,
} from "./cue-limits.js";
import { compoundAt, isAdjective, isTreatment, openingOf, tokensAfter, tokensBefore, until } from "./neighbours.js";

export interface CuesBefore extends Assertion {
  /** The mention depends on another noun (`Rezidiv eines`, `Anämie bei`), to which the cues after it belong. */
  anchored: boolean;
}

const PLAIN: CuesBefore = { status: "affirmed", footing: "plain", anchored: false };
const KNOWN: CuesBefore = { status: "affirmed", footing: "known", anchored: true };

export function statusOfCue(token: Token | undefined): Status | null {
  if (token?.kind !== "word") return null;
  if (has(token, "negation")) return "excluded";
  if (has(token, "suspicion")) return "suspected";
  if (has(token, "hypothesis")) return "hypothetical";
  return has(token, "institution") ? "name" : null;
}

/** Walks from the head towards the start of its clause, until a cue or another noun governs it. */
export function readCuesBefore(mention: PlacedMention, mentionAt: ReadonlyMap<Token, Mention>): CuesBefore {
  const isNamed = mention.kind === "entity" || mention.kind === "tumor";
  if (isNamed && compoundAt(mention).some((part) => has(part, "course"))) {
    // "V.a. Melanommetastase" mostly speaks of a known melanoma, but "DD Melanommetastase" need not.
    const isSpread = compoundAt(mention).some(({ text }) => /metastas|filia/i.test(text));
    if (isSpread && has(tokensBefore(mention, 1)[0], "differential")) return { ...PLAIN, status: "suspected" };
    return isSpread && tokensBefore(mention, 3).some(statusOfCue) ? { ...KNOWN, footing: "unsure" } : KNOWN;
  }

  if (continuesRisks(mention)) return { ...PLAIN, status: "hypothetical" };

  const tokens = tokensBefore(mention);
  let footing: Assertion["footing"] = "plain";
  /** The nouns passed since are of the mention's own rank: `kein Abszess oder Karzinom`. */
  let sibling = false;
  /** Another noun has taken the cues further back. */
  let blocked = false;
  /** Only the mention's own phrase has been passed. */
  let near = true;
  let definite = false;
  /** Only `und` or a comma joins them, across which a cue reaches less surely. */
  let loose = false;
  for (let at = tokens.length - 1; at >= 0; at--) {
    const token = tokens[at] as Token;
    const outside = token.start < mention.start;
    const status = statusOfCue(token);
    if (
      status &&
      (isPresupposed(mention, tokens, at) || (status === "suspected" && qualifiesState(mention, tokens, at)))
    )
      return { ...PLAIN, footing: "unsure" };
    if (status && !near && isDated(mention)) return { ...PLAIN, footing: "unsure" };
    if (status && /^gegen$/.test(token.text) && isTreatment(tokens[at - 1])) return { ...PLAIN, anchored: true };
    if (status && loose && !enumerates(tokens, at, mention)) return { ...PLAIN, footing: "unsure" };
    if (status && blocked) return { ...PLAIN, footing: definite || has(token, "evidence") ? footing : "unsure" };
    if (status) return { ...PLAIN, status: status === "suspected" && isNegated(tokens, at) ? "excluded" : status };
    if (has(token, "known")) return near ? knownUnlessNegated(tokens, at) : { ...PLAIN, footing };
    if (has(token, "link", "turn") && outside) return { ...PLAIN, footing, anchored: near && has(token, "link") };

    if (has(token, "hedge")) footing = "unsure";
    else if (isMark(token, ")")) at = openingOf(tokens, at);
    else if (joinsSiblings(mention, tokens, at, near)) sibling = true;
    else if (!blocked && outside && joinsLoosely(mention, tokens, at)) [sibling, loose] = [true, true];
    else if (token.kind === "mark") {
      if (outside && !separatesAdjectives(tokens, at) && !followsCue(tokens, at)) break;
    } else if (sibling) near = false;
    else if (outside && governs(token, mentionAt) && !turnsInto(tokens, at)) {
      // "V.a. Metastase eines Karzinoms" leaves open whether the carcinoma is known. A recurrence does not.
      const governor = mentionAt.get(token);
      const leading = tokens.slice(0, at).filter(({ start }) => start < (governor?.start ?? token.start));
      const isGuess =
        !definite && (governor?.kind === "metastasis" || !has(token, "course")) && leading.slice(-3).some(statusOfCue);
      return { ...PLAIN, footing: isGuess ? "unsure" : "plain", anchored: near };
    } else if (outside) {
      definite ||= near && has(token, "definite");
      blocked ||=
        token.kind === "mention" ||
        has(token, "and") ||
        (isNoun(token) && !handsOn(tokens, at) && !(at === 0 && isAdjective(token)));
      near &&= !blocked && !has(token, "verb");
    }
  }
  return { ...PLAIN, footing };
}

/** `Kein sicherer Hinweis auf`, `ohne Verdacht auf`. */
function isNegated(tokens: Token[], cue: number): boolean {
  const before = until(
    tokens.slice(Math.max(0, cue - 6), cue).reverse(),
    (token) => isMark(token, ",;:(") || has(token, "link", "turn", "verb"),
  );
  const between = until(before, (token) => has(token, "negation", "not"));
  return between.length < before.length && between.every((token) => isLowerCase(token) || has(token, "evidence"));
}

/** `Kein bekanntes Karzinom`, `fraglich Z.n. Karzinom`. */
function knownUnlessNegated(tokens: Token[], at: number): CuesBefore {
  const status = statusOfCue(tokens[at - 1]);
  return status ? { ...PLAIN, status } : KNOWN;
}

function governs(token: Token, mentionAt: ReadonlyMap<Token, Mention>): boolean {
  if (isLowerCase(token) || (isAdjective(token) && !has(token, "course"))) return false;
  return has(token, "course") || isTreatment(token) || mentionAt.get(token)?.kind === "metastasis";
}

function joinsSiblings(mention: PlacedMention, tokens: Token[], at: number, near: boolean): boolean {
  const [token, previous] = [tokens[at], tokens[at - 1]];
  if (has(token, "or") || isMark(token, "/")) return true;
  if (has(token, "and")) return previous?.kind === "mention" || has(previous, "course") || token?.glued === true;
  if (isMark(token, ",(") && listsExamples(tokens, at)) return true;
  // "V.a. Hodentumor (Seminom)"
  if (isMark(token, "(")) return near && previous?.kind === "mention" && !has(previous, "course");
  if (!isMark(token, ",")) return false;
  // "Kein Anhalt für Abszess, Karzinom oder Lymphom"; "DD Lymphom, Sarkom".
  const isStatement = (other: Token): boolean =>
    has(other, "link", "turn", "known", "negation", "verb") || other.kind === "date";
  const rest = until([...tokens.slice(at), ...tokensAfter(mention, 7)], isStatement);
  if (rest.some((other) => has(other, "or"))) return true;
  const isNext = tokens
    .slice(at + 1)
    .every(
      (other) => other.start >= mention.start || isLowerCase(other) || /om$/.test(other.text) || isMark(other, ","),
    );
  const items = until(tokens.slice(Math.max(0, at - 10), at).reverse(), isStatement);
  return (
    (isNext || tokens.length - at <= 2) &&
    items.some(
      (other, index) => has(other, "differential") || (has(other, "hypothesis") && isMark(items[index - 1], ":")),
    )
  );
}

/** A named tumor after a comma is the list's next diagnosis. `Metastasen` alone may be one more thing denied. */
function joinsLoosely({ kind }: PlacedMention, tokens: Token[], at: number): boolean {
  if (has(tokens[at], "and")) return true;
  return isMark(tokens[at], ",") && kind !== "entity" && kind !== "tumor" && at === tokens.length - 1;
}

/** `Ausschluss einer Blutung und eines Tumors`, `kein Nachweis von Erguss, Metastasen`, but not `ohne Fieber und`. */
function enumerates(tokens: Token[], cue: number, mention: PlacedMention): boolean {
  const scope = tokens.slice(cue);
  if (scope.some((token) => has(token, "verb")) && !has(tokens[cue], "suspicion")) return false;
  const isDenial = scope.slice(0, 3).some((token) => has(token, "evidence")) || /^aus/i.test(tokens[cue]?.text ?? "");
  return isDenial || (mention.sentence.prose && has(tokens[cue], "suspicion"));
}

function separatesAdjectives(tokens: Token[], comma: number): boolean {
  const isInflected = (token: Token | undefined): boolean => /^\p{Ll}{3,}e[mnrs]$/u.test(token?.text ?? "");
  return isMark(tokens[comma], ",") && isInflected(tokens[comma - 1]) && isInflected(tokens[comma + 1]);
}

/** `Ausschluss: Karzinom`, `Kontraindikationen (Karzinom)`. */
function followsCue(tokens: Token[], colon: number): boolean {
  if (isMark(tokens[colon], "(")) return has(tokens[colon - 1], "hypothesis");
  return isMark(tokens[colon], ":") && (statusOfCue(tokens[colon - 1]) !== null || has(tokens[colon - 1], "evidence"));
}
