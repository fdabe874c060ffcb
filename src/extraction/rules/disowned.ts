import type { SetAside } from "../../fields/result.js";
import type { Letter } from "../letter.js";
import type { Group, Member } from "./groups.js";
import { isOnlyTopic, isThirdPartys } from "./other-subjects.js";
import { isRevised } from "./revisions.js";
import { isOnlyTalkedAbout } from "./talked-about.js";

/** Why a tumor that no plain cue governs is probably not the patient's. These signs are weak, so the caller flags. */
export function whyDisowned(group: Group, letter: Letter): SetAside["reason"] | null {
  const reasons = group.members.map((member) => reasonFor(member, letter));
  if (reasons[0] && !reasons.includes(null)) return reasons[0];
  return isOnlyTalkedAbout(group, letter) ? "hypothetical" : null;
}

function reasonFor({ sighting, tnm, date }: Member, letter: Letter): SetAside["reason"] | null {
  if (isThirdPartys(sighting)) return "relative";
  if (tnm) return null;
  if (isRevised(sighting, letter)) return "excluded";
  return !date && isOnlyTopic(sighting) ? "hypothetical" : null;
}
