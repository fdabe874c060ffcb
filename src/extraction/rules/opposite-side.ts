import { shareOrgan } from "../../oncology/registry-organs.js";
import type { Side } from "../../oncology/side.js";
import { oncePer } from "../../text/remember.js";
import { has, isMark } from "../../text/tokens.js";
import type { AssertedMention, Letter } from "../letter.js";
import { isNamedTumor } from "./entries.js";
import { isEvent, tokensAfter, tokensBefore, until } from "./neighbours.js";
import { type StatedSide, sideOf } from "./sides.js";

/** The first mention of each code on each side. Later ones add nothing. */
const firstOnEachSide = oncePer(({ mentions }: Letter) => {
  const firsts = new Map<string, { first: AssertedMention; side: Side }>();
  for (const first of mentions.filter(isNamedTumor)) {
    const side = sideOf(first)?.value;
    const key = `${first.coding.icd10} ${first.coding.icd10Full} ${side}`;
    if (side && first.start < (firsts.get(key)?.first.start ?? Infinity)) firsts.set(key, { first, side });
  }
  return [...firsts.values()];
});

/** `kontralaterales Mammakarzinom`, `DCIS der Gegenseite`: opposite to the organ's other tumor. */
export function oppositeSide(mention: AssertedMention, letter: Letter): StatedSide | null {
  const before = tokensBefore(mention, 6);
  const inside = before.filter(({ start }) => start >= mention.start).length;
  const after = until(tokensAfter(mention, 3), (token) => isMark(token, ",;") || has(token, "link", "and"));
  const describesOther = after.some((token) => token.kind === "mention" || isEvent(token));
  const cue = [...before.slice(-inside - 1), ...(describesOther ? [] : after)].find((token) =>
    has(token, "other-side"),
  );
  if (!cue) return null;
  const sides = new Set(
    firstOnEachSide(letter)
      .filter(({ first }) => first.start < mention.start && shareOrgan(first.coding, mention.coding))
      .map(({ side }) => side),
  );
  if (sides.size !== 1 || !(sides.has("L") || sides.has("R"))) return null;
  return { start: cue.start, end: cue.end, value: sides.has("L") ? "R" : "L" };
}
