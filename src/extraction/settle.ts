import { group } from "d3-array";
import type { Reason } from "../fields/reasons.js";
import type { Findings } from "../fields/result.js";
import { bareTumor, type Tumor, type TumorReading } from "../fields/tumor.js";
import { reportability } from "../oncology/registry.js";
import { areCompatible } from "../text/partial-date.js";
import { overlap } from "../text/spans.js";
import {
  type Calibration,
  chanceInDispute,
  type GuidedStep,
  isDispute,
  isSure,
  type Relation,
  reassures,
  type Situation,
  sayOf,
} from "./calibration.js";
import { IMPLAUSIBLE_DATE, isUnsure, READING_DOUBTS } from "./doubts.js";
import { evidenceAt, wordsInDoubt } from "./evidence.js";
import type { ExtractorName, Proposal, Proposals, ProposedKey, TumorCandidate } from "./extractor.js";
import { kindOf } from "./guided/text-kind.js";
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
export function settle(letter: Letter, proposals: Proposals, calibration: Calibration): Findings {
  const { setAside, warnings, inDoubt } = proposals;
  const result: Findings = {
    tumors: [],
    type: letter.type,
    setAside: [...setAside],
    warnings: [...warnings],
    ...(inDoubt && { inDoubt }),
  };
  const all = byTumor(proposals.values);
  for (const proposed of all) {
    const { named, foundBy } = proposed.candidate;
    const thoughts = proposals.reasoning?.get(proposed.candidate) ?? [];
    const tumor = {
      ...settleTumor(letter, proposed, calibration),
      ...(thoughts.length > 0 && { reasoning: thoughts }),
    };
    const presence = situationOf(letter, proposed, "diagnosis");
    const say = presence && sayOf(calibration, presence);
    const isRejected = foundBy === "rules" && say === "answer";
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

/** How the model's answer stands to the rules' reading. Null where it was not asked. */
export function situationOf(letter: Letter, { candidate, rules, model }: Proposed, step: GuidedStep): Situation | null {
  const answer = model[ASKED[step].field];
  if (!answer) return null;
  const isUnseen = candidate.foundBy === "model" && !candidate.isSetAside;
  return {
    kind: kindOf(letter),
    step,
    relation: relationOf(answer, rules[answer.field]?.value ?? null),
    rulesUnsure: isUnseen || isUnsure(candidate.doubts, step),
    modelSure: isSure(answer.chance),
  };
}

function relationOf({ field, value, isPrompted }: Proposal, ofRules: string | null): Relation {
  // `2019` and `03/2019` in one letter are one date, written twice.
  const isSameDate = field === "firstDiagnosis" && value && ofRules && areCompatible(value, ofRules);
  if (value === ofRules || isSameDate) return isPrompted ? "agrees-prompted" : "agrees";
  return ofRules === null ? "alone" : "dissents";
}

export function settleTumor(letter: Letter, proposed: Proposed, calibration: Calibration): Tumor {
  const { reading } = letter;
  const { candidate, rules, model } = proposed;
  const isLone = candidate.foundBy === "model";
  const chosen = { ...model, ...rules };
  const reasons = new Set<Reason>(isLone ? ["model-only"] : candidate.doubts);
  // The rules' chance for the label covers the code as well.
  const chances = { label: rules.label?.chance ?? null, date: rules.firstDiagnosis?.chance ?? null };
  const drop = (doubts: Reason[]): void => {
    for (const doubt of doubts) reasons.delete(doubt);
  };
  /** Whether the model's answer stands. */
  const prevails = (step: GuidedStep): boolean => {
    const situation = situationOf(letter, proposed, step);
    if (!situation || isLone) return situation !== null;
    if (!isDispute(situation.relation)) {
      if (reassures(calibration, situation)) drop(READING_DOUBTS[step]);
      return false;
    }
    const say = sayOf(calibration, situation);
    if (say === "noise") return false;
    const wins = say === "answer";
    reasons.add(ASKED[step][wins ? "overruled" : "disputed"]);
    const key = step === "date" ? "date" : "label";
    chances[key] &&= chanceInDispute(calibration, situation, wins ? "modelRight" : "rulesRight", chances[key]);
    return wins;
  };

  prevails("diagnosis");
  if (prevails("code")) Object.assign(chosen, { icd10: model.icd10, icd10Full: undefined });
  if (prevails("date")) {
    // The ECOG grade was chosen for the rules' date.
    Object.assign(chosen, { firstDiagnosis: model.firstDiagnosis, performance: undefined });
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
  return {
    ...tumor,
    reportable: code === null ? null : reportability(code),
    confidence:
      chances.label === null || chances.date === null ? null : Number((chances.label * chances.date).toFixed(3)),
    needsReview: reasons.size > 0,
    reasons: [...reasons],
    ...wordsInDoubt(
      reading,
      [...reasons].map((reason) => [
        reason,
        reason === "date-disputed" ? (model.firstDiagnosis?.evidence ?? undefined) : candidate.inDoubt?.[reason],
      ]),
    ),
    readings: { rules: readingOf(rules), model: modelReading(proposed) },
    ...(candidate.second && { second: evidenceAt(reading, candidate.second) }),
    ...(candidate.learntFrom && { learntFrom: candidate.learntFrom }),
  };
}

function readingOf({ icd10, firstDiagnosis }: Proposed[ExtractorName]): TumorReading | null {
  return icd10 ? { icd10: icd10.value, firstDiagnosis: firstDiagnosis?.value ?? null } : null;
}

/** Where the model was not asked about a field, it has no quarrel with the rules' value. */
function modelReading({ rules, model }: Proposed): TumorReading | null {
  return Object.keys(model).length === 0 || model.label?.value === null ? null : readingOf({ ...rules, ...model });
}
