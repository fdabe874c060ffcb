// How a tumor came to be diagnosed: what was suspected, what else was considered, and what confirmed it.
import { least, max } from "d3-array";
import { evidenceAt } from "../../extraction/evidence.js";
import { analyse, type Letter } from "../../extraction/letter.js";
import type { SetAside } from "../../fields/result.js";
import { type Evidence, pick } from "../../fields/values.js";
import type { Mention } from "../../oncology/mention.js";
import { adjoin, shareOrgan } from "../../oncology/registry-organs.js";
import { areCompatible, daysApart, type PartialDate } from "../../text/partial-date.js";
import type { Reading } from "../../text/reading.js";
import { plainReading } from "../../text/sections.js";
import { overlap, type Span } from "../../text/spans.js";
import type { Case } from "../case.js";
import { standingEvents } from "../events/event.js";
import { toCoding } from "../likeness.js";
import type { Patient, PatientTumor } from "../patient.js";
import { type Criterion, criteriaIn } from "./criteria.js";
import { weighedWith } from "./weighed.js";

export interface PathStep {
  /** An `alternative` is a differential diagnosis. The last step is a histology or the diagnosis. */
  stage: "suspicion" | "alternative" | "exclusion" | "histology" | "diagnosis";
  /** Three characters. Null for a disease that is no tumor, or whose wording gives no code. */
  icd10: string | null;
  /** That of the histology or the diagnosis; else the letter's. */
  date: PartialDate | null;
  case: Pick<Case, "id" | "name" | "file">;
  evidence: Evidence;
  /** The sentence around the evidence. */
  sentence: Span & { text: string };
  /** What its letter reports around it. Of a letter's suspicions, alternatives and exclusions, only the last has any. */
  criteria: Criterion[];
}

/** A histology or a letter that is further from the first diagnosis is of a recurrence or a late operation. */
const CONFIRMING_DAYS = 183;

/** In the order of time. Empty if no letter has words for the tumor. The path explains a code and never changes it. */
export function pathOf(
  patient: Patient,
  tumor: PatientTumor,
  readingOf: (letter: Case) => Reading | undefined,
): PathStep[] {
  const last = confirmationOf(patient, tumor);
  if (!last) return [];
  const { letter: confirming, ...confirmation } = last;
  const analysed = (letter: Case): Letter => analyse(readingOf(letter) ?? plainReading(""));
  const [until, text] = [dateOf(confirming), analysed(confirming)];
  const isEarlier = (letter: Case): boolean => {
    const date = dateOf(letter);
    return date && until ? date <= until || areCompatible(date, until) : letter.id <= confirming.id;
  };
  const { code, firstDiagnosis } = tumor.values;
  const doubts = patient.cases
    .filter((letter) => isEarlier(letter) && letter.outcome.setAside.some(({ reason }) => isDoubt(reason)))
    .sort((a, b) => timeOf(a).localeCompare(timeOf(b)))
    .flatMap((letter) => (code ? doubtsIn(letter, letter === confirming ? text : analysed(letter), code) : []));
  // A letter that recalls an old tumor reports the findings of another time.
  const isOfItsTime =
    confirmation.stage === "histology" ||
    (until && firstDiagnosis ? daysApart(until, firstDiagnosis) <= CONFIRMING_DAYS : doubts.length > 0);
  const criteria = isOfItsTime ? criteriaIn(text, confirmation.evidence) : [];
  const icd10 = code?.slice(0, 3) ?? null;
  return [...doubts, { ...confirmation, icd10, ...placeOf(confirming, text, confirmation.evidence), criteria }];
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

const isDoubt = (reason: SetAside["reason"]): boolean => reason === "suspected" || reason === "excluded";

/** What the letter suspects or rules out in the tumor's organ, and what it weighs against such a suspicion. */
function doubtsIn(letter: Case, text: Letter, code: string): PathStep[] {
  const tumorAt = (span: Span): Mention | undefined =>
    text.mentions.find((mention) => mention.kind !== "metastasis" && overlap(mention, span));
  const own = letter.outcome.setAside.filter(({ reason, evidence }) => {
    const coding = isDoubt(reason) && tumorAt(evidence)?.coding;
    return coding && (shareOrgan(coding, toCoding(code)) || adjoin(coding, toCoding(code)));
  });
  const suspected = own.filter(({ reason }) => reason === "suspected").map(({ evidence }) => evidence);
  const weighed = suspected.flatMap((evidence) => {
    const all = weighedWith(text, evidence);
    // Beside `V.a. Rektumkarzinom`, a `V.a. Pneumonie` is another matter. Before `DD Rektumkarzinom`, it is the first thought.
    const isAlternative = all.some((one) => one.isAlternative && overlap(one, evidence));
    return all.filter((one) => one.isAlternative || isAlternative);
  });
  const found: Pick<PathStep, "stage" | "evidence">[] = [
    ...weighed.map((one) => ({
      stage: one.isAlternative ? ("alternative" as const) : ("suspicion" as const),
      evidence: evidenceAt(text.reading, one),
    })),
    ...own.map(({ reason, evidence }) => ({
      stage: reason === "suspected" ? ("suspicion" as const) : ("exclusion" as const),
      evidence,
    })),
  ];
  // After the sender's or the surgeon's suspicion, such a report tells what came of it.
  const isOutcome = text.type === "pathology" || text.type === "operation";
  return found
    .filter((step) => step === found.find(({ evidence }) => overlap(evidence, step.evidence)))
    .sort((a, b) => a.evidence.start - b.evidence.start)
    .map((step, index, all) => {
      const coding = tumorAt(step.evidence)?.coding;
      return {
        ...step,
        icd10: coding && !coding.doubts.includes("site-unknown") ? coding.icd10 : null,
        date: dateOf(letter),
        ...placeOf(letter, text, step.evidence),
        criteria:
          index === all.length - 1 && suspected[0]
            ? criteriaIn(text, suspected[0], isOutcome ? suspected[0].end : Infinity)
            : [],
      };
    });
}

/** In characters, on either side of the evidence. */
const LONGEST_CONTEXT = 300;

function placeOf(letter: Case, { sentences, reading }: Letter, evidence: Span): Pick<PathStep, "case" | "sentence"> {
  const around = [evidence, ...sentences.filter((sentence) => overlap(sentence, evidence))];
  const { start, end, text } = evidenceAt(reading, {
    start: Math.max(evidence.start - LONGEST_CONTEXT, Math.min(...around.map((one) => one.start))),
    end: Math.min(evidence.end + LONGEST_CONTEXT, Math.max(...around.map((one) => one.end))),
  });
  return { case: pick(letter, ["id", "name", "file"]), sentence: { start, end, text } };
}
