import { UsageError } from "../errors.js";
import { withShipped } from "../extraction/calibration.js";
import { shippedCalibration } from "../extraction/guided/calibration-files.js";
import { guidedMethod, openReaders } from "../extraction/guided/guided-method.js";
import { METHODS, type Method } from "../extraction/method.js";
import { paperMethod } from "../extraction/paper/paper-method.js";
import type { LanguageModel } from "../model/language-model.js";
import { findCalibration } from "../store/calibrations.js";
import { loadCatalog } from "../store/catalog.js";
import type { Provenance } from "../store/runs.js";
import { planComorbidities } from "./comorbidities.js";
import { type MethodSetup, rulesOf, withSetup } from "./method-setup.js";
import type { BatchOptions, ExtractOptions } from "./options.js";
import { planFields } from "./own-fields.js";
import { provenanceOf } from "./provenance.js";
import type { Session } from "./session.js";

/** Who reads a batch: one method, or one for each of several models. */
export interface Turns {
  provenance: Provenance;
  /** For the note that opens the run. */
  description: string;
  hasModel: boolean;
  setup: MethodSetup;
  areSeveral: boolean;
  /** Each block's model is open only until the next block is asked for. */
  blocks<Item>(items: Item[]): AsyncGenerator<{ method: Method; items: Item[] }>;
}

/** Every model is checked before the first reads. Its weights are loaded only in its turn. */
export async function planTurns(session: Session, options: BatchOptions): Promise<Turns> {
  const { blockSize } = options;
  const models = options.method === "rules" ? [] : [options.model ?? []].flat();
  if (blockSize !== undefined && (models.length < 2 || !Number.isInteger(blockSize) || blockSize < 1)) {
    throw new UsageError("--block-size takes a number of documents, and needs --model several times.");
  }
  const { catalog, version: catalogVersion } = loadCatalog(session.store);
  const setup: MethodSetup = {
    catalog,
    catalogVersion,
    comorbidities: await planComorbidities(session.store, options),
  };
  const withFields = await planFields(session.store, options);
  const open = async (turn: number): Promise<Method> =>
    withFields(await chooseMethod(session, setup, { ...options, model: models[turn] }));
  const first = await open(0);
  const methods = [first];
  for (let turn = 1; turn < models.length; turn++) methods.push(await open(turn));
  const areSeveral = methods.length > 1;
  const using = methods.flatMap(({ model }) => (model ? `${model.identity.name} on ${model.identity.backend}` : []));
  return {
    provenance: areSeveral ? inTurns(first, methods, blockSize) : provenanceOf(first),
    description: using.length > 0 ? `${first.name} with ${using.join(", then ")}` : first.name,
    hasModel: first.model !== null,
    setup,
    areSeveral,
    async *blocks(items) {
      for (let [turn, start] = [0, 0]; start < items.length; turn++) {
        const size = blockSize ?? Math.ceil((items.length - start) / (methods.length - turn));
        const method = areSeveral ? await open(turn % methods.length) : first;
        yield { method, items: items.slice(start, start + size) };
        start += size;
      }
    },
  };
}

function inTurns(first: Method, methods: Method[], blockSize: number | undefined): Provenance {
  const each = methods.map(provenanceOf);
  return {
    ...provenanceOf(first),
    model: null,
    models: methods.flatMap(({ model }) => model?.identity ?? []),
    settings: { turns: each.map(({ settings }) => settings), blockSize: blockSize ?? null },
    repeatable: each.every(({ repeatable }) => repeatable),
    notes: [...new Set(each.flatMap(({ notes }) => notes))],
  };
}

async function chooseMethod(session: Session, setup: MethodSetup, options: ExtractOptions): Promise<Method> {
  const { method = "guided" } = options;
  const openModel = (): Promise<LanguageModel> => session.openModel(options.model);
  if (!METHODS.includes(method))
    throw new UsageError(`There is no method "${method}". Choose one of ${METHODS.join(", ")}.`);
  if (method !== "guided" && (options.reason || options.reflect || options.without)) {
    throw new UsageError("--reason, --reflect and --without belong to the method guided. Leave out --method.");
  }
  if (method === "paper") return paperMethod(options, openModel);
  if (options.variants) throw new UsageError("--variants names the study's prompt designs. Add --method paper.");

  if (method === "rules") return rulesOf(setup);
  const readers = await openReaders(options, { catalog: setup.catalog }, openModel);
  if (options.calibration === false) return withSetup(guidedMethod(readers, []), setup);
  const own = findCalibration(session.store, readers);
  return withSetup(guidedMethod(readers, withShipped(await shippedCalibration(readers), own)), setup);
}
