import type { Side } from "../../oncology/side.js";
import type { DateMention } from "../../text/dates.js";
import { flatMap } from "../../text/flat-map.js";
import { has } from "../../text/tokens.js";
import type { Letter, TokenPosition } from "../letter.js";
import { isNamedTumor } from "./entries.js";
import { markedOwner } from "./marked-dates.js";
import { sightingsIn, tokensBefore, until } from "./neighbours.js";
import type { Owner } from "./owner.js";
import { sideOfDate } from "./second-side.js";
import { isCoreCount, stepOwner } from "./step-dates.js";
import { columnOwner } from "./table-dates.js";
import { unmarkedOwner } from "./unmarked-dates.js";

export interface DateTie extends Owner {
  date: DateMention;
  /** Tells apart the dates of a tumor on both sides. */
  side: Side | null;
}

/** Each date that may be a tumor's, with the mention that it stands with. */
export function tieDates(letter: Letter): DateTie[] {
  return flatMap(letter.datePlaces, ({ start, end, value, sentence, at }) => {
    const place = { sentence, at };
    if (isCoreCount(place)) return [];
    const tabled = columnOwner(letter, place);
    const marked = tabled === "unmarked" ? (stepOwner(letter, place) ?? markedOwner(letter, place)) : tabled;
    const owner = marked === "unmarked" ? unmarkedOwner(letter, place) : marked;
    const owners = owner ? [owner, ...coOwners(letter, owner, place)] : [];
    return owners.map(({ sighting, tie, contested }) => ({
      sighting,
      tie,
      contested,
      date: { start, end, value },
      side: sideOfDate(place),
    }));
  });
}

/** `Magenkarzinom und Melanom, ED jeweils 2010`. Without `jeweils`, the date may be the first tumor's too. */
function coOwners(letter: Letter, { sighting, tie, contested }: Owner, date: TokenPosition): Owner[] {
  if (tie !== "marked" && tie !== "adjacent") return [];
  const before = until(tokensBefore(sighting).reverse(), ({ kind }) => kind === "date");
  const others = sightingsIn(letter, before).filter(
    (other) => isNamedTumor(other) && other.coding.icd10 !== sighting.coding.icd10,
  );
  if (tokensBefore(date, 4).some((token) => has(token, "each")))
    return others.map((other) => ({ sighting: other, tie, contested }));
  const [joint, last] = before.filter(({ end }) => end <= sighting.start);
  const isPaired =
    has(joint, "and") && date.at > sighting.at && last !== undefined && last.end <= (others[0]?.end ?? 0);
  return isPaired ? others.slice(0, 1).map((other) => ({ sighting: other, tie: "unclear", contested })) : [];
}
