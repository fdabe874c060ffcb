import type { Span } from "../../documents/document.js";
import { isBenign, isSystemic, reportability } from "../../oncology/registry.js";
import { fullestCode } from "../../oncology/registry-organs.js";
import { hasNoSide } from "../../oncology/side.js";
import { isInvasive, isNonInvasive } from "../../oncology/tnm.js";
import { evidenceAt } from "../evidence.js";
import type { Evidence, Reason } from "../result.js";
import type { DateTie } from "./date-ties.js";
import type { Details, OwnedDetail } from "./details.js";
import { chooseFirstDiagnosis } from "./first-diagnosis.js";
import type { Gathered } from "./gather.js";
import type { Group } from "./groups.js";
import type { Letter, Sighting } from "./letter.js";
import type { RuleTumor } from "./read-by-rules.js";
import { sideOf } from "./sides.js";

interface Read extends Gathered {
  letter: Letter;
  ties: DateTie[];
  details: Details;
}

export function toTumor(group: Group, doubts: Reason[], { letter, ties, details, groups, groupsOf }: Read): RuleTumor {
  const { coding, members } = group;
  const isOwn = (sighting: Sighting): boolean => groupsOf.get(sighting)?.includes(group) ?? false;
  const ownTies = ties
    .filter(({ sighting }) => isOwn(sighting) && sighting.status === "affirmed")
    .map((tie) => weighed(tie, group, letter, groupsOf));
  const { date, reasons: dateDoubts } = chooseFirstDiagnosis(ownTies, letter.dates);
  const reasons = [...new Set([...doubts, ...dateDoubts])];
  // A pTa and a later invasive carcinoma of the bladder are two cases to a registry.
  const stages = details.tnm.filter(({ owner }) => owner && isOwn(owner)).map(({ value }) => value);
  if (/^C6[5-8]/.test(coding.icd10) && isNonInvasive(stages[0] ?? "") && !isInvasive(stages[0] ?? ""))
    reasons.push("possibly-several-tumors");

  // A stage that stands with no mention is that of the first tumor that can have one.
  const heir = groups.find((other) => !isBenign(other.coding.icd10) && !isSystemic(other.coding.icd10));
  const first = (stated: OwnedDetail[]): OwnedDetail | undefined =>
    stated.find(
      ({ owner, side }) =>
        (owner ? isOwn(owner) : heir === group) &&
        !(
          side &&
          group.side &&
          side !== group.side.value &&
          groups.length > 1 &&
          owner &&
          groupsOf.get(owner)?.length === 2
        ),
    );
  const [tnm, grading] = [first(details.tnm), first(details.grading)];
  const gleason =
    coding.icd10 === "C61" ? details.gleason.find(({ owner }) => owner?.status !== "relative") : undefined;
  const unnamed = letter.sightings.filter(
    (sighting) => sighting.kind === "bare" && groupsOf.get(sighting)?.length === 1 && isOwn(sighting),
  );
  const side = hasNoSide(fullestCode(coding)) ? null : (group.side ?? unnamed.map(sideOf).find((found) => found));

  const evidence = (span: Span | null | undefined): Evidence | null => (span ? evidenceAt(letter.reading, span) : null);
  const firstDiagnosis = date?.value ?? null;
  const others = members.flatMap((member) => [member.coding.icd10, ...member.coding.alternatives]);
  return {
    tumor: {
      label: members[0].wording.replace(/\s+/g, " "),
      icd10: coding.icd10,
      icd10Full: coding.icd10Full,
      firstDiagnosis,
      side: side?.value ?? null,
      tnm: tnm?.value ?? null,
      grading: grading?.value ?? null,
      gleason: gleason?.value ?? null,
      reportable: reportability(fullestCode(coding)),
      confidence: null,
      needsReview: reasons.length > 0,
      reasons,
      readings: { rules: { icd10: coding.icd10, firstDiagnosis }, model: null },
      evidence: {
        diagnosis: evidence(members[0].sighting),
        date: evidence(date),
        side: evidence(side),
        tnm: evidence(tnm),
        grading: evidence(grading),
        gleason: evidence(gleason),
      },
      dateBaseline: null,
    },
    mentions: members.map(({ sighting: { start, end } }) => ({ start, end })).sort((a, b) => a.start - b.start),
    alternatives: [...new Set([...coding.alternatives, ...others])].filter((code) => code !== coding.icd10),
  };
}

const LATER_STATE = /metasta|resistent|refrakt|progred|rezidiv|RPC/i;

/** A date beside a repeated or bare mention is as often that of a recurrence, or of another tumor. */
function weighed(tie: DateTie, group: Group, { reading }: Letter, groupsOf: Gathered["groupsOf"]): DateTie {
  const { sighting, date } = tie;
  if (sighting.kind === "bare") {
    return { ...tie, contested: tie.contested || tie.tie === "adjacent" || groupsOf.get(sighting)?.length !== 1 };
  }
  if (tie.tie !== "adjacent") return tie;
  const isRepeat = group.members.slice(0, 20).some((member) => member.sighting.start < sighting.start);
  const isLater = LATER_STATE.test(reading.text.slice(sighting.start, sighting.end));
  if (isRepeat && isLater) return { ...tie, tie: "unclear" };
  const isSince = reading.text.slice(Math.max(0, date.start - 5), date.start).toLowerCase() === "seit ";
  return { ...tie, contested: tie.contested || (isLater && isSince) || (isRepeat && sighting.footing !== "known") };
}
