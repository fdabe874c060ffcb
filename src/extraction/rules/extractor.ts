import type { Reason } from "../../fields/reasons.js";
import type { SetAside } from "../../fields/result.js";
import type { Mention } from "../../oncology/mention.js";
import { flatMap } from "../../text/flat-map.js";
import type { PartialDate } from "../../text/partial-date.js";
import type { Reading } from "../../text/reading.js";
import type { Span } from "../../text/spans.js";
import { overlapsAny } from "../../text/spans.js";
import { evidenceAt } from "../evidence.js";
import type { Proposals } from "../extractor.js";
import { analyse, type Letter, type Sighting } from "../letter.js";
import { tieDates } from "./date-ties.js";
import { ownDetails } from "./details.js";
import { whyDisowned } from "./disowned.js";
import { doubtsAbout } from "./doubts.js";
import { implausibilities } from "./first-diagnosis.js";
import { gatherTumors } from "./gather.js";
import type { Group } from "./groups.js";
import { findLooseMarkers } from "./loose-markers.js";
import { proposeTumor } from "./propose-tumor.js";
import { warningsFor } from "./safety-net.js";
import { sexIn } from "./sex.js";
import { checkWrittenCodes } from "./written-codes.js";

export function rulesExtractor(letter: Letter): Proposals {
  const { reading, options } = letter;
  const ties = tieDates(letter);
  const details = ownDetails(letter);
  const { groups: gathered, groupsOf } = gatherTumors(letter, ties, details, options);
  const disowned = new Map<Sighting, SetAside["reason"]>();
  const groups: Group[] = [];
  for (const group of gathered) {
    const reason = whyDisowned(group, letter);
    if (reason) for (const { sighting } of group.members) disowned.set(sighting, reason);
    else groups.push(group);
  }
  const strayCodes = checkWrittenCodes(letter, { groups, groupsOf });
  const looseMarkers = findLooseMarkers(letter, ties);
  const sex = sexIn(reading.text);
  const read = { letter, ties, details, looseMarkers, groups, groupsOf };
  const values = flatMap(groups, (group) => proposeTumor(group, doubtsAbout(group, groups, letter, sex), read));
  const warnings = warningsFor(letter, groups, details, strayCodes);
  if (disowned.size > 0 && !warnings.includes("mention-unaccounted")) warnings.push("mention-unaccounted");
  return { values, setAside: setAsideIn(letter, disowned), warnings };
}

/** What makes a date implausible as the first diagnosis of the tumor with these mentions, whoever chose it. */
export function dateReasons(reading: Reading, tumorMentions: Span[], date: PartialDate): Reason[] {
  const coding = { icd10: "D48", icd10Full: null, alternatives: [], doubts: [] };
  const given = tumorMentions.map(
    ({ start, end }): Mention => ({ start, end, head: { start, end }, kind: "entity", coding }),
  );
  const letter = analyse(reading, { extraMentions: given });
  const isOfTumor = overlapsAny(tumorMentions);
  const ties = tieDates(letter).filter(({ sighting }) => isOfTumor(sighting.head));
  return implausibilities(date, ties, letter.dates);
}

function setAsideIn({ reading, sightings }: Letter, disowned: Map<Sighting, SetAside["reason"]>): SetAside[] {
  return flatMap(sightings, (sighting) => {
    const { kind } = sighting;
    const status = disowned.get(sighting) ?? sighting.status;
    if (status === "affirmed" || status === "name" || (kind === "mass" && status !== "suspected")) return [];
    const evidence = evidenceAt(reading, sighting);
    return [{ label: evidence.text.replace(/\s+/g, " "), reason: status, evidence }];
  });
}
