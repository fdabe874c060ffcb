import { fullestCode, shareOrgan } from "../../oncology/registry-organs.js";
import type { Letter, Sighting } from "../letter.js";
import type { Gathered } from "./gather.js";
import type { Group } from "./groups.js";
import { sideOfOperation } from "./operations.js";
import { sameSide, sideOfOrgan } from "./organ-side.js";
import { type StatedSide, sideOf } from "./sides.js";

/** Only the right lung has one. */
const MIDDLE_LOBE = "C34.2";

/** No mention of the tumor has a side. That of a mass or an operation counts unless the organ has a second tumor. */
export function sideElsewhere(group: Group, read: Gathered & { letter: Letter }): StatedSide | null {
  const { start, end } = group.members[0].sighting;
  if (group.coding.icd10Full === MIDDLE_LOBE) return { start, end, value: "R" };
  const bare = sideOfBareMention(group, read) ?? sameSide(group, read.letter);
  if (bare || read.groups.some((other) => other !== group && shareOrgan(other.coding, group.coding))) return bare;
  const isPrecursor = ({ kind, status, coding }: Sighting): boolean =>
    (status === "suspected" || (kind === "mass" && status === "affirmed")) &&
    kind !== "metastasis" &&
    shareOrgan(coding, group.coding);
  const sides = read.letter.sightings.filter(isPrecursor).flatMap((sighting) => sideOf(sighting) ?? []);
  const agreed = sides.every(({ value }) => value === sides[0]?.value && value !== "B") ? sides[0] : undefined;
  return sideOfOperation(read.letter, fullestCode(group.coding)) ?? agreed ?? sideOfOrgan(group, read.letter);
}

/** `Primärtumor links`. */
function sideOfBareMention(group: Group, { groupsOf }: Gathered): StatedSide | null {
  for (const [sighting, owners] of groupsOf) {
    const side = sighting.kind === "bare" && owners.length === 1 && owners[0] === group ? sideOf(sighting) : null;
    if (side) return side;
  }
  return null;
}
