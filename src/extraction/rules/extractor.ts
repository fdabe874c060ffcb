import { sexIn } from "../../documents/person/sex.js";
import type { Reason } from "../../fields/reasons.js";
import type { SetAside } from "../../fields/result.js";
import type { Mention } from "../../oncology/mention.js";
import { flatMap } from "../../text/flat-map.js";
import type { PartialDate } from "../../text/partial-date.js";
import type { Reading } from "../../text/reading.js";
import { overlapsAny, type Span } from "../../text/spans.js";
import { evidenceAt, wordsInDoubt } from "../evidence.js";
import type { Proposals } from "../extractor.js";
import { type AssertedMention, analyse, isConfirmed, type Letter } from "../letter.js";
import { chanceOfTumor } from "./chances.js";
import { doubtsAbout } from "./doubts.js";
import { gatherTumors } from "./gather.js";
import { implausibilities } from "./link-dates.js";
import { linkDetails } from "./link-details.js";
import { linkSites } from "./link-sites.js";
import { proposeTumor } from "./propose-tumor.js";
import { leftOpen } from "./safety-net.js";
import { checkWrittenCodes } from "./written-codes.js";

/** An affirmed tumor whose chance is lower is set aside, and the document flagged. A missed tumor costs more than a false one. */
const UNLIKELY = 0.35;

export function rulesExtractor(letter: Letter): Proposals {
  const [details, sites] = [linkDetails(letter), linkSites(letter)];
  const { groups: gathered, groupsOf, unplacedSecond } = gatherTumors(letter, sites, details);
  const presence = new Map(gathered.map((group) => [group, chanceOfTumor(letter, group, gathered)]));
  const groups = gathered.filter(
    (group) =>
      (presence.get(group) ?? 0) >= UNLIKELY ||
      group.members.some(({ mention }) => isConfirmed(mention, letter.options)),
  );
  const unlikely = new Set(
    gathered.filter((group) => !groups.includes(group)).flatMap(({ members }) => members.map(({ mention }) => mention)),
  );
  const strayCodes = checkWrittenCodes(letter, { groups, groupsOf });
  const sex = sexIn(letter.reading.text);
  const linked = { letter, details, sites, groups, groupsOf };
  const values = flatMap(groups, (group) =>
    proposeTumor(group, doubtsAbout(group, groups, sex), presence.get(group) ?? 0, linked),
  );
  const open = leftOpen(letter, groups, { details, strayCodes, unlikely, unplacedSecond });
  return {
    values,
    setAside: setAsideIn(letter, unlikely),
    warnings: open.map(([warning]) => warning),
    ...wordsInDoubt(letter.reading, open),
  };
}

/** What makes a date implausible as the first diagnosis of the tumor with these mentions, whoever chose it. */
export function dateReasons(reading: Reading, tumorMentions: Span[], date: PartialDate): Reason[] {
  const coding = { icd10: "D48", icd10Full: null, alternatives: [], doubts: [] };
  const given = tumorMentions.map(
    ({ start, end }): Mention => ({ start, end, head: { start, end }, kind: "entity", coding }),
  );
  const letter = analyse(reading, { extraMentions: given });
  const isOfTumor = overlapsAny(tumorMentions);
  return implausibilities(
    letter,
    letter.mentions.filter(({ head }) => isOfTumor(head)),
    date,
  );
}

function setAsideIn({ reading, mentions }: Letter, unlikely: Set<AssertedMention>): SetAside[] {
  return flatMap(mentions, (mention) => {
    const status = unlikely.has(mention) ? "hypothetical" : mention.status;
    if (status === "affirmed" || status === "name" || (mention.kind === "mass" && status !== "suspected")) return [];
    const evidence = evidenceAt(reading, mention);
    return [{ label: evidence.text.replace(/\s+/g, " "), reason: status, evidence }];
  });
}
