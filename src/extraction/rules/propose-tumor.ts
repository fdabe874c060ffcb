import { sum } from "d3-array";
import type { Reason } from "../../fields/reasons.js";
import { byKey, SEARCHED } from "../../fields/values.js";
import { countsBySubsite, isBenign, isUrothelial } from "../../oncology/registry.js";
import { fullestCode, shareOrgan } from "../../oncology/registry-organs.js";
import { hasNoSide } from "../../oncology/side.js";
import { isInvasive, isNonInvasive } from "../../oncology/tnm.js";
import { flatMap } from "../../text/flat-map.js";
import type { Span } from "../../text/spans.js";
import { type Proposal, propose, type TumorCandidate } from "../extractor.js";
import type { AssertedMention, Letter } from "../letter.js";
import { basisOf } from "./basis.js";
import { chanceOfCode } from "./chances.js";
import type { Gathered } from "./gather.js";
import type { Group, Member } from "./groups.js";
import { icdoOf } from "./icdo.js";
import { learntSource } from "./learnt.js";
import { implausibilities, isConflict, looseDates, rankDates, unreadMarker } from "./link-dates.js";
import { type Details, detailOf } from "./link-details.js";
import { linkSide } from "./link-sides.js";
import type { LinkedSite } from "./link-sites.js";
import { performanceOf } from "./performance.js";
import { lacksSite } from "./settle-codes.js";
import type { LinkTarget } from "./signs.js";

/** A tumor whose chance of being wholly right is lower is flagged. docs/measurements/accuracy.md says how it was chosen. */
export const SURE = 0.9;

interface Linked extends Gathered {
  letter: Letter;
  details: Details;
  sites: Map<AssertedMention, LinkedSite>;
}

/** A reason to look, and the words to look at. */
type Doubt = [Reason, Span | undefined];

