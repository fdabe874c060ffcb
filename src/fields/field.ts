import type { Stated } from "../text/spans.js";

/** One value of the record. Validation, editor, columns, scores, merging and change detection follow from it. */
export type Field = Kind & {
  /** In German, as the editor and the lists of missing values name it. */
  label: string;
  /** Its heading in tables, where that is not the label. */
  column?: string;
  /**
   * How the machine finds it. Without this, only a person states it. `with-diagnosis`: it describes the first diagnosis,
   * so it is read once that is dated. Many letters do not give it.
   */
  find?: "with-tumor" | "with-diagnosis" | Search;
  merge: Merge;
  /** When a report to the registry needs it. */
  required?: "always" | "for-paired-organs";
};

export interface Choice {
  kind: "choice";
  /** The German for each code. */
  choices: Record<string, string>;
  /** The code for "a person has looked, and it is not known". */
  unknown?: string;
  /** Staff know the codes themselves, as in ECOG 1, so the page shows those. */
  isScale?: boolean;
}

type Kind =
  | { kind: "text"; maxLength: number }
  | Choice
  /** The fullest ICD-10 code that is known: `C34.1`, or else `C34`. */
  | { kind: "icd10" }
  /** `2019`, `2019-03` or `2019-03-12`. */
  | { kind: "date" };

/** How a value is found in the text, and linked to a tumor. By default it belongs to the mention that it stands with. */
export type Search = ({ pattern(text: string): Stated[] } | { wordList: string }) & {
  /** Only tumors of this category have such a value, so it is theirs wherever it stands. */
  category?: string;
  /** With no mention near it, it counts only after the tumor has been named. */
  afterMention?: boolean;
};

/** What to make of several values for one tumor. */
export type Merge =
  /** Within a letter the first counts, and across letters the fullest. Letters that contradict each other are flagged. */
  | "fullest"
  /** The value may rightly change over time, so it is given only where all statements agree. */
  | "unanimous"
  /** A tumor has one value of each kind, such as cTNM and pTNM. Only those of one kind can contradict each other. */
  | "staged"
  /** It changes over time, and the earliest letter that states it counts. */
  | "earliest"
  /** Of the stated codes, the first in this list counts. */
  | { best: readonly string[] }
  /** It tells one tumor from another, and is merged by the registry's rules. */
  | "identifying";
