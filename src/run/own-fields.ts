import { UsageError } from "../errors.js";
import type { Method } from "../extraction/method.js";
import { loadFields } from "../extraction/own/definitions.js";
import { withOwnFields } from "../extraction/own/own-method.js";
import { loadFieldPrompts } from "../extraction/own/prompts.js";
import { findTrust } from "../store/field-trust.js";
import type { Store } from "../store/store.js";
import type { BatchOptions } from "./options.js";

/** Checks the fields and their prompts before any model is opened. Gives what makes a method read them too. */
export async function planFields(store: Store, options: BatchOptions): Promise<(method: Method) => Method> {
  const fields = await loadFields(options);
  if (fields.length === 0) return (method) => method;
  if (options.method === "rules" || options.method === "paper") {
    const why = options.method === "rules" ? "has no model to ask" : "asks only the study's three questions";
    throw new UsageError(`--method ${options.method} ${why}, so it cannot read --fields. Leave out one of the two.`);
  }
  const prompts = await loadFieldPrompts(options.prompts);
  return (method) => {
    const trusted = fields.map((field) => ({
      field,
      trust: options.calibration === false ? {} : findTrust(store, method.model?.identity.hash ?? "", prompts, field),
    }));
    return withOwnFields(method, prompts, trusted);
  };
}
