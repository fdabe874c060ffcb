import type { Evidence, Reason, Tumor } from "../../fields/result.js";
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
  const { letter, details } = read;
  const { icd10, icd10Full } = group.coding;
  const [best] = group.members;
  const { date, reasons: dateDoubts } = chooseFirstDiagnosis(tiesOf(group, read.ties, letter, read), letter.dates);
  const [tnm, grading] = [firstStated(details.tnm, group, read), firstStated(details.grading, group, read)];
  const gleason = icd10 === "C61" ? details.gleason.find(({ owner }) => owner?.status !== "relative") : undefined;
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
    tnm: tnm?.value ?? null,
    grading: grading?.value ?? null,
    gleason: gleason?.value ?? null,
    reportable: reportability(fullestCode(group.coding)),
    confidence: null,
    needsReview: reasons.length > 0,
    reasons,
    readings: { rules: { icd10, firstDiagnosis }, model: null },
    evidence: {
      diagnosis: evidence(best.sighting),
      date: evidence(date),
      side: evidence(side),
      tnm: evidence(tnm),
      grading: evidence(grading),
      gleason: evidence(gleason),
    },
    dateBaseline: null,
  };
}

/** A stage that stands with no mention is that of the first tumor that can have one. */
function firstStated(stated: OwnedDetail[], group: Group, { groups, groupsOf }: Gathered): OwnedDetail | undefined {
  const heir = groups.find(({ coding }) => !isBenign(coding.icd10) && !isSystemic(coding.icd10));
  const first = firstNamed(group);
  return stated.find(({ owner, side, start, value }) => {
    // A ward in the letterhead may be called G3.
    if (!owner) return heir === group && (!value.startsWith("G") || first < start);
    const owners = groupsOf.get(owner) ?? [];
    return owners.includes(group) && (owners.length === 1 || side === null || side === group.side?.value);
  });
}
