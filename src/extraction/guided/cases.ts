import type { Tumor } from "../../fields/tumor.js";
import type { CodingOptions } from "../../oncology/find-mentions.js";
import type { Reading } from "../../text/reading.js";
import type { Span } from "../../text/spans.js";
import { answerCounts, type Calibration, type GuidedStep, type Opinion } from "../calibration.js";
import type { Ask } from "../method.js";
import type { Note } from "../reasoning/notes.js";
import type { RuleFindings, RuleTumor } from "../rules/read-by-rules.js";
import { codeCandidates, dateCandidates } from "./candidates.js";
import { isUnsure } from "./doubts.js";
import { holds } from "./excerpt.js";
import { chooseCode, chooseDate, confirmTumor, type DateOption, type Interview } from "./questions.js";

/** A tumor that at least one reader sees, with the model's opinion at each step. */
export interface Case {
  /** Null where only the model sees it. */
  rules: Tumor | null;
  /** What is known of it before the readers are weighed. */
  base: Tumor;
  mentions: [Span, ...Span[]];
  presence: Opinion;
  code: Opinion & { value: string };
  /** Null where there was no date to ask about. */
  date: (Opinion & { value: DateOption | null }) | null;
  context: Context;
}

export interface Context {
  /** Its questions show the notes. */
  interview: Interview;
  /** What the model has reasoned about this part of the letter, and how to ask without it. */
  notes: Note[];
  ask: Ask;
  reading: Reading;
  findings: RuleFindings;
  coding: CodingOptions;
  calibration: Calibration | null;
}

export async function askAboutKnown(
  context: Context,
  { tumor, mentions, alternatives }: RuleTumor,
  isListed: boolean,
): Promise<Case> {
  const unasked = (step: GuidedStep): Opinion => ({
    step,
    relation: "unasked",
    probability: null,
    rulesUnsure: isUnsure(tumor, step),
  });
  const counts = (step: GuidedStep): boolean => answerCounts(context.calibration, step, isUnsure(tumor, step));
  const presence = unasked("diagnosis");
  if (isListed) presence.relation = "agrees";
  else if (counts("diagnosis")) {
    const { value, probability } = await confirmTumor(context.interview, tumor.label);
    Object.assign(presence, { relation: value ? "agrees-prompted" : "dissents", probability });
  }
  const spans: Case["mentions"] = [tumor.evidence.diagnosis ?? { start: 0, end: 0 }, ...mentions];
  // Both or neither, so that the model's reading is whole wherever it is shown.
  const answers =
    counts("code") || counts("date")
      ? await askCodeAndDate(context, tumor.label, spans, [tumor.icd10 ?? "", ...alternatives], tumor)
      : { code: { ...unasked("code"), value: tumor.icd10 ?? "" }, date: { ...unasked("date"), value: null } };
  return { rules: tumor, base: tumor, mentions: spans, presence, context, ...answers };
}

export async function askCodeAndDate(
  { interview, reading, findings, coding }: Context,
  label: string,
  mentions: Span[],
  codes: string[],
  rules: Tumor | null,
): Promise<Pick<Case, "code" | "date">> {
  const opinion = (step: "code" | "date", agrees: boolean): Omit<Opinion, "probability"> => ({
    step,
    relation: rules ? (agrees ? (step === "code" ? "agrees-prompted" : "agrees") : "dissents") : "alone",
    rulesUnsure: !rules || isUnsure(rules, step),
  });
  const code = await chooseCode(interview, label, codeCandidates(label, codes, coding.catalog));
  const shown = findings.dates.filter((date) => holds(interview.excerpt, date));
  const dates = dateCandidates(reading.text, shown, mentions);
  // A model that cannot see the rules' date cannot dispute it.
  const isFair = !rules?.firstDiagnosis || dates.some(({ value }) => value === rules.firstDiagnosis);
  const date = dates.length > 0 && isFair ? await chooseDate(interview, label, dates) : null;
  return {
    code: { ...code, ...opinion("code", code.value === rules?.icd10) },
    date: date && { ...date, ...opinion("date", (date.value?.value ?? null) === rules?.firstDiagnosis) },
  };
}
