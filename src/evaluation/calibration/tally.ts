import { groups } from "d3-array";
import { type Calibration, type Say, type Situation, sayOf, type Tally, total } from "../../extraction/calibration.js";

/** One answer of the model, and who was right. */
export interface Observation extends Situation {
  patient: string;
  probability: number | null;
  modelRight: boolean;
  rulesRight: boolean;
}

/** With the say that it gets from a calibration that has not seen its patient. */
export type Tested = Observation & { say: Say };

const keyOf = ({ kind, step, relation, rulesUnsure, modelSure }: Situation): string =>
  [kind, step, relation, rulesUnsure, modelSure].join();

export function tally(observations: Observation[], invented: boolean): Calibration {
  const cells = groups(observations, keyOf).sort(([a], [b]) => (a < b ? -1 : 1));
  return cells.map(([, cases]): Tally => {
    const { kind, step, relation, rulesUnsure, modelSure } = cases[0] as Observation;
    const counts = cases.map((one) => ({ cases: 1, modelRight: +one.modelRight, rulesRight: +one.rulesRight }));
    return { kind, invented, step, relation, rulesUnsure, modelSure, ...total(counts) };
  });
}

/** Leaves out one patient at a time. `inUse` makes the calibration that `extract` would use of the others' counts. */
export function crossValidate(
  observations: Observation[],
  invented: boolean,
  inUse: (own: Calibration) => Calibration,
): Tested[] {
  const all = inUse(tally(observations, invented));
  return groups(observations, ({ patient }) => patient).flatMap(([, own]) => {
    const takenOut = tally(own, invented).map((one) => ({
      ...one,
      ...{ cases: -one.cases, modelRight: -one.modelRight, rulesRight: -one.rulesRight },
    }));
    const others = [...all, ...takenOut];
    return own.map((one) => ({ ...one, say: sayOf(others, one) }));
  });
}
