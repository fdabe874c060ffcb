import type { Reason } from "../../fields/reasons.js";
import type { Tumor } from "../../fields/tumor.js";
import type { Evidence } from "../../fields/values.js";
import { byKey, DETAILS, type DetailKey, fieldOf, searchOf } from "../../fields/values.js";
import { isBenign, isSystemic, isUrothelial, reportability } from "../../oncology/registry.js";
import { fullestCode } from "../../oncology/registry-organs.js";
import { hasNoSide } from "../../oncology/side.js";
import { isInvasive, isNonInvasive } from "../../oncology/tnm.js";
import type { Span } from "../../text/spans.js";
import { evidenceAt } from "../evidence.js";
import type { DateTie } from "./date-ties.js";
import type { Details, OwnedDetail } from "./details.js";
import { chooseFirstDiagnosis, tiesOf } from "./first-diagnosis.js";
import type { Gathered } from "./gather.js";
import { firstNamed, type Group } from "./groups.js";
import type { Letter } from "./letter.js";
import { type LooseMarkers, mayBeMarkedBy } from "./loose-markers.js";
import { sideElsewhere } from "./side-elsewhere.js";

interface Read extends Gathered {
  letter: Letter;
  ties: DateTie[];
  details: Details;
  looseMarkers: LooseMarkers;
}

export function toTumor(group: Group, doubts: Reason[], read: Read): Tumor {
  const { letter } = read;
  const { icd10, icd10Full } = group.coding;
  const [best] = group.members;
  const { date, reasons: dateDoubts } = chooseFirstDiagnosis(tiesOf(group, read.ties, letter, read), letter.dates);
  const stated = byKey(DETAILS, (key) => detailOf(key, group, read));
  const { tnm } = stated;
  const side = hasNoSide(fullestCode(group.coding)) ? null : (group.side ?? sideElsewhere(group, read));

  if (!date && mayBeMarkedBy(group, read.looseMarkers, letter)) dateDoubts.push("date-unassigned");
  const reasons = [...new Set([...doubts, ...dateDoubts])];
  // To a registry, a pTa and a later invasive carcinoma are two cases.
  const beganInSitu = tnm !== undefined && isNonInvasive(tnm.value) && !isInvasive(tnm.value);
  if (beganInSitu && isUrothelial(icd10)) reasons.push("possibly-several-tumors");

  const evidence = (span: Span | null | undefined): Evidence | null => (span ? evidenceAt(letter.reading, span) : null);
  const firstDiagnosis = date?.value ?? null;
  return {
    label: best.wording.replace(/\s+/g, " "),
    icd10,
    icd10Full,
    firstDiagnosis,
    side: side?.value ?? null,
    ...(byKey(DETAILS, (key) => stated[key]?.value ?? null) as Pick<Tumor, DetailKey>),
    reportable: reportability(fullestCode(group.coding)),
    confidence: null,
    needsReview: reasons.length > 0,
    reasons,
    readings: { rules: { icd10, firstDiagnosis }, model: null },
    evidence: {
      diagnosis: evidence(best.sighting),
      date: evidence(date),
      side: evidence(side),
      ...byKey(DETAILS, (key) => evidence(stated[key])),
    },
    dateBaseline: null,
  };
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
