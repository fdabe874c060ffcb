import { resolve } from "node:path";
import { TumordokuError } from "../../errors.js";
import { guidedMethod, openReaders } from "../../extraction/guided/guided-method.js";
import { packagePath } from "../../files/package.js";
import type { ExtractOptions } from "../../run/options.js";
import { provenanceOf } from "../../run/provenance.js";
import { Session } from "../../run/session.js";
import { saveCalibration } from "../../store/calibrations.js";
import { loadCatalog } from "../../store/catalog.js";
import { beginRun, finishRun } from "../../store/runs.js";
import { readAnnotations } from "../annotations.js";
import { admitSamples, openBench } from "../bench.js";
import { FOLDS, fitCalibration, type Observation } from "./fit.js";
import { observeDocument } from "./observe.js";
import { type Assessment, assess } from "./verdict.js";

export interface CalibrateOptions extends Omit<ExtractOptions, "method" | "variants" | "reflect"> {
  /** Documents that the rules were not tuned on. Default: the shipped set. */
  annotations?: string;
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
  const file = options.annotations ?? packagePath("fixtures/calibration.jsonl");
  const documents = await readAnnotations(file);
  const session = new Session(options);
  try {
    const { store } = session;
    const readers = await openReaders(options, { catalog: loadCatalog(store).catalog }, () =>
      session.openModel(options.model),
    );
    const { model, promptHash } = readers;
    const provenance = provenanceOf({ ...guidedMethod(readers, null), notes: readers.notes });
    const run = beginRun(store, { command: "calibrate", inputs: [resolve(file)], provenance, fresh: options.fresh });
    for (const note of provenance.notes) options.onNote?.(note);

    const patients = new Map<string, number>();
    const observed: Observation[][] = [];
    // The shipped set is invented, so no retention period bars it.
    const samples = await admitSamples(store, documents, {
      ...options,
      readmit: options.readmit || !options.annotations,
    });
    const bench = openBench(store, run, options);
    await bench.visit(model, samples, async (sample, at) => {
      const fold = patients.get(sample.cluster) ?? patients.size % FOLDS;
      patients.set(sample.cluster, fold);
      observed[at] = await observeDocument(readers, sample.reading, bench.ask(model, sample), sample.annotation, fold);
    });
    const observations = observed.flat();
    const measured = samples.length;
    if (observations.length === 0) {
      throw new TumordokuError(
        `Neither reader found a tumor in ${file}, so nothing was measured. Name more documents.`,
      );
    }
    if (measured < ADVISED_DOCUMENTS) {
      options.onNote?.(
        `${file} has under ${ADVISED_DOCUMENTS} documents. What they show too rarely goes on being flagged.`,
      );
    }
    const { calibration, tested } = fitCalibration(observations);
    saveCalibration(store, run.id, model.identity.hash, promptHash, calibration);
    finishRun(store, run);
    const secondsPerDocument = bench.cost.seconds / measured;
    return { model: model.identity.name, documents: measured, secondsPerDocument, ...assess(tested) };
  } finally {
    await session.close();
  }
}
