import type { Senses } from "../oncology/lexicon/senses.js";
import { defaultLexicon } from "../oncology/lexicon.js";
import { readWords } from "../oncology/reading/words.js";
import type { Span } from "../text/spans.js";

const BEFORE = /(?:[\p{L}\p{M}]+[ \t]+){0,3}$/u;
const AFTER = /^(?:[ \t(,]+[\p{L}\p{M}.-]+){0,3}/u;
/** These also catch a site that the lexicon does not know. */
const [IN_COMPOUND, WITH_ATTRIBUTE] = [/\p{L}-$/u, /^(?:-|\s+(?:der|des|am|an|im|in)\s+)\p{L}/u];
const BEHAVIOURS: Senses["use"][] = ["in situ", "benign", "uncertain", "borderline"];
const REACH = 60;

/** Whether a compound, a site or a behaviour beside a learnt wording may make it another tumor than `icd10`. */
export function isQualified(text: string, { start, end }: Span, icd10: string): boolean {
  const [before, after] = [text.slice(Math.max(0, start - REACH), start), text.slice(end, end + REACH)];
  if (IN_COMPOUND.test(before) || WITH_ATTRIBUTE.test(after)) return true;
  const qualifies = ({ organ, region, use }: Senses): boolean =>
    organ ? !organ.code.startsWith(icd10) : region !== undefined || BEHAVIOURS.includes(use);
  return [BEFORE.exec(before), AFTER.exec(after)]
    .flatMap((beside) => readWords(beside?.[0] ?? "", defaultLexicon()))
    .some(({ pieces }) => pieces.some(({ senses }) => qualifies(senses)));
}
