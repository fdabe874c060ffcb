import type { Tumor } from "../../fields/tumor.js";
import { answerCounts, type Calibration, GUIDED_STEPS } from "../calibration.js";
import { isUnsure } from "../doubts.js";
import type { Draft, DraftTumor } from "../draft.js";
import type { Proposal, TumorCandidate } from "../extractor.js";
import type { Letter } from "../letter.js";
import type { Ask } from "../method.js";
import type { Note } from "../reasoning/notes.js";
import { codeCandidates, dateCandidates } from "./candidates.js";
import { holds } from "./excerpt.js";
import { chooseCode, chooseDate, confirmTumor, type Interview } from "./questions.js";

/** What the model is asked about one part of a letter with. */
export interface Inquiry {
  /** Its questions show the notes. */
  interview: Interview;
  /** What the model has reasoned about this part of the letter, and how to ask without it. */
  notes: Note[];
  ask: Ask;
  letter: Letter;
  draft: Draft;
  calibration: Calibration | null;
}

/** The model's proposals for a tumor that an earlier extractor has found. */
export async function askAboutKnown(
  inquiry: Inquiry,
  { candidate, tumor }: DraftTumor,
  isListed: boolean,
): Promise<Proposal[]> {
  const [presence, code, date] = GUIDED_STEPS.map((step) =>
    answerCounts(inquiry.calibration, step, isUnsure(tumor.reasons, step)),
  );
  const named = {
    tumor: candidate,
    field: "label",
    value: tumor.label,
    evidence: candidate.named,
    by: "model",
    chance: null,
  } as const;
  const proposals: Proposal[] = isListed ? [named] : [];
  if (!isListed && presence) {
    const { value, probability } = await confirmTumor(inquiry.interview, tumor.label);
    proposals.push({ ...named, value: value ? tumor.label : null, chance: probability, isPrompted: true });
  }
  // Both or neither, so that the model's reading is whole wherever it is shown.
  if (!code && !date) return proposals;
  const codes = [tumor.icd10 ?? "", ...candidate.alternatives];
  return [...proposals, ...(await askCodeAndDate(inquiry, candidate, tumor, codes))];
}

/** The proposal for the code, and that for the date where there is one to choose. `codes` are shown as candidates. */
export async function askCodeAndDate(
  { interview, letter, draft }: Inquiry,
  tumor: TumorCandidate,
  { label, firstDiagnosis }: Pick<Tumor, "label" | "firstDiagnosis">,
  codes: string[],
): Promise<[code: Proposal & { value: string }] | [code: Proposal & { value: string }, date: Proposal]> {
  const chosen = await chooseCode(interview, label, codeCandidates(label, codes, letter.options.catalog));
  const code = {
    tumor,
    field: "icd10",
    value: chosen.value,
    evidence: null,
    by: "model",
    chance: chosen.probability,
    isPrompted: true,
  } as const;
  const shown = draft.dates.filter((date) => holds(interview.excerpt, date));
  const dates = dateCandidates(letter.reading.text, shown, tumor.mentions);
  // A model that cannot see the rules' date cannot dispute it.
  if (dates.length === 0 || (firstDiagnosis && !dates.some(({ value }) => value === firstDiagnosis))) return [code];
  const { value: date, probability } = await chooseDate(interview, label, dates);
  return [
    code,
    { tumor, field: "firstDiagnosis", value: date?.value ?? null, evidence: date, by: "model", chance: probability },
  ];
}
