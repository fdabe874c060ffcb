import { has, isMark, type Token } from "../../text/tokens.js";
import type { Letter, TokenPosition } from "../letter.js";
import type { DateTie } from "./date-ties.js";
import type { Group } from "./groups.js";
import { isStrange, tokensAfter, tokensBefore, until } from "./neighbours.js";

/** Words such as `ED` whose date went to no tumor, or could not be read, and that nothing else claims. */
export interface LooseMarkers {
  /** The offset of the last one in each entry. */
  lastIn: Map<number, number>;
  /** One of them has nothing before it in its sentence that could be what was diagnosed. */
  standsFree: boolean;
}

/** In tokens: how far from its marker a date may stand. */
const NEAR = 5;

export function findLooseMarkers(letter: Letter, ties: DateTie[]): LooseMarkers {
  const tied = new Set(ties.filter(({ tie }) => tie === "marked" || tie === "adjacent").map(({ date }) => date.start));
  const dating = new Set(ties.map(({ date }) => date.start));
  const loose: LooseMarkers = { lastIn: new Map(), standsFree: false };
  for (const sentence of letter.sentences) {
    const { tokens, section } = sentence;
    if (section?.kind === "margin" || section?.kind === "family-history") continue;
    for (const [at, token] of tokens.entries()) {
      const marker = { sentence, at };
      if (isLooseProof(marker, dating)) loose.standsFree = true;
      if (!has(token, "first-diagnosis") || !/^E(?:D|rst)/i.test(token.text) || !promisesDate(marker)) continue;
      const near = [...tokensBefore(marker, 3), ...tokensAfter(marker, NEAR)];
      if (near.some(({ start }) => tied.has(start)) || isClaimed(letter, marker)) continue;
      loose.lastIn.set(letter.contexts.get(sentence)?.entry ?? 0, token.start);
      loose.standsFree ||= !tokensBefore(marker).some((other) => other.kind === "mention" || isStrange(other));
    }
  }
  return loose;
}

export function mayBeMarkedBy({ members }: Group, { lastIn, standsFree }: LooseMarkers, letter: Letter): boolean {
  return members.some(
    ({ sighting, entry }) =>
      sighting.start < (lastIn.get(entry) ?? -1) || (standsFree && sighting === letter.mainTumor),
  );
}

/** A biopsy proved something for the first time, and its date went to no tumor. */
function isLooseProof(marker: TokenPosition, dating: Set<number>): boolean {
  if (!/^erstmal/i.test(marker.sentence.tokens[marker.at]?.text ?? "")) return false;
  const near = [...tokensBefore(marker, 2 * NEAR), ...tokensAfter(marker, 2 * NEAR)];
  const dates = near.filter(({ kind }) => kind === "date");
  return (
    dates.length > 0 && !dates.some(({ start }) => dating.has(start)) && near.some((token) => has(token, "biopsy"))
  );
}

function promisesDate(marker: TokenPosition): boolean {
  const after = tokensAfter(marker, NEAR);
  const isFigure = ({ kind, text }: Token): boolean => kind === "date" || (kind === "number" && text.length > 1);
  const bracket = isMark(tokensBefore(marker, 1)[0], "(")
    ? until(tokensAfter(marker), (token) => isMark(token, ")"))
    : [];
  if (bracket.some(({ kind }) => kind === "date")) return true;
  return after.length === 0 || (!isMark(after[0], ",;") && after.some(isFigure));
}

/** By another disease, or by a metastasis or recurrence directly before it. */
function isClaimed({ sightingAt }: Letter, marker: TokenPosition): boolean {
  const before = tokensBefore(marker).reverse();
  const ahead = until(tokensAfter(marker, NEAR), (token) => isMark(token, ",;") || has(token, "link"));
  if ([...until(before, ({ kind }) => kind === "mention"), ...ahead].some((token) => has(token, "disease")))
    return true;
  const subject = before.find((token) => !isMark(token, "(:"));
  return subject !== undefined && (has(subject, "course") || sightingAt.get(subject)?.kind === "metastasis");
}
