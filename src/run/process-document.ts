import type { About } from "../cases/case.js";
import type { Content, Document } from "../documents/document.js";
import { readPerson } from "../documents/person.js";
import type { Ask, Method } from "../extraction/method.js";
import { withoutRowStatements } from "../extraction/row-statements.js";
import type { Annotation } from "../fields/annotation.js";
import { type Findings, failure, type Outcome } from "../fields/result.js";
import { PastLimitError } from "../files/limits.js";
import { CHANGED, refusal } from "../files/read-file.js";
import { readWithMemory } from "../memory/examples.js";
import type { Memory } from "../memory/memory.js";
import { type LanguageModel, ModelUnavailableError } from "../model/language-model.js";
import { askThroughStore } from "../store/answers.js";
import {
  type Admitted,
  admitDocument,
  type CountedSource,
  contentOf,
  dropBytes,
  findAdmitted,
  findReading,
  hasReading,
  saveReading,
  storedPath,
} from "../store/documents.js";
import { findPatient, identifyLetter, type PatientRule } from "../store/letter-patients.js";
import { withoutForgotten } from "../store/memory-sources.js";
import type { Placer } from "../store/placing.js";
import { findOutcome, findOwnOutcome, saveResult } from "../store/results.js";
import type { Run } from "../store/runs.js";
import { type Store, StoreError } from "../store/store.js";
import type { Reading } from "../text/reading.js";
import { failureOf, outcomeOf } from "./outcome.js";
import type { ReaderPool } from "./pool/reader-pool.js";
import type { RulesPool } from "./pool/rules-pool.js";

export interface BatchDocument extends Document {
  annotation?: Annotation;
  /** The number of a document that is in the store already. */
  storedAs?: number;
}

export interface Work {
  store: Store;
  run: Run;
  method: Method;
  memory: Memory | undefined;
  /** Added to every result: the model's name, where several take turns. */
  signature: Pick<Findings, "model">;
  readers: ReaderPool;
  /** Applies a method that has no model. */
  rules: RulesPool;
  version: string;
  /** Absent in an evaluation, whose documents become no cases. */
  desk: { rule: PatientRule; place: Placer } | undefined;
  readmit: boolean | undefined;
  signal: AbortSignal;
  /** Runs the task once the model has room for another document. */
  turn(task: () => Promise<Findings>): Promise<Findings>;
  /** Settles when all documents so far have been loaded. */
  lastLoaded?: Promise<unknown>;
  /** By content, until the result is saved, so that a letter that comes twice is computed once. */
  underWay: Map<number, Promise<Examination>>;
}

interface Examination {
  reading: Reading | undefined;
  /** Where the reading is stored already. */
  readingId: number | undefined;
  outcome: Outcome;
  /** Where it has been worked out along with the outcome. */
  about?: About | undefined;
  reused: boolean;
}

export interface Examined extends Examination {
  document: BatchDocument;
  source: CountedSource;
  /** Null for a forgotten document. */
  admitted: Admitted | null;
}

/** Reads one document and takes it through the method. It rejects only with what ends the whole batch. */
export async function examineDocument(work: Work, document: BatchDocument, source: CountedSource): Promise<Examined> {
  const { underWay } = work;
  const name = source.row === null ? source.path : `${source.path}, row ${source.row},`;
  const { admitted, newReading, failure } = await takeIn(work, document, source, name);
  if (failure) return { ...failure, document, source, admitted };
  if (!admitted?.contentId) return { ...NOTHING, document, source, admitted: null };
  const { contentId } = admitted;
  // Two copies of a letter share one result, except with the memory, whose examples depend on the patient.
  const twin = underWay.has(contentId) && !work.memory ? await underWay.get(contentId) : undefined;
  // A failure's message names its own file.
  if (twin && twin.outcome.status !== "failed") return { ...twin, reused: true, document, source, admitted };
  const examination = examineContent(work, newReading, { ...admitted, contentId, source, name });
  underWay.set(contentId, examination);
  return { ...(await examination), document, source, admitted };
}

/** Loads a document and stores it. Its bytes stay behind, so that they are not kept while it waits for the method. */
async function takeIn(
  work: Work,
  document: BatchDocument,
  source: CountedSource,
  name: string,
): Promise<{ admitted: Admitted | null; newReading?: Loaded["newReading"]; failure?: Examination }> {
  const { store, readmit, lastLoaded: earlier } = work;
  const admit = (loaded: Loaded | null): Promise<Admitted | null> =>
    store.soon(() => {
      if (document.storedAs === undefined)
        return admitDocument(store, source, loaded?.content ?? null, readmit, loaded?.isPastLimit);
      const stored = findAdmitted(store, document.storedAs);
      if (stored?.contentId && loaded?.isPastLimit) dropBytes(store, stored.contentId);
      return stored;
    });
  // Files are loaded side by side, but numbered in their order.
  const loadInOrder = (): Promise<Loaded> => load(work, document, name).finally(() => earlier);
  const loading = source.row === null ? work.readers.turn(loadInOrder) : loadInOrder();
  work.lastLoaded = Promise.allSettled([loading]).then(() => {});
  await work.lastLoaded;
  try {
    const loaded = await loading;
    return { admitted: await admit(loaded), newReading: loaded.newReading };
  } catch (error) {
    return { failure: failed(work, name, error), admitted: await admit(null) };
  }
}

