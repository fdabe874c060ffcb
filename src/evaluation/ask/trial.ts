// What both measurements share: each patient's labelled documents become a record, and the model's answers are stored.
import { resolve } from "node:path";
import { type AskPrompts, loadAskPrompts } from "../../ask/prompts.js";
import type { Reader } from "../../ask/reader.js";
import { type RecordText, toRecordDocument } from "../../ask/record.js";
import { TumordokuError } from "../../errors.js";
import { openPromptFolder } from "../../extraction/prompt-folder.js";
import { hashJson } from "../../files/hash.js";
import type { ModelOptions } from "../../model/open-model.js";
import type { ExtractOptions, Observers } from "../../run/options.js";
import { provenanceOf } from "../../run/provenance.js";
import { Session } from "../../run/session.js";
import { forEachAtOnce } from "../../run/work-ahead.js";
import { askThroughStore } from "../../store/answers.js";
import { beginRun, finishRun } from "../../store/runs.js";
import type { PartialDate } from "../../text/partial-date.js";
import type { AnnotatedDocument } from "../annotations.js";
import { addCost, admitSamples, type Cost } from "../bench.js";

export interface TrialOptions
  extends ModelOptions,
    Observers,
    Pick<ExtractOptions, "db" | "model" | "prompts" | "fresh" | "readmit"> {
  /** Only the first so many patients. */
  limit?: number;
}

export interface LabelledPatient {
  documents: (AnnotatedDocument & { date?: PartialDate | null | undefined })[];
}

/** `readerFor` gives a reader that adds to a cost. A document's number in the record is its index in `documents`. */
export async function runTrial<Patient extends LabelledPatient, Result>(
  request: { command: string; file: string; patients: Patient[]; settings: Record<string, unknown> },
  options: TrialOptions,
  work: (patient: Patient, record: RecordText, readerFor: (cost: Cost) => Reader) => Promise<Result>,
): Promise<{ run: number; model: string; results: Result[] }> {
  const { command, file, settings } = request;
  const patients = request.patients.slice(0, options.limit);
  const folder = await openPromptFolder(options.prompts);
  const prompts: AskPrompts = await loadAskPrompts(folder);
  const session = new Session(options);
  try {
    const [{ store }, model] = [session, await session.openModel(options.model)];
    const made = provenanceOf({
      name: "guided",
      model,
      promptHash: hashJson(prompts),
      settings,
      notes: folder.notes(),
    });
    for (const note of made.notes) options.onNote?.(note);
    const [inputs, provenance] = [[resolve(file)], { ...made, method: "ask" }];
    const run = beginRun(store, { command, inputs, inputHash: hashJson(patients), provenance, fresh: options.fresh });
    const progress = { run: run.id, done: 0, total: patients.length, reused: 0 };
    options.onProgress?.({ ...progress });
    const results: Result[] = [];
    await forEachAtOnce(patients, model.capabilities.concurrency, async (patient, at) => {
      const samples = await admitSamples(store, patient.documents, options);
      const [first, ...others] = samples.map(({ contentId }) => contentId);
      if (first === undefined || samples.length < patient.documents.length) {
        const remedy = "Remove that patient from the file, or add --readmit.";
        throw new TumordokuError(`A document of patient ${at + 1} in ${file} is empty or was forgotten. ${remedy}`);
      }
      const documents = samples.map(({ id, index, reading }) =>
        toRecordDocument({ id: index, file: id, date: patient.documents[index]?.date ?? null }, reading),
      );
      const ask = askThroughStore(store, run, first, model, options.signal, others);
      results[at] = await work(patient, { documents, unread: [] }, (cost) => ({
        prompts,
        ask: async (question) => {
          const answer = await ask(question);
          addCost(cost, answer);
          return answer;
        },
      }));
      options.onProgress?.({ ...progress, done: ++progress.done });
    });
    finishRun(store, run);
    return { run: run.id, model: model.identity.name, results };
  } finally {
    await session.close();
  }
}
