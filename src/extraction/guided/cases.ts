import { overlap, type Reading, type Span } from "../../documents/document.js";
import type { LanguageModel } from "../../model/language-model.js";
import { codeWording } from "../../oncology/code-wording.js";
import type { CodingOptions } from "../../oncology/find-mentions.js";
import type { Opinion } from "../calibration/calibration.js";
import type { Ask } from "../method.js";
import { partsThatFit } from "../parts.js";
import type { Tumor, Warning } from "../result.js";
import { type RuleFindings, type RuleTumor, readByRules } from "../rules/read-by-rules.js";
import { codeCandidates, dateCandidates } from "./candidates.js";
import { isUnsure } from "./doubts.js";
import { holds, narrow, tumorExcerpt } from "./excerpt.js";
import type { GuidedPrompts } from "./prompts.js";
import {
  chooseCode,
  chooseDate,
  confirmTumor,
  type DateOption,
  type Interview,
  listQuestion,
  listTumors,
} from "./questions.js";

/** A tumor that at least one reader sees, with the model's opinion at each step. */
export interface Case {
  /** Null where only the model sees it. */
  rules: Tumor | null;
  mentions: [Span, ...Span[]];
  presence: Opinion;
  /** Null where the model was not asked. */
  code: (Opinion & { value: string }) | null;
  date: (Opinion & { value: DateOption | null }) | null;
}

export interface TwoReadings {
  findings: RuleFindings;
  cases: Case[];
  /** What was amiss with the model's lists of tumors. */
  problems: Warning[];
  inParts: boolean;
}

export interface Readers {
  model: LanguageModel;
  prompts: GuidedPrompts;
  coding: CodingOptions;
}

/** Room beside the text for the longest question after step 1, with its candidates. */
const QUESTION_TOKENS = 400;

/**
 * The rules and the model read the letter independently, and the model is then asked about each tumor.
 * `isWorthCoding` spares steps 2 and 3 for a wording that only the model took for a tumor.
 */
export async function readTwice(
  { model, prompts, coding }: Readers,
  reading: Reading,
  ask: Ask,
  isWorthCoding: (presence: Opinion, findings: RuleFindings) => boolean,
): Promise<TwoReadings> {
  const findings = readByRules(reading, coding);
  const excerpt = tumorExcerpt(reading, findings);
  const parts = await partsThatFit(model, excerpt.text, [{ start: 0, end: excerpt.text.length }], (text) => [
    { ...listQuestion(prompts, text), maxTokens: QUESTION_TOKENS },
  ]);
  const cases: Case[] = [];
  const problems: Warning[] = [];
  const waiting = new Set(findings.tumors);
  for (const [index, part] of parts.entries()) {
    const interview = { ask, prompts, excerpt: narrow(excerpt, part) };
    const context = { interview, reading, findings, coding };
    const { wordings, problem } = await listTumors(interview);
    if (problem) problems.push(problem);
    const names = (spans: Span[], mentions: Span[]): boolean => spans.some((a) => mentions.some((b) => overlap(a, b)));

    for (const found of waiting) {
      const own = found.tumor.evidence.diagnosis;
      if (own && !holds(interview.excerpt, own) && index < parts.length - 1) continue;
      waiting.delete(found);
      cases.push(
        await askAboutKnown(
          context,
          found,
          wordings.some((spans) => names(spans, found.mentions)),
        ),
      );
    }
    for (const [first, ...rest] of wordings) {
      if (!first || [...findings.tumors, ...cases].some(({ mentions }) => names([first, ...rest], mentions))) continue;
      cases.push(await askAboutNew(context, [first, ...rest], (presence) => isWorthCoding(presence, findings)));
    }
  }
  return { findings, cases, problems, inParts: parts.length > 1 };
}

interface Context {
  interview: Interview;
  reading: Reading;
  findings: RuleFindings;
  coding: CodingOptions;
}

async function askAboutKnown(
  context: Context,
  { tumor, mentions, alternatives }: RuleTumor,
  isListed: boolean,
): Promise<Case> {
  const confirmed = isListed ? null : await confirmTumor(context.interview, tumor.label);
  const spans: Case["mentions"] = [tumor.evidence.diagnosis ?? { start: 0, end: 0 }, ...mentions];
  return {
    rules: tumor,
    mentions: spans,
    presence: {
      step: "diagnosis",
      relation: confirmed ? (confirmed.value ? "agrees-prompted" : "dissents") : "agrees",
      probability: confirmed?.probability ?? null,
      rulesUnsure: isUnsure(tumor, "diagnosis"),
    },
    ...(await askCodeAndDate(context, tumor.label, spans, [tumor.icd10 ?? "", ...alternatives], tumor)),
  };
}

async function askAboutNew(
  context: Context,
  mentions: Case["mentions"],
  isWorthCoding: (presence: Opinion) => boolean,
): Promise<Case> {
  const { reading, findings, coding, interview } = context;
  const label = reading.text.slice(mentions[0].start, mentions[0].end);
  // The list has no probabilities, so the model is asked how sure it is.
  const { value, probability } = await confirmTumor(interview, label);
  const presence: Opinion = {
    step: "diagnosis",
    relation: "alone",
    probability: probability === null || value ? probability : 1 - probability,
    rulesUnsure: !findings.setAside.some(({ evidence }) => mentions.some((span) => overlap(span, evidence))),
  };
  if (!isWorthCoding(presence)) return { rules: null, mentions, presence, code: null, date: null };
  const known = codeWording(label, coding);
  const codes = known ? [known.icd10, ...known.alternatives] : [];
  return { rules: null, mentions, presence, ...(await askCodeAndDate(context, label, mentions, codes, null)) };
}

async function askCodeAndDate(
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
