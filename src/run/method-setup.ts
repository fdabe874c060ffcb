// The main thread and the workers both build their method here, so that they give the same results.
import { type ComorbiditySetup, withComorbidities } from "../extraction/comorbidities/with-comorbidities.js";
import type { Method } from "../extraction/method.js";
import { rulesMethod } from "../extraction/pipeline.js";
import type { Catalog } from "../oncology/catalog/catalog.js";

/** All that a method is built from, beside its model. It is copied to workers, so it holds data and no function. */
export interface MethodSetup {
  catalog: Catalog | undefined;
  catalogVersion: string | null;
  comorbidities?: ComorbiditySetup | undefined;
}

export function rulesOf(setup: MethodSetup): Method {
  return withSetup(rulesMethod({ catalog: setup.catalog }), setup);
}

/** Adds what `rules` and `guided` share: further steps for each document, and the settings that key their results. */
export function withSetup(method: Method, setup: MethodSetup): Method {
  const keyed = { ...method, settings: { ...method.settings, catalog: setup.catalogVersion } };
  return setup.comorbidities ? withComorbidities(keyed, setup.comorbidities) : keyed;
}
