import { group } from "d3-array";
import type { Reason } from "../fields/reasons.js";
import type { Findings } from "../fields/result.js";
import { bareTumor, type Tumor, type TumorReading } from "../fields/tumor.js";
import { reportability } from "../oncology/registry.js";
import { overlap } from "../text/spans.js";
import { type Calibration, type GuidedStep, type Opinion, weigh } from "./calibration.js";
import { IMPLAUSIBLE_DATE, isUnsure, READING_DOUBTS } from "./doubts.js";
import { evidenceAt } from "./evidence.js";
import type { ExtractorName, Proposal, Proposals, ProposedKey, TumorCandidate } from "./extractor.js";
import type { Letter } from "./letter.js";
import { dateReasons } from "./rules/extractor.js";

/** Each extractor's proposals for one tumor. */
export type Proposed = { candidate: TumorCandidate } & Record<ExtractorName, Partial<Record<ProposedKey, Proposal>>>;

/** The field that each of the model's questions is about, and the reasons for a dispute that it loses and wins. */
const ASKED = {
  diagnosis: { field: "label", disputed: "diagnosis-disputed", overruled: "diagnosis-disputed" },
  code: { field: "icd10", disputed: "code-disputed", overruled: "code-overruled" },
  date: { field: "firstDiagnosis", disputed: "date-disputed", overruled: "date-overruled" },
} as const satisfies Record<GuidedStep, { field: ProposedKey; disputed: Reason; overruled: Reason }>;

export function byTumor(values: Proposal[]): Proposed[] {
  return Array.from(
    group(values, ({ tumor }) => tumor),
    ([candidate, own]) => {
      const proposed: Proposed = { candidate, rules: {}, model: {} };
      for (const proposal of own) proposed[proposal.by][proposal.field] = proposal;
      return proposed;
    },
  );
}

/** Weighs the proposals by what each extractor has earned, and flags what stays doubtful or disputed. */
export function settle(letter: Letter, proposals: Proposals, calibration: Calibration | null): Findings {
  const result: Findings = { tumors: [], setAside: [...proposals.setAside], warnings: [...proposals.warnings] };
  const all = byTumor(proposals.values);
  for (const proposed of all) {
    const { named, foundBy } = proposed.candidate;
    const thoughts = proposals.reasoning?.get(proposed.candidate) ?? [];
    const tumor = {
      ...settleTumor(letter, proposed, calibration),
      ...(thoughts.length > 0 && { reasoning: thoughts }),
    };
    const presence = opinionOn(proposed, "diagnosis");
    const { say } = weigh(calibration, presence);
    const isRejected = presence.relation === "dissents" && say === "answer";
    if (isRejected || (foundBy === "model" && say === "flag")) {
      const { label, readings, reasoning } = tumor;
      const [reason, evidence] = [
        isRejected ? "model-rejected" : "model-only",
        evidenceAt(letter.reading, named),
      ] as const;
      result.setAside.push({ label, reason, evidence, readings, ...(reasoning && { reasoning }) });
      result.warnings.push("tumor-disputed");
    } else if (foundBy === "rules") result.tumors.push(tumor);
    else if (say === "answer") {
      result.tumors.push(tumor);
      result.setAside = result.setAside.filter(({ evidence }) => !overlap(evidence, named));
    }
  }
  const start = ({ evidence }: Tumor): number => evidence.diagnosis?.start ?? 0;
  if (all.some(({ candidate }) => candidate.foundBy === "model")) result.tumors.sort((a, b) => start(a) - start(b));
  return result;
}

/** How the model's proposal stands to the rules'. */
export function opinionOn({ candidate, rules, model }: Proposed, step: GuidedStep): Opinion {
  const [own, other] = [model[ASKED[step].field], rules[ASKED[step].field]];
  const probability = own?.chance ?? null;
  if (candidate.foundBy === "model") {
    return { step, relation: "alone", probability, rulesUnsure: step !== "diagnosis" || !candidate.isSetAside };
  }
  const agreement = own?.isPrompted ? "agrees-prompted" : "agrees";
  const relation = !own ? "unasked" : own.value === other?.value ? agreement : "dissents";
  return { step, relation, probability, rulesUnsure: isUnsure(candidate.doubts, step) };
}

export function settleTumor({ reading }: Letter, proposed: Proposed, calibration: Calibration | null): Tumor {
  const { candidate, rules, model } = proposed;
  const chosen = { ...model, ...rules };
  const reasons = new Set(candidate.doubts);
  const chances: (number | null)[] = [];
  const drop = (doubts: Reason[]): void => {
    for (const doubt of doubts) reasons.delete(doubt);
  };
  /** Whether the model's answer replaces the rules'. */
  const prevails = (step: GuidedStep): boolean => {
    const opinion = opinionOn(proposed, step);
    const { say, reassures, ...chance } = weigh(calibration, opinion);
    const wins = opinion.relation === "alone" || (opinion.relation === "dissents" && say === "answer");
    chances.push(wins ? chance.model : chance.rules);
    if (opinion.relation === "alone") reasons.add("model-only");
    else if (opinion.relation !== "dissents") drop(reassures ? READING_DOUBTS[step] : []);
    else if (say !== "noise") reasons.add(ASKED[step][wins ? "overruled" : "disputed"]);
    return wins;
  };

  prevails("diagnosis");
  if (prevails("code")) Object.assign(chosen, { icd10: model.icd10, icd10Full: undefined });
  // A model that was asked for the code and not for the date had no date to choose from.
  if ((model.firstDiagnosis || !model.icd10) && prevails("date")) {
    chosen.firstDiagnosis = model.firstDiagnosis;
    drop([...READING_DOUBTS.date, ...IMPLAUSIBLE_DATE]);
    const date = model.firstDiagnosis?.value;
    for (const reason of date ? dateReasons(reading, candidate.mentions, date) : []) reasons.add(reason);
  }

  const tumor = bareTumor(chosen.label?.value ?? "", null);
  for (const { field, value, evidence } of Object.values(chosen).filter((proposal) => proposal !== undefined)) {
    Object.assign(tumor, { [field]: value });
    if (field !== "icd10" && field !== "icd10Full") {
      tumor.evidence[field === "label" ? "diagnosis" : field === "firstDiagnosis" ? "date" : field] =
        evidence && evidenceAt(reading, evidence);
    }
  }
  const code = tumor.icd10Full ?? tumor.icd10;
  const product = chances.reduce((all, chance) => (all === null || chance === null ? null : all * chance), 1);
  return {
    ...tumor,
    reportable: code === null ? null : reportability(code),
    confidence: Number((product ?? (rules.label?.chance ?? 0) * (rules.firstDiagnosis?.chance ?? 0)).toFixed(3)),
    needsReview: reasons.size > 0,
    reasons: [...reasons],
    readings: { rules: readingOf(rules), model: model.label?.value === null ? null : readingOf(model) },
    ...(candidate.learntFrom && { learntFrom: candidate.learntFrom }),
  };
}

function readingOf({ icd10, firstDiagnosis }: Proposed[ExtractorName]): TumorReading | null {
  return icd10 ? { icd10: icd10.value, firstDiagnosis: firstDiagnosis?.value ?? null } : null;
}
