import { extent, group, least, sum } from "d3-array";
import {
  type Calibration,
  type Fit,
  features,
  GUIDED_STEPS,
  type Opinion,
  RELATIONS,
  type Weighed,
  weigh,
} from "../../extraction/calibration.js";
import { fitLogistic, predict } from "../../extraction/logistic.js";
import { mcNemar } from "../statistics.js";

export interface Observation extends Opinion {
  /** The observations of one patient stay in one fold. */
  fold: number;
  modelRight: boolean;
  rulesRight: boolean;
}

/** What the calibration would have done with an observation that it had not seen. */
export type Tested = Observation & Weighed;

export const FOLDS = 5;
/** Weak enough to let 20 cases speak, and strong enough that 2 do not. */
const INTERCEPT_PENALTY = 0.3;
const SLOPE_PENALTIES = [30, 3, 0.3];
/** Overruling must win more often than it loses at this one-sided level of a sign test. */
const OVERRULE_LEVEL = 0.1;
const FEWEST_TO_IGNORE = 10;
const POOR_LIST = { share: 0.2, tumors: 30 };
/** Agreement settles a doubt only if it was right this often, in at least so many doubtful cases. */
const REASSURING = { share: 0.98, cases: 50 };

export function fitCalibration(observations: Observation[]): { calibration: Calibration; tested: Tested[] } {
  const cannotList = isPoorAtListing(observations.filter(({ step }) => step === "diagnosis"));
  const fits: Fit[] = [];
  const tested: Tested[] = [];
  for (const step of GUIDED_STEPS) {
    for (const relation of RELATIONS) {
      const cases = observations.filter((other) => other.step === step && other.relation === relation);
      if (cases.length === 0) continue;
      const unsure = cases.filter(({ rulesUnsure }) => rulesUnsure);
      const guards = {
        mayOverrule: true,
        mayIgnore: cases.length >= FEWEST_TO_IGNORE,
        mayReassure:
          unsure.length >= REASSURING.cases &&
          sum(unsure, (one) => Number(one.modelRight)) >= REASSURING.share * unsure.length,
      };
      const fitTo = (data: Observation[], penalty: number): Fit => {
        const weights = (outcome: "modelRight" | "rulesRight"): number[] =>
          fitLogistic(
            data.map(features),
            data.map((one) => one[outcome]),
            [INTERCEPT_PENALTY, penalty, penalty],
          );
        const [lowest = 0, highest = 1] = extent(data, ({ probability }) => probability ?? 0.5);
        return {
          step,
          relation,
          seen: [lowest, highest],
          model: weights("modelRight"),
          rules: weights("rulesRight"),
          ...guards,
        };
      };
      const crossValidate = (penalty: number): { one: Observation; unseen: Fit }[] =>
        Array.from({ length: FOLDS }).flatMap((_, fold) => {
          const unseen = fitTo(
            cases.filter((one) => one.fold !== fold),
            penalty,
          );
          return cases.filter((one) => one.fold === fold).map((one) => ({ one, unseen }));
        });
      const trials = SLOPE_PENALTIES.map((penalty) => ({ penalty, held: crossValidate(penalty) }));
      const best = least(trials, ({ held }) => sum(held, ({ one, unseen }) => logLoss(one, unseen)));
      if (!best) continue;
      const decide = (mayOverrule: boolean): Tested[] =>
        best.held.map(({ one, unseen }) => ({
          ...one,
          ...weigh({ fits: [{ ...unseen, mayOverrule }], cannotList, unasked: {} }, one),
        }));
      const mayOverrule = relation === "dissents" && paysOff(decide(true));
      fits.push({ ...fitTo(cases, best.penalty), mayOverrule });
      tested.push(...decide(mayOverrule));
    }
  }
  return { calibration: { fits, cannotList, unasked: fitUnasked(observations) }, tested };
}

function fitUnasked(observations: Observation[]): Calibration["unasked"] {
  const ofRules = group(
    observations.filter(({ relation }) => relation !== "alone"),
    ({ step }) => step,
  );
  const weights = (cases: Observation[]): number[] =>
    fitLogistic(
      cases.map((one) => features({ ...one, probability: null })),
      cases.map(({ rulesRight }) => rulesRight),
      [INTERCEPT_PENALTY, INTERCEPT_PENALTY, INTERCEPT_PENALTY],
    );
  return Object.fromEntries([...ofRules].map(([step, cases]) => [step, weights(cases)]));
}

/** Tumors that the rules miss are too rare to measure a list by, so it is measured on those that they find. */
function isPoorAtListing(diagnoses: Observation[]): boolean {
  const real = diagnoses.filter(({ relation, rulesRight }) => relation !== "alone" && rulesRight);
  const listed = real.filter(({ relation }) => relation === "agrees");
  const foundAlone = diagnoses.some(({ relation, modelRight }) => relation === "alone" && modelRight);
  return real.length >= POOR_LIST.tumors && listed.length < POOR_LIST.share * real.length && !foundAlone;
}

function logLoss(one: Observation, fit: Fit): number {
  const loss = (weights: number[], right: boolean): number =>
    -Math.log(right ? predict(weights, features(one)) : 1 - predict(weights, features(one)));
  return loss(fit.model, one.modelRight) + loss(fit.rules, one.rulesRight);
}

function paysOff(tested: Tested[]): boolean {
  const overruled = tested.filter(({ say }) => say === "answer");
  const [wins, losses] = [
    sum(overruled, (one) => Number(one.modelRight)),
    sum(overruled, (one) => Number(one.rulesRight)),
  ];
  return wins > losses && mcNemar(wins, losses) / 2 <= OVERRULE_LEVEL;
}
