import { UsageError } from "../errors.js";
import { withShipped } from "../extraction/calibration.js";
import { shippedCalibration } from "../extraction/guided/calibration-files.js";
import { guidedMethod, openReaders } from "../extraction/guided/guided-method.js";
import { METHODS, type Method } from "../extraction/method.js";
import { paperMethod } from "../extraction/paper/paper-method.js";
import { rulesMethod } from "../extraction/pipeline.js";
import type { LanguageModel } from "../model/language-model.js";
import { findCalibration } from "../store/calibrations.js";
import { loadCatalog } from "../store/catalog.js";
import type { ExtractOptions } from "./options.js";
import type { Session } from "./session.js";

export async function chooseMethod(session: Session, options: ExtractOptions): Promise<Method> {
  const { method = "guided" } = options;
  const openModel = (): Promise<LanguageModel> => session.openModel(options.model);
  if (!METHODS.includes(method))
    throw new UsageError(`There is no method "${method}". Choose one of ${METHODS.join(", ")}.`);
  if (method !== "guided" && (options.reason || options.reflect || options.without)) {
    throw new UsageError("--reason, --reflect and --without belong to the method guided. Leave out --method.");
  }
  if (method === "paper") return paperMethod(options, openModel);
  if (options.variants) throw new UsageError("--variants names the study's prompt designs. Add --method paper.");

  const { catalog, version } = loadCatalog(session.store);
  const withCatalog = (chosen: Method): Method => ({ ...chosen, settings: { ...chosen.settings, catalog: version } });
  if (method === "rules") return withCatalog(rulesMethod({ catalog }));
  const readers = await openReaders(options, { catalog }, openModel);
  if (options.calibration === false) return withCatalog(guidedMethod(readers, []));
  const { model, promptHash } = readers;
  const own = findCalibration(session.store, model.identity.hash, promptHash);
  return withCatalog(guidedMethod(readers, withShipped(await shippedCalibration(model, promptHash), own)));
}
