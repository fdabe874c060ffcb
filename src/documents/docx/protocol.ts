import type { Layout } from "../document.js";
import type { OfficeProblem } from "../office/envelope.js";

/** `pictured`: all that could be a letter is a picture or an embedded file. */
export type DocxOutcome = Layout | { problem: OfficeProblem | "pictured" };
