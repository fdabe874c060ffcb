/**
 * Each is a header in any letter case, or a column's number from 1. In JSON Lines, it is a key. `none` says that the
 * table has no such column.
 */
export interface ColumnOptions {
  /** Several are read as one text. */
  textColumn?: string | string[];
  idColumn?: string;
  patientColumn?: string;
  /** The date of first diagnosis. */
  dateColumn?: string;
  /** Whether the diagnosis is confirmed, suspected or excluded. */
  certaintyColumn?: string;
}

export const ROLES = ["text", "id", "patient", "date", "certainty"] as const;
export type Role = (typeof ROLES)[number];

export const NO_COLUMN = "none";

/** The columns that the user has named for this role. Undefined where the choice is left to the program. */
export function namedFor(role: Role, options: ColumnOptions): string[] | undefined {
  const given = options[`${role}Column`];
  return given === undefined ? undefined : [given].flat().filter((name) => name.toLowerCase() !== NO_COLUMN);
}
