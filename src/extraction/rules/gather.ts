import type { CodingOptions } from "../../oncology/find-mentions.js";
import type { Coding } from "../../oncology/mention.js";
import { isBenign, isCancer } from "../../oncology/registry.js";
import { fullestCode, shareOrgan } from "../../oncology/registry-organs.js";
import { hasNoSide, isPaired } from "../../oncology/side.js";
import { has } from "../../text/tokens.js";
import type { Letter, Sighting } from "../letter.js";
import type { DateTie } from "./date-ties.js";
import type { Details } from "./details.js";
import { isNamedTumor } from "./entries.js";
import { firstNamed, type Group, groupMembers, type Member } from "./groups.js";
import { placeByLesion } from "./lesion-site.js";
import { isPast } from "./loose-mentions.js";
import { tokensBefore } from "./neighbours.js";
import { operatedSide } from "./operations.js";
import { oppositeSide } from "./opposite-side.js";
import { labelledSides, withSecondSide } from "./second-side.js";
import { lacksBehaviour, lacksSite, settleCodes } from "./settle-codes.js";
import { sideOf } from "./sides.js";

export interface Gathered {
  /** In the order of their first mentions. */
  groups: Group[];
  /** The tumors that a mention speaks of: two for `beidseits`, none for a metastasis of a known primary. */
  groupsOf: Map<Sighting, Group[]>;
}

const UNKNOWN_PRIMARY: Coding = { icd10: "C80", icd10Full: "C80.0", alternatives: [], doubts: [] };

/** Turns the affirmed mentions into tumors. */
export function gatherTumors(letter: Letter, ties: DateTie[], details: Details, options: CodingOptions): Gathered {
  const codings = settleCodes(letter, details, options);
  const dating = ties.filter(({ tie }) => tie === "marked" || tie === "adjacent");
  const dates = new Map(dating.toReversed().map(({ sighting, date }) => [sighting, date.value]));
  const stages = new Map(details.tnm.toReversed().map(({ owner, value }) => [owner, value]));
  const labelled = labelledSides(letter);
  const toMember = (sighting: Sighting, coding = codings.get(sighting) ?? sighting.coding): Member => {
    const context = letter.contexts.get(sighting.sentence);
    const code = fullestCode(coding);
    const side = sideOf(sighting) ?? labelled.get(sighting) ?? null;
    const refersBack = tokensBefore(sighting, 2).some((token) => has(token, "definite"));
    const { section } = sighting.sentence;
    const inList = (section !== undefined && letter.lists.has(section)) || letter.reading.sections.length === 1;
    return {
      sighting,
      wording: letter.reading.text.slice(sighting.start, sighting.end),
      head: letter.reading.text.slice(sighting.head.start, sighting.head.end),
      coding,
      side:
        hasNoSide(code) && !lacksSite({ coding })
          ? null
          : isPaired(code)
            ? (withSecondSide(sighting, side) ?? oppositeSide(sighting, letter) ?? operatedSide(sighting, code))
            : side,
      date: dates.get(sighting) ?? null,
      tnm: stages.get(sighting) ?? null,
      entry: context?.entry ?? 0,
      listed: inList && !context?.topic && !sighting.sentence.prose && !refersBack,
      refersBack,
    };
  };

  const affirmed = letter.sightings.filter(({ status }) => status === "affirmed");
  const isNamed = (sighting: Sighting): boolean =>
    isNamedTumor(sighting) ||
    (sighting.kind === "bare" &&
      lacksSite(sighting) &&
      !lacksSite({ coding: codings.get(sighting) ?? sighting.coding }));
  const groups = groupMembers(affirmed.filter(isNamed).map((sighting) => toMember(sighting)));
  for (const group of groups) placeByLesion(group, letter, options);
  const [metastasis, ...more] = affirmed
    .filter(({ kind }) => kind === "metastasis")
    .map((sighting) => ({ ...toMember(sighting, UNKNOWN_PRIMARY), side: null }));
  const hasPrimary = groups.some((group) => isCancer(group.coding.icd10) || lacksBehaviour(group));
  // In a report on a mass that is still being worked up, the primary is unconfirmed rather than unknown.
  const isBeingWorkedUp =
    ![metastasis, ...more].some((member) => member?.listed) && letter.sightings.some(isCandidatePrimary);
  if (metastasis && !hasPrimary && !isBeingWorkedUp)
    groups.push({ members: [metastasis, ...more], coding: UNKNOWN_PRIMARY, side: null, reasons: ["primary-unknown"] });

  const groupsOf = new Map<Sighting, Group[]>();
  for (const group of groups) {
    for (const { sighting } of group.members) groupsOf.set(sighting, [...(groupsOf.get(sighting) ?? []), group]);
  }
  // A bare "Karzinom" is its entry's tumor or else any present cancer, and a suspicion that came true is the tumor it named.
  const cancers = groups.filter(({ coding }) => !isBenign(coding.icd10));
  const present = cancers.filter((group) => !isPast(group));
  for (const sighting of letter.sightings.filter((other) => !groupsOf.has(other))) {
    const topic = letter.contexts.get(sighting.sentence)?.topic;
    if (sighting.status === "affirmed" && sighting.kind === "bare") {
      groupsOf.set(sighting, (topic && groupsOf.get(topic)) ?? (present.length > 0 ? present : cancers));
    } else if (sighting.status === "suspected" && sighting.kind !== "metastasis") {
      groupsOf.set(sighting, cancers.filter(({ coding }) => shareOrgan(coding, sighting.coding)).slice(0, 1));
    }
  }
  const starts = new Map(groups.map((group) => [group, firstNamed(group)]));
  return { groups: groups.sort((a, b) => (starts.get(a) ?? 0) - (starts.get(b) ?? 0)), groupsOf };
}

function isCandidatePrimary(sighting: Sighting): boolean {
  const { kind, status } = sighting;
  return kind === "mass" || (kind === "bare" && lacksBehaviour(sighting))
    ? status === "affirmed"
    : status === "suspected" && !lacksSite(sighting);
}
