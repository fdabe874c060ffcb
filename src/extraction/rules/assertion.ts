import { has, isMark, isNoun, type Token } from "../../german/tokens.js";
import type { Mention } from "../../oncology/mention.js";
import type { Place } from "./letter.js";
import { isRelatives } from "./relatives.js";

/** `name` is a clinic's or a publication's, and says nothing of anybody. */
export type Status = "affirmed" | "suspected" | "excluded" | "relative" | "hypothetical" | "name";

export interface Assertion {
  status: Status;
  /** `known`: the text calls it past or established. `unsure`: a cue stands near, and may or may not reach it. */
  footing: "known" | "plain" | "unsure";
}

type Placed = Mention & Place;
type Mentions = ReadonlyMap<Token, Mention>;

/** In tokens. It keeps the work linear on a text without punctuation. */
export const REACH = 30;

/** `label` is the line that introduces the list in which the mention stands. */
export function assertionOf(mention: Placed, mentions: Mentions, label: Token[] = []): Assertion {
  const plain = (status: Status): Assertion => ({ status, footing: "plain" });
  if (mention.sentence.section?.kind === "margin") return plain("name");
  const ending = statusByEnding(mention);
  if (ending === "name") return plain(ending);
  if (isRelatives(mention, label)) return plain("relative");

  const before = readBackwards(mention, mentions);
  if (before.status === "excluded" || before.status === "name") return before;
  const after = before.anchored ? null : readForwards(mention, mentions);
  const status = after === "excluded" ? after : (ending ?? (before.status === "affirmed" ? after : before.status));
  if (status) return plain(status);
  const listed = before.anchored || label.length > 5 ? null : label.map(statusOfCue).find((found) => found);
  return listed ? plain(listed) : { status: "affirmed", footing: before.footing };
}

/** `Karzinomverdacht`, `Darmkrebs-Vorsorge`, `Prostatakarzinom Zentrum`. */
function statusByEnding({ sentence: { tokens }, at }: Placed): Status | null {
  const [head, next] = [tokens[at], tokens[at + 1]];
  const isGlued = next?.kind === "word" && next.glued;
  const word = isGlued ? [head, next] : [head];
  if (word.some((part) => has(part, "institution-after")) || has(next, "institution-after")) return "name";
  if (word.some((part) => has(part, "free", "ruled-out"))) return "excluded";
  if (word.some((part) => has(part, "hypothesis-after"))) return "hypothetical";
  return word.some((part) => has(part, "suspicion-after")) ? "suspected" : null;
}

function statusOfCue(token: Token): Status | null {
  if (token.kind !== "word") return null;
  if (has(token, "negation")) return "excluded";
  if (has(token, "suspicion")) return "suspected";
  if (has(token, "hypothesis")) return "hypothetical";
  return has(token, "institution") ? "name" : null;
}

interface Before extends Assertion {
  /** It depends on another noun (`Rezidiv eines`, `Anämie bei`), to which the cues after it belong. */
  anchored: boolean;
}

/** Walks from the head towards the start of its clause, until a cue or another noun governs it. */
function readBackwards(mention: Placed, mentions: Mentions): Before {
  const { tokens } = mention.sentence;
  const found: Before = { status: "affirmed", footing: "plain", anchored: false };
  const isRecurrence =
    has(tokens[mention.at], "course") || (tokens[mention.at + 1]?.glued && has(tokens[mention.at + 1], "course"));
  if (isRecurrence && (mention.kind === "entity" || mention.kind === "tumor"))
    return { ...found, footing: "known", anchored: true };

  let [sibling, blocked, near, definite] = [false, false, true, false];
  for (let at = mention.at - 1; at >= Math.max(0, mention.at - REACH); at--) {
    const token = tokens[at] as Token;
    const status = statusOfCue(token);
    const open = found.status === "affirmed";
    if (status) {
      if (blocked) return open && !definite ? { ...found, footing: "unsure" } : found;
      if (!open && status === "suspected") continue;
      found.status = status;
      // "Kein Hinweis auf", "kein Verdacht auf": a negation further back overrides a suspicion.
      if (status !== "suspected" || (!has(token, "evidence") && !/^(?:hinw|anh|verd)/i.test(token.text))) return found;
    } else if (has(token, "known")) {
      return open && near ? { ...found, footing: "known", anchored: true } : found;
    } else if (has(token, "hedge")) {
      if (open) found.footing = "unsure";
    } else if (has(token, "link", "turn") && token.start < mention.start) {
      return { ...found, anchored: open && near && has(token, "link") };
    } else if (has(token, "or") || isMark(token, "/") || (has(token, "and") && tokens[at - 1]?.kind === "mention")) {
      sibling = true;
    } else if (has(token, "and") && token.start < mention.start) {
      blocked = true;
    } else if (isMark(token, ",")) {
      if (token.start > mention.start || separatesAdjectives(tokens, at)) continue;
      if (!continuesEnumeration(mention, at)) return found;
      sibling = true;
    } else if (isMark(token, ")")) {
      at = openingOf(tokens, at);
    } else if (token.kind === "mark") {
      const afterCue =
        isMark(token, ":") && at > 0 && (statusOfCue(tokens[at - 1] as Token) || has(tokens[at - 1], "evidence"));
      const explains =
        isMark(token, "(") && near && tokens[at - 1]?.kind === "mention" && !has(tokens[at - 1], "course");
      if (explains) sibling = true;
      else if (!afterCue && token.start < mention.start) return found;
    } else if (sibling) {
      near = false;
    } else if (
      (has(token, "course", "therapy", "tumor-therapy") && isOwnWord(token)) ||
      mentions.get(token)?.kind === "metastasis"
    ) {
      if (!open || (mention.kind === "metastasis" && token.start >= mention.start)) continue;
      const guessed =
        !definite && !/re[zc]idiv|progre/i.test(token.text) && tokens.slice(Math.max(0, at - 3), at).some(statusOfCue);
      return { ...found, footing: guessed ? "unsure" : "plain", anchored: near };
    } else if (token.start < mention.start) {
      definite ||= near && has(token, "definite");
      if (has(token, "verb")) near = false;
      if (token.kind === "mention" || (isNoun(token) && !has(token, "evidence"))) [blocked, near] = [true, false];
    }
  }
  return found;
}

