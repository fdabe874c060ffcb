import type { OfficeProblem } from "../../files/office/envelope.js";
import type { Layout } from "../document.js";

/** `pictured`: all that could be a letter is a picture or an embedded file. */
export type DocxOutcome = Layout | { problem: OfficeProblem | "pictured" };
