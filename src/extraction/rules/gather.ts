import type { Coding } from "../../oncology/mention.js";
import { isBenign, isCancer } from "../../oncology/registry.js";
import { fullestCode, shareOrgan } from "../../oncology/registry-organs.js";
import { hasNoSide, isPaired } from "../../oncology/side.js";
import { isInvasive } from "../../oncology/tnm.js";
import { partAt, specimensAt } from "../../text/report.js";
import type { Span } from "../../text/spans.js";
import { has } from "../../text/tokens.js";
import type { AssertedMention, Letter } from "../letter.js";
import { isNamedTumor } from "./entries.js";
import { firstNamed, type Group, groupMembers, type Member } from "./groups.js";
import { dateBeside } from "./link-dates.js";
import type { Details } from "./link-details.js";
import { sideOfSpecimen } from "./link-sides.js";
import type { LinkedSite } from "./link-sites.js";
import { isPast } from "./loose-mentions.js";
import { tokensBefore } from "./neighbours.js";
import { oppositeSide } from "./opposite-side.js";
import { secondPrimaries } from "./second-primary.js";
import { labelledSides, withSecondSide } from "./second-side.js";
import { byStage, lacksBehaviour, lacksSite } from "./settle-codes.js";
import { sideOf } from "./sides.js";

export interface Gathered {
  /** In the order of their first mentions. */
  groups: Group[];
  /** The tumors that a mention speaks of: two for `beidseits`, none for a metastasis of a known primary. */
  groupsOf: Map<AssertedMention, Group[]>;
}

const UNKNOWN_PRIMARY: Coding = { icd10: "C80", icd10Full: "C80.0", alternatives: [], doubts: [] };

/** Turns the affirmed mentions into tumors. `unplacedSecond` is a `Zweitkarzinom` that names none of them. */
export function gatherTumors(
  letter: Letter,
  sites: Map<AssertedMention, LinkedSite>,
  details: Details,
): Gathered & { unplacedSecond: Span | undefined } {
  const invasive = details.tnm.filter(({ value }) => isInvasive(value));
  const worst = new Map([...details.tnm, ...invasive].map(({ owner, value }) => [owner, value]));
  const codings = new Map(
    letter.mentions.map((mention) => [
      mention,
      byStage(sites.get(mention)?.coding ?? mention.coding, worst.get(mention)),
    ]),
  );
  const stages = new Map(details.tnm.toReversed().map(({ owner, value }) => [owner, value]));
  const labelled = labelledSides(letter);
  const seconds = secondPrimaries(letter);
  const toMember = (mention: AssertedMention, coding = codings.get(mention) ?? mention.coding): Member => {
    const context = letter.contexts.get(mention.sentence);
    const code = fullestCode(coding);
    const side = sideOf(mention) ?? labelled.get(mention) ?? sideOfSpecimen(letter, mention);
    const refersBack = tokensBefore(mention, 2).some((token) => has(token, "definite"));
    // A histology after a date or a biopsy is a step of the course, and no entry of its own.
    const isStep =
      lacksSite(mention) &&
      (has(context?.previous?.tokens[0], "biopsy") ||
        tokensBefore(mention).some((token) => token.kind === "date" || has(token, "biopsy", "course")));
    const { section } = mention.sentence;
    const inList =
      letter.type !== "pathology" &&
      ((section !== undefined && letter.lists.has(section)) || letter.reading.sections.length === 1);
    return {
      mention,
      wording: letter.reading.text.slice(mention.start, mention.end),
      head: letter.reading.text.slice(mention.head.start, mention.head.end),
      coding,
      side:
        hasNoSide(code) && !lacksSite({ coding })
          ? null
          : isPaired(code)
            ? (withSecondSide(mention, side) ?? oppositeSide(mention, letter))
            : side,
      date: dateBeside(letter, mention),
      tnm: stages.get(mention) ?? null,
      entry: context?.entry ?? 0,
      specimens: partAt(letter.report, mention.start) === "request" ? [] : specimensAt(letter.report, mention.start),
      listed: inList && !context?.topic && !mention.sentence.prose && !refersBack && !isStep,
      refersBack,
      second: seconds.get(mention),
    };
  };

  const affirmed = letter.mentions.filter(({ status }) => status === "affirmed");
  const isNamed = (mention: AssertedMention): boolean =>
    isNamedTumor(mention) ||
    (mention.kind === "bare" && lacksSite(mention) && !lacksSite({ coding: codings.get(mention) ?? mention.coding }));
  const groups = groupMembers(affirmed.filter(isNamed).map((mention) => toMember(mention)));
  const [metastasis, ...more] = affirmed
    .filter(({ kind }) => kind === "metastasis")
    .map((mention) => ({ ...toMember(mention, UNKNOWN_PRIMARY), side: null }));
  const hasPrimary = groups.some((group) => isCancer(group.coding.icd10) || lacksBehaviour(group));
  // In a report on a mass that is still being worked up, the primary is unconfirmed rather than unknown.
  const isBeingWorkedUp =
    ![metastasis, ...more].some((member) => member?.listed) && letter.mentions.some(isCandidatePrimary);
  if (metastasis && !hasPrimary && !isBeingWorkedUp)
    groups.push({ members: [metastasis, ...more], coding: UNKNOWN_PRIMARY, side: null, reasons: ["primary-unknown"] });

  const groupsOf = new Map<AssertedMention, Group[]>();
  for (const group of groups) {
    for (const { mention } of group.members) groupsOf.set(mention, [...(groupsOf.get(mention) ?? []), group]);
  }
  // A bare "Karzinom" is its entry's tumor or else any present cancer, and a suspicion that came true is the tumor it named.
  const cancers = groups.filter(({ coding }) => !isBenign(coding.icd10));
  const present = cancers.filter((group) => !isPast(group));
  for (const mention of letter.mentions.filter((other) => !groupsOf.has(other))) {
    const topic = letter.contexts.get(mention.sentence)?.topic;
    if (mention.status === "affirmed" && mention.kind === "bare") {
      groupsOf.set(mention, (topic && groupsOf.get(topic)) ?? (present.length > 0 ? present : cancers));
    } else if (mention.status === "suspected" && mention.kind !== "metastasis") {
      groupsOf.set(mention, cancers.filter(({ coding }) => shareOrgan(coding, mention.coding)).slice(0, 1));
    }
  }
  const starts = new Map(groups.map((group) => [group, firstNamed(group)]));
  groups.sort((a, b) => (starts.get(a) ?? 0) - (starts.get(b) ?? 0));
  return { groups, groupsOf, unplacedSecond: [...seconds].find(([mention]) => !isNamed(mention))?.[1] };
}

function isCandidatePrimary(mention: AssertedMention): boolean {
  const { kind, status } = mention;
  return kind === "mass" || (kind === "bare" && lacksBehaviour(mention))
    ? status === "affirmed"
    : status === "suspected" && !lacksSite(mention);
}
