import { TumordokuError } from "../errors.js";
import type { Problem } from "../wording/failures.js";

/** One document cannot be read or answered. The message's type ensures that staff can read its cause in German. */
export class DocumentError extends TumordokuError {
  constructor(message: Problem) {
    super(message);
  }
}
