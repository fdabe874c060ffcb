export const STAGES = {
  reason: ["findings", "ranking"],
  reflect: ["expectation", "check", "verdict"],
} as const;

export type Technique = keyof typeof STAGES;
export type Stage = (typeof STAGES)[Technique][number];

export interface ReasoningOptions {
  /** The model lists the findings for and against, and ranks the candidates, before it answers. */
  reason?: boolean;
  /** The model takes a second look at each flagged tumor, and keeps, revises or drops it. */
  reflect?: boolean;
  /** Stages of those two to leave out, for an ablation. */
  without?: string[];
}
