import type { OfficeProblem } from "../../files/office/envelope.js";
import type { Layout } from "../document.js";

/** `pictured`: the file has no text, only a picture or an embedded file. */
export type DocxOutcome = Layout | { problem: OfficeProblem | "pictured" };