/** `presence` is the chance that it is a tumor of the patient at all. */
export function proposeTumor(group: Group, reasons: Reason[], presence: number, linked: Linked): Proposal[] {
  const { letter, groups, groupsOf, sites } = linked;
  const { coding, members } = group;
  const [best] = members;
  const spanOf = ({ mention: { start, end } }: Member): Span => ({ start, end });
  const mentions = letter.mentions.filter((mention) => groupsOf.get(mention)?.includes(group));
  const isShared = members.some(({ mention }) => (groupsOf.get(mention)?.length ?? 0) > 1);
  const target: LinkTarget = { coding, mentions, side: isShared ? group.side?.value : undefined };
  const { date, chance: dateChance, doubts: dateDoubts, weak } = firstDiagnosisOf(letter, target);
  const stated = byKey(SEARCHED, (key) => detailOf(key, group, linked));
  const isOnlyOfOrgan = !groups.some((other) => other !== group && shareOrgan(other.coding, coding));
  const side = hasNoSide(fullestCode(coding)) ? null : (group.side ?? linkSide(letter, target, isOnlyOfOrgan));

  const doubts = [...reasons.map((reason): Doubt => [reason, undefined]), ...dateDoubts];
  // To a registry, a pTa and a later invasive carcinoma are two cases.
  const { tnm } = stated;
  if (tnm && isNonInvasive(tnm.value) && !isInvasive(tnm.value) && isUrothelial(coding.icd10))
    doubts.push(["possibly-several-tumors", tnm]);
  for (const detail of Object.values(stated)) if (detail?.isDoubtful) doubts.push(["detail-doubtful", detail]);
  const learnt = learntSource(group, letter.options.learnt ?? []);
  if (learnt?.isDoubtful) doubts.push(["learnt-doubtful", undefined]);

  // The site of the naming mention may be another. That of any other mention may make it a second tumor.
  const isBorneOut = lacksSite(best) && !lacksSite(group);
  const own = isBorneOut ? undefined : sites.get(best.mention);
  const [least] = mentions
    .flatMap((mention) => (mention === best.mention ? [] : (sites.get(mention) ?? [])))
    .sort((a, b) => a.chance - b.chance);
  const isInPassing = members.length === 1 && best.mention.sentence.prose && best.mention.assertion === "affirmation";
  const steps: [chance: number, ...Doubt][] = [
    [presence, isInPassing ? "diagnosis-in-passing" : "diagnosis-doubtful", best.mention.scope],
    [chanceOfCode(letter, group) * (own?.chance ?? 1), "code-uncertain", own?.site],
    [least?.chance ?? 1, "possibly-several-tumors", least?.site],
    [dateChance, ...weak],
  ];
  const chance = steps.reduce((product, [step]) => product * step, 1);
  const { sure = SURE } = letter.options;
  const lowest = Math.min(...steps.map(([step]) => step));
  for (const [step, ...doubt] of steps)
    if (step < sure || (chance < sure && step === lowest && doubts.length === 0)) doubts.push(doubt);

  const codes = [...coding.alternatives, ...flatMap(members, ({ coding }) => [coding.icd10, ...coding.alternatives])];
  const tumor: TumorCandidate = {
    foundBy: "rules",
    named: spanOf(best),
    mentions: members.map(spanOf).sort((a, b) => a.start - b.start),
    alternatives: [...new Set(codes)].filter((code) => code !== coding.icd10),
    doubts: [...new Set(doubts.map(([reason]) => reason))],
    inDoubt: Object.fromEntries(doubts.filter(([, span]) => span).toReversed()),
    second: members.find(({ second }) => second)?.second,
    learntFrom: learnt?.source,
  };
  const isOnly = !groups.some((other) => other !== group && !isBenign(other.coding.icd10));
  const diagnosis = { letter, target, date, stated, isOnly };
  const chances = { label: chance / dateChance, firstDiagnosis: dateChance };
  return propose(tumor, "rules", {
    label: { ...tumor.named, value: best.wording.replace(/\s+/g, " ") },
    icd10: { value: coding.icd10 },
    icd10Full: { value: coding.icd10Full },
    firstDiagnosis: date,
    side,
    ...stated,
    basis: basisOf(diagnosis),
    performance: performanceOf(diagnosis),
    ...icdoOf(diagnosis, tumor.named),
  }).map((proposal) =>
    proposal.field === "label" || proposal.field === "firstDiagnosis"
      ? { ...proposal, chance: chances[proposal.field] }
      : proposal,
  );
}

/** `doubts` hold whatever the chance. `weak` is the doubt to give if the chance is low. */
function firstDiagnosisOf(
  letter: Letter,
  target: LinkTarget,
): { date: (Span & { value: string }) | undefined; chance: number; doubts: Doubt[]; weak: Doubt } {
  const ranked = rankDates(letter, target);
  const [best, second] = ranked;
  const [loose] = looseDates(letter, target, ranked);
  if (!best.date || best.value === null) {
    const marker = unreadMarker(letter, target);
    const unread = loose ?? marker?.sentence.tokens[marker.at];
    const doubts: Doubt[] = best.date ? [["date-vague", best.date]] : unread ? [["date-unassigned", unread]] : [];
    return { date: undefined, chance: best.chance, doubts, weak: ["date-unassigned", second?.date] };
  }
  const rival = isConflict(ranked) ? second?.date : undefined;
  const [date, other] = rival && rival.value < best.date.value ? [rival, best.date] : [best.date, rival];
  const doubts = implausibilities(letter, target.mentions, date.value).map((reason): Doubt => [reason, date]);
  if (other) doubts.push(["date-conflict", other]);
  if (loose && countsBySubsite(target.coding.icd10)) doubts.push(["possibly-several-tumors", loose]);
  // A year does not speak against one of its days.
  const [agreeing, against] = [true, false].map((agrees) =>
    ranked.filter(({ value }) => (value !== null && date.value.startsWith(value)) === agrees),
  );
  const next = against?.[0]?.date;
  return {
    date,
    chance: sum(agreeing ?? [], ({ chance }) => chance),
    doubts,
    weak: next ? ["date-conflict", next] : ["date-doubtful", date],
  };
}
