import { has, isMark, type Token } from "../../german/tokens.js";
import type { DateTie } from "./date-ties.js";
import type { Group } from "./groups.js";
import type { Letter, Sighting } from "./letter.js";
import { isStrange, REACH, until } from "./neighbours.js";

/** A word such as `ED` whose date went to no tumor, or could not be read, and that no other disease claims. */
export interface LooseMarker {
  start: number;
  entry: number;
  /** Nothing before it in its sentence could be what was diagnosed. */
  standsFree: boolean;
}

/** In tokens: how far from its marker a date may stand. */
const NEAR = 6;

export function findLooseMarkers(letter: Letter, ties: DateTie[]): LooseMarker[] {
  const tied = new Set(ties.filter(({ tie }) => tie === "marked" || tie === "adjacent").map(({ date }) => date.start));
  return letter.sentences.flatMap((sentence) => {
    const { tokens, section } = sentence;
    if (section?.kind === "margin" || section?.kind === "family-history") return [];
    return tokens.flatMap((token, at): LooseMarker[] => {
      if (!has(token, "first-diagnosis") || !/^E/i.test(token.text) || /^entd/i.test(token.text)) return [];
      const near = tokens.slice(Math.max(0, at - 3), at + NEAR);
      const ahead = until(tokens.slice(at + 1, at + NEAR), (other) => isMark(other, ",;") || has(other, "link"));
      const hasFigures =
        at === tokens.length - 1 || (!isMark(tokens[at + 1], ",;") && tokens.slice(at + 1, at + NEAR).some(isFigure));
      if (!hasFigures || near.some(({ start }) => tied.has(start))) return [];
      const before = tokens.slice(Math.max(0, at - REACH), at);
      const since = before.slice(before.findLastIndex(({ kind }) => kind === "mention") + 1);
      if ([...since, ...ahead].some((other) => has(other, "disease"))) return [];
      const subject = before.findLast((other) => !isMark(other, "(:"));
      if (
        subject &&
        (has(subject, "course") || letter.sightingAt.get(subject)?.kind === "metastasis") &&
        !ahead.some(({ kind }) => kind === "number")
      )
        return [];
      const standsFree = !before.some((other) => other.kind === "mention" || isStrange(other));
      return [{ start: token.start, entry: letter.contexts.get(sentence)?.entry ?? 0, standsFree }];
    });
  });
}

function isFigure({ kind, text }: Token): boolean {
  return kind === "date" || (kind === "number" && text.length > 1);
}

export function mayBeMarkedBy({ members }: Group, markers: LooseMarker[], { mainTumor }: Letter): boolean {
  const isMain = (sighting: Sighting): boolean => sighting === mainTumor;
  return markers.some(({ start, entry, standsFree }) =>
    members.some(
      ({ sighting, entry: own }) => (own === entry && sighting.start < start) || (standsFree && isMain(sighting)),
    ),
  );
}
