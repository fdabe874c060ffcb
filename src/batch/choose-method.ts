import { UsageError } from "../errors.js";
import { METHODS, type Method } from "../extraction/method.js";
import { paperMethod } from "../extraction/paper/paper-method.js";
import type { ExtractOptions } from "./options.js";
import type { Session } from "./session.js";

export async function chooseMethod(session: Session, options: ExtractOptions): Promise<Method> {
  const { method = "paper" } = options;
  if (method === "paper") return paperMethod(options, () => session.openModel(options.model));
  throw new UsageError(`There is no method "${method}". Choose one of ${METHODS.join(", ")}.`);
}
