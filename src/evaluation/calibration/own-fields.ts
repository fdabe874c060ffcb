import { rollup } from "d3-array";
import { UsageError } from "../../errors.js";
import { type FieldOptions, loadFields } from "../../extraction/own/definitions.js";
import { loadFieldPrompts } from "../../extraction/own/prompts.js";
import { answerKind, isPlain, isTrusted, type Trust } from "../../extraction/own/trust.js";
import type { OwnField } from "../../fields/own/definition.js";
import { saveTrust } from "../../store/field-trust.js";
import { withStore } from "../../store/open.js";
import { resultsOfRun } from "../../store/results.js";
import { summariseRun } from "../../store/runs.js";
import { readAnnotations } from "../annotations.js";
import { evaluateRows } from "../evaluate.js";
import type { Judged } from "../judgement.js";
import { checkFieldLabels, judgeField } from "../own-fields.js";
import type { CalibrateOptions } from "./calibrate.js";

export interface FieldCalibration {
  model: string;
  documents: number;
  /** For each field and kind of answer: the answers that nothing else flags, and whether they are now unflagged. */
  rows: { key: string; answer: string; cases: number; right: number; isTrusted: boolean }[];
}

/** Counts how often the model is right on each own field, and stores that in place of the field's earlier counts. */
export async function calibrateFields(options: CalibrateOptions & FieldOptions): Promise<FieldCalibration> {
  const { annotations, out, only } = options;
  if (annotations === undefined || options.fields === undefined)
    throw new UsageError("Own fields are calibrated on your own labels. Give both --fields and --annotations.");
  if (out !== undefined || only !== undefined)
    throw new UsageError("--out and --only are about tumors and events. Leave them out with --fields.");
  const [fields, rows] = [await loadFields(options), await readAnnotations(annotations)];
  const unlabelled = checkFieldLabels(fields, rows);
  if (unlabelled.length === fields.length)
    throw new UsageError(`${annotations} has no label for these fields. Give each document its "fields".`);
  const { run } = await evaluateRows(annotations, rows, options);
  const prompts = await loadFieldPrompts(options.prompts);
  return withStore(options, (store) => {
    // A letter that comes twice proves nothing more.
    const byText = new Map(resultsOfRun(store, run).map((one) => [one.contentHash, one]));
    const distinct = [...byText.values()].flatMap(({ result, annotation }) =>
      annotation ? { result, annotation } : [],
    );
    const { name = "", hash: modelHash = "" } = summariseRun(store, run).model ?? {};
    const counted = fields
      .filter((field) => !unlabelled.includes(field))
      .flatMap((field) => {
        const trust = count(field, distinct);
        saveTrust(store, { run, modelHash }, prompts, field, trust);
        return Object.entries(trust).map(([answer, one]) => ({
          key: field.key,
          answer,
          ...one,
          isTrusted: isTrusted(one),
        }));
      });
    return { model: name, documents: distinct.length, rows: counted };
  });
}

function count(field: OwnField, judged: Judged[]): Trust {
  const plain = judgeField(field, judged).flatMap(({ reading, error }) =>
    reading && isPlain(reading) ? { kind: answerKind(field, reading), error } : [],
  );
  return Object.fromEntries(
    rollup(
      plain,
      (alike) => ({ cases: alike.length, right: alike.filter(({ error }) => !error).length }),
      ({ kind }) => kind,
    ),
  );
}
