import { type Options, stringify } from "csv-stringify/sync";
import { HEADER, type Tabulated, toRows } from "./columns.js";

/** What Excel would take for a formula, a date, or a number that it rewrites (`00123`, `1E5`, 12 digits). */
const NOT_LEFT_ALONE = /^\s*[=+\-@]|^[\t\r]|^0\d+$|^\d{12,}$|^\d+[-./,:Ee][\d\-./,:]*$/;

const OPTIONS: Options = {
  delimiter: ";",
  record_delimiter: "\r\n",
  quoted_match: /[\r\n]/,
  cast: {
    number: (value) => String(value).replace(".", ","),
    string: (value) => (NOT_LEFT_ALONE.test(value) ? `'${value}` : value),
  },
};

/** For German Excel: a byte order mark, semicolons and a decimal comma. */
export function* toCsv(results: Iterable<Tabulated>): Generator<string> {
  yield stringify([HEADER], { ...OPTIONS, bom: true });
  for (const result of results) yield stringify(toRows(result), OPTIONS);
}
