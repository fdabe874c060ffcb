// A conditional logit: among the options of a choice, the chance of each grows with the sum of its signs' weights.
import { chancesOf } from "../../dist/extraction/rules/scorer.js";

export interface Example {
  options: { signs: string[]; isRight: boolean }[];
  /** How many times it counts. */
  weight: number;
}

/** A sign must occur in so many choices to get a weight. */
const FEWEST = 3;
const STEPS = 120;
const [RATE, MOMENTUM, SMOOTHING] = [0.1, 0.85, 0.99];
/** A weight that is smaller is left out of the table. */
const SMALLEST = 0.04;

/** Maximises the chance of the right options, less `penalty` times half the squared weights, by Adam. */
export function fitLogit(examples: Example[], penalty: number): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { options } of examples) {
    for (const sign of new Set(options.flatMap(({ signs }) => signs))) counts.set(sign, (counts.get(sign) ?? 0) + 1);
  }
  const names = [...counts].flatMap(([sign, count]) => (count >= FEWEST ? [sign] : [])).sort();
  const indexOf = new Map(names.map((name, index) => [name, index]));
  const choices = examples.map(({ options }) =>
    options.map(({ signs, isRight }) => ({
      isRight,
      indexes: Int32Array.from([...new Set(signs)].flatMap((sign) => indexOf.get(sign) ?? [])),
    })),
  );
  const zeros = (): Float64Array => new Float64Array(names.length);
  const [weights, mean, square] = [zeros(), zeros(), zeros()];
  for (let step = 1; step <= STEPS; step++) {
    const slope = weights.map((weight) => -penalty * weight);
    for (const [index, options] of choices.entries()) {
      const weight = examples[index]?.weight ?? 1;
      const chances = chancesOf(options.map(({ indexes }) => sumAt(weights, indexes)));
      const right = chances.reduce((sum, chance, at) => sum + (options[at]?.isRight ? chance : 0), Number.MIN_VALUE);
      for (const [at, { indexes, isRight }] of options.entries()) {
        const chance = chances[at] ?? 0;
        const change = weight * ((isRight ? chance / right : 0) - chance);
        if (Math.abs(change) > 1e-5) for (const sign of indexes) slope[sign] = (slope[sign] ?? 0) + change;
      }
    }
    const rate = RATE * (1 - step / (STEPS + 1));
    for (const [index, value] of slope.entries()) {
      const first = MOMENTUM * (mean[index] ?? 0) + (1 - MOMENTUM) * value;
      const second = SMOOTHING * (square[index] ?? 0) + (1 - SMOOTHING) * value ** 2;
      [mean[index], square[index]] = [first, second];
      const size = Math.sqrt(second / (1 - SMOOTHING ** step)) + 1e-8;
      weights[index] = (weights[index] ?? 0) + (rate * first) / (1 - MOMENTUM ** step) / size;
    }
  }
  const fitted = names.map((name, index): [string, number] => [name, Number((weights[index] ?? 0).toFixed(2))]);
  return new Map(fitted.filter(([, weight]) => Math.abs(weight) >= SMALLEST));
}

function sumAt(weights: Float64Array, indexes: Int32Array): number {
  let sum = 0;
  for (const index of indexes) sum += weights[index] ?? 0;
  return sum;
}
