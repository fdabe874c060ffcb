import type { ColumnOptions } from "../documents/tables/column-options.js";
import { type EncodingOption, isEncoding } from "../files/encodings.js";
import { exactly, parseJson } from "../files/json-shape.js";
import { jsonValue, refuse, text } from "./requests.js";

/** What staff have chosen for one upload, in place of the command's flags. */
export type TableChoice = ColumnOptions & EncodingOption;

const COLUMN = text(1000);
const checkChoice = jsonValue<TableChoice>(
  exactly(
    {},
    {
      textColumn: { type: "array", items: COLUMN },
      ...{ idColumn: COLUMN, patientColumn: COLUMN, dateColumn: COLUMN, certaintyColumn: COLUMN },
      encoding: text(40),
    },
  ),
);

/** It comes as JSON in the address, since the request's body is the file. */
export function toChoice(json = "{}"): TableChoice {
  const choice = checkChoice(parseJson(json));
  if (choice.encoding !== undefined && !isEncoding(choice.encoding))
    throw refuse(400, "Diesen Zeichensatz gibt es nicht.");
  return choice;
}
