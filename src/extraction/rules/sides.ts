import type { Span } from "../../documents/document.js";
import { has, isMark, isNoun, type Token } from "../../german/tokens.js";
import { codes } from "../../oncology/registry.js";
import type { Side } from "../../oncology/side.js";
import type { Sighting } from "./letter.js";
import { isEvent, isStrange, REACH, tokensAfter, until } from "./neighbours.js";

export interface StatedSide extends Span {
  value: Side;
}

/** The side that stands with the mention: in its phrase, directly before it, or after it in its clause. */
export function sideOf(sighting: Sighting): StatedSide | null {
  const { tokens } = sighting.sentence;
  const found: Token[] = [];
  for (let at = sighting.at - 1; at >= Math.max(0, sighting.at - 8); at--) {
    const token = tokens[at] as Token;
    const inside = token.start >= sighting.start;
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
  for (let at = sighting.at + 1; at < Math.min(tokens.length, sighting.at + REACH); at++) {
    const token = tokens[at] as Token;
    if (sideIn(token)) {
      if (found.length === 0 || (has(tokens[at - 1], "and") && sideIn(tokens[at - 2]))) found.push(token);
    } else if (token.end > sighting.end && endsPhrase(token, tokensAfter({ sentence: sighting.sentence, at }, 8)))
      break;
  }
  return toSide(found) ?? sideOfLabel(sighting);
}

const isOfEye = codes("C69 D31");
const EYES: Record<string, Side> = { RA: "R", LA: "L" };

/** `Rechts: Mammakarzinom`, and the ophthalmologist's `LA: Aderhautmelanom`. */
function sideOfLabel({ sentence: { tokens }, start, coding }: Sighting): StatedSide | null {
  const [label, colon, first] = tokens;
  if (!label || !isMark(colon, ":") || (first?.end ?? 0) <= start) return null;
  const value = sideIn(label) ?? (isOfEye(coding.icd10) ? EYES[label.text] : undefined);
  return value ? { start: label.start, end: label.end, value } : null;
}

/** The phrase goes on over clauses that only describe: `Glioblastom, Grad 4, links temporal`. */
function endsPhrase(token: Token, following: Token[]): boolean {
  const [next] = following;
  if (isMark(token, ",")) {
    const clause = until(following, (other) => isMark(other, ",;"));
    return (
      clause.some((other) => isEvent(other) || (other.kind === "mention" && !/^prim/i.test(other.text))) ||
      (clause[0] !== undefined && isStrange(clause[0]) && clause.some(sideIn) && clause[0].text.length > 12)
    );
  }
  return (
    (token.kind === "mention" && !/^prim/i.test(token.text)) ||
    has(token, "link", "turn", "known", "course", "disease", "therapy", "tumor-therapy", "verb") ||
    (has(token, "and") && !sideIn(next))
  );
}

/** "Nephrektomie links bei Nierenzellkarzinom": the side of an operation that was done for the tumor. */
export function operatedSide({ sentence: { tokens }, at }: Sighting): StatedSide | null {
  const near = tokens.slice(Math.max(0, at - 10), at);
  const operation = near.findIndex((token, index) => has(token, "therapy", "tumor-therapy") && sideIn(near[index + 1]));
  const side = operation < 0 ? null : toSide(near.slice(operation + 1, operation + 2));
  return side?.value === "B" ? null : side;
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
