import { resolve } from "node:path";
import { TumordokuError } from "../../errors.js";
import { updated, withShipped } from "../../extraction/calibration.js";
import { openCalibrationFile, shippedCalibration } from "../../extraction/guided/calibration-files.js";
import { guidedMethod, openReaders } from "../../extraction/guided/guided-method.js";
import { packagePath } from "../../files/package.js";
import type { ExtractOptions } from "../../run/options.js";
import { provenanceOf } from "../../run/provenance.js";
import { Session } from "../../run/session.js";
import { findCalibration, saveCalibration } from "../../store/calibrations.js";
import { loadCatalog } from "../../store/catalog.js";
import { beginRun, finishRun } from "../../store/runs.js";
import { type AnnotatedDocument, readAnnotations } from "../annotations.js";
import { admitSamples, openBench } from "../bench.js";
import { observeDocument } from "./observe.js";
import { observeEvents } from "./observe-events.js";
import { readEventSet, readTumorSet } from "./shipped-set.js";
import { crossValidate, type Observation, tally } from "./tally.js";
import { type Assessment, assess } from "./verdict.js";

export interface CalibrateOptions
  extends Omit<ExtractOptions, "method" | "variants" | "reflect" | "calibration" | "fields"> {
  /** Documents that the rules were not tuned on. Default: the shipped set. */
  annotations?: string;
  /** A file like those in data/calibrations, which gets the counts instead of the database. */
  out?: string;
  /** Leaves the other's questions out, and its counts as they are. */
  only?: "tumors" | "events";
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
  const { ofTumors, ofEvents } = await chooseDocuments(options);
  const documents = [...new Set([...ofTumors, ...ofEvents])];
  const session = new Session(options);
  try {
    const { store } = session;
    const readers = await openReaders(options, { catalog: loadCatalog(store).catalog }, () =>
      session.openModel(options.model),
    );
    const { model } = readers;
    const target = options.out === undefined ? undefined : await openCalibrationFile(options.out, readers);
    const provenance = provenanceOf({ ...guidedMethod(readers, []), notes: readers.notes });
    const run = beginRun(store, { command: "calibrate", inputs: [resolve(file)], provenance, fresh: options.fresh });
    for (const note of provenance.notes) options.onNote?.(note);

    const observed: Observation[][] = [];
    // The shipped set is invented, so no retention period bars it.
    const samples = await admitSamples(store, documents, {
      ...options,
      readmit: options.readmit || invented,
    });
    const bench = openBench(store, run, options);
    await bench.visit(model, samples, async (sample, at) => {
      const { reading, annotation, cluster, index } = sample;
      const [ask, document] = [bench.ask(model, sample), documents[index] as AnnotatedDocument];
      observed[at] = [
        ...(ofTumors.has(document) ? await observeDocument(readers, reading, ask, annotation, cluster) : []),
        ...(ofEvents.has(document) ? await observeEvents(readers, reading, ask, annotation.events ?? [], cluster) : []),
      ];
    });
    const observations = observed.flat();
    const measured = samples.length;
    if (observations.length === 0) {
      const lack = options.only === "events" ? "The model was asked about no event" : "Neither reader found a tumor";
      throw new TumordokuError(`${lack} in ${file}, so nothing was measured. Name more documents.`);
    }
    if (!invented && measured < ADVISED_DOCUMENTS) {
      options.onNote?.(
        `${file} has under ${ADVISED_DOCUMENTS} documents. What they show too rarely goes on being flagged.`,
      );
    }
    const before = target?.tallies ?? findCalibration(store, readers);
    const shipped = target ? [] : await shippedCalibration(readers);
    const calibration = updated(before, tally(observations, invented));
    if (target) await target.write(calibration);
    else saveCalibration(store, run.id, readers, calibration);
    const tested = crossValidate(observations, invented, (own) => withShipped(shipped, updated(before, own)));
    finishRun(store, run);
    const secondsPerDocument = bench.cost.seconds / measured;
    return { model: model.identity.name, documents: measured, secondsPerDocument, ...assess(tested) };
  } finally {
    await session.close();
  }
}

/** The documents on which tumors are counted, and those on which events are. */
async function chooseDocuments({
  annotations,
  only,
}: CalibrateOptions): Promise<Record<"ofTumors" | "ofEvents", Set<AnnotatedDocument>>> {
  const own = annotations === undefined ? undefined : await readAnnotations(annotations);
  const ofTumors = only === "events" ? [] : (own ?? (await readTumorSet()));
  const ofEvents =
    only === "tumors" ? [] : (own?.filter(({ annotation }) => annotation.events) ?? (await readEventSet()));
  if (only === "events" && ofEvents.length === 0)
    throw new TumordokuError(`No document in ${annotations} has \`events\`. Annotate them, or leave out --only.`);
  return { ofTumors: new Set(ofTumors), ofEvents: new Set(ofEvents) };
}
