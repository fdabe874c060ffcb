import { cell, choice, isDoubtful, list, type Row, readTable } from "../../text/word-list.js";
import { type Abbreviation, BEHAVIOURS, type Entity, type Override, TISSUES, type Variant } from "./senses.js";
import { anyOf } from "./stem.js";
import { code } from "./table.js";

export interface Rules {
  abbreviations: Map<string, Abbreviation[]>;
  /** By entity group, in the order of the list. */
  variants: Map<string, Variant[]>;
  /** By entity group, in the order of the list. */
  overrides: Map<string, Override[]>;
  /** By a site's code, or the start of it. */
  behaviours: Map<string, Record<"in situ" | "benign" | "uncertain", string>>;
  /** In the order of the list. */
  histologyGroups: { words: RegExp | null; group: string | null }[];
}

export function readRules(drop: (term: string) => boolean): Rules {
  const abbreviations = byFirstColumn("abbreviations", (row) => ({
    meaning: cell(row, 1).replace(/\?$/, ""),
    doubtful: isDoubtful(row, 1),
    needs: anyOf(list(row, 2)),
    unless: anyOf(list(row, 3)),
  }));
  return {
    abbreviations: new Map([...abbreviations].filter(([short]) => !drop(short))),
    variants: byFirstColumn("variants", readVariant),
    overrides: byFirstColumn("overrides", (row) => ({
      behaviour: choice(row, 1, BEHAVIOURS),
      sites: list(row, 2),
      code: code(row, 3),
    })),
    histologyGroups: readTable("lexicon/histology-groups").map((row) => ({
      words: anyOf(list(row, 0)),
      group: cell(row, 1) || null,
    })),
    behaviours: new Map(
      readTable("lexicon/behaviours").flatMap((row) =>
        list(row, 0).map((site) => [site, { "in situ": code(row, 1), benign: code(row, 2), uncertain: code(row, 3) }]),
      ),
    ),
  };
}

function readVariant(row: Row): Variant {
  const change: Partial<Entity> = {};
  if (cell(row, 2)) {
    change.behaviour = choice(row, 2, BEHAVIOURS);
    change.contested = isDoubtful(row, 2);
  }
  if (cell(row, 3)) change.tissue = choice(row, 3, TISSUES);
  if (cell(row, 4)) change.site = code(row, 4);
  if (cell(row, 5)) change.group = cell(row, 5);
  const needs = cell(row, 1).split("+");
  return { needs: needs.flatMap((terms) => anyOf(terms.split(",")) ?? []), change };
}

function byFirstColumn<T>(table: string, read: (row: Row) => T): Map<string, T[]> {
  const rows = new Map<string, T[]>();
  for (const row of readTable(`lexicon/${table}`)) {
    const value = read(row);
    for (const key of list(row, 0)) rows.set(key, [...(rows.get(key) ?? []), value]);
  }
  return rows;
}
