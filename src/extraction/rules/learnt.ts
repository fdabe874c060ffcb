import type { MemorySource } from "../../fields/tumor.js";
import type { Mention } from "../../oncology/mention.js";
import { overlap, overlapsAny } from "../../text/spans.js";
import type { Group } from "./groups.js";

/** A wording with the code that a person once gave it. */
export interface LearntMention extends Mention {
  source: MemorySource;
  isDoubtful: boolean;
  /** The lexicon reads a tumor of another code here. */
  overrules: boolean;
}

/** A person's code beats the lexicon's. */
export function withLearnt(found: Mention[], learnt: LearntMention[]): Mention[] {
  if (learnt.length === 0) return found;
  const isLearnt = overlapsAny(learnt.map(({ head }) => head));
  return [...found.filter(({ head }) => !isLearnt(head)), ...learnt];
}

/**
 * Says where a tumor's wording was learnt. Where the lexicon finds the same tumor too, a new wording needs no doubt,
 * but a recoded one does: it may be a second tumor, which the new code has merged into the first.
 */
export function learntSource(
  { members, coding: { icd10 } }: Group,
  learnt: LearntMention[],
): Pick<LearntMention, "source" | "isDoubtful"> | null {
  const lessons = members.map(({ mention }) => learnt.find(({ head }) => overlap(head, mention.head)));
  const own = lessons.filter((lesson) => lesson !== undefined);
  if (!own[0]) return null;
  const isBacked = members.some(({ coding }, at) => !lessons[at] && coding.icd10 === icd10);
  const isSure = own.every(
    ({ coding, isDoubtful, overrules }) => coding.icd10 === icd10 && !(isBacked ? overrules : isDoubtful),
  );
  return { source: own[0].source, isDoubtful: !isSure };
}
