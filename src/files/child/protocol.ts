import type { LimitName, Limits } from "../limits.js";

export interface ChildSettings {
  parent: number;
  limits: Limits;
}

export type ChildReply<Reply> = ({ reply: Reply } | { limit: LimitName }) & { seconds: number };

/** The watchdog prints this before it kills the child. A worker thread cannot use the IPC channel. */
export const OUT_OF_MEMORY = "tumordoku: out of memory";
