// How a tumor came to be diagnosed: what was suspected, what else was considered, and what confirmed it.
import { least, max } from "d3-array";
import type { SetAside } from "../fields/result.js";
import type { Evidence } from "../fields/values.js";
import { findMentions } from "../oncology/find-mentions.js";
import { adjoin, shareOrgan } from "../oncology/registry-organs.js";
import { readDates } from "../text/dates.js";
import { areCompatible, daysApart, type PartialDate } from "../text/partial-date.js";
import { findSentences } from "../text/sentences.js";
import { overlap, type Span } from "../text/spans.js";
import { tokenize } from "../text/tokens.js";
import type { Case } from "./case.js";
import { standingEvents } from "./events/event.js";
import { toCoding } from "./likeness.js";
import type { Patient, PatientTumor } from "./patient.js";

export interface PathStep {
  /** An `alternative` was weighed in the same sentence as a suspicion. The last step is a histology or the diagnosis. */
  stage: "suspicion" | "alternative" | "exclusion" | "histology" | "diagnosis";
  /** That of the histology or the diagnosis; else the letter's. */
  date: PartialDate | null;
  case: Pick<Case, "id" | "name" | "file">;
  evidence: Evidence;
  /** The sentence around the evidence, which gives the grounds. */
  sentence: Span & { text: string };
}

/** A histology that is further from the first diagnosis is of a recurrence or a late operation. */
const CONFIRMING_DAYS = 183;

/** In the order of time. Empty if no letter has words for the tumor. The path explains a code and never changes it. */
export function pathOf(patient: Patient, tumor: PatientTumor, textOf: (letter: Case) => string): PathStep[] {
  const last = confirmationOf(patient, tumor);
  if (!last) return [];
  const until = dateOf(last.letter);
  const isEarlier = (letter: Case): boolean => {
    const date = dateOf(letter);
    return date && until ? date <= until || areCompatible(date, until) : letter.id <= last.letter.id;
  };
  const letters = patient.cases
    .filter((letter) => isEarlier(letter) && letter.outcome.setAside.length > 0)
    .sort((a, b) => timeOf(a).localeCompare(timeOf(b)));
  const { letter, ...confirmation } = last;
  return [
    ...letters.flatMap((one) => doubtsIn(one, textOf(one), tumor)),
    { ...confirmation, ...placeOf(letter, textOf(letter), confirmation.evidence) },
  ];
}

/** A report without a date of its own is as old as the last thing that it tells of. */
function dateOf({ date, outcome: { tumors, events } }: Case): PartialDate | null {
  return (
    date ?? max([...tumors.map((one) => one.firstDiagnosis), ...events.map((one) => one.date)], (one) => one) ?? null
  );
}

const timeOf = (letter: Case): string => dateOf(letter) ?? "9";

type Confirmation = Pick<PathStep, "stage" | "date" | "evidence"> & { letter: Case };

function confirmationOf({ cases, events }: Patient, { tumorId, values, sources }: PatientTumor): Confirmation | null {
  const diagnosed = values.firstDiagnosis;
  const histology = standingEvents(events).find(
    ({ kind, date, tumorId: own, sources: read }) =>
      kind === "histology" &&
      own === tumorId &&
      read.some(({ mention }) => mention.machine) &&
      (!diagnosed || (date !== null && daysApart(date, diagnosed) <= CONFIRMING_DAYS)),
  );
  const quotes = histology
    ? histology.sources.map(({ case: { id }, mention }) => ({ id, evidence: mention.machine?.evidence.event }))
    : sources.map(({ case: { id }, tumor }) => ({ id, evidence: tumor.machine?.evidence.diagnosis }));
  const found = quotes.flatMap(({ id, evidence }) => {
    const letter = cases.find((one) => one.id === id);
    return letter && evidence ? { letter, evidence } : [];
  });
  const first = least(found, ({ letter }) => timeOf(letter));
  return first ? { ...first, stage: histology ? "histology" : "diagnosis", date: histology?.date ?? diagnosed } : null;
}

const STAGES: Partial<Record<SetAside["reason"], PathStep["stage"]>> = {
  suspected: "suspicion",
  hypothetical: "alternative",
  excluded: "exclusion",
};

/** What the letter suspects or rules out in the tumor's organ, and what it weighs in the same sentences. */
function doubtsIn(letter: Case, text: string, { values: { code } }: PatientTumor): PathStep[] {
  if (code === null) return [];
  const steps = letter.outcome.setAside.flatMap(({ reason, evidence }): PathStep | [] => {
    const stage = STAGES[reason];
    return stage ? { stage, date: dateOf(letter), evidence, ...placeOf(letter, text, evidence) } : [];
  });
  const isOfOrgan = ({ sentence, evidence }: PathStep): boolean =>
    findMentions(sentence.text).some(
      ({ start, end, coding, kind }) =>
        kind !== "metastasis" &&
        overlap({ start: sentence.start + start, end: sentence.start + end }, evidence) &&
        (shareOrgan(coding, toCoding(code)) || adjoin(coding, toCoding(code))),
    );
  const own = steps.filter((step) => step.stage !== "alternative" && isOfOrgan(step));
  return steps.flatMap((step) => {
    if (own.includes(step)) return step;
    const isWeighed = own.some(({ stage, sentence }) => stage === "suspicion" && overlap(sentence, step.evidence));
    return isWeighed && step.stage !== "exclusion" ? { ...step, stage: "alternative" as const } : [];
  });
}

/** In characters, on either side of the evidence. */
const LONGEST_CONTEXT = 300;

function placeOf({ id, name, file }: Case, text: string, evidence: Evidence): Pick<PathStep, "case" | "sentence"> {
  const from = Math.max(0, text.lastIndexOf(" ", evidence.start - LONGEST_CONTEXT));
  const part = text.slice(from, evidence.end + LONGEST_CONTEXT);
  const dates = readDates(part).events.map(({ start, end }) => ({ kind: "date" as const, start, end }));
  const around = findSentences(part, tokenize(part, dates), [])
    .map(({ start, end }) => ({ start: from + start, end: from + end }))
    .filter((sentence) => overlap(sentence, evidence));
  const spans = [evidence, ...around];
  const [start, end] = [Math.min(...spans.map((one) => one.start)), Math.max(...spans.map((one) => one.end))];
  return { case: { id, name, file }, sentence: { start, end, text: text.slice(start, end) } };
}
