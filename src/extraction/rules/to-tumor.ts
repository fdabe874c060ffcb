import type { Span } from "../../documents/document.js";
import { isBenign, isSystemic, isUrothelial, reportability } from "../../oncology/registry.js";
import { fullestCode, shareOrgan } from "../../oncology/registry-organs.js";
import { hasNoSide } from "../../oncology/side.js";
import { isInvasive, isNonInvasive } from "../../oncology/tnm.js";
import { evidenceAt } from "../evidence.js";
import type { Evidence, Reason, Tumor } from "../result.js";
import type { DateTie } from "./date-ties.js";
import type { Details, OwnedDetail } from "./details.js";
import { chooseFirstDiagnosis, tiesOf } from "./first-diagnosis.js";
import type { Gathered } from "./gather.js";
import type { Group } from "./groups.js";
import type { Letter, Sighting } from "./letter.js";
import { type LooseMarker, mayBeMarkedBy } from "./loose-markers.js";
import { sideOfOperation } from "./operations.js";
import { type StatedSide, sideOf } from "./sides.js";

interface Read extends Gathered {
  letter: Letter;
  ties: DateTie[];
  details: Details;
  looseMarkers: LooseMarker[];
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
  return stated.find(({ owner, side }) => {
    if (!owner) return heir === group;
    const owners = groupsOf.get(owner) ?? [];
    return owners.includes(group) && (owners.length === 1 || side === null || side === group.side?.value);
  });
}

/** No mention of the tumor has a side. That of a mass or an operation counts unless the organ has a second tumor. */
function sideElsewhere(group: Group, read: Read): StatedSide | null {
  const bare = sideOfBareMention(group, read);
  if (bare || read.groups.some((other) => other !== group && shareOrgan(other.coding, group.coding))) return bare;
  const isPrecursor = ({ kind, status, coding }: Sighting): boolean =>
    (status === "suspected" || (kind === "mass" && status === "affirmed")) &&
    kind !== "metastasis" &&
    shareOrgan(coding, group.coding);
  const sides = read.letter.sightings.filter(isPrecursor).flatMap((sighting) => sideOf(sighting) ?? []);
  const agreed = sides.every(({ value }) => value === sides[0]?.value && value !== "B") ? sides[0] : undefined;
  return sideOfOperation(read.letter, fullestCode(group.coding)) ?? agreed ?? null;
}

/** `Primärtumor links`. */
function sideOfBareMention(group: Group, { groupsOf }: Gathered): StatedSide | null {
  for (const [sighting, owners] of groupsOf) {
    const side = sighting.kind === "bare" && owners.length === 1 && owners[0] === group ? sideOf(sighting) : null;
    if (side) return side;
  }
  return null;
}
