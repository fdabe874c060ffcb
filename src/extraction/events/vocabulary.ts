// The word lists of `data/events`, as one finder of terms.
import { codes } from "../../oncology/registry.js";
import { type Entry, type Found, termFinder } from "../../text/terms.js";
import { cell, choice, list, type Row, readTable } from "../../text/word-list.js";

/** The roles in each file, where they are explained. */
// biome-ignore format: a table
const ROLES = {
  treatments: ["operation", "radiotherapy", "systemic"],
  findings: ["histology", "status", "spread", "lesion", "malignant", "site", "station", "board", "death"],
  context: [
    "advice", "plan", "talk", "search", "likely", "refusal", "condition", "done", "plan-label", "start", "stop", "sequence", "ongoing", "change", "together", "boost", "therefore", "attendees", "informant",
    "examination", "at-diagnosis", "new", "earlier", "tissue", "benign", "tumor-word", "other-purpose",
  ],
  times: ["time", "year", "count", "report", "theatre", "day-label"],
  values: [
    "intention", "relation", "application", "complications", "boardType", "menopause", "ulceration", "tmeQuality",
    "ras", "grading", "residual", "end-cause", "death-cause", "death-link", "no-therapy", "ours", "elsewhere",
    "measure", "receptor", "dose",
  ],
  targets: ["target"],
} as const;

export type EventRole = (typeof ROLES)[keyof typeof ROLES][number] | "substance" | "regimen";
export const EVENT_ROLES: EventRole[] = [...Object.values(ROLES).flat(), "substance", "regimen"];

interface Meaning {
  role: EventRole;
  value: string;
  /** Whether it goes with a tumor of this code, where its row names any. */
  suits: ((code: string) => boolean) | null;
}

export type Term = Found<Meaning>;

interface Vocabulary {
  find(text: string): Term[];
  /** By generic name: `CH`, `HO`, `IM`, `ZS`, `SZ`, `SO`, or `with` for a drug that counts only beside another. */
  typeOfSubstance: Map<string, string>;
  substancesOfRegimen: Map<string, string[]>;
}

let loaded: Vocabulary | undefined;

export function vocabulary(): Vocabulary {
  loaded ??= load();
  return loaded;
}

function load(): Vocabulary {
  const [substances, regimens] = [readTable("events/substances"), readTable("events/regimens")];
  const entry = (role: EventRole, value: string, wordings: string[], tumors: string): Entry<Meaning> => ({
    wordings,
    meaning: { role, value, suits: tumors ? codes(tumors) : null },
  });
  const nameOf = (row: Row): string => cell(row, 0).replace(/\?$/, "");
  // A generic name is found in compounds too, such as `Tamoxifentherapie`.
  const wordingsOf = (row: Row): string[] =>
    [nameOf(row).length > 3 ? `${nameOf(row)}*` : nameOf(row), ...list(row, 2)].map((wording) =>
      cell(row, 0).endsWith("?") ? `${wording}?` : wording,
    );
  return {
    find: termFinder([
      ...Object.entries(ROLES).flatMap(([name, roles]) =>
        readTable(`events/${name}`).map((row) =>
          entry(choice(row, 0, roles), cell(row, 1), list(row, 2), cell(row, 3)),
        ),
      ),
      ...substances.map((row) => entry("substance", nameOf(row), wordingsOf(row), cell(row, 3))),
      ...regimens.map((row) => entry("regimen", cell(row, 0), list(row, 2), cell(row, 3))),
    ]),
    typeOfSubstance: new Map(substances.map((row) => [nameOf(row), cell(row, 1)])),
    substancesOfRegimen: new Map(regimens.map((row) => [cell(row, 0), cell(row, 1).split(" + ")])),
  };
}