interface Loaded {
  content: Content;
  isPastLimit: boolean;
  /** Absent where the store has the reading already. */
  newReading?: Promise<Reading> | undefined;
}

/** Only reading tells whether a document is past a limit. So a new one is read before it is stored. */
async function load({ store, readers, version, signal }: Work, document: Document, name: string): Promise<Loaded> {
  signal.throwIfAborted();
  const content = await document.load();
  signal.throwIfAborted();
  if (hasReading(store, content, version)) return { content, isPastLimit: false };
  const newReading = readers.read(content, name);
  const isPastLimit = await newReading.then(
    () => false,
    (error: unknown) => error instanceof PastLimitError,
  );
  return { content, isPastLimit, newReading };
}

const NOTHING: Examination = { reading: undefined, readingId: undefined, outcome: failure(""), reused: true };

interface Stored {
  documentId: number;
  contentId: number;
  source: CountedSource;
  name: string;
}

async function examineContent(work: Work, newReading: Loaded["newReading"], own: Stored): Promise<Examination> {
  const { store, run, method, memory, signal } = work;
  const stored = findReading(store, own.contentId, work.version);
  const readingId = stored?.id;
  const known = stored && (memory ? findOwnOutcome(store, run, own.documentId) : findOutcome(store, run, stored.id));
  let reading = stored?.reading;
  if (known) return { reading, readingId, outcome: known, reused: true };
  try {
    signal.throwIfAborted();
    reading ??= await (newReading ?? readAgain(work, own));
    const made = await (method.model ? askModel(work, method.model, reading, own) : applyRules(work, reading, own));
    return { ...made, reading, readingId, reused: false };
  } catch (error) {
    return { ...failed(work, own.name, error), reading, readingId };
  }
}

/** For a document whose stored reading another process has just removed. */
function readAgain({ store, readers }: Work, { documentId, name }: Stored): Promise<Reading> {
  const content = contentOf(store, documentId);
  if (!content) throw refusal(name, CHANGED);
  return readers.read(content, name);
}

type Made = Pick<Examination, "outcome" | "about">;

async function applyRules(work: Work, reading: Reading, own: Stored): Promise<Made> {
  const text = withoutRowStatements(reading);
  const recalled = work.memory && (await work.memory.recall(text, own.documentId, patientOf(work, text, own)));
  return work.rules.run({ name: own.name, reading, learnt: recalled?.learnt, isCase: work.desk !== undefined });
}

async function askModel(work: Work, model: LanguageModel, reading: Reading, own: Stored): Promise<Made> {
  const { store, run, method, memory, signal } = work;
  const text = withoutRowStatements(reading);
  const askAbout = (examples: number[]): Ask => askThroughStore(store, run, own.contentId, model, signal, examples);
  const findings = await work.turn(() => {
    signal.throwIfAborted();
    if (!memory) return method.read(text, askAbout([]));
    const about = { documentId: own.documentId, patient: patientOf(work, text, own) };
    return readWithMemory({ memory, method, model }, text, about, askAbout);
  });
  return { outcome: { ...outcomeOf(findings, reading), ...work.signature } };
}

function patientOf({ desk }: Work, text: Reading, { source }: Stored): string | null {
  if (source.patient !== null || !desk) return source.patient;
  return findPatient(desk.rule, storedPath(source.path), text, readPerson(text).numbers);
}

function failed({ signal, signature }: Work, name: string, error: unknown): Examination {
  signal.throwIfAborted();
  if (error instanceof ModelUnavailableError || error instanceof StoreError) throw error;
  return { ...NOTHING, outcome: { ...failureOf(name, error), ...signature }, reused: false };
}

/** Saves the result, inside the caller's transaction. Null for a forgotten document. */
export function saveExamined(
  { store, run, version, desk, underWay }: Work,
  { document, source, admitted, reading, readingId, outcome, about }: Examined,
  seconds: number,
): { documentId: number; patient: string | null } | null {
  if (!admitted) return null;
  const { documentId, contentId } = admitted;
  if (contentId) underWay.delete(contentId);
  // Another process may have forgotten it in the meantime.
  if (!findAdmitted(store, documentId)) return null;
  const found = desk && identifyLetter(store, documentId, desk.rule, { reading, outcome, about }, run.isExperiment);
  saveResult(store, run, {
    documentId,
    caseId: desk?.place(documentId, source, reading, outcome) ?? documentId,
    readingId: readingId ?? (reading && contentId ? saveReading(store, contentId, version, reading) : null),
    source: source.path,
    outcome: withoutForgotten(store, outcome),
    annotation: document.annotation ?? null,
    seconds,
  });
  return { documentId, patient: source.patient ?? found ?? null };
}
