// The main thread and the workers both build their method here, so that they give the same results.
import type { Method } from "../extraction/method.js";
import { rulesMethod } from "../extraction/pipeline.js";
import type { Catalog } from "../oncology/catalog/catalog.js";

/** All that a method is built from, beside its model. It is copied to workers, so it holds data and no function. */
export interface MethodSetup {
  catalog: Catalog | undefined;
  catalogVersion: string | null;
}

export function rulesOf(setup: MethodSetup): Method {
  return withSetup(rulesMethod({ catalog: setup.catalog }), setup);
}

/** Adds what `rules` and `guided` share: further steps for each document, and the settings that key their results. */
export function withSetup(method: Method, setup: MethodSetup): Method {
  return { ...method, settings: { ...method.settings, catalog: setup.catalogVersion } };
}
