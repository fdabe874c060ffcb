// The entry points. Neither a question nor its reply is stored.
import { standingEvents } from "../cases/events/event.js";
import type { Patient } from "../cases/patient.js";
import { TumordokuError, UsageError } from "../errors.js";
import { openPromptFolder } from "../extraction/prompt-folder.js";
import { mayBeReported } from "../fields/gaps.js";
import type { LanguageModel } from "../model/language-model.js";
import { type ModelOptions, openModel } from "../model/open-model.js";
import type { ExtractOptions } from "../run/options.js";
import { modelHashes } from "../store/answers.js";
import { loadCodeList } from "../store/catalog.js";
import { openStore } from "../store/open.js";
import { loadPatient } from "../store/patient-list.js";
import type { Store } from "../store/store.js";
import { takeHistory } from "./anamnesis.js";
import { answerQuestion } from "./answer.js";
import { loadAskPrompts } from "./prompts.js";
import type { Reader } from "./reader.js";
import { loadRecord } from "./record.js";
import { LONGEST_QUESTION, type PatientAnamnesis, type Reply } from "./reply.js";

export interface AskOptions
  extends ModelOptions,
    Pick<ExtractOptions, "db" | "model" | "prompts" | "signal" | "onNote"> {
  /** For a question: before giving up, read on however long the record is. */
  whole?: boolean;
  /** For the history: have the model reason before each question (DR-CoT). */
  reason?: boolean;
  /** Told each time that the model has answered. */
  onAnswer?(): void;
}

/** Answers from this patient's documents, and from nothing else. */
export async function askRecord(patient: string, question: string, options: AskOptions = {}): Promise<Reply> {
  const asked = question.replace(/\s+/g, " ").trim();
  if (!/[\p{L}\d]/u.test(asked) || asked.length > LONGEST_QUESTION)
    throw new UsageError(
      `A question needs words, and at most ${LONGEST_QUESTION} characters. Ask one thing at a time.`,
    );
  return withPatient(patient, options, (store, found, reader) =>
    answerQuestion(reader, loadRecord(store, found), asked, options),
  );
}

/** Asks for the open fields of each tumor that may be reportable. It proposes, and decides nothing. */
export function takeHistories(patient: string, options: AskOptions = {}): Promise<PatientAnamnesis> {
  return withPatient(patient, options, async (store, found, reader) => {
    const operations = standingEvents(found.events).filter(({ kind }) => kind === "operation");
    const subjects = found.tumors.map(({ tumorId, values }) => ({
      ...{ tumorId, values },
      mayBeOperated: operations.some((event) => (event.tumorId ?? tumorId) === tumorId),
    }));
    const [record, { isTerminal }] = [loadRecord(store, found), loadCodeList(store)];
    const tumors = [];
    for (const subject of subjects.filter(({ values }) => mayBeReported(values)))
      tumors.push(await takeHistory({ reader, record, subjects, isTerminal, reason: options.reason }, subject));
    return { tumors, unread: record.unread };
  });
}

async function withPatient<T>(
  number: string,
  options: AskOptions,
  work: (store: Store, patient: Patient, reader: Reader) => Promise<T>,
): Promise<T> {
  const { model: given, signal, onNote } = options;
  const folder = await openPromptFolder(options.prompts);
  const prompts = await loadAskPrompts(folder);
  for (const note of folder.notes()) onNote?.(note);
  const store = openStore(options);
  let opened: LanguageModel | undefined;
  try {
    const patient = loadPatient(store, number.trim());
    if (!patient)
      throw new TumordokuError(
        `${store.path} has no letter of this patient. Check the number, or \`extract\` the letters.`,
      );
    if (typeof given !== "object")
      opened = await openModel(given, options, { hashes: modelHashes(store), onLoad: onNote });
    const model = opened ?? (given as LanguageModel);
    for (const note of model.notes ?? []) onNote?.(note);
    return await work(store, patient, {
      prompts,
      ask: (question) => model.answer(question, signal).finally(options.onAnswer),
    });
  } finally {
    store.close();
    await opened?.close();
  }
}
