import type { Sighting } from "../letter.js";

/**
 * How a date is tied to a tumor. `marked`: by a word such as `ED`. `adjacent`: it stands with the diagnosis.
 * `biopsy`: tissue taken then showed the tumor. The last two give no date of diagnosis: an `unclear` one may be it
 * all the same, and that of a `treatment` is a limit to it.
 */
export type Tie = "marked" | "adjacent" | "biopsy" | "unclear" | "treatment";

export interface Owner {
  sighting: Sighting;
  tie: Tie;
  /** Something else near the date could own it as well. */
  contested: boolean;
}

export function own(sighting: Sighting | null | undefined, tie: Tie, contested = false): Owner | null {
  return sighting ? { sighting, tie, contested } : null;
}

export function contestedIf(condition: boolean, owner: Owner | null): Owner | null {
  return owner && condition ? { ...owner, contested: true } : owner;
}
