import { Matrix, solve } from "ml-matrix";

export function predict(weights: number[], features: number[]): number {
  return 1 / (1 + Math.exp(-weights.reduce((sum, weight, index) => sum + weight * (features[index] ?? 0), 0)));
}

const MOST_ITERATIONS = 50;

/**
 * Logistic regression with a ridge penalty for each weight, by iteratively reweighted least squares (Hastie,
 * Tibshirani and Friedman 2009, section 4.4.1). Without data every prediction is one half.
 */
export function fitLogistic(rows: number[][], outcomes: boolean[], penalties: number[]): number[] {
  let weights = penalties.map(() => 0);
  if (rows.length === 0) return weights;
  const [x, ridge] = [new Matrix(rows), Matrix.diag(penalties)];
  for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
    const predicted = rows.map((row) => predict(weights, row));
    const residuals = Matrix.columnVector(predicted.map((p, index) => Number(outcomes[index]) - p));
    const gradient = x
      .transpose()
      .mmul(residuals)
      .sub(ridge.mmul(Matrix.columnVector(weights)));
    const weighted = x.clone().mulColumnVector(predicted.map((p) => p * (1 - p)));
    const step = solve(x.transpose().mmul(weighted).add(ridge), gradient);
    weights = Matrix.columnVector(weights).add(step).to1DArray();
    if (step.norm() < 1e-8) break;
  }
  return weights;
}
