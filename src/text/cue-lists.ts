import { TumordokuError } from "../errors.js";
import { fold } from "./spelling.js";
import { readDataFile } from "./word-list.js";

/** The roles in each file of `data/cues`, where they are explained. */
// biome-ignore format: a table
const ROLES = {
  assertion: [
    "negation", "ruled-out", "shown", "denial", "not", "free", "suspicion", "differential", "suspicion-after", "hedge",
    "hypothesis", "hypothesis-after", "institution", "institution-after", "relative", "predisposition", "advanced", "suspect", "patient", "companion", "known",
    "evidence", "worrying", "pending", "cancer-sign", "title", "reporting", "blank", "cancer-name", "for-now", "tumor-ending", "history", "hearsay", "request",
    "suffices", "retraction", "quoted", "withdrawn", "taken-for", "at-first", "impression", "topic", "certainty", "mimics", "must",
    "belief", "third-party", "donor",
  ],
  events: [
    "first-diagnosis", "diagnosis", "biopsy", "proof", "tumor-therapy", "therapy", "course", "later-state", "examination",
    "disease", "detail", "on-prostate", "on-kidney", "on-bladder", "on-breast", "incidental", "herald",
    "endoscopy", "further-tumor", "spread-to", "origin", "for-cancer",
  ],
  grammar: [
    "link", "turn", "and", "or", "definite", "indefinite", "preposition", "since", "until", "verb", "abbreviation",
    "left", "right", "both", "midline", "each", "place", "lesion", "side-of-kidney", "side-of-breast", "side-of-testis", "side-of-lung", "side-of-adrenal",
    "side-of-thyroid", "side-of-parotid", "side-of-ovary", "side-of-brain", "off-site", "other-side", "same-side", "healthy", "heading", "misspelt",
  ],
  documents: [
    "part-request", "part-material", "part-description", "part-finding", "part-summary", "part-addendum",
    "of-pathology", "of-operation", "of-board", "of-imaging", "sampling", "receipt",
  ],
  numbers: ["not-date-before", "count-before", "count-after", "unit"],
} as const;

export type Role = (typeof ROLES)[keyof typeof ROLES][number];

export function isRole(name: string): name is Role {
  return Object.values<readonly string[]>(ROLES).some((roles) => roles.includes(name));
}

export interface Cue {
  role: Role;
  /** One pattern a word. */
  words: string[];
  /** The word does not have the role, although a wildcard gives it to it. */
  isException: boolean;
}

/** Folding would make one word of `ED` and `Ed`, or of `Zn` and `cN`. */
const SHORTEST_FOLDED = 3;

export function readCues(): Cue[] {
  return Object.entries(ROLES).flatMap(([name, roles]) => {
    const path = `data/cues/${name}.tsv`;
    return readDataFile(path)
      .split(/\r?\n/)
      .flatMap((line, index) => {
        if (line.trim() === "" || line.trimStart().startsWith("#")) return [];
        const [first, wordings] = line.split("\t");
        const role = roles.find((known) => known === first);
        if (!role || !wordings) {
          throw new TumordokuError(
            `Line ${index + 1} of ${path} needs a role, a tab and wordings. The roles are: ${roles.join(", ")}.`,
          );
        }
        return wordings
          .split(",")
          .map((wording): Cue => ({ role, words: patternsOf(wording), isException: wording.includes("!") }));
      });
  });
}

function patternsOf(wording: string): string[] {
  const words = wording.match(/[\p{L}*]+/gu) ?? [];
  if (wording.includes("=")) return words;
  return words.map((word) => (/^\p{Lu}{2,}\*?$/u.test(word) ? word : evenOut(word)));
}

/** The spelling in which words and patterns are compared. */
export function evenOut(word: string): string {
  return word.length < SHORTEST_FOLDED ? word.toLowerCase() : fold(word).replace(/[-\s]/g, "");
}
