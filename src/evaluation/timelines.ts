// A patient's results, and the labels of the same documents, each merged as the review page would show them.
import type { Case } from "../cases/case.js";
import { toCaseTumor } from "../cases/case-tumor.js";
import { toEventMentions } from "../cases/events/mention.js";
import { mergePatient } from "../cases/merge-patient.js";
import type { Patient } from "../cases/patient.js";
import { letterDates } from "../extraction/letter.js";
import type { DocumentEvent } from "../fields/events/event.js";
import { type Outcome, toOutcome } from "../fields/result.js";
import { bareTumor } from "../fields/tumor.js";
import { plainReading } from "../text/sections.js";
import type { Judged } from "./judgement.js";

type Document = Judged & { text: string };

export function timelinesOf(documents: Document[]): Record<"given" | "labelled", Patient> {
  const dates = documents.map(({ text }) => letterDates(plainReading(text)).letter);
  const merged = (outcomeOf: (document: Document) => Outcome): Patient => {
    let mentions = 0;
    const cases = documents.map((document, index): Case => {
      const { id: name, source, patient } = document.result;
      const outcome = outcomeOf(document);
      const tumors = outcome.tumors.map((tumor) => toCaseTumor(++mentions, tumor, []));
      return {
        ...{ id: index + 1, document: index + 1, run: 0, name, source, file: source, contentHash: name, addedAt: "" },
        ...{
          patient,
          patientFrom: "table",
          isVouched: true,
          comorbidityDecisions: [],
          contradicts: [],
          person: null,
          cautions: [],
        },
        ...{ closed: null, dismissal: null, replaced: null, lastAction: null, revision: "" },
        ...{ outcome, tumors, fields: [], date: dates[index] ?? null },
        events: toEventMentions(
          outcome.events,
          tumors.map(({ id }) => id),
          new Map(),
        ),
      };
    });
    return mergePatient(documents[0]?.result.patient ?? null, cases, { known: [], kept: [] });
  };
  return { given: merged(({ result }) => result), labelled: merged(outcomeOfLabels) };
}

function outcomeOfLabels({ annotation, result }: Document): Outcome {
  const tumors = annotation.tumors.map(({ icd10, firstDiagnosis }) => ({ ...bareTumor(icd10, icd10), firstDiagnosis }));
  const events = (annotation.events ?? []).map(({ icd10, quote, ...facts }): DocumentEvent => {
    const [first, ...others] = tumors.flatMap((tumor, index) => (tumor.icd10 === icd10 ? index : []));
    return {
      ...{ ...facts, tumor: others.length > 0 ? null : (first ?? null) },
      ...{ confidence: null, needsReview: false, reasons: [], doubtful: [] },
      evidence: { event: { text: quote ?? "", start: 0, end: 0, page: 1 } },
    };
  });
  return toOutcome({ tumors, events, setAside: [], warnings: [], ...(result.type && { type: result.type }) });
}
