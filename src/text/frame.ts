import { readDates } from "./dates.js";
import type { Reading } from "./reading.js";
import { onceInARow } from "./remember.js";

const SALUTATION = /^[ \t]*(?:sehr (?:geehrte|verehrte)|(?:liebe|werte|gesch(?:ä|a\u0308)tzte)[rs]? |guten tag)/im;
const CLOSING = /^[ \t]*(?:mit (?:\S+ ){1,4}gr(?:ü|ue|u\u0308)(?:ß|ss)|hochachtungsvoll)/im;

export const datesOf = onceInARow((reading: Reading) => readDates(reading.text, frameOf(reading)));

/** Whether an offset lies in the letterhead, after the closing formula, or in the margins. */
function frameOf({ text, sections }: Reading): (offset: number) => boolean {
  const firstHeading = sections.find(({ kind }) => kind === "diagnosis")?.start;
  const bodyStart = SALUTATION.exec(text)?.index ?? firstHeading ?? Math.max(0, text.indexOf("\n"));
  const bodyEnd = CLOSING.exec(text)?.index ?? sections.find(({ kind }) => kind === "margin")?.start ?? text.length;
  return (offset) => offset < bodyStart || offset >= bodyEnd;
}
