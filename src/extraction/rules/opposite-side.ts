import { has, isMark } from "../../german/tokens.js";
import { shareOrgan } from "../../oncology/registry-organs.js";
import { isNamedTumor } from "./entries.js";
import type { Letter, Sighting } from "./letter.js";
import { isEvent, tokensAfter, tokensBefore, until } from "./neighbours.js";
import { type StatedSide, sideOf } from "./sides.js";

/** `kontralaterales Mammakarzinom`, `DCIS der Gegenseite`: opposite to the organ's other tumor. */
export function oppositeSide(sighting: Sighting, { sightings }: Letter): StatedSide | null {
  const before = tokensBefore(sighting, 6);
  const inside = before.filter(({ start }) => start >= sighting.start).length;
  const after = until(tokensAfter(sighting, 3), (token) => isMark(token, ",;") || has(token, "link", "and"));
  const describesOther = after.some((token) => token.kind === "mention" || isEvent(token));
  const cue = [...before.slice(-inside - 1), ...(describesOther ? [] : after)].find((token) =>
    has(token, "other-side"),
  );
  if (!cue) return null;
  const sides = new Set(
    sightings
      .filter((other) => other !== sighting && isNamedTumor(other) && shareOrgan(other.coding, sighting.coding))
      .filter((other) => other.start < sighting.start)
      .flatMap((other) => sideOf(other)?.value ?? []),
  );
  if (sides.size !== 1 || !(sides.has("L") || sides.has("R"))) return null;
  return { start: cue.start, end: cue.end, value: sides.has("L") ? "R" : "L" };
}
