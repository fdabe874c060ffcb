import type { Reason } from "../../fields/reasons.js";
import {
  arePossiblyOne,
  codes,
  countsBySubsite,
  isCancer,
  isInSitu,
  type Sex,
  sexOf,
} from "../../oncology/registry.js";
import { isVaguer, shareOrgan } from "../../oncology/registry-organs.js";
import { has, isMark, type Token } from "../../text/tokens.js";
import type { Group, Member } from "./groups.js";
import { tokensAfter, tokensOutside } from "./neighbours.js";
import { isCalledFurther, isCountedBySide } from "./same-tumor.js";

/** What is amiss with a tumor whatever its chance, apart from its date. */
export function doubtsAbout(group: Group, groups: Group[], sex: Sex | null): Reason[] {
  const { coding, members } = group;
  const reasons: Reason[] = [...group.reasons];
  if (!reasons.includes("primary-unknown")) reasons.push(...coding.doubts);
  if (members.every(({ mention }) => mention.isWeak)) reasons.push("diagnosis-doubtful");
  if (groups.some((other) => other !== group && mayBeOne(group, other))) reasons.push("possibly-one-tumor");
  const isOnlyCancer = !groups.some((other) => other !== group && isCancer(other.coding.icd10));
  if (isOnlyCancer && members.some((member) => isCalledFurther(member) || isSeveral(member)))
    reasons.push("possibly-several-tumors");
  if (!groups.some((other) => other !== group && shareOrgan(other.coding, coding)) && members.some(namesOtherSide))
    reasons.push("possibly-several-tumors");
  const expected = sexOf(coding.icd10Full ?? coding.icd10);
  if (expected && sex && expected !== sex) reasons.push("sex-conflict");
  return reasons;
}

/** `Adenokarzinome des Colon ascendens und des Sigmas`: where each subsite counts, a plural may be several tumors. */
function isSeveral({ coding, head }: Member): boolean {
  return countsBySubsite(coding.icd10) && /(?:zinom|cinom|melanom)en?$/i.test(head);
}

/** `Mammakarzinom links 2010, jetzt auch rechts`. */
function namesOtherSide(member: Member): boolean {
  const after = tokensOutside(member.mention).after.slice(0, 8);
  const isOther = (token: Token, at: number): boolean =>
    (has(token, "other-side") && after[at + 1]?.kind === "date") ||
    (after[at - 1]?.text === "auch" && has(token, "left", "right"));
  return member.side !== null && isCountedBySide(member) && after.some(isOther);
}

const isOfSkin = codes("C43 C44 D03 D04");
const isOfBlood = codes("C81-C96");

function mayBeOne(a: Group, b: Group): boolean {
  const [one, other] = [a.coding, b.coding];
  if (arePossiblyOne(one.icd10, other.icd10) || turnsOutMelanoma(a, b) || turnsOutMelanoma(b, a)) return true;
  if (one.icd10 === other.icd10 || !isCancer(one.icd10) || !isCancer(other.icd10)) return false;
  if (a.side && b.side && a.side.value !== b.side.value) return false;
  if (glosses(a, b) || glosses(b, a)) return true;
  const bothListed = a.members[0].listed && b.members[0].listed;
  const isSkin = isOfSkin(one.icd10);
  if (shareOrgan(one, other) && !isSkin) return !bothListed || isInSitu(one.icd10) || isInSitu(other.icd10);
  const areBlood = isOfBlood(one.icd10) && isOfBlood(other.icd10);
  return (areBlood && !bothListed) || (!isSkin && (isVaguer(one, other) || isVaguer(other, one)));
}

const isMelanoma = codes("C43 D03");

/** `Ein Muttermal wurde entfernt. Es war ein Melanom.` */
function turnsOutMelanoma({ coding, members: [mole] }: Group, { coding: later, members: [melanoma] }: Group): boolean {
  const isNext = mole.entry === melanoma.entry && mole.mention.start < melanoma.mention.start;
  return coding.icd10 === "D22" && isMelanoma(later.icd10) && isNext && /mal|fleck/i.test(mole.head);
}

/** The second stands in brackets directly after the first, as another name for it does. */
function glosses({ members: [first] }: Group, { members: [second] }: Group): boolean {
  const between = tokensAfter(first.mention, 10).filter(
    ({ start }) => start >= first.mention.end && start < second.mention.start,
  );
  return first.mention.sentence === second.mention.sentence && between.length <= 3 && isMark(between.at(-1), "(");
}
