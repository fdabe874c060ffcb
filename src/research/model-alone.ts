import type { Answered } from "../evaluation/judgement.js";
import type { DocumentResult } from "../fields/result.js";

export const MODEL_ALONE = "the model alone";

/** What the model read by itself. The results of `guided` hide that, since the rules' values mostly stand. */
export function modelAlone({ status, tumors, setAside }: DocumentResult): Answered {
  return { status, tumors: [...tumors, ...setAside].flatMap(({ readings }) => readings?.model ?? []) };
}
