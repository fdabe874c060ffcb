import { createReadStream } from "node:fs";
import { text } from "node:stream/consumers";
import { EVENT_KINDS } from "../fields/events/event.js";
import { readBytes } from "../files/read-file.js";
import { readSheets, toName } from "../files/tables/sheets.js";
import { HEADER } from "./columns.js";
import { eventColumns } from "./event-columns.js";

const HEAD_BYTES = 16_384;
const COLUMNS = HEADER.map((name) => toName(name));
/** The columns that every release has written. */
const FIRST_COLUMNS = COLUMNS.slice(0, COLUMNS.indexOf("quelle") + 1);

/** How the formats begin that are no tables. Annotations have nothing that tells them from a user's own. */
const BEGINNINGS = [
  /^$/,
  /^\{"id":".*?","source":".*?","patient":.*?"status":"(?:done|partial|failed)"/,
  /^\{"patient":(?:null|".*?"),"tumors":\[/,
  /^<\?xml [^>]*>\s*<oBDS [^>]*>\s*<Absender [^>]*Software_ID="tumordoku"/,
  /^\{"resourceType":"Bundle","type":"collection","timestamp":"[^"]*"(?:\}\n$|,"entry":\[\n\{"fullUrl":"urn:uuid:.{14}8)/,
];

/** A table to which somebody has added a column or a sheet is theirs. */
export async function isOwnExport(path: string): Promise<boolean> {
  try {
    const head = await text(createReadStream(path, { end: HEAD_BYTES }));
    if (BEGINNINGS.some((beginning) => beginning.test(head))) return true;
    const bytes = /\.xlsx$/i.test(path) ? await readBytes(path) : Buffer.from(head.split("\n")[0] ?? "");
    const sheets = await readSheets(path, bytes, (names) => Number(isOwnHeader(names)));
    return sheets.length > 0 && sheets.every(({ names }) => isOwnHeader(names));
  } catch {
    // What cannot be read is not known to be ours.
    return false;
  }
}

/** An own field is three columns, of which the last two are its quotation and its state. */
function withoutOwnFields(names: string[]): string[] {
  const [quotation = "", state = ""] = names.slice(-2);
  const isField = quotation.endsWith(": fundstelle") && state === quotation.replace(/fundstelle$/, "stand");
  return isField ? withoutOwnFields(names.slice(0, -3)) : names;
}

function isOwnHeader(names: string[]): boolean {
  const isOfTumors =
    FIRST_COLUMNS.every((name) => names.includes(name)) &&
    withoutOwnFields(names).every((name) => COLUMNS.includes(name));
  return (
    isOfTumors ||
    EVENT_KINDS.some(
      (kind) =>
        eventColumns(kind)
          .map(([heading]) => toName(heading))
          .join() === names.join(),
    )
  );
}
