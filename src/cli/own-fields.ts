import { FIELD_ERRORS, type FieldScores } from "../evaluation/own-fields.js";
import type { OwnReadings } from "../fields/own/reading.js";
import type { DocumentResult } from "../fields/result.js";
import { SHARE_HEAD, shareRow } from "./shares.js";
import { formatTable } from "./table.js";

const LONGEST_VALUE = 40;
const IDS_SHOWN = 10;

/** For `extract`'s table: a row for each own field, with a tumor's code where it is a tumor's. */
export function fieldRows({ id, fields, tumors }: DocumentResult): string[][] {
  const rowsOf = (readings: OwnReadings = {}, code = ""): string[][] =>
    Object.values(readings).map(({ label, value, unit = "", reasons }) => {
      const text = String(value).replace(/\s+/g, " ");
      const stated = text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE - 1)}…` : `${text} ${unit}`.trim();
      const shown = value === undefined ? "(not read)" : value === null ? "(not said)" : stated;
      return [id, `${label}: ${shown}`, code, "", reasons.join(", ")];
    });
  return [...tumors.flatMap((tumor) => rowsOf(tumor.fields, tumor.icd10Full ?? tumor.icd10 ?? "?")), ...rowsOf(fields)];
}

export function describeFields(fields: Record<string, FieldScores>): string {
  const described = Object.entries(fields).map(([key, { right, stated, silent, flagged, unflaggedRight, errors }]) => {
    const table = formatTable(
      [`Field ${key}`, ...SHARE_HEAD],
      [
        shareRow("Right", right),
        shareRow("Right, where the text says", stated),
        shareRow("Right, where it does not", silent),
        shareRow("Flagged for review", flagged),
        shareRow("Right, of the rest", unflaggedRight),
      ],
    );
    const lists = FIELD_ERRORS.flatMap((kind) => {
      const ids = errors.flatMap(({ id, error }) => (error === kind ? id : []));
      const more = ids.length > IDS_SHOWN ? ", …" : "";
      return ids.length > 0 ? `${ids.length} ${kind}: ${ids.slice(0, IDS_SHOWN).join(", ")}${more}` : [];
    });
    return [table, ...lists].join("\n");
  });
  return described.join("\n\n");
}
