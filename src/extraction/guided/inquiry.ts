import type { Tumor } from "../../fields/tumor.js";
import type { DateMention } from "../../text/dates.js";
import { areCompatible } from "../../text/partial-date.js";
import { overlap } from "../../text/spans.js";
import { type Calibration, type GuidedStep, isDateBeyondDoubt, isWorthAsking } from "../calibration.js";
import { isUnsure } from "../doubts.js";
import type { Draft, DraftTumor } from "../draft.js";
import type { Proposal, TumorCandidate } from "../extractor.js";
import type { Letter } from "../letter.js";
import type { Ask } from "../method.js";
import type { Note } from "../reasoning/notes.js";
import { dateCandidates } from "./candidates.js";
import { holds } from "./excerpt.js";
import { chooseDate, chooseSite, confirmTumor, type Interview, verifyDate } from "./questions.js";
import { namesNoSite, type Sites, siteCandidates, UNKNOWN_SITE } from "./sites.js";
import { kindOf } from "./text-kind.js";

/** What the model is asked about one part of a letter with. */
export interface Inquiry {
  /** Its questions show the notes. */
  interview: Interview;
  /** What the model has reasoned about this part of the letter, and how to ask without it. */
  notes: Note[];
  ask: Ask;
  letter: Letter;
  draft: Draft;
  calibration: Calibration;
}

/** Whether any answer about this step of a tumor of the rules could change a value or a flag. */
export function isOpen(letter: Letter, calibration: Calibration, tumor: Tumor, step: GuidedStep): boolean {
  const relation = step === "date" && tumor.firstDiagnosis === null ? "alone" : "dissents";
  const rulesUnsure = isUnsure(tumor.reasons, step);
  return isWorthAsking(calibration, { kind: kindOf(letter), step, relation, rulesUnsure });
}

/** The model's proposals for a tumor that an earlier extractor has found. */
export async function askAboutKnown(
  inquiry: Inquiry,
  { candidate, tumor, dateChance }: DraftTumor,
  isListed: boolean,
): Promise<Proposal[]> {
  const { letter, draft, calibration, interview } = inquiry;
  const { label } = tumor;
  const named = { tumor: candidate, field: "label", evidence: candidate.named, by: "model" } as const;
  const proposals: Proposal[] = [];
  if (isListed) proposals.push({ ...named, value: label, chance: null });
  else if (isOpen(letter, calibration, tumor, "diagnosis")) {
    const { value, probability } = await confirmTumor(interview, label);
    proposals.push({ ...named, value: value ? label : null, chance: probability, isPrompted: true });
  }
  if (isOpen(letter, calibration, tumor, "code")) {
    const taken = draft.tumors.flatMap((other) => other.tumor.icd10 ?? []);
    const known = [tumor.icd10 ?? "", ...candidate.alternatives];
    // The rules have taken its site from the context, where that may be a metastasis' or only suspected.
    const also = namesNoSite(label) ? [UNKNOWN_SITE] : [];
    const sites = siteCandidates(letter.reading.text, candidate.named, known, { also, taken });
    // Where the text names one site and the rules are sure of it, there is nothing to choose.
    if (sites.offered.size > 1 || isUnsure(tumor.reasons, "code"))
      proposals.push(await askSite(inquiry, candidate, label, sites));
  }
  const isSettled =
    tumor.firstDiagnosis !== null && !isUnsure(tumor.reasons, "date") && isDateBeyondDoubt(calibration, dateChance);
  const date =
    !isSettled &&
    isOpen(letter, calibration, tumor, "date") &&
    (await askDate(inquiry, candidate, label, dateOf(tumor)));
  return date ? [...proposals, date] : proposals;
}

export async function askSite(
  { interview }: Inquiry,
  tumor: TumorCandidate,
  label: string,
  sites: Sites,
): Promise<Proposal & { value: string }> {
  const { value, probability } = await chooseSite(interview, label, sites);
  return { tumor, field: "icd10", value, evidence: null, by: "model", chance: probability, isPrompted: true };
}

export function dateOf({ firstDiagnosis, evidence: { date } }: Tumor): DateMention | null {
  return firstDiagnosis && date ? { start: date.start, end: date.end, value: firstDiagnosis } : null;
}

/** Null where there is no date to choose, or no answer that holds. `known` is offered even if it is the document's own date. */
export async function askDate(
  { interview, letter, draft }: Inquiry,
  tumor: TumorCandidate,
  label: string,
  known: DateMention | null,
): Promise<Proposal | null> {
  // The rules may have completed the date that they chose, so their value stands for its words.
  const all = known ? [known, ...draft.dates.filter((date) => !overlap(date, known))] : draft.dates;
  const shown = all.filter((date) => holds(interview.excerpt, date));
  const dates = dateCandidates(letter.reading.text, shown, tumor.mentions);
  // A model that cannot see the rules' date cannot dispute it.
  if (dates.length === 0 || (known && !dates.some(({ value }) => value === known.value))) return null;
  const propose = (date: DateMention | null, chance: number | null): Proposal => ({
    ...{ tumor, field: "firstDiagnosis", by: "model" },
    ...{ value: date?.value ?? null, evidence: date, chance },
  });
  const { value: date, probability } = await chooseDate(interview, label, dates);
  const isNew = date && !(known && areCompatible(date.value, known.value));
  // A pathology report's date counts by convention, so nothing in it would confirm that date as the first diagnosis.
  if (!isNew || interview.prompts.datePrompt === "verify" || kindOf(letter) === "pathology")
    return propose(date, probability);
  // Offered dates, a model tends to pick one even if it is an operation's. Asked about that one alone, it says so.
  const verified = await verifyDate(interview, label, date);
  if (verified.value) return propose(date, verified.probability);
  return known ? null : propose(null, verified.probability);
}
