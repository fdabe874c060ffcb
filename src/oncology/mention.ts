import type { Span } from "../text/spans.js";

/** Why the lexicon is unsure of a code. */
export type CodingDoubt =
  /** `Blasentumor`: nothing says whether it is benign or malignant. */
  | "behaviour-unknown"
  /** `Adenokarzinom` alone: the code is a residual one. */
  | "site-unknown"
  /** Several codes fit: two sites, an ambiguous abbreviation, a guessed spelling. */
  | "code-uncertain";

export interface Coding {
  /** Three characters, never C77 to C79. */
  icd10: string;
  /** The terminal code, where the wording supports it. */
  icd10Full: string | null;
  /** Other three-character codes worth considering, likeliest first. */
  alternatives: string[];
  doubts: CodingDoubt[];
}

/** A wording that names a tumor, whether or not the patient has it. The span is the whole noun phrase. */
export interface Mention extends Span {
  /** The word that makes it a tumor. Context cues govern this. */
  head: Span;
  /**
   * `entity`: a named neoplasm. `tumor`: a word such as Tumor or Neoplasie with a site or a behaviour.
   * `bare`: Tumor, Karzinom, Rezidiv, Malignität and the like with no site and no histology.
   * `mass`: Raumforderung, Herd and the like, which are no diagnosis. `metastasis`: its site is not a primary's.
   */
  kind: "entity" | "tumor" | "bare" | "mass" | "metastasis";
  coding: Coding;
}
