import { type Case, currentTumors } from "../cases/case.js";
import { type CaseTumor, isRejected } from "../cases/case-tumor.js";
import { standingEvents } from "../cases/events/event.js";
import type { PathStep } from "../cases/path/path.js";
import { type Patient, type PatientTumor, tumorOf } from "../cases/patient.js";
import { byKey, DETAILS, type DetailKey, pick, realSide, unknownOf } from "../fields/values.js";
import { readingOf } from "../store/documents.js";
import { loadPath } from "../store/paths.js";
import { essenceOfEvents, essenceOfLetter, essenceOfTumor } from "./changes.js";
import {
  comorbiditiesOfLetter,
  comorbiditiesOfPatient,
  essenceOfComorbidities,
  labelOfComorbidities,
  type WithComorbidities,
} from "./comorbidities.js";
import { oldEssenceOfAnnotation, oldEssenceOfResult } from "./old-hashes.js";
import { annotatedFields, essenceOfFields, fieldsOfLetter, fieldsOfPatient, type WithFields } from "./own-fields.js";
import { datesInLetter, datesOfTumor, fitToPeriod, lettersOf } from "./period.js";
import {
  identityOf,
  mayHideTumor,
  type ReviewedResult,
  type ReviewedTumor,
  reviewedAcrossLetters,
  reviewedLetter,
  reviewedTumor,
} from "./reviewed.js";
import { eventsOfLetter, eventsOfTumor, type ReviewedEvent } from "./reviewed-events.js";
import type { Selection, Unit } from "./selection.js";

function letterUnit(found: Case): Unit {
  return { item: String(found.id), letters: [found], patient: null, code: null };
}

function isMentionInPeriod(selection: Selection, found: Case, tumor?: CaseTumor): boolean {
  const about = { letters: [found], patient: found.patient, code: tumor?.values.code ?? null };
  return selection.isInPeriod(datesInLetter(found, tumor), about);
}

/** Whether the letter itself belongs to the period, whatever its tumors do. */
function concernsPeriod(selection: Selection, found: Case): boolean {
  const fit = (tumor?: CaseTumor): string => fitToPeriod(datesInLetter(found, tumor), selection.request);
  if (fit() === "inside" || found.tumors.some((tumor) => isRejected(tumor) && fit(tumor) === "inside")) return true;
  if (currentTumors(found).length > 0) return false;
  if (mayHideTumor(found) || selection.request.dateOf === "decided") return isMentionInPeriod(selection, found);
  // A letter that is free of tumors lacks no date of diagnosis.
  selection.report.leftOut.outsidePeriod++;
  return false;
}

/** A letter is written whole when anything in it has changed, so that its rows can replace the earlier ones. */
export function* byLetter(selection: Selection): Generator<ReviewedResult> {
  for (const [found, patient] of selection.scope.letters()) {
    const reviewed = (mention: CaseTumor): ReviewedTumor => ({
      ...reviewedTumor(mention, identityOf(tumorOf(patient, mention.id)), selection.codes.isTerminal),
      ...fieldsOfLetter(found, mention.id),
    });
    const all = currentTumors(found);
    const chosen = all.filter((mention) => isMentionInPeriod(selection, found, mention));
    if (chosen.length === 0 && !concernsPeriod(selection, found)) continue;
    const tumors = new Map(chosen.map((mention) => [mention.id, reviewed(mention)]));
    const events = eventsOfLetter(patient, found, [...tumors.keys()]);
    const others = comorbiditiesOfLetter(patient, found);
    const besideTumors = {
      ...essenceOfComorbidities(others),
      ...essenceOfFields(fieldsOfLetter(found, null)),
      ...essenceOfEvents(selection.request.format, events),
    };
    const isTaken = selection.takes(letterUnit(found), {
      newer: [besideTumors, ...Array.from(tumors.values(), essenceOfFields)],
      written: {
        ...besideTumors,
        letter: essenceOfLetter(found),
        ...Object.fromEntries([...tumors].map(([id, one]) => [id, essenceOfTumor(one)])),
      },
      outside: all.map(({ id }) => String(id)),
      count: selection.request.format === "jsonl" ? 1 : Math.max(1, chosen.length),
      oldEssence: () => oldEssenceOfResult(reviewedLetter(found, all.map(reviewed))),
    });
    if (!isTaken) continue;
    for (const tumor of chosen.flatMap(({ id }) => tumorOf(patient, id) ?? [])) selection.names(patient, tumor);
    yield { ...reviewedLetter(found, [...tumors.values()], events), ...others };
  }
}

export interface PatientRows extends WithComorbidities, WithFields {
  patient: Patient["id"];
  /** One for each tumor. */
  tumors: ReviewedResult[];
  /** The names of each tumor's letters. */
  documents: string[][];
  /** How one of `tumors` came to be diagnosed. It reads letters again, so only a format that shows it asks. */
  pathOf(tumor: number): PathStep[];
  /** Those of no tumor, such as the death. */
  events: ReviewedEvent[];
  /** Those with something else to say: unread, in doubt, with a rejected tumor, or of a patient who has none. */
  letters: ReviewedResult[];
}