/** A noun, not an adjective such as `operiertes`. */
function isOwnWord(token: Token): boolean {
  return /^\p{Lu}/u.test(token.text) && !/(?:iert|elt|iv|ant)e[mnrs]?$/.test(token.text);
}

function separatesAdjectives(tokens: Token[], comma: number): boolean {
  return (
    /^\p{Ll}{3,}e[mnrs]$/u.test(tokens[comma - 1]?.text ?? "") &&
    /^\p{Ll}{3,}e[mnrs]$/u.test(tokens[comma + 1]?.text ?? "")
  );
}

/** "Kein Anhalt für Abszess, Karzinom oder Lymphom"; "DD Lymphom, Sarkom". */
function continuesEnumeration({ sentence: { tokens }, at }: Placed, comma: number): boolean {
  const around = tokens.slice(comma, at + 8);
  const end = around.findIndex(
    (token) => has(token, "link", "turn", "known", "negation", "verb") || token.kind === "date",
  );
  if (around.slice(0, end < 0 ? undefined : end).some((token) => has(token, "or") && token.text !== "noch"))
    return true;
  return at - comma <= 2 && tokens.slice(Math.max(0, comma - 6), comma).some((token) => has(token, "differential"));
}

export function openingOf(tokens: Token[], closing: number): number {
  for (let at = closing - 1; at >= Math.max(0, closing - REACH); at--) if (isMark(tokens[at], "([")) return at;
  return closing;
}

/** Walks from the head to the end of its clause, for a predicate such as `ausgeschlossen`. */
function readForwards(mention: Placed, mentions: Mentions): Status | null {
  const { tokens } = mention.sentence;
  let [negated, sibling, governed] = [false, false, false];
  for (let at = mention.at + 1; at < Math.min(tokens.length, mention.at + REACH); at++) {
    const [token, next] = [tokens[at] as Token, tokens[at + 1]];
    const ends =
      !next || next.kind === "mark" || next.kind === "date" || has(next, "verb", "link", "turn", "and", "preposition");
    if (has(token, "not")) {
      if (ends && !has(next, "preposition", "link")) return "excluded";
      negated = true;
    } else if (has(token, "ruled-out") && token.kind === "word") return negated ? "suspected" : "excluded";
    else if (has(token, "shown") && negated)
      return /bestätig|verifiz/.test(token.text) && tokens[at - 2]?.text === "noch" ? "suspected" : "excluded";
    else if (has(token, "suspicion-after") && token.kind === "word" && ends) return negated ? "excluded" : "suspected";
    else if (has(token, "denial") && ends && isMark(tokens[at - 1], ":")) return "excluded";
    else if (isMark(token, "?")) return "suspected";
    else if (isMark(token, "(")) {
      const inner = tokens.slice(at + 1, at + REACH).findIndex((other) => isMark(other, ")"));
      if (inner === 1 && (has(next, "suspicion-after", "suspicion") || isMark(next, "?"))) return "suspected";
      at += inner + 1;
    } else if (token.end <= mention.end) continue;
    else if (has(token, "or", "and") || isMark(token, "/")) sibling = true;
    else if (token.kind === "mark" ? !isMark(token, ":") : has(token, "known", "negation", "first-diagnosis"))
      return null;
    else if (has(token, "link") && !governed) {
      if (!has(tokens[at - 1], "verb", "not")) return null;
    } else if (has(token, "preposition", "definite")) governed = true;
    else if (token.kind === "mention" || has(token, "course")) {
      if (
        !sibling ||
        (mentions.get(token)?.kind === "metastasis" && mention.kind === "entity" && !mention.sentence.prose)
      )
        return null;
    } else if (token.kind === "stage" || (isNoun(token) && !governed && !sibling && !has(tokens[at - 1], "link")))
      return null;
  }
  return null;
}
