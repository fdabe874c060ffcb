// The BfArM's text files, which have no header.

import { parse } from "csv-parse/sync";
import { TumordokuError } from "../../errors.js";
import { toIcd10 } from "../../fields/comorbidity.js";
import type { CatalogEntry } from "../../oncology/catalog/catalog.js";
import type { CatalogFile } from "./import-catalog.js";

type Parsed = Pick<CatalogFile, "format" | "entries">;

const CODE = /^ ?"?[A-Z]\d\d(?:\.[\d-]{1,2})?[+*!]?"? ?$/i;

/** Valid 1/0, id, primary code, star code, `!` code, second primary code, ORPHAcode in the SE edition, and text. */
export function parseAlphaId(text: string, name: string): Parsed | null {
  const entries = records(text, name, /^"?[01]"?([|;,\t]) ?"?I\d+"?\1/im, 6)?.flatMap((cells): CatalogEntry[] => {
    // A wording without a primary code names what only stands beside another disease.
    const code = toIcd10(cells[2] || cells[3] || "");
    const wording = cells.findLast(Boolean) ?? "";
    if (cells[0] !== "1" || !code) return [];
    if (cells.findLastIndex(Boolean) < 5 || !/\p{L}/u.test(wording)) {
      throw new TumordokuError(`${name} has no wording for a row with ${code}. Download it again.`);
    }
    return [{ kind: "wording", code, text: wording }];
  });
  return entries ? { format: "Alpha-ID", entries } : null;
}

/** Field 2 is T for a terminal code, field 7 the code, and field 9 its title. */
export function parseSystKodes(text: string, name: string, year: number | null): Parsed | null {
  const entries = records(text, name, /^"?[345]"?([|;,\t]) ?"?[TN]"?\1 ?"?[XS]"?\1/im, 9)?.flatMap(
    (cells): CatalogEntry[] => {
      const [code, title] = [toIcd10(cells[6] ?? ""), cells[8] ?? ""];
      const terminal = cells[1]?.toUpperCase() === "T";
      if (!code) return [];
      if (title === "") throw new TumordokuError(`${name} has no title for ${code}. Download it again.`);
      return [{ kind: "code", code, title, terminal, year }];
    },
  );
  return entries ? { format: "syst_kodes", entries } : null;
}

/** The rows from the first that `start` matches, which also tells the separator. Null if there is none. */
function records(text: string, name: string, start: RegExp, fewestFields: number): string[][] | null {
  const first = start.exec(text);
  if (!first) return null;
  const delimiter = first[1] ?? "";
  const above = text.slice(0, first.index).split("\n").length;
  // Titles and headers are skipped. A line that holds a code but does not begin like a row is damaged.
  const isDamaged = (line: string): boolean =>
    !start.test(line) && line.includes(delimiter) && line.split(delimiter).some((cell) => CODE.test(cell));
  const damaged = text.split("\n").findIndex(isDamaged);
  if (damaged >= 0) throw new TumordokuError(`Line ${damaged + 1} of ${name} is damaged. Download it again.`);
  // The official files quote nothing, and a wording may begin with a quotation mark; a spreadsheet's copy does quote.
  const quote = delimiter === "|" && !first[0].includes('"') ? false : '"';
  const rows: string[][] = parse(text.slice(first.index), {
    delimiter,
    quote,
    relax_quotes: true,
    relax_column_count: true,
  });
  const cleaned = rows.map((cells) => cells.map((cell) => cell.trim()));
  const short = cleaned.findIndex((cells) => cells.some(Boolean) && cells.length < fewestFields);
  if (short < 0) return cleaned;
  const line = above + short;
  throw new TumordokuError(`Line ${line} of ${name} has too few fields; the file may be cut off. Download it again.`);
}