export function* byPatient(selection: Selection): Generator<PatientRows> {
  for (const patient of selection.scope.patients()) {
    const rowOf = (tumor: PatientTumor): ReviewedResult[] =>
      reviewedAcrossLetters(patient, tumor, selection.codes.isTerminal);
    const chosen = patient.tumors.filter((tumor) =>
      selection.isInPeriod(datesOfTumor(patient, tumor), {
        letters: lettersOf(patient, tumor),
        patient: patient.id,
        code: tumor.values.code,
      }),
    );
    const telling = patient.cases.filter(
      (found) => patient.tumors.length === 0 || mayHideTumor(found) || found.tumors.some(isRejected),
    );
    const cases = telling.filter((found) => chosen.length > 0 || concernsPeriod(selection, found));
    if (chosen.length + cases.length === 0) continue;
    const [tumors, events] = [chosen.flatMap(rowOf), eventsOfTumor(patient, null)];
    const own = fieldsOfPatient(patient, null);
    const unit = {
      item: JSON.stringify(patient.id ?? patient.cases[0]?.id),
      letters: patient.cases,
      patient: patient.id,
      code: null,
    };
    const others = comorbiditiesOfPatient(patient);
    const besideTumors = {
      ...essenceOfComorbidities(others),
      ...essenceOfFields(own),
      ...essenceOfEvents(selection.request.format, [...tumors.flatMap((row) => row.events), ...events]),
    };
    const isTaken = selection.takes(unit, {
      newer: [besideTumors, ...tumors.flatMap((row) => row.tumors.map(essenceOfFields))],
      written: Object.fromEntries([
        ...Object.entries(besideTumors),
        ...chosen.map(({ tumorId, sources }, index) => [
          `tumor ${tumorId}`,
          [tumors[index]?.tumors.map(essenceOfTumor), sources.map((source) => source.case.id)],
        ]),
        ...cases.map((found) => [`letter ${found.id}`, essenceOfLetter(found)]),
      ]),
      outside: [
        ...patient.tumors.map(({ tumorId }) => `tumor ${tumorId}`),
        ...standingEvents(patient.events).map(({ id }) => `event ${id}`),
        ...telling.map(({ id }) => `letter ${id}`),
      ],
      count: chosen.length + cases.length,
      oldEssence: () =>
        [...patient.tumors.flatMap(rowOf), ...telling.map((found) => reviewedLetter(found, []))].map(
          oldEssenceOfResult,
        ),
    });
    if (!isTaken) continue;
    for (const tumor of chosen) selection.names(patient, tumor);
    const documents = chosen.map(({ sources }) => [...new Set(sources.map((source) => source.case.name))]);
    const pathOf = (at: number): PathStep[] => (chosen[at] ? loadPath(selection.store, patient, chosen[at]) : []);
    yield {
      patient: patient.id,
      tumors,
      documents,
      pathOf,
      ...others,
      events,
      ...own,
      letters: cases.map((found) => reviewedLetter(found, [])),
    };
  }
  selection.withdrawals();
}

/** A letter with one tumor in the period keeps all its labels: without them, a right finding would count as wrong. */
export function* annotations(selection: Selection): Generator<object> {
  const names = new Set<string>();
  for (const [found, patient] of selection.scope.letters()) {
    if (!found.closed) selection.report.leftOut.unconfirmed++;
    if (!found.closed || found.dismissal) continue;
    const unit = letterUnit(found);
    const id = names.has(found.name) ? `${found.name}#${found.id}` : found.name;
    names.add(id);
    const tumors = currentTumors(found);
    const inside = tumors.find((tumor) => fitToPeriod(datesInLetter(found, tumor), selection.request) === "inside");
    const isWanted =
      tumors.length > 0 ? isMentionInPeriod(selection, found, inside ?? tumors[0]) : concernsPeriod(selection, found);
    if (!isWanted) continue;
    const reading = readingOf(selection.store, found.document, found.run);
    if (!reading || reading.unreadPages.length > 0) {
      selection.lacks(unit, ["Der Text des Briefes ist nicht vollständig lesbar"]);
      continue;
    }
    const annotation = toAnnotation(found, patient, id, reading.text, selection.codes.isTerminal);
    if (selection.takes(unit, { written: { annotation }, oldEssence: () => oldEssenceOfAnnotation(annotation) }))
      yield annotation;
  }
  selection.withdrawals();
}

/** A closed case in the shape of UroLlmEvalSet. A date that a person estimated is not one that the text gives. */
function toAnnotation(
  found: Case,
  patient: Patient,
  id: string,
  text: string,
  isTerminal: (code: string) => boolean,
): { label: object[] } & Record<string, unknown> {
  const label = currentTumors(found).map(({ id: mention, values }) => {
    const { code, firstDiagnosis, dateNote, evidence } = values;
    const icd10Full = code !== null && isTerminal(code) ? code : null;
    const known = (key: DetailKey): string | null => (values[key] === unknownOf(key) ? null : values[key]);
    const details = { quote: evidence.diagnosis?.text, icd10Full, side: realSide(values), ...byKey(DETAILS, known) };
    return {
      diagnosis: code?.slice(0, 3),
      date: (dateNote === null && firstDiagnosis) || "0",
      ...Object.fromEntries(Object.entries(details).filter(([, value]) => value)),
      ...annotatedFields(found, mention),
    };
  });
  const events = eventsOfLetter(
    patient,
    found,
    currentTumors(found).map((mention) => mention.id),
  ).map((event) => ({
    ...{ kind: event.kind, diagnosis: label[event.tumor ?? -1]?.diagnosis ?? null },
    ...{ ...pick(event, ["date", "end", "values"]), quote: event.evidence.event?.text },
  }));
  return {
    id,
    patient: found.patient,
    text,
    label,
    ...(events.length > 0 && { events }),
    ...labelOfComorbidities(patient, found),
    ...annotatedFields(found, null),
  };
}
