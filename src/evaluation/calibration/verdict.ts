import { mean } from "d3-array";
import {
  EVENT_STEPS,
  GUIDED_STEPS,
  isDispute,
  RELATIONS,
  type Relation,
  type Situation,
} from "../../extraction/calibration.js";
import type { TextKind } from "../../extraction/guided/text-kind.js";
import type { Tested } from "./tally.js";

export interface CalibrationRow {
  kind: TextKind;
  step: Situation["step"];
  relation: Relation;
  cases: number;
  modelRight: number;
  rulesRight: number;
  /** The model's mean probability for its answer, when it was right and when it was wrong. */
  probability: { right: number | null; wrong: number | null };
  /** What becomes of an answer that is not the rules', in cross-validation. */
  say: Record<Tested["say"], number> | null;
}

/** What the calibrated model changes against the rules alone, in cross-validation, counted in single answers. */
export interface Effect {
  corrected: number;
  spoiled: number;
  /** Errors that the rules were sure of, and that are now flagged. */
  caught: number;
  /** Right answers that the rules were sure of, and that are now flagged. */
  needlessFlags: number;
}

export interface Assessment {
  rows: CalibrationRow[];
  effect: Effect;
  /** `overrules`: it corrects the rules. `flags`: it only points at their errors. `little`: neither shows. */
  helps: "overrules" | "flags" | "little";
}

/** Fewer corrections or catches than this could be luck. */
const FEWEST_TO_COUNT = 3;

export function assess(tested: Tested[]): Assessment {
  const kinds = [...new Set(tested.map(({ kind }) => kind))].sort();
  const asked = kinds.flatMap((kind) => [...GUIDED_STEPS, ...EVENT_STEPS].map((step) => ({ kind, step })));
  const rows = asked.flatMap(({ kind, step }) =>
    RELATIONS.flatMap((relation) => {
      const cases = tested.filter((one) => one.kind === kind && one.step === step && one.relation === relation);
      const count = (test: (one: Tested) => boolean): number => cases.filter(test).length;
      const says = (say: Tested["say"]): number => count((one) => one.say === say);
      const sureness = (right: boolean): number | null =>
        mean(cases, (one) => (one.modelRight === right ? one.probability : null)) ?? null;
      const row = {
        kind,
        step,
        relation,
        cases: cases.length,
        modelRight: count((one) => one.modelRight),
        rulesRight: count((one) => one.rulesRight),
        probability: { right: sureness(true), wrong: sureness(false) },
        say: isDispute(relation) ? { noise: says("noise"), flag: says("flag"), answer: says("answer") } : null,
      };
      return cases.length > 0 ? [row] : [];
    }),
  );
  const disputes = tested.filter(({ relation }) => isDispute(relation));
  const overruled = disputes.filter(({ say }) => say === "answer");
  const flagged = disputes.filter(
    ({ say, rulesUnsure, step, relation }) =>
      say === "flag" && (!rulesUnsure || ((step === "diagnosis" || step === "event") && relation === "alone")),
  );
  const effect = {
    corrected: overruled.filter(({ modelRight }) => modelRight).length,
    spoiled: overruled.filter(({ rulesRight }) => rulesRight).length,
    caught: flagged.filter(({ rulesRight }) => !rulesRight).length,
    needlessFlags: flagged.filter(({ rulesRight }) => rulesRight).length,
  };
  const gain = effect.corrected - effect.spoiled;
  const helps = gain >= FEWEST_TO_COUNT ? "overrules" : effect.caught >= FEWEST_TO_COUNT ? "flags" : "little";
  return { rows, effect, helps };
}
