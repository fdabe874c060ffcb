import type { Content, Document } from "../documents/document.js";
import { readPerson } from "../documents/person.js";
import type { DocumentReader } from "../documents/reader.js";
import { describeDefect, TumordokuError } from "../errors.js";
import type { Ask, Method } from "../extraction/method.js";
import { withReadingDoubts } from "../extraction/reading-doubts.js";
import { withoutRowStatements, withRowStatements } from "../extraction/row-statements.js";
import type { Annotation } from "../fields/annotation.js";
import { type Findings, failure, type Outcome, toOutcome } from "../fields/result.js";
import { PastLimitError } from "../files/limits.js";
import { readWithMemory } from "../memory/examples.js";
import type { Memory } from "../memory/memory.js";
import { ModelUnavailableError } from "../model/language-model.js";
import { askThroughStore } from "../store/answers.js";
import {
  type Admitted,
  admitDocument,
  type CountedSource,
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
  reader: DocumentReader;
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
  const { store, readmit, underWay } = work;
  const name = source.row === null ? source.path : `${source.path}, row ${source.row},`;
  const admit = (loaded: Loaded | null): Promise<Admitted | null> =>
    store.soon(() => {
      if (document.storedAs === undefined)
        return admitDocument(store, source, loaded?.content ?? null, readmit, loaded?.isPastLimit);
      const stored = findAdmitted(store, document.storedAs);
      if (stored?.contentId && loaded?.isPastLimit) dropBytes(store, stored.contentId);
      return stored;
    });
  const loading = document.load().then((content) => readAhead(work, content, name));
  // Files are loaded side by side, but numbered in their order.
  work.lastLoaded = Promise.allSettled([loading, work.lastLoaded]).then(() => {});
  await work.lastLoaded;
  let loaded: Loaded;
  let admitted: Admitted | null;
  try {
    loaded = await loading;
    admitted = await admit(loaded);
  } catch (error) {
    return { ...failed(work, name, error), document, source, admitted: await admit(null) };
  }
  if (!admitted?.contentId) return { ...NOTHING, document, source, admitted: null };
  const { contentId } = admitted;
  // Two copies of a letter share one result, except with the memory, whose examples depend on the patient.
  const twin = underWay.has(contentId) && !work.memory ? await underWay.get(contentId) : undefined;
  // A failure's message names its own file.
  if (twin && twin.outcome.status !== "failed") return { ...twin, reused: true, document, source, admitted };
  const examination = examineContent(work, loaded, { ...admitted, contentId, source }, name);
  underWay.set(contentId, examination);
  return { ...(await examination), document, source, admitted };
}

interface Loaded {
  content: Content;
  isPastLimit: boolean;
  read(): Promise<Reading>;
}

/** Only reading tells whether a document is past a limit. So a new one is read before it is stored. */
async function readAhead({ store, reader, version, signal }: Work, content: Content, name: string): Promise<Loaded> {
  signal.throwIfAborted();
  if (hasReading(store, content, version))
    return { content, isPastLimit: false, read: () => reader.read(content, name) };
  const reading = reader.read(content, name);
  const isPastLimit = await reading.then(
    () => false,
    (error: unknown) => error instanceof PastLimitError,
  );
  return { content, isPastLimit, read: () => reading };
}

const NOTHING: Examination = { reading: undefined, readingId: undefined, outcome: failure(""), reused: true };

async function examineContent(
  work: Work,
  { read }: Loaded,
  { documentId, contentId, source }: { documentId: number; contentId: number; source: CountedSource },
  name: string,
): Promise<Examination> {
  const { store, run, method, memory, signal } = work;
  const stored = findReading(store, contentId, work.version);
  const readingId = stored?.id;
  const known = stored && (memory ? findOwnOutcome(store, run, documentId) : findOutcome(store, run, stored.id));
  let reading = stored?.reading;
  if (known) return { reading, readingId, outcome: known, reused: true };
  try {
    signal.throwIfAborted();
    reading ??= await read();
    const text = withoutRowStatements(reading);
    const askAbout = (examples: number[]): Ask =>
      method.model ? askThroughStore(store, run, contentId, method.model, signal, examples) : askNobody;
    const findings = await work.turn(() => {
      signal.throwIfAborted();
      if (!memory) return method.read(text, askAbout([]));
      const rule = work.desk?.rule;
      const patient =
        source.patient ?? (rule ? findPatient(rule, storedPath(source.path), text, readPerson(text).numbers) : null);
      return readWithMemory({ memory, method }, text, { documentId, patient }, askAbout);
    });
    const outcome = toOutcome({
      ...withReadingDoubts(withRowStatements(findings, reading), reading),
      ...work.signature,
    });
    return { reading, readingId, outcome, reused: false };
  } catch (error) {
    return { ...failed(work, name, error), reading, readingId };
  }
}

function failed({ signal, signature }: Work, name: string, error: unknown): Examination {
  signal.throwIfAborted();
  if (error instanceof ModelUnavailableError || error instanceof StoreError) throw error;
  const message = error instanceof TumordokuError ? error.message : `${name} failed. ${describeDefect(error)}`;
  return { ...NOTHING, outcome: { ...failure(message), ...signature }, reused: false };
}

function askNobody(): never {
  throw new Error("A method without a model asked a question.");
}

/** Saves the result, inside the caller's transaction. Null for a forgotten document. */
export function saveExamined(
  { store, run, version, desk, underWay }: Work,
  { document, source, admitted, reading, readingId, outcome }: Examined,
  seconds: number,
): { documentId: number; patient: string | null } | null {
  if (!admitted) return null;
  const { documentId, contentId } = admitted;
  if (contentId) underWay.delete(contentId);
  // Another process may have forgotten it in the meantime.
  if (!findAdmitted(store, documentId)) return null;
  const found = desk && identifyLetter(store, documentId, desk.rule, reading, outcome, run.isExperiment);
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
