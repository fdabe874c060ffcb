import type { Warning } from "../../fields/reasons.js";
import { isMetastasisCode } from "../../oncology/icd10.js";
import { isCancer } from "../../oncology/registry.js";
import { has } from "../../text/tokens.js";
import type { Letter, Sighting } from "../letter.js";
import type { Details } from "./details.js";
import { hasDoubtfulAside } from "./doubtful-asides.js";
import type { Group } from "./groups.js";
import { hidesPastTumor, isLoose, isLooseEntry, isSwelling } from "./loose-mentions.js";
import { hasUnexplainedOperation } from "./operations.js";
import { leavesSuspicion } from "./suspicions.js";
import { hasUnreadName } from "./unread-words.js";
import type { WrittenCode } from "./written-codes.js";

/** Why the tumors found may not be all. `strayCodes` are written in the text and belong to none of them. */
export function warningsFor(letter: Letter, groups: Group[], details: Details, strayCodes: WrittenCode[]): Warning[] {
  const warnings: Warning[] = [];
  const hasCancer = groups.some(({ coding }) => isCancer(coding.icd10) || coding.icd10Full === "D39.1");
  if (leavesSuspicion(letter, groups, hasCancer)) warnings.push("suspicion-unresolved");
  if (!hasCancer && (showsCancer(letter, details) || strayCodes.some(({ code }) => isCancer(code))))
    warnings.push("cancer-signs");
  else if (hasUnexplainedOperation(letter, groups)) warnings.push(hasCancer ? "mention-unaccounted" : "cancer-signs");
  const isStray = ({ code }: WrittenCode): boolean =>
    !isMetastasisCode(code) && code !== "C97" && (hasCancer || !isCancer(code));
  const hasLooseScore = details.gleason.length > 0 && hasCancer && !groups.some(({ coding }) => coding.icd10 === "C61");
  const hasLooseTumor = hasCancer
    ? letter.sightings.some((sighting) => isLooseEntry(sighting, letter)) || groups.some(hidesPastTumor)
    : groups.length === 0 &&
      warnings.length === 0 &&
      letter.sightings.some((sighting) => isLoose(sighting) && !isSwelling(sighting, letter));
  const mayHaveMissed = hasDoubtfulAside(letter, groups) || hasUnreadName(letter);
  if (strayCodes.some(isStray) || hasLooseScore || hasLooseTumor || mayHaveMissed) warnings.push("mention-unaccounted");
  return [...new Set(warnings)];
}

function isMetastasis({ kind, status }: Sighting): boolean {
  return kind === "metastasis" && status === "affirmed";
}

function showsCancer({ sentences, sightings }: Letter, details: Details): boolean {
  const isPatients = ({ owner }: Details["tnm"][number]): boolean => owner?.status !== "relative";
  if (details.tnm.some(isPatients) || details.gleason.some(isPatients)) return true;
  if (sightings.some((sighting) => isMetastasis(sighting) || (isLoose(sighting) && isCancer(sighting.coding.icd10))))
    return true;
  return sentences.some(({ tokens, section }) => {
    if (section?.kind === "margin" || section?.kind === "family-history") return false;
    const sign = tokens.findIndex((token) => has(token, "cancer-sign"));
    return sign >= 0 && !tokens.slice(Math.max(0, sign - 6), sign).some((token) => has(token, "negation", "relative"));
  });
}
