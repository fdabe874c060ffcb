import type { Reason, Warning } from "../../fields/reasons.js";
import type { SetAside } from "../../fields/result.js";
import type { Tumor } from "../../fields/tumor.js";
import { type CodingOptions, findMentions } from "../../oncology/find-mentions.js";
import type { Mention } from "../../oncology/mention.js";
import type { DateMention } from "../../text/dates.js";
import { flatMap } from "../../text/flat-map.js";
import type { Reading } from "../../text/reading.js";
import type { Span } from "../../text/spans.js";
import { overlapsAny } from "../../text/spans.js";
import { evidenceAt } from "../evidence.js";
import { tieDates } from "./date-ties.js";
import { ownDetails } from "./details.js";
import { whyDisowned } from "./disowned.js";
import { doubtsAbout } from "./doubts.js";
import { implausibilities } from "./first-diagnosis.js";
import { gatherTumors } from "./gather.js";
import type { Group } from "./groups.js";
import { type LearntMention, withLearnt, withSource } from "./learnt.js";
import { type Letter, readLetter, type Sighting } from "./letter.js";
import { findLooseMarkers } from "./loose-markers.js";
import { warningsFor } from "./safety-net.js";
import { sexIn } from "./sex.js";
import { toTumor } from "./to-tumor.js";
import { checkWrittenCodes } from "./written-codes.js";

export type { DateMention };

export interface RuleOptions extends CodingOptions {
  /** Wordings that the lexicon does not know. One whose head the lexicon has found too is ignored. */
  extraMentions?: Mention[] | undefined;
  learnt?: LearntMention[] | undefined;
}

export interface RuleTumor {
  tumor: Tumor;
  /** Every wording of it, in text order. */
  mentions: Span[];
  /** Other three-character codes worth considering. */
  alternatives: string[];
}

export interface RuleFindings {
  tumors: RuleTumor[];
  setAside: SetAside[];
  warnings: Warning[];
  /** The text's dates, without the letter's own, the date of birth and look-alikes. */
  dates: DateMention[];
}

export function readByRules(reading: Reading, options: RuleOptions = {}): RuleFindings {
  const { learnt = [], extraMentions = [] } = options;
  const letter = readLetter(
    reading,
    withExtras(withLearnt(findMentions(reading.text, options), learnt), extraMentions),
  );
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
  const tumors = groups.map((group): RuleTumor => {
    const { coding, members } = group;
    const codes = [
      ...coding.alternatives,
      ...flatMap(members, (member) => [member.coding.icd10, ...member.coding.alternatives]),
    ];
    const doubts = doubtsAbout(group, groups, letter, sex);
    return {
      tumor: withSource(
        toTumor(group, doubts, { letter, ties, details, looseMarkers, groups, groupsOf }),
        group,
        learnt,
      ),
      mentions: members.map(({ sighting: { start, end } }) => ({ start, end })).sort((a, b) => a.start - b.start),
      alternatives: [...new Set(codes)].filter((code) => code !== coding.icd10),
    };
  });
  const warnings = warningsFor(letter, groups, details, strayCodes);
  if (disowned.size > 0 && !warnings.includes("mention-unaccounted")) warnings.push("mention-unaccounted");
  return {
    tumors,
    setAside: setAsideIn(letter, disowned),
    warnings,
    dates: letter.dates.events,
  };
}

/** What makes a date implausible as the first diagnosis of the tumor with these mentions, whoever chose it. */
export function dateReasons(reading: Reading, tumorMentions: Span[], date: DateMention): Reason[] {
  const coding = { icd10: "D48", icd10Full: null, alternatives: [], doubts: [] };
  const given = tumorMentions.map(
    ({ start, end }): Mention => ({ start, end, head: { start, end }, kind: "entity", coding }),
  );
  const letter = readLetter(reading, withExtras(findMentions(reading.text), given));
  const isOfTumor = overlapsAny(tumorMentions);
  const ties = tieDates(letter).filter(({ sighting }) => isOfTumor(sighting.head));
  return implausibilities(date.value, ties, letter.dates);
}

const byHead = (a: Mention, b: Mention): number => a.head.start - b.head.start;

/** An extra mention replaces a bare word within it: `Tumor` in `Abrikossoff-Tumor`. */
function withExtras(found: Mention[], extras: Mention[]): Mention[] {
  if (extras.length === 0) return found.toSorted(byHead);
  const isTelling = ({ kind }: Mention): boolean => kind !== "bare" && kind !== "mass";
  const isKnown = overlapsAny(found.filter(isTelling).map(({ head }) => head));
  const added = extras.filter(({ head }) => !isKnown(head));
  const isReplaced = overlapsAny(added.map(({ head }) => head));
  const kept = found.filter(({ head }) => !isReplaced(head));
  return [...kept, ...added].sort(byHead);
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
