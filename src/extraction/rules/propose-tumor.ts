import type { Reason } from "../../fields/reasons.js";
import { byKey, DETAILS, type DetailKey, fieldOf, searchOf } from "../../fields/values.js";
import { isBenign, isSystemic, isUrothelial } from "../../oncology/registry.js";
import { fullestCode } from "../../oncology/registry-organs.js";
import { hasNoSide } from "../../oncology/side.js";
import { isInvasive, isNonInvasive } from "../../oncology/tnm.js";
import { flatMap } from "../../text/flat-map.js";
import type { Span } from "../../text/spans.js";
import { type Proposal, propose, type TumorCandidate } from "../extractor.js";
import type { Letter } from "../letter.js";
import type { DateTie } from "./date-ties.js";
import type { Details, OwnedDetail } from "./details.js";
import { chooseFirstDiagnosis, tiesOf } from "./first-diagnosis.js";
import type { Gathered } from "./gather.js";
import { firstNamed, type Group, type Member } from "./groups.js";
import { learntSource } from "./learnt.js";
import { type LooseMarkers, mayBeMarkedBy } from "./loose-markers.js";
import { sideElsewhere } from "./side-elsewhere.js";

interface Read extends Gathered {
  letter: Letter;
  ties: DateTie[];
  details: Details;
  looseMarkers: LooseMarkers;
}

export function proposeTumor(group: Group, doubts: Reason[], read: Read): Proposal[] {
  const { letter } = read;
  const { icd10, icd10Full } = group.coding;
  const { coding, members } = group;
  const [best] = members;
  const { date, reasons: dateDoubts } = chooseFirstDiagnosis(tiesOf(group, read.ties, letter, read), letter.dates);
  const stated = byKey(DETAILS, (key) => detailOf(key, group, read));
  const { tnm } = stated;
  const side = hasNoSide(fullestCode(group.coding)) ? null : (group.side ?? sideElsewhere(group, read));

  if (!date && mayBeMarkedBy(group, read.looseMarkers, letter)) dateDoubts.push("date-unassigned");
  const reasons = [...new Set([...doubts, ...dateDoubts])];
  // To a registry, a pTa and a later invasive carcinoma are two cases.
  const beganInSitu = tnm !== undefined && isNonInvasive(tnm.value) && !isInvasive(tnm.value);
  if (beganInSitu && isUrothelial(icd10)) reasons.push("possibly-several-tumors");

  const learnt = learntSource(group, letter.options.learnt ?? []);
  if (learnt?.isDoubtful) reasons.push("learnt-doubtful");

  const codes = [...coding.alternatives, ...flatMap(members, ({ coding }) => [coding.icd10, ...coding.alternatives])];
  const spanOf = ({ sighting: { start, end } }: Member): Span => ({ start, end });
  const tumor: TumorCandidate = {
    foundBy: "rules",
    named: spanOf(best),
    mentions: members.map(spanOf).sort((a, b) => a.start - b.start),
    alternatives: [...new Set(codes)].filter((code) => code !== icd10),
    doubts: reasons,
    learntFrom: learnt?.source,
  };
  return propose(tumor, "rules", {
    label: { ...tumor.named, value: best.wording.replace(/\s+/g, " ") },
    icd10: { value: icd10 },
    icd10Full: { value: icd10Full },
    firstDiagnosis: date,
    side,
    ...stated,
  });
}

/** A value that stands with no mention is that of the first tumor that can be staged. */
function detailOf(key: DetailKey, group: Group, { details, groups, groupsOf }: Read): OwnedDetail | undefined {
  const { category, afterMention } = searchOf(key);
  const firstStageable = groups.find(({ coding }) => !isBenign(coding.icd10) && !isSystemic(coding.icd10));
  const first = firstNamed(group);
  const own = details[key].filter(({ owner, side, start }) => {
    if (category) return group.coding.icd10 === category && owner?.status !== "relative";
    if (!owner) return firstStageable === group && (!afterMention || first < start);
    const owners = groupsOf.get(owner) ?? [];
    return owners.includes(group) && (owners.length === 1 || side === null || side === group.side?.value);
  });
  return fieldOf(key).merge === "unanimous" && own.some(({ value }) => value !== own[0]?.value) ? undefined : own[0];
}
