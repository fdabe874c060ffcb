import { resolve } from "node:path";
import { snippetContent } from "../../documents/document.js";
import { DocumentReader } from "../../documents/reader.js";
import { TumordokuError } from "../../errors.js";
import { updated, withShipped } from "../../extraction/calibration.js";
import { openCalibrationFile, shippedCalibration } from "../../extraction/guided/calibration-files.js";
import { guidedMethod, openReaders } from "../../extraction/guided/guided-method.js";
import type { Ask } from "../../extraction/method.js";
import { packagePath } from "../../files/package.js";
import type { ExtractOptions } from "../../run/options.js";
import { forgottenNote } from "../../run/progress.js";
import { provenanceOf } from "../../run/provenance.js";
import { Session } from "../../run/session.js";
import { forEachAtOnce } from "../../run/work-ahead.js";
import { askThroughStore } from "../../store/answers.js";
import { findCalibration, saveCalibration } from "../../store/calibrations.js";
import { loadCatalog } from "../../store/catalog.js";
import { admitDocument, occurrenceCounter } from "../../store/documents.js";
import { beginRun, finishRun } from "../../store/runs.js";
import { readAnnotations } from "../annotations.js";
import { clusterOf } from "../statistics.js";
import { observeDocument } from "./observe.js";
import { readShippedSet } from "./shipped-set.js";
import { crossValidate, type Observation, tally } from "./tally.js";
import { type Assessment, assess } from "./verdict.js";

export interface CalibrateOptions extends Omit<ExtractOptions, "method" | "variants" | "reflect" | "calibration"> {
  /** Documents that the rules were not tuned on. Default: the shipped set. */
  annotations?: string;
  /** A file like those in data/calibrations, which gets the counts instead of the database. */
  out?: string;
}

export interface CalibrationReport extends Assessment {
  model: string;
  documents: number;
  /** The model's own time, also where its answers were stored. */
  secondsPerDocument: number;
}

const ADVISED_DOCUMENTS = 100;

/** Measures how often the model is right beside the rules, and stores that for `guided`. */
export async function calibrate(options: CalibrateOptions = {}): Promise<CalibrationReport> {
  const invented = options.annotations === undefined;
  const file = options.annotations ?? packagePath("fixtures");
  const annotated = await (invented ? readShippedSet() : readAnnotations(file));
  const documents = annotated.filter(({ text }) => text.trim() !== "");
  const session = new Session(options);
  const reader = new DocumentReader();
  try {
    const { store } = session;
    const readers = await openReaders(options, { catalog: loadCatalog(store).catalog }, () =>
      session.openModel(options.model),
    );
    const { model, promptHash } = readers;
    const target = options.out === undefined ? undefined : await openCalibrationFile(options.out, model, promptHash);
    const provenance = provenanceOf({ ...guidedMethod(readers, []), notes: readers.notes });
    const run = beginRun(store, {
      command: "calibrate",
      inputs: [resolve(file)],
      provenance,
      fresh: options.fresh ?? false,
    });
    for (const note of provenance.notes) options.onNote?.(note);

    const observed: Observation[][] = [];
    const progress = { run: run.id, done: 0, total: documents.length, reused: 0 };
    const placeOf = occurrenceCounter();
    let seconds = 0;
    let forgotten = 0;
    options.onProgress?.({ ...progress });
    await forEachAtOnce(documents, model.capabilities.concurrency, async ({ source, text, annotation }, index) => {
      const content = snippetContent(text);
      // The shipped set is invented, so no retention period bars it.
      const contentId = admitDocument(store, placeOf(source), content, options.readmit || invented)?.contentId;
      if (!contentId) {
        forgotten++;
        return;
      }
      const askStored = askThroughStore(store, run, contentId, model, options.signal);
      let isReused = true;
      const ask: Ask = async (question) => {
        const answer = await askStored(question);
        seconds += answer.seconds;
        isReused &&= answer.reused;
        return answer;
      };
      const reading = await reader.read(content, file);
      observed[index] = await observeDocument(readers, reading, ask, annotation, clusterOf(source.patient, index));
      progress.reused += Number(isReused);
      options.onProgress?.({ ...progress, done: ++progress.done });
    });
    const observations = observed.flat();
    if (forgotten > 0) options.onNote?.(forgottenNote(forgotten));
    const measured = documents.length - forgotten;
    if (observations.length === 0) {
      throw new TumordokuError(
        `Neither reader found a tumor in ${file}, so nothing was measured. Name more documents.`,
      );
    }
    if (!invented && measured < ADVISED_DOCUMENTS) {
      options.onNote?.(
        `${file} has under ${ADVISED_DOCUMENTS} documents. What they show too rarely goes on being flagged.`,
      );
    }
    const before = target?.tallies ?? findCalibration(store, model.identity.hash, promptHash);
    const shipped = target ? [] : await shippedCalibration(model, promptHash);
    const calibration = updated(before, tally(observations, invented));
    if (target) await target.write(calibration);
    else saveCalibration(store, run.id, model.identity.hash, promptHash, calibration);
    const tested = crossValidate(observations, invented, (own) => withShipped(shipped, updated(before, own)));
    finishRun(store, run);
    const secondsPerDocument = seconds / measured;
    return { model: model.identity.name, documents: measured, secondsPerDocument, ...assess(tested) };
  } finally {
    reader.close();
    await session.close();
  }
}
