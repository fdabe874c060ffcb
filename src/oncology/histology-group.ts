import { plainWords } from "./lexicon/stem.js";
import { defaultLexicon } from "./lexicon.js";
import { readWords, spelling } from "./reading/words.js";

/**
 * The wording's IARC histology group: `squamous` (with urothelial), `basal-cell`, `adenocarcinoma`, `other-carcinoma`,
 * `sarcoma` or `other`. Null if it is unspecified, as in `Lungenkarzinom` and `NSCLC`.
 */
export function histologyGroupOf(wording: string): string | null {
  const lexicon = defaultLexicon();
  // As written too, since `SCLC` is spelt out without its histology.
  const text = `${plainWords(wording)} |${spelling(readWords(wording, lexicon, wording.length))}`;
  return lexicon.histologyGroups.find(({ words }) => words?.test(text))?.group ?? null;
}
