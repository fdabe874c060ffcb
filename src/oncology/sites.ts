import type { Span } from "../text/spans.js";
import { codeWording } from "./code-wording.js";
import type { CodingOptions } from "./find-mentions.js";
import { defaultLexicon } from "./lexicon.js";
import type { Coding } from "./mention.js";
import { isSite } from "./reading/heads.js";
import { readWords } from "./reading/words.js";
export function findSites(text: string, o: CodingOptions = {}): (Span & { kind: "organ" | "region" | "implied" })[] {
  return readWords(text, o.lexicon ?? defaultLexicon()).flatMap(({start,end,pieces}) => pieces.some((p)=>p.senses.organ) ? [{start,end,kind:"organ" as const}] : pieces.some(isSite) ? [{start,end,kind:"region" as const}] : pieces.some((p)=>p.senses.implies) ? [{start,end,kind:"implied" as const}] : ([] as any));
}
export function codeAt(wording: string, site: string, o: CodingOptions = {}): Coding | null {
  const c = codeWording(wording, {lexicon:o.lexicon, context: site});
  return c && !/^(C80|C76|D09.9|D36.9|D48.9)/.test(c.icd10Full ?? "") ? {...c, doubts: c.doubts.filter((d)=>d!=="site-unknown")} : null;
}
