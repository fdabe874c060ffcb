import { UsageError } from "../../errors.js";

export const STEPS = [1, 2, 3] as const;
export type Step = (typeof STEPS)[number];

/** The prompt designs of the article's Appendix B, in the order that breaks ties. */
export const VARIANTS: Record<Step, readonly string[]> = {
  1: ["0", "2-uro", "4-uro", "6-uro", "2-gyn", "4-gyn", "6-gyn"],
  2: ["0-uro", "0-gyn", "0-uro-ctx", "0-gyn-ctx", "2-uro", "2-gyn", "2-uro-ctx", "2-gyn-ctx"],
  3: ["0", "0-dates", "3", "3-dates", "0-verify", "4-verify"],
};

export const DATE_PROMPTS = ["direct", "verify"] as const;
export type DatePrompt = (typeof DATE_PROMPTS)[number];

export function isVerify(variant: string): boolean {
  return variant.endsWith("-verify");
}

/** For each step, those of its variants that are named: `2:2-uro` in one step, `2-uro` in every step that has it. */
export function selectVariants(names: string[], known = VARIANTS): Record<Step, string[]> {
  const isNamed = (name: string, step: Step, variant: string): boolean =>
    name === variant || name === `${step}:${variant}`;
  for (const name of names) {
    if (!STEPS.some((step) => known[step].some((variant) => isNamed(name, step, variant)))) {
      const all = STEPS.map((step) => `step ${step} has ${known[step].join(", ")}`).join("; ");
      throw new UsageError(`--variants names "${name}", which is no variant: ${all}. Write STEP:VARIANT or VARIANT.`);
    }
  }
  const select = (step: Step): string[] => known[step].filter((v) => names.some((name) => isNamed(name, step, v)));
  return { 1: select(1), 2: select(2), 3: select(3) };
}

/** One variant a step. The defaults did best across the study's models of 7 billion parameters and more. */
export function chooseChain(names: string[], datePrompt: DatePrompt | undefined): Record<Step, string> {
  const named = selectVariants(names);
  const crowded = STEPS.find((step) => named[step].length > 1);
  if (crowded) throw new UsageError(`--variants names several variants of step ${crowded}. Name one, as STEP:VARIANT.`);
  const dates = named[3][0] ?? (datePrompt === "verify" ? "4-verify" : "3");
  if (datePrompt && isVerify(dates) !== (datePrompt === "verify")) {
    throw new UsageError(`--date-prompt ${datePrompt} contradicts the variant 3:${dates}. Leave one of them out.`);
  }
  return { 1: named[1][0] ?? "6-uro", 2: named[2][0] ?? "0-uro-ctx", 3: dates };
}
