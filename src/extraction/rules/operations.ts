import { has } from "../../german/tokens.js";
import { codes } from "../../oncology/registry.js";
import type { Group } from "./groups.js";
import type { Letter } from "./letter.js";

/** Each role of `data/cues/events.tsv` that names an operation, and the tumors for which it is done. */
const DONE_FOR = [
  ["on-prostate", codes("C61 D29")],
  ["on-kidney", codes("C64-C66 C74 D09 D17 D30 D41")],
  ["on-bladder", codes("C18-C21 C51-C55 C65-C68 D09 D30 D41")],
  ["on-breast", codes("C50 D05 D24 D48")],
] as const;

/** Whether the diagnoses list a cancer operation, but not the tumor that it removed. */
export function hasUnexplainedOperation({ sentences }: Letter, groups: Group[]): boolean {
  const unexplained = DONE_FOR.filter(([, fits]) => !groups.some(({ coding }) => fits(coding.icd10))).map(
    ([role]) => role,
  );
  return sentences.some(
    ({ tokens, section }) => section?.kind === "diagnosis" && tokens.some((token) => has(token, ...unexplained)),
  );
}
